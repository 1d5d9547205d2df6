import re

import pytest

from lsadesk.explore.outline import chapter_of

SUBJECTS = {"Cooking": "Salt and Pans", "Rivers": "Route 66 - Water", "Insects": "Six Legs", "Money": "Paying Bills"}


def texts_of(sample_library, subject):
    return [file.read_text() for file in sorted((sample_library.folder / subject).glob("*.txt"))]


def leads(library):
    library.update()
    return {re.split("[,:] | & ", cluster.label)[0] for cluster in library.explore.clusters(len(SUBJECTS))}


@pytest.mark.parametrize(
    ("title", "chapter"),
    [
        ("12.3. Controlling text search", "12"),
        ("Chapter 12. Full text search", "12"),
        ("Anhang A. Derivate", "A"),
        ("A.5 Tails", "A"),
        ("第 6 章 维护和更新", "6"),
        ("Part III - Remote controls", "III"),
        ("2019.04 accounts", ""),
        ("Windows 11: tips", ""),
        ("", ""),
    ],
)
def test_a_titles_chapter(title, chapter):
    assert chapter_of(title) == chapter


@pytest.mark.parametrize("front_page", ["index.md", "README.md", "readme.md"])
def test_a_folder_is_called_what_its_front_page_is(sample_library, library, write, front_page):
    for number, (subject, heading) in enumerate(SUBJECTS.items()):
        first, *rest = texts_of(sample_library, subject)
        write({f"f{number}/{front_page}": f"# {heading} Documentation\n\n{first}"})
        write({f"f{number}/{place}.txt": text for place, text in enumerate(rest)})
    assert leads(library) == set(SUBJECTS.values())


@pytest.mark.parametrize(
    "title", ["Contents", "Index", "README", "Table of contents", "Home", "TODO", "Inhalt", "123", "Keep water away!"]
)
def test_a_front_page_whose_title_says_nothing_names_nothing(sample_library, library, write, title):
    for number, subject in enumerate(SUBJECTS):
        first, *rest = texts_of(sample_library, subject)
        write({f"f{number}/index.md": f"# {title}\n\n{first}"})
        write({f"f{number}/{place}.txt": text for place, text in enumerate(rest)})
    assert title not in leads(library)


def test_the_front_page_of_the_whole_library_names_none_of_its_subjects(sample_library, library, write):
    write({"all/index.md": "# Everything I Know\n\nNotes on many things."})
    for subject in SUBJECTS:
        write({f"all/{subject}{place}.txt": text for place, text in enumerate(texts_of(sample_library, subject))})
    assert "Everything I Know" not in leads(library)


def test_numbered_sections_are_called_what_their_chapter_is(sample_library, library, write):
    for number, (subject, heading) in enumerate(SUBJECTS.items(), 1):
        first, *rest = texts_of(sample_library, subject)
        write({f"{subject}.md": f"# Chapter {number}. {heading}\n\n{first}"})
        write({f"{subject}{place}.md": f"# {number}.{place}. {text}" for place, text in enumerate(rest, 1)})
    assert leads(library) == set(SUBJECTS.values())


def test_a_readme_beside_a_catalogue_names_none_of_its_subjects(sample_library, library, write):
    texts = [" ".join(text.replace('"', "").split()) for each in SUBJECTS for text in texts_of(sample_library, each)]
    rows = "".join(f'Book {number},Ames,"{text}"\n' for number, text in enumerate(texts))
    write({"export/books.csv": "Title,Author,Summary\n" + rows})
    write({"export/README.md": "# Water and Money\n\nSalt water, insects and money."})
    assert "Water and Money" not in leads(library)


@pytest.mark.parametrize("place", ["", "{}/"])
def test_the_first_chapters_of_several_books_are_not_one_chapter(sample_library, library, write, place):
    for subject, heading in SUBJECTS.items():
        first, *rest = texts_of(sample_library, subject)
        start = place.format(subject.lower()) + subject
        write({f"{start}.md": f"# Chapter 1. {heading}\n\n{first}"})
        write({f"{start}{number}.md": f"# 1.{number}. {text}" for number, text in enumerate(rest, 1)})
    library.update()
    children = library.explore.subclusters(library.explore.clusters(1)[0])
    assert len(children) >= len(SUBJECTS)
    for child in children:
        named = [subject for subject, heading in SUBJECTS.items() if child.label.startswith(heading)]
        assert all(library.explore.members(child)[0].name.startswith(subject) for subject in named)

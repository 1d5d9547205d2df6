import os
import shutil

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from lsadesk import Library
from lsadesk.store.home import Home

FILES = {
    "ligature.txt": "The ﬁbrin clot forms first.",
    "accent.txt": "They held a séance in the parlour.",
    "soft.txt": "A true liber\xadtarian speaks.",
    "foo.txt": "Only foo is here.",
    "arabic.txt": "كُتَّاَبْ بيوت نبات ثمار",
    "emoji.txt": "😀 ﬁne كُتَّاَبْ بيوت نبات ثمار",
    "chinese.txt": "插件文件夹",
    "tokens.txt": "Set my_var_name in C++. See ISBN 0-201-61622-X or write to ann@example.org today.",
    "plain-c.txt": "The letter c and a name, my var.",
    "ssh.txt": "Run ssh -T git to check the key.",
    "Book - Some Book.md": "Nothing of note.",
    "eyes.txt": "Diagnose h52.1 - kurzsichtigkeit am linken Auge.",
    "phrase.txt": "A red door. The apple fell. One red apple remained.",
    "running.txt": "She was running late.",
    "hamlet.txt": "To be or not to be, that is the question.",
    "pets/cats.txt": "Cats sleep. Cats purr. Cats hunt.",
    "pets/both.txt": "Dogs and cats share one large and rather draughty house by the sea.",
    "pets/dogs.html": "<title>Kennel notes</title><meta name=author content=Ovid><p>Dogs bark." + " Woof." * 400,
}


@pytest.fixture(scope="module")
def cases(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cases")
    for name, text in FILES.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    os.utime(folder / "pets/cats.txt", (10**9, 10**9))
    with Library(Home(folder, tmp_path_factory.mktemp("index"))) as library:
        library.update()
        yield library


def complete(library, query, **options):
    return sorted(hit.path for hit in library.search(query, **options).keyword if hit.complete)


def marked(hit):
    return [hit.snippet[start:end] for start, end, _ in hit.excerpt.highlights]


@pytest.mark.parametrize(
    ("query", "path", "marks"),
    [
        ("fibrin", "ligature.txt", ["ﬁbrin"]),
        ("seance", "accent.txt", ["séance"]),
        ("libertarian", "soft.txt", ["libertarian"]),
        ("件文件", "chinese.txt", ["件文件"]),
        ("my_var_name", "tokens.txt", ["my_var_name"]),
        ("C++", "tokens.txt", ["C++"]),
        ("ISBN 0-201-61622-X", "tokens.txt", ["ISBN", "0-201-61622-X"]),
        ("ann@example.org", "tokens.txt", ["ann@example.org"]),
        ('"ssh -T git"', "ssh.txt", ["ssh -T git"]),
        ('"red apple"', "phrase.txt", ["red apple"]),
        ("runni*", "running.txt", ["running"]),
        ("runing~", "running.txt", ["running"]),
        ('"to be or not to be"', "hamlet.txt", ["To be or not to be"]),
        ("h52.1 - kurzsichtigkeit", "eyes.txt", ["h52.1", "kurzsichtigkeit"]),
    ],
)
def test_query_finds_one_file_and_marks_exactly_its_words(cases, query, path, marks):
    assert complete(cases, query) == [path]
    assert marked(cases.search(query).keyword[0]) == marks


def test_marks_are_not_shifted_by_vowel_signs_emoji_or_ligatures(cases):
    assert {hit.path: marked(hit) for hit in cases.search("نبات").keyword} == {
        "arabic.txt": ["نبات"],
        "emoji.txt": ["نبات"],
    }


def test_hyphenated_word_is_a_phrase(cases):
    assert not cases.search("foo-nope").keyword


@pytest.mark.parametrize("query", ["Book - Some Book", "Book -", "name:book"])
def test_file_is_found_by_its_name(cases, query):
    assert cases.search(query, typing=True).keyword[0].path == "Book - Some Book.md"


def test_documents_with_all_words_come_before_stronger_ones_with_some(cases):
    hits = cases.search("cats dogs").keyword
    assert [(hit.path, hit.complete) for hit in hits[:1]] == [("pets/both.txt", True)]
    assert sorted((hit.path, hit.complete) for hit in hits[1:]) == [("pets/cats.txt", False), ("pets/dogs.html", False)]


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("cats AND dogs", "both.txt"),
        ("purr OR bark", "cats.txt dogs.html"),
        ("cats NOT dogs", "cats.txt"),
        ("cats -dogs", "cats.txt"),
        ("(purr OR share) AND dogs", "both.txt"),
        ('"dogs share"~3', "both.txt"),
        ('"dogs share"', ""),
        ("title:kennel", "dogs.html"),
        ("author:ovid", "dogs.html"),
        ("dogs type:html", "dogs.html"),
        ("dogs -type:html", "both.txt"),
        ("folder:pets", "both.txt cats.txt dogs.html"),
        ("cats date:2001", "cats.txt"),
        ("cats date:>2010", "both.txt"),
        ("size:>1kb", "dogs.html"),
        ("Cats:sleep", "cats.txt"),
    ],
)
def test_syntax(cases, query, names):
    assert complete(cases, query) == [f"pets/{name}" for name in names.split()]


def test_wildcard_on_a_field_marks_nothing_in_the_text(cases):
    (hit,) = cases.search("name:do*").keyword
    assert (hit.path, hit.excerpt.highlights) == ("pets/dogs.html", ())


def test_filters_bind_the_concept_pane_too(cases):
    assert len(cases.search("dogs").concept) > 1
    assert [hit.path for hit in cases.search("dogs type:html").concept] == ["pets/dogs.html"]


def test_word_being_typed_is_a_prefix_with_completions(cases):
    assert complete(cases, "draugh", typing=True) == ["pets/both.txt"]
    assert complete(cases, "draugh") == []
    assert cases.completions("large draugh") == ["draughty"]


def test_sorting_reaches_beyond_the_limit(cases):
    assert [hit.path for hit in cases.search("type:txt", 1, order="oldest").keyword] == ["pets/cats.txt"]


def test_every_prefix_of_an_awkward_query_answers(cases):
    query = "h52.1 - kurzsichtigkeit"
    found = [complete(cases, query[:end], typing=True) for end in range(1, len(query) + 1)]
    assert all(paths == ["eyes.txt"] for paths in found[-10:])


PIECES = [*'"()*?~:-+^[]{}\\/<>=.\0\ud800 ', " AND ", " OR ", " NOT ", "cats", "件", "2", "..", "é", "~9"]
PIECES += [f"{field}:" for field in ("title", "date", "size", "type", "folder", "tag", "isbn", "language", "nope")]


@settings(max_examples=600, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=12).map("".join), st.booleans())
def test_no_input_raises_and_marks_stay_inside_their_snippets(cases, query, typing):
    results = cases.search(query, 5, typing=typing)
    for hit in results.keyword + results.concept:
        assert all(0 <= start < end <= len(hit.snippet) for start, end, _ in hit.excerpt.highlights)
    assert all(isinstance(word, str) for word in cases.completions(query))


def test_each_language_finds_its_inflected_forms(library, write):
    texts = {
        "de": ("Die Kinder spielten den ganzen Tag in den alten Häusern und kamen erst am Abend zurück.", "Haus"),
        "fr": ("Les enfants chantaient toute la journée dans les jardins et ne sont rentrés que le soir.", "chanter"),
        "ru": ("Дети весь день читали интересные книги в старой библиотеке и вернулись домой вечером.", "книгами"),
        "en": ("The children were painting all day in the old barns and only came home in the evening.", "painted"),
        "ja": ("子供たちは一日中図書館で本を読んで、夕方になってから家に帰りました。", "図書館"),
        "ko": ("아이들은 하루 종일 도서관에서 책을 읽고 저녁이 되어서야 집으로 돌아왔습니다.", "도서관"),
        "th": ("เด็กๆอ่านหนังสือในห้องสมุดทั้งวันและกลับบ้านในตอนเย็น", "ห้องสมุด"),
    }
    write({f"{code}.txt": f"{text} " * 3 for code, (text, _) in texts.items()})
    library.update()
    for code, (_, query) in texts.items():
        results = library.search(query)
        assert (results.keyword[0].path, results.concept[0].path) == (f"{code}.txt",) * 2


def test_exact_copies_are_separate_hits_unless_folded(library, write, folder):
    write({"one.txt": "Quince jelly sets well."})
    shutil.copy(folder / "one.txt", folder / "two.txt")
    library.update()
    assert complete(library, "quince") == ["one.txt", "two.txt"]
    (hit,) = library.search("quince", fold_copies=True).keyword
    assert [copy.path for copy in hit.copies] == ["two.txt"]


def test_snippet_leaves_out_rules_drawn_in_signs(library, write):
    write({"a.txt": "The tide rose.\n==========\nHerons waited -- all day."})
    library.update()
    (hit,) = library.search("herons").keyword
    ((start, end, _),) = hit.excerpt.highlights
    assert (hit.snippet, hit.snippet[start:end]) == ("The tide rose. Herons waited -- all day.", "Herons")


def test_reading_marks_a_phrase_once_wherever_the_passages_of_a_long_text_end(library, write):
    text = "Red.\nApple, said the painter to the baker and the miller. " * 1500
    write({"book.txt": text})
    library.update()
    marks = library.reading(library.search('"red apple"').keyword[0]).highlights
    assert [text[start:end] for start, end, _ in marks] == ["Red.\nApple"] * 1500


SPELLED = {"email": "e-mail", "wifi": "Wi-Fi", "covid19": "COVID-19", "USA": "U.S.A.", "obrien": "O’Brien"}
SPELLED |= {"£1250": "£1,250", "02079460958": "020 7946 0958", "1250000": "1,250,000"}


@pytest.mark.parametrize(("joined", "apart"), SPELLED.items())
def test_a_word_is_found_whether_it_is_written_joined_or_apart(library, write, joined, apart):
    for typed, written in [(joined, apart), (apart, joined)][: 1 if " " in apart else 2]:
        write({"a.txt": f"About {written} today", "b.txt": "Nothing here"})
        library.update()
        assert [hit.path for hit in library.search(typed, typing=True).keyword] == ["a.txt"]
        results = library.search(typed)
        assert ([hit.path for hit in results.keyword], results.unknown) == (["a.txt"], ())
        assert results.keyword[0].excerpt.highlights


@pytest.mark.parametrize(
    ("query", "paths"),
    [
        ("www.example.org/docs/page?id=5", ["Tax Returns/a.txt"]),
        ("‘heart attack’", ["Tax Returns/a.txt"]),
        ("heart folder:tax*", ["Tax Returns/a.txt"]),
        ("heart folder:letters/*", ["Letters/b.txt"]),
        ("heart -folder:*returns", ["Letters/b.txt"]),
        ("3.5", []),
        ("125", []),
        ("anattack", []),
    ],
)
def test_queries_as_people_type_them(library, write, query, paths):
    write({"Tax Returns/a.txt": "A heart attack: https://www.example.org/docs/page?id=5"})
    write({"Letters/b.txt": "An attack of the heart, at 35, for 1.25 hours"})
    library.update()
    assert [hit.path for hit in library.search(query).keyword] == paths


def test_a_word_finds_its_parts_too_unless_they_are_the_rarer(library, write):
    write({"a.txt": "WiFi notebook", "b.txt": "wi-fi notebook", "c.txt": "note: book a room"})
    library.update()
    for query in ("wifi", "notebook"):
        assert sorted(hit.path for hit in library.search(query).keyword) == ["a.txt", "b.txt"]

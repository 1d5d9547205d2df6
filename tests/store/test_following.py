import pytest

from lsadesk import Library


def noted(library):
    """Each note, and the title or text that it is now on."""
    hits = library.search("type:txt OR type:csv", 50, mode="keyword").keyword
    found = [(library.filing.of(hit.id).note, hit) for hit in hits]
    return {note: hit.title if hit.entry.kind == "record" else library.text(hit.id) for note, hit in found if note}


@pytest.fixture
def numbered(library, write):
    write({"1.txt": "Invoice for apple trees", "2.txt": "Invoice for pear trees"})
    library.update()
    library.filing.note("2.txt", "pears")
    return library


@pytest.mark.parametrize("renames", [["23", "12"], ["23", "12", "31"]], ids=["renumbered", "swapped"])
@pytest.mark.parametrize("both", [True, False])
def test_notes_follow_files_that_take_each_others_names(numbered, folder, renames, both):
    if both:
        numbered.filing.note("1.txt", "apples")
    for old, new in renames:
        (folder / f"{old}.txt").rename(folder / f"{new}.txt")
    numbered.update()
    expected = {"pears": "Invoice for pear trees"} | ({"apples": "Invoice for apple trees"} if both else {})
    assert noted(numbered) == expected


def test_undo_leaves_alone_a_note_that_has_moved_into_the_place(numbered, folder):
    numbered.filing.note("1.txt", "apples")
    numbered.filing.note("2.txt", "pears!")
    (folder / "2.txt").rename(folder / "3.txt")
    (folder / "1.txt").rename(folder / "2.txt")
    numbered.update()
    numbered.filing.undo()
    assert numbered.filing.of("2.txt").note == "apples"


def test_a_note_follows_a_file_whose_name_a_new_one_takes(numbered, folder, write):
    (folder / "2.txt").rename(folder / "3.txt")
    write({"2.txt": "A letter about bees"})
    numbered.update()
    assert list(numbered.filing.everything()) == ["3.txt"]


def test_a_note_stays_on_a_file_that_was_edited_with_a_backup(numbered, folder, write):
    (folder / "2.txt").rename(folder / "2 old.txt")
    write({"2.txt": "Invoice for pear trees, paid"})
    numbered.update()
    assert list(numbered.filing.everything()) == ["2.txt"]


def test_a_note_stays_on_a_rewritten_file_that_always_had_a_copy(numbered, write):
    write({"copy.txt": "Invoice for pear trees"})
    numbered.update()
    write({"2.txt": "A letter about bees"})
    numbered.update()
    assert list(numbered.filing.everything()) == ["2.txt"]


HEADER = "ID,Title,Author,Year,ISBN\n"
EXPORTS = {
    "rows renumbered": ("1,Emma,Austen|2,Ulysses,Joyce", "1,Ulysses,Joyce|2,Emma,Austen", "Emma"),
    "one shared id": ("1,Emma,Austen|1,Ulysses,Joyce", "1,Ulysses,Joyce|1,Emma,Austen", "Emma"),
    "a placeholder id": ("n/a,Emma,Austen", "n/a,Dracula,Stoker|n/a,Emma,Austen", "Emma"),
    "an ISBN added": (",Emma,Austen", ",Emma,Austen,,9780141439587", "Emma"),
    "the author corrected": (",Emma,Austin", ",Emma,Austen", "Emma"),
    "the title corrected": (",Persuasian,Austen", ",Emma,Austen|,Persuasion,Austen", "Persuasion"),
    "a subtitle added": ("1,Emma,Austen", "1,Emma: a novel,Austen", "Emma: a novel"),
    "a real id retitled": ("b1071,On order,", "b1071,Emma,Austen", "Emma"),
    "years written out": (
        "7,Histry of Europe 1914-18,Ash",
        "7,History of Europe 1914-1918,Ash",
        "History of Europe 1914-1918",
    ),
    "lettered row numbers": ("R1,Emma,Austen|R2,Ulysses,Joyce", "R1,Ulysses,Joyce|R2,Emma,Austen", "Emma"),
    "a similar title is left": (",Organic Chemistry,Ash|,Inorganic Chemistry,Ash", ",Inorganic Chemistry,Ash", None),
    "another copy is left": ("b1,Emma,Austen|b2,Emma,Austen", "b2,Emma,Austen", None),
    "a sequel takes its number": ("1,Dune,Herbert,1965", "1,Dune Messiah,Herbert,1969", None),
    "its row number reused": ("1,Emma,Austen|2,Persuasion,Austen", "1,Persuasion,Austen", None),
    "another edition is left": (",Emma,Austen,1815|,Emma,Austen,1996", ",Emma,Austen,1996", None),
    "another volume is left": (",Letters I,Austen|,Letters II,Austen", ",Letters II,Austen", None),
}


def export(rows):
    return HEADER + rows.replace("|", "\n")


def note_first_record(library, write, rows):
    write({"c.csv": export(rows)})
    library.update()
    first = min(library.search("type:csv", mode="keyword").keyword, key=lambda hit: hit.entry.number)
    library.filing.note(first.id, "mine")
    return first.title


@pytest.mark.parametrize(("old", "new", "title"), EXPORTS.values(), ids=EXPORTS)
def test_a_note_stays_with_its_book_or_waits_for_it(library, write, old, new, title):
    marked = note_first_record(library, write, old)
    write({"c.csv": export(new)})
    library.update()
    assert noted(library) == ({"mine": title} if title else {})
    write({"c.csv": export(old)})
    library.update()
    assert noted(library) == {"mine": marked}


def test_a_note_does_not_pass_to_an_unrelated_catalogue(library, write, folder):
    note_first_record(library, write, "1,Emma,Austen")
    (folder / "c.csv").unlink()
    write({"films.csv": export("1,Jaws,Spielberg|2,Emma,McGrath")})
    library.update()
    assert noted(library) == {}


def test_imported_notes_find_their_books_in_another_export(library, write, tmp_path):
    note_first_record(library, write, "1,Emma,Austen")
    library.filing.export_notes(tmp_path / "notes.json")
    (other := tmp_path / "other").mkdir()
    (other / "c.csv").write_text(export("1,Jaws,Benchley|2,Emma,Austen"))
    with Library.open(other) as second:
        second.update()
        second.filing.star(["c.csv#1"])
        second.filing.import_notes(tmp_path / "notes.json")
        assert noted(second) == {"mine": "Emma"}


def test_a_note_passes_to_an_export_that_came_before_the_old_one_went(library, write, folder):
    note_first_record(library, write, "1,Emma,Austen")
    write({"new.csv": export("1,Emma,Austen|2,Ulysses,Joyce")})
    library.update()
    (folder / "c.csv").unlink()
    library.update()
    assert list(library.filing.everything()) == ["new.csv#1"]


LETTER = " ".join(f"{first}{second}ling" for first in "bdfghk" for second in "aeiou")


@pytest.mark.parametrize(
    ("new", "home"),
    [
        ({"b.txt": f"{LETTER} And a line more."}, "b.txt"),
        ({"b.txt": LETTER.replace("baling", "Okafor")}, "a.txt"),
        ({"b.txt": f"{LETTER} Dear Ann.", "c.txt": f"{LETTER} Dear Bob."}, "a.txt"),
    ],
    ids=["a draft", "another name", "two alike"],
)
def test_a_note_follows_a_file_that_was_renamed_and_added_to_if_there_is_no_doubt(numbered, write, folder, new, home):
    write({"a.txt": LETTER})
    numbered.update()
    numbered.filing.note("a.txt", "kept")
    (folder / "a.txt").unlink()
    write(new)
    numbered.update()
    assert [path for path, filed in numbered.filing.everything().items() if filed.note == "kept"] == [home]

import csv
import html
import json
import shutil
import subprocess
import sys
from functools import partial
from html.parser import HTMLParser

import numpy as np
import pytest

from lsadesk import Library
from lsadesk.errors import UsageError
from lsadesk.explore.filing import Filed
from lsadesk.formats.document import ReadOptions
from lsadesk.formats.reading import read_documents
from lsadesk.search.request import Request

STEW, LOAF = "Cooking/A slow winter stew.txt", "Cooking/A simple loaf of bread.txt"
FILED = Filed(("Tax",), True, "Keep")


@pytest.fixture
def filed(library, write):
    write({"a.txt": "apple", "b.txt": "banana"})
    library.update()
    library.filing.tag(["a.txt"], "Tax")
    library.filing.star(["a.txt"])
    library.filing.note("a.txt", "Keep")
    return library


def test_marks_survive_a_rebuild(filed):
    filed.start_over()
    filed.update()
    assert filed.filing.of("a.txt") == FILED
    assert [hit.path for hit in filed.search("tag:tax tag:starred").keyword] == ["a.txt"]


def test_marks_follow_a_save_by_replace_and_then_a_move(filed, write, folder):
    write({"a.tmp": "apricot"})
    (folder / "a.tmp").replace(folder / "a.txt")
    filed.update()
    (folder / "a.txt").rename(folder / "moved.txt")
    filed.update()
    assert filed.filing.everything() == {"moved.txt": FILED}


def test_marks_wait_for_a_file_that_went_missing(filed, write, folder):
    (folder / "a.txt").unlink()
    filed.update()
    write({"back/again.txt": "apple"})
    filed.update()
    assert filed.filing.of("back/again.txt") == FILED


def test_everything_is_kept_when_the_folder_moves(filed, folder):
    filed.relocate(folder.rename(folder.with_name("elsewhere")))
    with Library.open(folder.with_name("elsewhere")) as moved:
        assert (moved.update().read, moved.filing.of("a.txt")) == (0, FILED)


def test_marks_follow_a_record_into_a_new_export(library, write, folder):
    rows = ["7,Winter birds,Ovid\n", "9,Spring moths,Pliny\n"]
    write({"old.csv": "ID,Title,Author\n" + "".join(rows)})
    library.update()
    library.filing.star([library.search("moths").keyword[0].id])
    (folder / "old.csv").unlink()
    write({"new.csv": "ID,Title,Author\n3,Autumn owls,Cato\n" + "".join(reversed(rows))})
    library.update()
    assert [(hit.path, hit.title) for hit in library.search("tag:starred").keyword] == [("new.csv", "Spring moths")]


def test_every_acknowledged_tag_survives_a_kill(filed, folder):
    script = "import sys, lsadesk\nown = lsadesk.Library.open(sys.argv[1])\nfor n in range(10**6):\n"
    script += "    own.filing.tag(['b.txt'], str(n))\n    print(n, flush=True)"
    with subprocess.Popen([sys.executable, "-c", script, folder], stdout=subprocess.PIPE, text=True) as process:
        told = [process.stdout.readline().strip() for _ in range(15)]
        process.kill()
    with Library.open(folder) as again:
        assert set(told) <= set(again.filing.of("b.txt").tags)
        assert again.filing.of("a.txt") == FILED


def test_damaged_notes_come_back_from_the_backup(filed, folder):
    filed.close()
    filed.home.notes.write_bytes(b"not a database" * 999)
    with Library.open(folder) as again:
        assert again.filing.of("a.txt") == FILED


def test_undo_and_redo_take_a_step_at_a_time(filed):
    filed.filing.tag(["a.txt", "b.txt"], " tax ")
    assert filed.filing.tags() == {"Tax": 2}
    assert filed.filing.undo()
    assert filed.filing.everything() == {"a.txt": FILED}
    assert filed.filing.redo()
    assert (filed.filing.tags(), filed.filing.redo()) == ({"Tax": 2}, False)


def test_import_adds_to_what_is_there_and_finds_renamed_files(filed, tmp_path):
    filed.saved_searches.save("Fruit", Request("apple", filters=("type:txt",)))
    filed.filing.export_notes(tmp_path / "notes.json")
    (other := tmp_path / "other").mkdir()
    (other / "renamed.txt").write_text("apple")
    with Library.open(other) as library:
        library.update()
        library.filing.note("renamed.txt", "Mine")
        library.filing.import_notes(tmp_path / "notes.json")
        assert library.filing.of("renamed.txt") == Filed(("Tax",), True, "Mine\n\nKeep")
        assert library.saved_searches.all() == {"Fruit": Request("apple", filters=("type:txt",))}


@pytest.mark.parametrize("content", ["", "[]", '{"lsadesk_notes": 1, "marks": [{"path": 3}]}', '{"lsadesk_notes": 9}'])
def test_wrong_file_is_not_imported(filed, tmp_path, content):
    (tmp_path / "wrong.json").write_text(content)
    with pytest.raises(UsageError, match=r"wrong\.json"):
        filed.filing.import_notes(tmp_path / "wrong.json")
    assert filed.filing.everything() == {"a.txt": FILED}


def test_suggestions_are_sure_only_of_documents_on_a_tagged_subject(sample_library):
    sample_library.filing.tag([STEW, LOAF], "Cooking")
    sample_library.filing.tag(["Rivers/Beavers at work.txt", "Rivers/Why rivers bend.txt"], "Rivers")
    suggestions = sample_library.filing.suggest()
    sure = [each for each in suggestions if each.confidence > 0.7]
    assert (len(suggestions), len(sure) >= 22) == (116, True)
    assert all(each.entry.path.startswith(each.label) for each in sure)


def test_interest_ranks_the_library_and_gathers_only_matching_arrivals(sample_copy, write):
    interests = sample_copy.interests
    interests.mark("Food", [STEW, LOAF])
    assert {hit.path.split("/")[0] for hit in interests.ranked("food", 5)} == {"Cooking"}
    assert interests.inbox() == {}
    write(
        {
            "soup.txt": "Fry onion in butter, add stock and salt, simmer in a pan.",
            "tyre.txt": "Check the car's tyres and brakes.",
        }
    )
    sample_copy.update()
    assert [hit.path for hit in interests.inbox()["Food"]] == ["soup.txt"]
    interests.mark_seen("Food")
    assert interests.inbox() == {}


TITLE = "=1+1 <img src=x> 100% {a} & \\b"


@pytest.fixture
def exported(library, write, tmp_path):
    write({"a.html": f"<title>{html.escape(TITLE)}</title><meta name=author content='Müller, A.'><p>apple"})
    library.update()
    library.filing.note("a.html", "@cmd\nER  - ")

    def export(ending):
        results = library.search("apple")
        library.export(results.keyword * 2, tmp_path / f"out.{ending}", "<b>Mine")
        return (tmp_path / f"out.{ending}").read_bytes()

    return export


def test_text_stays_text_in_a_table_and_in_json(exported):
    (row,) = csv.DictReader(exported("csv").decode("utf-8-sig").splitlines(keepends=True))
    assert (row["title"], row["note"][:5], row["authors"]) == (f"'{TITLE}", "'@cmd", "Müller, A.")
    assert json.loads(exported("json"))[0]["title"] == TITLE


def test_text_stays_text_in_a_report(exported):
    tags, parser = set(), HTMLParser()
    parser.handle_starttag = lambda tag, _: tags.add(tag)
    parser.feed(exported("html").decode())
    assert "mark" in tags
    assert not tags & {"img", "script", "b"}


@pytest.mark.parametrize("ending", ["ris", "bib"])
def test_references_read_back_as_one_record(exported, ending):
    (record,) = read_documents(f"out.{ending}", exported(ending), ReadOptions())
    assert record.title.startswith("=1+1 <img src=x> 100%")
    assert record.authors == ("Müller, A.",)


def test_vectors_load_without_pickle(sample_copy, folder, tmp_path):
    shutil.copy(folder / STEW, folder / "copy.txt")
    sample_copy.update()
    sample_copy.export_vectors(tmp_path / "vectors.npz")
    with np.load(tmp_path / "vectors.npz") as stored:
        vectors = dict(zip(stored["documents"], stored["document_vectors"], strict=True))
        assert len(stored["terms"]) == len(stored["term_vectors"])
    assert vectors[STEW] @ vectors["copy.txt"] == pytest.approx(1, abs=0.02)
    assert vectors[STEW] @ vectors[LOAF] > 2 * vectors[STEW] @ vectors["Rivers/Why rivers bend.txt"]


def test_an_imported_tag_joins_one_that_differs_only_in_case(folder, tmp_path):
    for name in ("a.txt", "b.txt"):
        (folder / name).write_text(f"The letter {name}")
    with Library.open(folder) as library:
        library.update()
        filing = library.filing
        filing.tag(["b.txt"], "food")
        filing.export_notes(tmp_path / "notes.json")
        filing.undo()
        filing.tag(["a.txt"], "Food")
        filing.import_notes(tmp_path / "notes.json")
        filing.tag(["b.txt"], "food", on=False)
        assert (filing.of("a.txt").tags, filing.of("b.txt").tags) == (("Food",), ())


def test_exports_keep_a_subject_with_a_comma_and_the_header_of_an_empty_table(library, write, tmp_path):
    write({"a.csv": 'Title,Author,Subjects\nPeace,Ovid,"World War, 1939-1945"'})
    library.update()
    library.export(library.search("peace").keyword, tmp_path / "out.bib")
    (record,) = read_documents("out.bib", (tmp_path / "out.bib").read_bytes(), ReadOptions())
    assert record.subjects == ("World War, 1939-1945",)
    library.export([], tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text("utf-8-sig").startswith("title,authors,date,")


def test_no_export_replaces_a_file_of_the_folder(sample_copy, write, folder):
    write({"mine.csv": "a,b"})
    for export in (partial(sample_copy.export, []), sample_copy.filing.export_notes, sample_copy.export_vectors):
        with pytest.raises(UsageError, match="no file is replaced"):
            export(folder / "mine.csv")
    assert (folder / "mine.csv").read_text() == "a,b"


def test_an_organisation_stays_one_author(library, write, tmp_path):
    write({"a.md": "---\nauthor: Food and Drug Administration; Ann Ash and Bo Oak\n---\nPeace"})
    library.update()
    library.export(library.search("peace").keyword, tmp_path / "out.bib")
    (record,) = read_documents("out.bib", (tmp_path / "out.bib").read_bytes(), ReadOptions())
    assert record.authors == ("Food and Drug Administration", "Ann Ash", "Bo Oak")


def test_a_saved_search_follows_its_documents(filed, folder):
    texts = frozenset([filed.search("banana").keyword[0].entry.text])
    filed.saved_searches.save("Like", Request(like=("b.txt",), within=texts))
    (folder / "b.txt").rename(folder / "moved.txt")
    filed.update()
    assert filed.saved_searches.all() == {"Like": Request(like=("moved.txt",), within=texts)}


def test_notes_are_searched_by_the_beginnings_of_their_words(filed):
    def noted(query):
        return sorted(hit.path for hit in filed.search(query).keyword)

    assert noted("note:*") == ["a.txt"]
    filed.filing.note("b.txt", "Ask Zoë, urgently")
    assert [noted(query) for query in ('note:"URGENT zoe"', "note:gent", "apple note:ask")] == [["b.txt"], [], []]
    assert noted("note:*") == ["a.txt", "b.txt"]

import gc
import os
import random
import shutil
import sys
import unicodedata
import weakref

import pytest

from lsadesk import Library
from lsadesk.errors import CancelledError
from lsadesk.indexing import building, scan
from lsadesk.indexing.progress import Monitor, Stage


def found(library, query):
    return sorted(hit.path for hit in library.search(query).keyword)


def test_deleting_every_file_during_a_build_leaves_an_empty_library(library, write, folder, monkeypatch):
    write({f"{name}.txt": f"The {name} is a fruit." for name in ("apple", "banana", "cherry")} | {"empty.txt": ""})
    sample_passages = building.sample_passages

    def after_deleting(*arguments):
        for file in folder.glob("[abc]*"):
            file.unlink()
        library.updater().read_changes()
        return sample_passages(*arguments)

    monkeypatch.setattr(building, "sample_passages", after_deleting)
    assert library.update().status.dimensions == 0
    assert not library.search("fruit").keyword


def test_second_run_reads_only_what_changed_and_drops_what_is_gone(library, write, folder):
    write({"a.txt": "apple", "b.txt": "banana", "c.txt": "cherry"})
    assert library.update().read == 3
    assert library.update().read == 0
    write({"a.txt": "apricot"})
    (folder / "b.txt").unlink()
    assert library.update().read == 1
    assert [found(library, word) for word in ("apple", "apricot", "banana")] == [[], ["a.txt"], []]


def test_moved_file_is_found_once_at_its_new_path_without_being_parsed(library, write, folder):
    write({"in/a.txt": "apple", "out/b.txt": "banana"})
    library.update()
    (folder / "in/a.txt").rename(folder / "out/renamed.txt")
    assert library.update().read == 0
    assert found(library, "apple") == ["out/renamed.txt"]


def test_file_added_during_indexing_is_found_once_afterwards(library, write):
    write({"a.txt": "apple"})
    library.update(Monitor(lambda progress: progress.stage == Stage.READING and write({"late.txt": "lemon"})))
    library.update()
    assert found(library, "lemon") == ["late.txt"]


def test_unreadable_file_is_listed_and_found_by_name(library, write):
    write({"broken report.pdf": b"%PDF-1.4 and no more", "holiday.mp4": b"\0\1\2" * 99, "good.txt": "apple"})
    skipped = dict(library.update().status.skipped)
    assert sorted(skipped) == ["broken report.pdf", "holiday.mp4"]
    assert "damaged" in skipped["broken report.pdf"]
    assert found(library, "report OR holiday OR apple") == ["broken report.pdf", "good.txt", "holiday.mp4"]


def test_litter_and_secrets_are_passed_over_quietly(library, write):
    litter = ["._Report.pdf", ".DS_Store", "~$Report.docx", ".git/config", "node_modules/a.js", "id_rsa", "bank.kdbx"]
    write(dict.fromkeys([*litter, "Report.txt"], "apple"))
    assert library.update().status.skipped == []
    assert found(library, "apple") == ["Report.txt"]


def test_wildcards_include_and_exclude(library, write):
    write(dict.fromkeys(["a.txt", "b.MD", "Drafts/c.md"], "apple"))
    library.update()
    library.configure(include=["*.md"], exclude=["drafts"])
    library.update()
    assert found(library, "apple") == ["b.MD"]


@pytest.mark.parametrize(
    ("settings", "left"),
    [({"include": ["md"]}, ["b.MD"]), ({"exclude": [".txt"]}, ["b.MD"]), ({"exclude": ["md"]}, ["a.txt", "b.MD"])],
)
def test_an_ending_needs_no_star_unless_it_could_be_a_folder_to_leave_out(library, write, settings, left):
    write({"a.txt": "apple", "b.MD": "apple"})
    library.configure(**settings)
    library.update()
    assert sorted(found(library, "apple")) == left


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_decomposed_and_undecodable_names_are_found_shown_and_opened(library, write):
    write({unicodedata.normalize("NFD", "résumé.txt"): "one", os.fsdecode(b"caf\xe9.txt"): "two"})
    library.update()
    for query, content in (("résumé", b"one"), ("café", b"two")):
        (hit,) = library.search(query).keyword
        assert unicodedata.normalize("NFC", hit.title) == f"{query}.txt"
        assert library.original(hit.entry) == content


def test_links_that_loop_or_lead_out_are_not_followed(library, write, folder, tmp_path):
    write({"sub/a.txt": "apple"})
    (tmp_path / "secret.txt").write_text("apple")
    (folder / "sub/loop").symlink_to(folder)
    (folder / "out").symlink_to(tmp_path)
    (folder / "link.txt").symlink_to(tmp_path / "secret.txt")
    library.update()
    assert found(library, "apple") == ["sub/a.txt"]


def test_last_line_of_a_25_megabyte_file_is_found(library, write):
    draw = random.Random(0)
    words = ["".join(draw.choices("abcdefghij", k=6)) for _ in range(3000)]
    write({"big.txt": "".join(" ".join(draw.choices(words, k=14)) + ".\n" for _ in range(2600)) * 98 + "axolotl\n"})
    library.update()
    assert "axolotl" in library.search("axolotl").keyword[0].snippet


@pytest.mark.parametrize("leaves_mount_point", [False, True])
def test_unplugged_folder_is_still_searched(library, write, folder, leaves_mount_point):
    write({"a.txt": "apple"})
    library.update()
    away = folder.rename(folder.with_name("away"))
    if leaves_mount_point:
        folder.mkdir()
    with Library.open(folder) as again:
        assert again.update().status.offline
        assert found(again, "apple") == ["a.txt"]
    shutil.rmtree(folder, ignore_errors=True)
    away.rename(folder)
    report = library.update()
    assert (report.status.offline, report.read) == (False, 0)


def test_subfolder_that_cannot_be_listed_keeps_its_files(library, write, monkeypatch):
    write({"locked/a.txt": "apple", "b.txt": "banana"})
    library.update()
    list_folder = os.scandir

    def refuse(path):  # Permissions would not stop an administrator.
        if "locked" in str(path):
            raise PermissionError
        return list_folder(path)

    monkeypatch.setattr(os, "scandir", refuse)
    assert "permission" in library.update().status.skipped[0].reason
    assert found(library, "apple") == ["locked/a.txt"]


def test_cloud_placeholder_is_never_opened(library, write, monkeypatch):
    write({"plans.txt": "apple"})
    monkeypatch.setattr(scan, "is_placeholder", lambda status: True)
    assert "cloud" in library.update().status.skipped[0].reason
    assert found(library, "apple") == []
    assert library.original(library.search("plans").keyword[0].entry) is None


@pytest.mark.parametrize("texts", [[], ["apple pie"], ["apple pie", "apple tart", "pear tart"], ["", "", " ", ""]])
def test_tiny_libraries_have_a_clear_state(library, write, texts):
    write({f"{number}.txt": text for number, text in enumerate(texts)})
    library.update()
    results = library.search("apple")
    assert len(results.keyword) == sum("apple" in text for text in texts)
    assert results.concept if len(texts) == 3 else "Too little text" in results.waiting


def test_empty_files_are_not_similar(sample_copy, write):
    write({"empty.txt": "", "blank.txt": ""})
    sample_copy.update()
    assert sample_copy.similar("empty.txt") == []


def test_keywords_answer_while_concepts_are_being_learnt_and_cancelling_keeps_them(library, write):
    write({f"{number}.txt": f"apple number{number}" for number in range(5)})
    monitor = Monitor(lambda progress: progress.stage == Stage.LEARNING and monitor.cancel())
    with pytest.raises(CancelledError):
        library.update(monitor)
    results = library.search("apple")
    assert (len(results.keyword), "not ready" in results.waiting) == (5, True)
    assert library.update().read == 0
    assert library.search("apple").concept


def test_space_is_rebuilt_once_it_has_drifted(sample_copy, write):
    write({f"sky/{number}.txt": f"A pulsar and a quasar, seen on night {number}." for number in range(30)})
    sample_copy.update()
    assert "quasar" in sample_copy.searcher().snapshot.concepts.spellings


def test_clutter_is_left_to_keyword_search(sample_copy, write):
    write({"app.log": "".join(f"2020-01-{day:02} 10:00:{day:02} engine started 5{day}\n" for day in range(1, 30))})
    sample_copy.update()
    results = sample_copy.search("engine", 200, cut_off=False)
    assert "app.log" in [hit.path for hit in results.keyword]
    assert "app.log" not in [hit.path for hit in results.concept]


def test_nothing_is_written_in_the_folder_and_the_index_is_private(sample_copy, folder):
    before = {path: path.stat().st_mtime_ns for path in folder.rglob("*")}
    sample_copy.filing.star(["Cooking/A slow winter stew.txt"])
    sample_copy.start_over()
    sample_copy.update()
    assert {path: path.stat().st_mtime_ns for path in folder.rglob("*")} == before
    assert sample_copy.home.directory.stat().st_mode & 0o077 == 0


def test_correction_of_a_table_holds_and_follows_it(library, write, folder):
    write({"shelf.csv": "Label,Maker\nWinter birds,Ovid\nSpring moths,Pliny\n"})
    assert library.update().status.documents == 1
    assert not library.table_layout("shelf.csv").as_records
    library.correct_table("shelf.csv", True, {"Label": "title", "Maker": "authors"})
    assert library.update().status.documents == 2
    assert [hit.title for hit in library.search("author:pliny").keyword] == ["Spring moths"]
    (folder / "shelf.csv").rename(folder / "books.csv")
    library.update()
    write({"books.csv": "Label,Maker\nWinter birds,Ovid\nSpring moths,Pliny\nAutumn owls,Cato\n"})
    assert library.update().status.documents == 3


def test_superseded_snapshot_is_freed_without_a_collection_and_hands_on_its_space(sample_copy, library, write):
    library.search("engine")
    old, space = weakref.ref(library.searcher().snapshot), library.searcher().snapshot.saved_space
    gc.disable()
    try:
        write({"new.txt": "A kestrel hovers."})
        library.update()
        assert [hit.path for hit in library.search("kestrel").concept][:1] == ["new.txt"]
        assert old() is None
    finally:
        gc.enable()
    assert library.searcher().snapshot.saved_space is space


def test_a_headline_that_starts_with_a_quotation_is_the_title(library, write):
    write({"a.txt": "'Evil twin' fear for wireless net\n\nPeople are being warned."})
    library.update()
    assert library.document("a.txt").title == "'Evil twin' fear for wireless net"


@pytest.mark.parametrize("typed", ["Drafts [old]", "{}/Work/Drafts [old]", '"{}/Work/Drafts [old]/"', "drafts [[]old]"])
def test_a_folder_is_excluded_by_its_name_or_its_pasted_path(library, write, folder, typed):
    write({"Work/Drafts [old]/a.txt": "alpha", "Work/b.txt": "alpha"})
    library.configure(exclude=[typed.format(folder)])
    library.update()
    assert [hit.path for hit in library.search("alpha").keyword] == ["Work/b.txt"]

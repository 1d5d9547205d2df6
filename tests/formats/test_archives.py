import bz2
import gzip
import lzma
import struct
import zipfile
import zlib

import pytest

from lsadesk.errors import UnreadableError
from lsadesk.formats import limits
from lsadesk.formats.reading import refusal
from tests.formats.files import found, message, one, read, tarred, zipped
from tests.pdfs import pdf

MEMBERS = {"in/é.txt": b"A medlar.", "b.pdf": pdf(["A quince."]), "__MACOSX/._b.pdf": b"litter", ".git/x": b"litter"}
ARCHIVES = {"a.zip": zipped(MEMBERS)} | {f"a.tar.{how}": tarred(MEMBERS, how) for how in ("", "gz", "bz2", "xz")}


@pytest.mark.parametrize("name", ARCHIVES)
def test_each_member_is_a_document_and_litter_is_passed_over(name):
    members = [(each.part, each.text) for each in read(name, ARCHIVES[name])]
    assert members == [("in/é.txt", "A medlar."), ("b.pdf", "A quince.")]


@pytest.mark.parametrize(("ending", "packer"), [("gz", gzip), ("bz2", bz2), ("xz", lzma)])
def test_packed_file_reads_as_the_file_itself(ending, packer):
    assert one(f"a.md.{ending}", packer.compress(b"# Fens\n")) == one("a.md", b"# Fens\n")


def test_unreadable_member_costs_only_itself_and_is_found_by_name(library, write):
    write({"a.zip": zipped({"payslip.pdf": pdf(["x"], locked=True), "b.txt": "A medlar."})})
    assert library.update().status.skipped == [("a.zip", "payslip.pdf: locked by a password")]
    assert [found(library, word) for word in ("payslip", "medlar")] == [["payslip.pdf"], ["b.txt"]]


def test_members_before_the_tear_in_an_archive_are_kept(library, write):
    write({"a.tar": tarred({"a.txt": b"A medlar.", "b.txt": b"word " * 5000})[:9000]})
    ((_, reason),) = library.update().status.skipped
    assert "damaged" in reason and found(library, "medlar") == ["a.txt"]


def test_nesting_stops_at_its_limit():
    data = zipped({"a.txt": "A medlar."})
    for _ in range(limits.DEEPEST_NESTING - 1):
        data = zipped({"a.zip": data})
    assert one("a.zip", data).text == "A medlar."
    assert "nested deeper" in one("a.zip", zipped({"a.zip": data})).problem


@pytest.mark.parametrize("pack", [zipped, tarred, lambda files: zipped({"inner.tgz": tarred(files, "gz")})])
@pytest.mark.parametrize(("limit", "value"), [("MOST_UNPACKED", limits.MEGABYTE), ("MOST_MEMBERS", 2)])
def test_archive_past_a_limit_is_refused(monkeypatch, pack, limit, value):
    data = pack({f"{number}.txt": b"word " * 80_000 for number in range(3)})
    assert len(read("a", data)) == 3
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(UnreadableError, match="the limit of"):
        read("a", data)


def test_huge_file_is_refused_from_its_first_bytes():
    assert refusal("a.txt", limits.LARGEST_TEXT, b"words") == refusal("a.pdf", limits.LARGEST_FILE, b"%PDF-1.4") == ""
    assert refusal("a.txt", limits.LARGEST_TEXT + 1, b"words") == "larger than the limit of 512 MB"
    assert refusal("a.pdf", limits.LARGEST_FILE + 1, b"%PDF-1.4") == "larger than the limit of 2 GB"


def test_a_member_without_an_extension_is_found_by_its_name(library, write):
    write({"a.zip": zipped({"README": "Start here.", "b.txt": "Go on."})})
    library.update()
    assert [hit.id for hit in library.search("name:readme").keyword] == ["a.zip#README"]


@pytest.mark.parametrize(
    ("name", "code_page"),
    [("会議資料/予定表.txt", "cp932"), ("Договор аренды.txt", "cp866"), ("España.txt", "cp850")],
)
def test_names_that_windows_wrote_in_its_code_page_are_read(name, code_page):
    stand_in = b"x" * len(stored := name.encode(code_page))
    assert one("a.zip", zipped({stand_in.decode(): "A medlar."}).replace(stand_in, stored)).part == name


def test_a_name_is_taken_from_its_unicode_field():
    entry, name = zipfile.ZipInfo("_.txt"), "Łąka.txt".encode()
    entry.extra = struct.pack("<HHBI", 0x7075, 5 + len(name), 1, zlib.crc32(b"_.txt")) + name
    assert one("a.zip", zipped({entry: "A medlar."})).part == "Łąka.txt"


def test_a_latin_1_name_in_a_tar_is_read():
    assert one("a.tar", tarred({"M\udcfcller.txt": b"A medlar."})).part == "Müller.txt"


def test_excluded_names_are_left_out_of_archives_and_mail_until_they_are_allowed_again(library, write):
    write(
        {"a.zip": zipped({"Private/b.txt": "A medlar.", "c.txt": "A quince."}), "d.zip": zipped({"e.txt": "A sloe."})}
    )
    write({"h.tbz2": tarred({"private/i.csv": b"Title,Author\nMedlar,Ovid\nPear,Ash\n"}, "bz2")})
    write({"f.eml": message("Fruit", "See this.", {"g.log": b"A medlar too."}).as_bytes()})
    library.update()
    usual = library.settings.exclude
    library.configure(exclude=[*usual, "private", ".log"])
    assert library.update().read == 3
    assert [found(library, word) for word in ("medlar", "quince")] == [[], ["c.txt"]]
    library.configure(exclude=usual)
    assert library.update().read == 3
    assert found(library, "medlar") == ["Medlar", "b.txt", "g.log"]

import shutil
import sys

import numpy as np
import pytest
from PySide6.QtGui import QImage

from lsadesk.formats import ocr
from tests.formats.files import found, message, one, zipped
from tests.pdfs import Page, pdf, placed, scanned

needs_tesseract = pytest.mark.skipif(not shutil.which("tesseract"), reason="Tesseract is not installed")
SCAN = scanned("The heron stood still")
PHOTO = b"P5\n%d %d\n255\n" % (SCAN.picture.width, SCAN.picture.height) + SCAN.picture.data[::3]


@pytest.fixture
def pictures_read(tmp_path, monkeypatch):
    """Counts the pictures that the real Tesseract is given, from any process."""
    if sys.platform == "win32":
        pytest.skip("the counter is a shell script")
    program, calls = tmp_path / "tesseract", tmp_path / "calls"
    program.write_text(f'#!/bin/sh\necho "$1" >> "{calls}"\nexec "{shutil.which("tesseract")}" "$@"\n')
    program.chmod(0o700)
    calls.touch()
    monkeypatch.setenv("LSADESK_TESSERACT", str(tmp_path))
    return lambda: calls.read_text().count("stdin")


@needs_tesseract
def test_only_pages_without_text_are_recognised_and_never_twice(library, write, folder, pictures_read):
    data = pdf(["A typed quince."], SCAN)
    write({"a.pdf": data, "copy.pdf": data})
    assert library.update().status.skipped == []
    assert [hit.page for hit in library.search("heron").keyword] == [2, 2]
    (folder / "a.pdf").rename(folder / "moved.pdf")
    write({"later.pdf": data, "copy.pdf": data})
    library.update()
    assert found(library, "heron quince") == ["copy.pdf", "later.pdf", "moved.pdf"]
    assert pictures_read() == 1


@needs_tesseract
def test_photo_in_a_message_with_words_is_read_once_photos_are_turned_on(library, write):
    write({"a.eml": message("Outing", "See this.", {"c.pgm": PHOTO}).as_bytes()})
    assert library.update().status.skipped == []
    assert found(library, "heron") == []
    library.configure(ocr_pictures=True)
    library.update()
    assert found(library, "heron") == ["c.pgm"]


@needs_tesseract
def test_photos_are_read_only_when_asked_even_inside_other_files(library, write, pictures_read):
    write({"a.pgm": PHOTO, "b.zip": zipped({"b.pgm": PHOTO}), "c.eml": message("", "", {"c.pgm": PHOTO}).as_bytes()})
    skipped = library.update().status.skipped
    assert [reason.endswith("no text: needs OCR") for _, reason in skipped] == [True] * 3
    assert pictures_read() == 0
    library.configure(ocr_pictures=True)
    assert library.update().status.skipped == []
    assert found(library, "heron") == ["a.pgm", "b.pgm", "c.pgm"]


@needs_tesseract
def test_scan_is_listed_until_ocr_is_on_in_an_installed_language(library, write):
    write({"a.pdf": pdf(SCAN)})
    for settings in ({"ocr": False}, {"ocr": True, "ocr_languages": ["missing"]}):
        library.configure(**settings)
        assert library.update().status.skipped == [("a.pdf", "no text: needs OCR")]
    library.configure(ocr_languages=["missing", "eng"])
    assert library.update().status.skipped == []
    assert found(library, "heron") == ["a.pdf"]


def test_without_tesseract_a_scan_is_listed_and_found_by_name(library, write, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(ocr, "_USUAL_FOLDERS", ())
    write({"deed.pdf": pdf(SCAN)})
    assert library.update().status.skipped == [("deed.pdf", "no text: needs OCR")]
    assert found(library, "deed") == ["deed.pdf"]


def test_failed_ocr_keeps_the_typed_pages():
    document = one("a.pdf", pdf(["A typed quince."], SCAN), ocr_languages=("missing",))
    assert "quince" in document.text and document.problem.startswith("page 2: ")


def test_stamped_scan_needs_ocr_but_one_with_a_text_layer_and_a_blank_page_do_not():
    stamp = placed("Page 1", 72, 760)
    stamped = one("a.pdf", pdf(Page(stamp, picture=SCAN.picture)))
    assert stamped.needs_ocr and stamped.problem.endswith("no text: needs OCR")
    assert not one("a.pdf", pdf(Page(f"3 Tr {stamp}", picture=SCAN.picture), [])).needs_ocr


@needs_tesseract
def test_typed_line_that_ocr_cannot_see_is_kept():
    page = Page("1 g " + placed("White quince", 72, 760), picture=SCAN.picture)
    assert one("a.pdf", pdf(page), ocr_languages=("eng",)).text == "The heron stood still\nWhite quince"


def test_a_scan_pasted_within_margins_or_under_a_long_stamp_needs_ocr_but_an_illustration_does_not():
    heading, stamp = placed("Appendix B", 72, 40), placed("Supplied by the library. " * 12, 20, 780, 4)
    pages = [Page(heading, (), SCAN.picture, 0.76), Page(stamp, (), SCAN.picture), Page(heading, (), SCAN.picture, 0.6)]
    pages.append(Page(placed("Come to the fair. " * 20, 20, 400, 3), (), SCAN.picture))
    assert [one("a.pdf", pdf(page)).needs_ocr for page in pages] == [True, True, False, False]


@needs_tesseract
@pytest.mark.parametrize("lighting", ["shadow", "white on black"])
def test_a_photo_is_read_in_any_light(lighting, tmp_path):
    width, height = SCAN.picture.width, SCAN.picture.height
    grey = np.frombuffer(SCAN.picture.data[::3], np.uint8).reshape(height, width)
    lit = (grey * np.linspace(0.3, 1, width) if lighting == "shadow" else 255 - grey).astype(np.uint8)
    QImage(lit.data, width, height, width, QImage.Format.Format_Grayscale8).save(str(photo := tmp_path / "a.jpg"))
    assert one("a.jpg", photo.read_bytes(), ocr_languages=("eng",), ocr_pictures=True).text == "The heron stood still"

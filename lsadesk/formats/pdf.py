"""PDF: pages, comments, form fields and attached files."""

import ctypes
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from itertools import groupby

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from lsadesk.errors import UnreadableError
from lsadesk.formats import ocr
from lsadesk.formats.cleaning import paged
from lsadesk.formats.columns import in_column_order
from lsadesk.formats.document import Document
from lsadesk.formats.layout import in_paragraphs, joined_hyphens, set_margins_apart
from lsadesk.formats.pdf_pages import open_pdf, page_pixels
from lsadesk.formats.properties import iso_date, real_authors, real_title
from lsadesk.formats.source import Member, Source

_OCR_DOTS_PER_INCH = 300
_POINTS_PER_INCH = 72
# A scan may still carry a page number or a download stamp as text.
_MOST_TEXT_ON_A_SCAN = 250
_OUTLINED_LETTERS = 200
_TITLE_REACH = 1000


def read_pdf(source: Source) -> Iterator[Document | Member]:
    with closing(open_pdf(source.data)) as pdf:
        yield _document(pdf, source.options.ocr_languages)
        for index in range(pdf.count_attachments()):
            attachment = pdf.get_attachment(index)
            try:
                data = bytes(attachment.get_data())
            except pdfium.PdfiumError:
                yield Member(attachment.get_name(), problem="damaged or incomplete")
            else:
                source.allowance.spend(len(data))
                yield Member(attachment.get_name(), data)


def _document(pdf: pdfium.PdfDocument, ocr_languages: tuple[str, ...]) -> Document:
    pages: list[list[str]] = []
    remarks: list[list[str]] = []
    title, problem = real_title(_stated(pdf, "Title")), ""
    unread = damaged = 0
    for number in range(len(pdf)):
        try:
            page = pdf[number]
        except pdfium.PdfiumError:
            damaged += 1
            pages.append([])
            remarks.append([])
            continue
        with closing(page), closing(page.get_textpage()) as letters:
            text = joined_hyphens(in_column_order(_text(letters), letters).replace("\r\n", "\n"))
            if number == 0 and not title:
                title = _largest_words(letters)
            if len(text) < _MOST_TEXT_ON_A_SCAN and _is_scan(page, has_text=bool(text.strip())):
                if ocr_languages:
                    try:
                        text = _recognised(page, ocr_languages, text)
                    except UnreadableError as error:  # The other pages' text must not go with it.
                        problem = f"page {number + 1}: {error}"
                else:
                    unread += 1
            pages.append(list(filter(None, map(str.strip, text.split("\n")))))
            remarks.append(list(dict.fromkeys(filter(None, _remarks(pdf, page)))))
    if damaged == len(pages):
        raise UnreadableError("damaged or incomplete PDF")
    margins = set_margins_apart(pages)
    text, starts = paged(
        ["\n\n".join([in_paragraphs(lines), *more]) for lines, more in zip(pages, remarks, strict=True)]
    )
    if 2 * unread >= len(pages) and text.strip():  # A scanner's stamp or a typed cover must not hide a scan.
        problem = f"on {unread} of {len(pages)} pages, next to no text: needs OCR"
    return Document(
        text,
        "pdf",
        title,
        real_authors(_stated(pdf, "Author")),
        iso_date(_stated(pdf, "CreationDate")),
        pages=starts,
        margins="\n".join(filter(None, [margins, _stated(pdf, "Subject"), _stated(pdf, "Keywords")])),
        needs_ocr=unread > 0,
        problem=problem,
    )


def _text(letters: pdfium.PdfTextPage) -> str:
    count = raw.FPDFText_CountChars(letters.raw)
    # Sizes are rounded up, since ctypes makes a new class for each. A character may take two units.
    buffer = (ctypes.c_ushort * (2 << (count + 1).bit_length()))()
    written = raw.FPDFText_GetText(letters.raw, 0, count, buffer)
    return str(memoryview(buffer)[: max(0, written - 1)], "utf-16-le", "ignore")


def _stated(pdf: pdfium.PdfDocument, key: str) -> str:
    return _string(partial(raw.FPDF_GetMetaText, pdf, key.encode()))


def _string(fill: Callable[..., int]) -> str:
    """Call one of PDFium's string getters twice: for the length, then for the text."""
    size = fill(None, 0)
    buffer = (ctypes.c_ushort * (size // 2))()
    fill(buffer, size)
    return bytes(buffer).decode("utf-16-le", "replace").rstrip("\x00")


def _remarks(pdf: pdfium.PdfDocument, page: pdfium.PdfPage) -> Iterator[str]:
    """Comments, and what was typed into form fields."""
    handle = page.raw
    for index in range(raw.FPDFPage_GetAnnotCount(handle)):
        annotation = raw.FPDFPage_GetAnnot(handle, index)
        subtype = raw.FPDFAnnot_GetSubtype(annotation)
        if subtype == raw.FPDF_ANNOT_WIDGET:
            yield _field_value(pdf, annotation)
        elif subtype not in (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP):
            yield _string(partial(raw.FPDFAnnot_GetStringValue, annotation, b"Contents"))
        raw.FPDFPage_CloseAnnot(annotation)


def _field_value(pdf: pdfium.PdfDocument, widget: object) -> str:
    if pdf.formenv:
        if raw.FPDFAnnot_GetFormFieldFlags(pdf.formenv, widget) & raw.FPDF_FORMFLAG_TEXT_PASSWORD:
            return ""
        value = _string(partial(raw.FPDFAnnot_GetFormFieldValue, pdf.formenv, widget))
    else:
        value = _string(partial(raw.FPDFAnnot_GetStringValue, widget, b"V"))
    return "" if value == "Off" else value


def _is_scan(page: pdfium.PdfPage, *, has_text: bool) -> bool:
    pictures = list(page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE]))
    if not has_text:
        return bool(pictures) or raw.FPDFPage_CountObjects(page) > _OUTLINED_LETTERS
    bounds = (picture.get_bounds() for picture in pictures)
    covered = sum((right - left) * (top - bottom) for left, bottom, right, top in bounds)
    if covered < 0.7 * page.get_width() * page.get_height():
        return False
    # Invisible text over a picture is the result of an earlier OCR.
    return all(
        raw.FPDFTextObj_GetTextRenderMode(run) != raw.FPDF_TEXTRENDERMODE_INVISIBLE
        for run in page.get_objects(filter=[raw.FPDF_PAGEOBJ_TEXT])
    )


def _recognised(page: pdfium.PdfPage, languages: tuple[str, ...], typed: str) -> str:
    """What OCR reads on the page, and any typed line that it missed or misread."""
    pixels = page_pixels(page, _OCR_DOTS_PER_INCH / _POINTS_PER_INCH, grey=True)
    picture = b"P5\n%d %d\n255\n" % (pixels.width, pixels.height) + pixels.data
    seen = ocr.recognise(picture, languages, _OCR_DOTS_PER_INCH)
    return "\n".join([seen, *(line for line in typed.split("\n") if line.strip() not in seen)])


def _largest_words(letters: pdfium.PdfTextPage) -> str:
    """The first page's title, if some lines near its top are set clearly larger than the rest."""
    lines: list[list[tuple[str, float]]] = [[]]
    matrix = raw.FS_MATRIX()
    for index in range(min(letters.count_chars(), _TITLE_REACH)):
        character = chr(raw.FPDFText_GetUnicode(letters, index))
        if character == "\n":
            lines.append([])
        elif character != "\x02":
            # Text on its side, such as a preprint's stamp, has no height in this sense.
            raw.FPDFText_GetMatrix(letters, index, matrix)
            lines[-1].append((character, round(raw.FPDFText_GetFontSize(letters, index) * abs(matrix.d), 1)))
    runs = []
    for size, alike in groupby(lines, _usual_size):
        # What is much smaller than its line is the mark of a footnote.
        kept = ("".join(each for each, own in line if each.isspace() or own > 0.72 * size) for line in alike)
        runs.append((size, " ".join(" ".join(kept).split())))
    size, words = max((run for run in runs if 3 < len(run[1]) < 250), key=lambda run: run[0], default=(0, ""))
    sizes = sorted(own for line in lines for each, own in line if not each.isspace())
    return real_title(words) if words and size > 1.15 * sizes[len(sizes) // 4] else ""


def _usual_size(line: list[tuple[str, float]]) -> float:
    """Small capitals and a dropped initial mix sizes in a line."""
    sizes = sorted(size for character, size in line if not character.isspace())
    return sizes[len(sizes) // 2] if sizes else 0

"""PDF: a document from its pages, and the files attached to it."""

import math
from collections.abc import Iterator
from contextlib import closing
from itertools import chain, groupby

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from lsadesk.errors import UnreadableError
from lsadesk.formats import ocr
from lsadesk.formats.cleaning import paged
from lsadesk.formats.document import Document
from lsadesk.formats.hyphens import joined_hyphens
from lsadesk.formats.layout import in_paragraphs, set_margins_apart
from lsadesk.formats.pdf_letters import LINE_END_HYPHEN, Letters
from lsadesk.formats.pdf_notes import Annotations, member, stated
from lsadesk.formats.pdf_pages import open_pdf, page_pixels
from lsadesk.formats.pdf_words import page_text
from lsadesk.formats.properties import iso_date, real_authors, real_title
from lsadesk.formats.source import Member, Source

_OCR_DOTS_PER_INCH = 300
_POINTS_PER_INCH = 72
# A scan may still carry a page number or a download stamp as text.
_MOST_TEXT_ON_A_SCAN, _MOST_IN_ITS_MARGINS = 250, 500
_MARGIN = 0.1
_OUTLINED_LETTERS = 200
_TITLE_REACH = 1000


def read_pdf(source: Source) -> Iterator[Document | Member]:
    with closing(open_pdf(source.data)) as pdf:
        annotations = Annotations(pdf, source.data)
        yield _document(pdf, annotations, source.options.ocr_languages)
        for attached in chain(annotations.files, map(member, map(pdf.get_attachment, range(pdf.count_attachments())))):
            source.allowance.spend(len(attached.data))
            yield attached


def _document(pdf: pdfium.PdfDocument, annotations: Annotations, ocr_languages: tuple[str, ...]) -> Document:
    pages: list[list[str]] = []
    remarks: list[list[str]] = []
    title, problem = real_title(stated(pdf, "Title")), ""
    unread = damaged = 0
    for number in range(len(pdf)):
        try:
            page = pdf[number]
        except pdfium.PdfiumError:
            damaged += 1
            pages.append([])
            remarks.append([])
            continue
        with closing(page), closing(Letters(page, upright=True)) as letters:
            text = page_text(letters)
            if number == 0 and not title:
                title = _largest_words(letters)
            if len(text) < _MOST_IN_ITS_MARGINS and _is_scan(page, len(text.strip())):
                if ocr_languages:
                    try:
                        text = _recognised(page, ocr_languages, text)
                    except UnreadableError as error:  # The other pages' text must not go with it.
                        problem = f"page {number + 1}: {error}"
                else:
                    unread += 1
            pages.append(list(filter(None, map(str.strip, text.split("\n")))))
            remarks.append(annotations.remarks(page))
    if damaged == len(pages):
        raise UnreadableError("damaged or incomplete PDF")
    margins = set_margins_apart(pages)
    written, in_doubt = joined_hyphens(list(map(in_paragraphs, pages)))
    text, starts = paged(["\n\n".join([own, *more]) for own, more in zip(written, remarks, strict=True)])
    about = [margins, *in_doubt, stated(pdf, "Subject"), stated(pdf, "Keywords")]
    if 2 * unread >= len(pages) and text.strip():  # A scanner's stamp or a typed cover must not hide a scan.
        problem = f"on {unread} of {len(pages)} pages, next to no text: needs OCR"
    return Document(
        text,
        "pdf",
        title,
        real_authors(stated(pdf, "Author")),
        iso_date(stated(pdf, "CreationDate")),
        pages=starts,
        margins="\n".join(filter(None, about)),
        needs_ocr=unread > 0,
        problem=problem,
    )


def _is_scan(page: pdfium.PdfPage, typed: int) -> bool:
    pictures = list(page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE]))
    if not typed:
        return bool(pictures) or raw.FPDFPage_CountObjects(page) > _OUTLINED_LETTERS
    if not _covers(page, pictures):
        return False
    runs = list(page.get_objects(filter=[raw.FPDF_PAGEOBJ_TEXT]))
    heights = (run.get_bounds()[1] / page.get_height() for run in runs)
    if typed >= _MOST_TEXT_ON_A_SCAN and any(_MARGIN < height < 1 - _MARGIN for height in heights):
        return False
    # Invisible text over a picture is the result of an earlier OCR.
    return all(raw.FPDFTextObj_GetTextRenderMode(run) != raw.FPDF_TEXTRENDERMODE_INVISIBLE for run in runs)


def _covers(page: pdfium.PdfPage, pictures: list[pdfium.PdfObject]) -> bool:
    """A scan that was pasted into a page has margins around it, and is still taller than it is wide."""
    bounds = (picture.get_bounds() for picture in pictures)
    sizes, area = [(right - left, top - bottom) for left, bottom, right, top in bounds], math.prod(page.get_size())
    is_pasted = any(width * height > 0.5 * area and height > 1.2 * width for width, height in sizes)
    return is_pasted or sum(width * height for width, height in sizes) >= 0.7 * area


def _recognised(page: pdfium.PdfPage, languages: tuple[str, ...], typed: str) -> str:
    """What OCR reads on the page, and any typed line that it missed or misread."""
    pixels = page_pixels(page, _OCR_DOTS_PER_INCH / _POINTS_PER_INCH, grey=True)
    picture = b"P5\n%d %d\n255\n" % (pixels.width, pixels.height) + pixels.data
    seen = ocr.recognise(picture, languages, _OCR_DOTS_PER_INCH)
    return "\n".join([seen, *(line for line in typed.split("\n") if line.strip() not in seen)])


def _largest_words(letters: Letters) -> str:
    """The first page's title, if some lines near its top are set clearly larger than the rest."""
    lines: list[list[tuple[str, float]]] = [[]]
    for at, character in enumerate(letters.text[:_TITLE_REACH]):
        if character == "\n":
            lines.append([])
        elif character not in ("\x02", LINE_END_HYPHEN):
            lines[-1].append((character, round(letters.size(at), 1)))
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

"""A PDF's pages: their sizes, pixels, text and where that text lies.

PDFium is not thread-safe: a process must make all these calls from one thread at a time.
"""

import math
import re
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass
from itertools import chain

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from lsadesk.errors import UnreadableError
from lsadesk.formats.pdf_letters import LINE_END_HYPHEN, Letters
from lsadesk.formats.pdf_words import mended_letters
from lsadesk.formats.source import LOCKED

Mark = tuple[int, int, bool]
"""A start, an end, and which of two kinds it is."""

_MOST_PIXELS = 40_000_000
_GRID = 1 << 20
_OFF_THE_LINE = 100
"""How much farther a point across the lines counts than a point along one."""


@dataclass(frozen=True, slots=True)
class Pixels:
    data: bytes
    """Rows from the top, without padding: red, green and blue bytes, or one grey byte, for each pixel."""
    width: int
    height: int


@dataclass(frozen=True, slots=True)
class Rectangle:
    """In points from the top left corner of the page as it is shown; multiply by the scale for pixels."""

    left: float
    top: float
    width: float
    height: float


def open_pdf(data: bytes) -> pdfium.PdfDocument:
    try:
        document = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise UnreadableError(LOCKED if locked else "damaged or incomplete PDF") from error
    if document.get_formtype() == raw.FORMTYPE_ACRO_FORM:
        document.init_forms()
    return document


def page_pixels(page: pdfium.PdfPage, scale: float, *, grey: bool = False) -> Pixels:
    scale = min(scale, math.sqrt(_MOST_PIXELS / max(1, math.prod(page.get_size()))))
    layout = raw.FPDFBitmap_Gray if grey else raw.FPDFBitmap_BGR
    with closing(page.render(scale, grayscale=grey, rev_byteorder=not grey, force_bitmap_format=layout)) as bitmap:
        return Pixels(bytes(bitmap.buffer), bitmap.width, bitmap.height)


class PdfPages:
    """An open PDF for the preview. Pages count from 0."""

    def __init__(self, data: bytes) -> None:
        self._document = open_pdf(data)

    def __len__(self) -> int:
        return len(self._document)

    def close(self) -> None:
        self._document.close()

    def size(self, number: int) -> tuple[float, float]:
        """Width and height in points."""
        width, height = self._document.get_page_size(number)
        return width, height

    def render(self, number: int, scale: float) -> Pixels:
        """RGB pixels, `scale` of them to a point (fewer for a huge page)."""
        with closing(self._document[number]) as page:
            return page_pixels(page, scale)

    def text(self, number: int) -> str:
        """One character for each of the page's own. A line-end hyphen is a soft hyphen inside the whole word."""
        with closing(self._document[number]) as page, closing(page.get_textpage()) as letters:
            codes = (raw.FPDFText_GetUnicode(letters, index) for index in range(letters.count_chars()))
            return "".join(map(_character, codes))

    def find(self, number: int, marker: Callable[[str], Iterable[Mark]]) -> list[Mark]:
        """The places in `text(number)` of what is marked in the page's words, as they were mended for the index."""
        with closing(self._document[number]) as page, closing(Letters(page, upright=False)) as letters:
            pieces = mended_letters(letters)
            text, places = "".join(pieces), [at for at, piece in enumerate(pieces) for _ in piece]
            # A word that is broken at a line end may be one word or two.
            readings = {re.sub(f"[\x02{LINE_END_HYPHEN}]", hyphen, text) for hyphen in "\xad-"}
            found: list[Mark] = []
            for start, end, kind in sorted(chain(*map(marker, readings)), key=lambda mark: (mark[0], -mark[1])):
                if (first := letters.index(places[start])) >= (found[-1][1] if found else 0):
                    found.append((first, letters.index(places[end - 1]) + 1, kind))
            return found

    def nearest_character(self, number: int, left: float, top: float) -> int | None:
        """The place in `text(number)` of the character nearest to this point of the page as shown.

        Beside a short line, that is its last character, and not one of the longer line above.
        """
        with closing(self._document[number]) as page, closing(page.get_textpage()) as letters:
            across, down = (_GRID / side for side in page.get_size())
            x, y = pdfium.PdfPosConv(page, (0, 0, _GRID, _GRID, 0)).to_page(round(left * across), round(top * down))
            along_x, along_y = (_OFF_THE_LINE, 1) if page.get_rotation() % 180 else (1, _OFF_THE_LINE)

            def distance(index: int) -> float:
                low_x, low_y, high_x, high_y = letters.get_charbox(index, loose=True)
                return float(along_x * max(low_x - x, 0, x - high_x) + along_y * max(low_y - y, 0, y - high_y))

            printed = (at for at in range(letters.count_chars()) if raw.FPDFText_GetUnicode(letters, at) > ord(" "))
            return min(printed, key=distance, default=None)

    def rectangles(self, number: int, ranges: list[tuple[int, int]]) -> list[Rectangle]:
        """Where these (start, end) ranges of `text(number)` lie: a rectangle for each line that one touches."""
        with closing(self._document[number]) as page, closing(page.get_textpage()) as letters:
            return [
                _as_shown(page, *letters.get_rect(index))
                for start, end in ranges
                for index in range(letters.count_rects(start, end - start))
            ]


def _character(code: int) -> str:
    if code in (2, 0xFFFE):
        return "\xad"
    return chr(code) if 0 < code < 0xD800 or 0xE000 <= code < 0x110000 else "\ufffd"


def _as_shown(page: pdfium.PdfPage, left: float, bottom: float, right: float, top: float) -> Rectangle:
    # PDFium undoes rotation and cropping, but only onto whole pixels, hence the fine grid.
    grid = pdfium.PdfPosConv(page, (0, 0, _GRID, _GRID, 0))
    (x1, y1), (x2, y2) = grid.to_bitmap(left, top), grid.to_bitmap(right, bottom)
    across, down = (side / _GRID for side in page.get_size())
    return Rectangle(min(x1, x2) * across, min(y1, y2) * down, abs(x2 - x1) * across, abs(y2 - y1) * down)

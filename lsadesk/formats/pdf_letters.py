"""A PDF page's text, with the words mended that typesetting splits or runs together.

Asking PDFium about one letter is slow, so each repair first looks for a sign in the text.
"""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from lsadesk.formats.columns import LINE_END_HYPHEN, in_column_order

Edit = tuple[int, int, str]
"""A start and an end in the text, and what replaces it."""

_FIGURES_AFTER_A_WORD = re.compile(r"[0-9](?<=[^\W\d_]{3}.)")
_LETTERS_BEFORE_A_STEP = re.compile(r"\r(?<=[ivx]\r)\n[ ,.;:)]")
"""PDFium takes the step down from a raised mark for the end of a line."""
_SPACED_OUT = re.compile(r" [^\W\d_] [^\W\d_](?: +[^\W\d_]{1,2}\b){2,}")
_SPACED_START = re.compile(r"(?<!\S)(?:[^\W\d_]{1,2} )*[^\W\d_]{1,2}\Z")
_LONE_CAPITAL = re.compile(r"\n([A-ZÀ-ÞА-Я])(?=\r|\Z)")
_LINE_START = re.compile(r"^\w", re.M)
_ALEF_LAM = re.compile("[\u0622\u0623\u0625\u0627]\u0644")
_FEWEST_SPACED, _WIDEST_SPACING = 5, 0.5
_PROBES = 9


def upright_letters(page: pdfium.PdfPage) -> pdfium.PdfTextPage:
    """PDFium would give the lines of a page that lies on its side in reverse, so the page is turned first."""
    letters = page.get_textpage()
    count, rotation = raw.FPDFText_CountChars(letters.raw), raw.FPDFPage_GetRotation(page.raw)
    if count < _PROBES or _turn_for(letters, count // 2) == rotation:
        return letters
    turns = Counter(_turn_for(letters, count * probe // _PROBES) for probe in range(_PROBES))
    if (turn := turns.most_common(1)[0][0]) == rotation:
        return letters
    letters.close()
    page.set_rotation(90 * turn)
    return page.get_textpage()


def _turn_for(letters: pdfium.PdfTextPage, index: int) -> int:
    """The quarter turns that would stand this letter up."""
    while index and raw.FPDFText_IsGenerated(letters.raw, index) == 1:
        index -= 1
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(letters.raw, index, matrix)
    return round(math.atan2(matrix.b, matrix.a) / (math.pi / 2)) % 4


def letter_size(letters: pdfium.PdfTextPage, index: int) -> float:
    """Text on its side, such as a preprint's stamp, has none in this sense."""
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(letters.raw, index, matrix)
    return float(raw.FPDFText_GetFontSize(letters.raw, index) * abs(matrix.d))


def page_text(letters: pdfium.PdfTextPage) -> str:
    """Its lines may be empty, and have white space around them."""
    count = raw.FPDFText_CountChars(letters.raw)
    # Sizes are rounded up, since ctypes makes a new class for each. A character may take two units.
    buffer = (ctypes.c_ushort * (2 << (count + 1).bit_length()))()
    written = raw.FPDFText_GetText(letters.raw, 0, count, buffer)
    text = str(memoryview(buffer)[: max(0, written - 1)], "utf-16-le", "ignore")
    page = _Page(text, letters)
    edits = sorted([*page.footnote_marks(), *page.spaced_words(), *page.drop_capitals(), *page.lam_alefs()])
    stretches = in_column_order(text, letters) or [(0, len(text))]
    text = "\n".join([_edited(text, start, end, edits) for start, end in stretches])
    return text.replace(LINE_END_HYPHEN, "-\n").replace("\x02", "-\n")


def _edited(text: str, start: int, end: int, edits: list[Edit]) -> str:
    parts: list[str] = []
    for first, last, new in edits:
        if start <= first < end:
            parts += text[start:first], new
            start = last
    return "".join([*parts, text[start:end]])


class _Page:
    def __init__(self, text: str, letters: pdfium.PdfTextPage) -> None:
        self._text, self._letters = text, letters

    def _index(self, at: int) -> int:
        return max(int(raw.FPDFText_GetCharIndexFromTextIndex(self._letters.raw, at)), 0)

    def _size(self, at: int) -> float:
        return letter_size(self._letters, self._index(at))

    def _box(self, at: int) -> tuple[float, float, float, float]:
        """Left, bottom, right and top."""
        box: tuple[float, float, float, float] = self._letters.get_charbox(self._index(at), loose=True)
        return box

    def footnote_marks(self) -> Iterator[Edit]:
        """A space before each, or its word could not be found."""
        starts = [figure.start() for figure in _FIGURES_AFTER_A_WORD.finditer(self._text)]
        for step in _LETTERS_BEFORE_A_STEP.finditer(self._text):
            numeral = self._text[max(step.start() - 4, 0) : step.start()]
            starts += range(step.start() - len(numeral) + len(numeral.rstrip("ivx")), step.start())
        return ((at, at, " ") for at in starts if at and self._size(at) < 0.85 * self._size(at - 1))

    def spaced_words(self) -> Iterator[Edit]:
        """A heading whose letters are set apart. Its words are further apart still."""
        for run in _SPACED_OUT.finditer(self._text):
            opening = _SPACED_START.search(self._text, max(run.start() - 12, 0), run.start())
            places = [at for at in range((opening or run).start(), run.end()) if self._text[at] != " "]
            boxes = list(map(self._box, places))
            gaps = [after[0] - before[2] for before, after in pairwise(boxes)]
            usual, size = median(gaps), self._size(places[0])
            # Short words in a row have letters that touch.
            if len(places) >= _FEWEST_SPACED and 0 < usual / 3 < min(gaps) <= usual < _WIDEST_SPACING * size:
                close = (pair for pair, gap in zip(pairwise(places), gaps, strict=True) if gap < usual + 0.12 * size)
                yield from ((before + 1, after, "") for before, after in close)

    def drop_capitals(self) -> Iterator[Edit]:
        """A large initial goes back before the line that starts beside its top."""
        for lone in _LONE_CAPITAL.finditer(f"\n{self._text}"):
            (_, bottom, right, top), size = self._box(at := lone.start()), self._size(at)
            for line in _LINE_START.finditer(self._text):
                left, low, _, _ = self._box(start := line.start())
                if abs(left - right) < size / 2 and bottom < low < top and size > 1.8 * self._size(start):
                    if line[0].islower():
                        yield from [(at, at + 1, ""), (start, start, lone[1])]
                    break

    def lam_alefs(self) -> Iterator[Edit]:
        """Arabic draws these two letters as one, and PDFium reverses them with the rest of the line."""
        for pair in _ALEF_LAM.finditer(self._text) if "\u0644" in self._text else ():
            if self._box(pair.start()) == self._box(pair.start() + 1):
                yield *pair.span(), pair[0][::-1]

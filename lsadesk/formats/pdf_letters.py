"""The letters of a PDF page: its text, and each one's place and size.

It calls PDFium directly, since pypdfium2's own objects add a twentieth to the time of each page.
"""

import ctypes
import math
from collections import Counter

import pypdfium2 as pdfium
import pypdfium2.raw as raw

LINE_END_HYPHEN = "\ufffe"
"""What PDFium puts in place of a hyphen and the line end after it."""
_PROBES = 9


class Letters:
    """Places count characters of `text`. Close it before its page."""

    def __init__(self, page: pdfium.PdfPage, *, upright: bool) -> None:
        """`upright` turns a page that lies on its side, whose lines PDFium would give in reverse."""
        self._matrix, self._box = raw.FS_MATRIX(), raw.FS_RECTF()
        self._load(page)
        if upright and (turns := self._turns_to_stand(rotation := raw.FPDFPage_GetRotation(page.raw))) != rotation:
            self.close()
            page.set_rotation(90 * turns)
            self._load(page)
        # Sizes are rounded up, since ctypes makes a new class for each. A character may take two units.
        buffer = (ctypes.c_ushort * (2 << (self._count + 1).bit_length()))()
        written = raw.FPDFText_GetText(self._handle, 0, self._count, buffer)
        self.text = str(memoryview(buffer)[: max(0, written - 1)], "utf-16-le", "replace")
        # PDFium counts a character beyond the basic plane twice.
        self._is_basic = len(self.text) >= written - 1

    def _load(self, page: pdfium.PdfPage) -> None:
        self._handle = raw.FPDFText_LoadPage(page.raw)
        self._count = max(raw.FPDFText_CountChars(self._handle), 0)

    def close(self) -> None:
        raw.FPDFText_ClosePage(self._handle)

    def _turns_to_stand(self, rotation: int) -> int:
        if self._count < _PROBES or self._turns_of(self._count // 2) == rotation:
            return rotation
        probes = Counter(self._turns_of(self._count * probe // _PROBES) for probe in range(_PROBES))
        ((turns, agreeing),) = probes.most_common(1)
        return turns if agreeing >= _PROBES - 1 else rotation  # A chart's labels may outnumber the words around it.

    def _turns_of(self, index: int) -> int:
        """The quarter turns that would stand this letter up."""
        while index and raw.FPDFText_IsGenerated(self._handle, index) == 1:
            index -= 1
        raw.FPDFText_GetMatrix(self._handle, index, self._matrix)
        return round(math.atan2(self._matrix.b, self._matrix.a) / (math.pi / 2)) % 4

    def index(self, at: int) -> int:
        """PDFium's own number for it."""
        units = at if self._is_basic else len(self.text[:at].encode("utf-16-le")) // 2
        return max(int(raw.FPDFText_GetCharIndexFromTextIndex(self._handle, units)), 0)

    def is_inferred(self, at: int) -> bool:
        """Whether it is a space that the file lacks, and PDFium put in a gap."""
        return bool(raw.FPDFText_IsGenerated(self._handle, self.index(at)) == 1)

    def size(self, at: int) -> float:
        """Text on its side, such as a preprint's stamp, has none in this sense."""
        raw.FPDFText_GetMatrix(self._handle, index := self.index(at), self._matrix)
        return float(raw.FPDFText_GetFontSize(self._handle, index) * abs(self._matrix.d))

    def box(self, at: int) -> tuple[float, float, float, float]:
        """Left, bottom, right and top, for the font's whole height."""
        raw.FPDFText_GetLooseCharBox(self._handle, self.index(at), box := self._box)
        return box.left, box.bottom, box.right, box.top

    def stretches(self, start: int, end: int) -> list[tuple[float, float, float]]:
        """The left, right and height of each piece that these characters were drawn in; none if that is one."""
        count = raw.FPDFText_CountRects(self._handle, self.index(start), end - start)
        sides = left, top, right, bottom = [ctypes.c_double() for _ in range(4)]
        found = []
        for piece in range(count if count > 1 else 0):
            raw.FPDFText_GetRect(self._handle, piece, *sides)
            found.append((left.value, right.value, top.value - bottom.value))
        return found

"""What office-oxide misses or misreads in an Excel 97 workbook (MS-XLS): page headers, times of day, and codes."""

import io
import re
import struct
from collections.abc import Iterator

import olefile

from lsadesk.formats.number_formats import BUILT_IN, Writer, is_writable, writer_for

_FORMAT, _STYLE, _END = 0x41E, 0xE0, 0xA
_NUMBER, _FORMULA, _SHORT_NUMBER, _SHORT_NUMBERS = 0x203, 0x6, 0x27E, 0xBD
_SHEET_HEAD = re.compile(rb"[\x14\x15]\x00(.[\x00-\x02].\x00[\x00\x01])", re.S)
_HEAD_CODES = re.compile(r'&(?:"[^"]*"|K[\dA-Fa-f]{6}|\d+|.)')
_GENERAL = 0
_FIRST_STAND_IN = -487_000_000
_STAND_IN = re.compile(r"-4[78]\d{7}\b")
_MOST_STAND_INS = 10_000_000


class OldWorkbook:
    """In `data`, each cell that would be misread holds a number that stands in for it, until the text is `restored`."""

    def __init__(self, data: bytes) -> None:
        self._shown: dict[str, str] = {}
        with olefile.OleFileIO(file := io.BytesIO(data), write_mode=True) as storage:
            self._stream = bytearray(storage.openstream("Workbook").read() if storage.exists("Workbook") else b"")
            if writers := self._writers():
                self._put_stand_ins(writers)
            if self._shown:
                storage.write_stream("Workbook", bytes(self._stream))
            self.data = file.getvalue()

    def restored(self, text: str) -> str:
        return _STAND_IN.sub(lambda number: self._shown.get(number[0], number[0]), text) if self._shown else text

    def page_heads(self) -> list[str]:
        heads = []
        for found in _SHEET_HEAD.finditer(self._stream):
            size, letters, is_wide = struct.unpack("<HH?", found[1])
            if letters and size == 3 + letters * (1 + is_wide):
                heads.append(_HEAD_CODES.sub(" ", self._string(found.start() + 4)).strip())
        return heads

    def _string(self, at: int) -> str:
        letters, is_wide = struct.unpack_from("<H?", self._stream, at)
        stored = self._stream[at + 3 : at + 3 + letters * (1 + is_wide)]
        return stored.decode("utf-16-le" if is_wide else "latin-1", "replace")

    def _records(self) -> Iterator[tuple[int, int, int]]:
        """Each one's type, and the start and end of its content."""
        end = 0
        while (start := end + 4) <= len(self._stream):
            kind, size = struct.unpack_from("<HH", self._stream, end)
            if (end := start + size) <= len(self._stream):
                yield kind, start, end

    def _writers(self) -> dict[int, Writer]:
        """By style."""
        codes, used = dict(BUILT_IN), []
        for kind, start, end in self._records():
            if kind == _END:
                break
            if kind == _FORMAT and end - start >= 5:
                codes[struct.unpack_from("<H", self._stream, start)[0]] = self._string(start + 2)
            elif kind == _STYLE and end - start >= 4:
                used.append(struct.unpack_from("<H", self._stream, start + 2)[0])
                if len(used) == 1:  # The stand-ins take this style, and must be written plainly.
                    struct.pack_into("<H", self._stream, start + 2, _GENERAL)
        return {style: write for style, code in enumerate(used) if (write := writer_for(codes.get(code, "")))}

    def _put_stand_ins(self, writers: dict[int, Writer]) -> None:
        for kind, start, end in self._records():
            if kind in (_NUMBER, _FORMULA) and end - start >= 14:
                style, value = struct.unpack_from("<Hd", self._stream, start + 4)
                if stand_in := self._stand_in(writers.get(style), value):  # A formula's text is stored as NaN.
                    struct.pack_into("<Hd", self._stream, start + 4, 0, stand_in)
            elif kind in (_SHORT_NUMBER, _SHORT_NUMBERS):
                for at in range(start + 4, end - 5, 6):
                    style, packed = struct.unpack_from("<Hi", self._stream, at)
                    if style in writers and (stand_in := self._stand_in(writers[style], _unpacked(packed))):
                        struct.pack_into("<Hi", self._stream, at, 0, stand_in << 2 | 2)

    def _stand_in(self, write: Writer | None, value: float) -> int:
        if not write or not is_writable(value) or len(self._shown) >= _MOST_STAND_INS:
            return 0
        self._shown[str(number := _FIRST_STAND_IN + len(self._shown))] = write(value)
        return number


def _unpacked(packed: int) -> float:
    """Thirty bits of an integer or of a double, and whether it counts hundredths."""
    value: float = packed >> 2 if packed & 2 else struct.unpack("<d", struct.pack("<ii", 0, packed & ~3))[0]
    return value / 100 if packed & 1 else value

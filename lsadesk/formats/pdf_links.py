"""Whether all of a PDF's annotations are links.

A typeset book or paper has thousands, and opening each to find that it is no comment takes a sixth of the reading.
Every annotation has a /Rect (ISO 32000, 12.5.2), so counting will do. In any doubt, the answer is no.
"""

import re
import zlib

_RECTANGLE = b"/Rect"
_LINK = re.compile(rb"/Subtype\s*/Link\b")
_PACKED = re.compile(rb"/ObjStm\b(?:(?:[^s]|s(?!tream)){0,300}stream\r?\n)?")
"""The start of a stream that holds other objects."""
_FIRST_NUMBERS = re.compile(rb"\s*\d+\s+\d+\s")
_STEP = 1 << 14
_MOST_UNPACKED = 200_000_000


def has_only_links(data: bytes) -> bool:
    if _not_links(data):
        return False
    room = _MOST_UNPACKED
    for start in _PACKED.finditer(data):
        objects = _inflated(data, start.end(), room)
        # Without its numbers it is encrypted, or packed in some other way.
        if not _FIRST_NUMBERS.match(objects) or _not_links(objects):
            return False
        room -= len(objects)
    return True


def _not_links(objects: bytes) -> int:
    return objects.count(_RECTANGLE) - len(_LINK.findall(objects))


def _inflated(data: bytes, start: int, room: int) -> bytes:
    """Empty unless it is whole, and fits."""
    stream, parts = zlib.decompressobj(), []
    for at in range(start, len(data), _STEP):
        try:
            parts.append(stream.decompress(data[at : at + _STEP]))
        except zlib.error:
            break
        if (room := room - len(parts[-1])) < 0:
            break
        if stream.eof:
            return b"".join(parts)
    return b""

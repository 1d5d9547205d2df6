"""BibTeX's syntax: entries, their fields, and the abbreviations that @string defines.

bibtexparser 2.1 lists entries that are commented out, loses a field that follows a remark, and leaves `#` unjoined.
"""

import re
from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

_DEEPEST_BRACES = 12
_LONGEST_ABBREVIATION = 2000
_BRACED = reduce(lambda inner, _: rf"\{{(?:[^{{}}\\]++|\\.|{inner})*+\}}", range(_DEEPEST_BRACES), "(?!)")
_PIECE = rf'{_BRACED}|"(?:[^"{{}}\\]++|\\.|{_BRACED})*+"|[^\s,#{{}}()"]++'
_GAP = r"(?:[\s,]++|%[^\n]*+)*+"
_FIELD = re.compile(rf"{_GAP}([^\s,={{}}]++)\s*+=\s*+(?:({_PIECE})((?:\s*+#\s*+(?:{_PIECE}))*+))?", re.S)
_PIECES = re.compile(_PIECE, re.S)
_START = re.compile(r"%.*|(?<!\w)@(\w++)\s*+[{(]\s*+(?:([^,={}\n]*+)(?=\s*+[,}]))?")
_END = re.compile(rf"{_GAP}[}})]")
# Whatever is left open ends here, so that a torn entry costs only itself.
_BEFORE_ENTRY = re.compile(r"\n(?=[ \t]*+@\w++[ \t]*+[{(])")


class Entry(NamedTuple):
    key: str
    fields: list[tuple[str, str]]
    """Names in lower case, and values as LaTeX. A name may be repeated."""


def entries(text: str) -> Iterator[Entry | str]:
    """Each entry, or its source where it is malformed."""
    abbreviations: dict[str, str] = {}
    for block in _BEFORE_ENTRY.split(text):
        place = 0
        while start := _START.search(block, place):
            kind, place, fields = (start[1] or "comment").lower(), start.end(), []
            if kind in ("comment", "preamble"):
                continue
            while field := _FIELD.match(block, place):
                name, first, more = field.groups("")
                value = _value(first, abbreviations)
                if more:
                    value += "".join(_value(piece, abbreviations) for piece in _PIECES.findall(more))
                fields.append((name.lower(), value))
                place = field.end()
            if not _END.match(block, place):
                yield block[start.start() :].strip()
                break
            if kind == "string":
                # Cut short, since abbreviations made of each other double at every step.
                abbreviations |= {name: value[:_LONGEST_ABBREVIATION] for name, value in fields}
            else:
                yield Entry(start[2] or "", fields)


def _value(piece: str, abbreviations: dict[str, str]) -> str:
    return piece[1:-1] if piece.startswith(("{", '"')) else abbreviations.get(piece.lower(), piece)

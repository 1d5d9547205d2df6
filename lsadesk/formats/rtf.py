"""Rich Text Format."""

import re
from collections.abc import Iterable, Iterator

import anydoc

from lsadesk.formats.document import Document
from lsadesk.formats.properties import iso_date, real_authors, real_title
from lsadesk.formats.source import Source
from lsadesk.formats.symbol_font import FROM_SYMBOL

# The converter drops these groups; as footnotes, it keeps them.
_DROPPED = re.compile(rb"\{\\(?:(?:header|footer)[lrf]?|\*\\annotation)(?![a-z])")
_DELETED = re.compile(rb"\{(?:\\[a-z]+-?\d*+ ?|\s)*?\\deleted(?![a-z0])(?:[^{}\\]|\\.)*+\}", re.S)
_SYMBOL_FONT = re.compile(rb"\\f(\d+)(?:\\[a-z]+\d* ?)*+(?:\{[^{}]*\})?Symbol;")
_CODE_PAGE = re.compile(rb"\\ansicpg\d+")
_CREATED = re.compile(rb"\\creatim\s*\\yr(\d{4})\s*\\mo(\d\d?)\s*\\dy(\d\d?)")


def read_rtf(source: Source) -> Iterator[Document]:
    data = source.data.lstrip()
    created = _CREATED.search(data)
    yield Document(
        rtf_text(data),
        "rtf",
        real_title(_stated(data, b"title")),
        real_authors(_stated(data, b"author")),
        iso_date("{:04}-{:02}-{:02}".format(*map(int, created.groups()))) if created else "",
    )


def rtf_text(data: bytes) -> str:
    data = _DELETED.sub(b"", data) if b"\\deleted" in data else data
    parsed = anydoc.to_document(_DROPPED.sub(rb"{\\footnote ", _with_greek(data)), "rtf")
    notes = dict.fromkeys(_paragraphs(block for note in parsed.notes for block in note.blocks))
    return "\n\n".join(filter(None, map(str.strip, [*_paragraphs(parsed.blocks), *notes])))


def _with_greek(data: bytes) -> bytes:
    """Where a group is set in the Symbol font."""

    def greek(group: re.Match[bytes]) -> bytes:
        return (
            group[1]
            + b"\\f0\\uc0 "
            + b"".join(b"\\u%d " % ord(each) for each in group[2].decode().translate(FROM_SYMBOL))
        )

    if not (font := _SYMBOL_FONT.search(data)):
        return data
    controls = rb"(?:\\[a-z]++-?\d*+ ?)*"
    in_font = rb"(\{%s?\\f%s(?!\d) ?%s+)([A-Za-z]{1,8})(?=\})" % (controls, font[1], controls)
    return re.sub(in_font, greek, data)


def _stated(data: bytes, key: bytes) -> str:
    found, code_page = re.search(rb"\{\\%s(?![a-z])([^{}]*)\}" % key, data), _CODE_PAGE.search(data, 0, 200)
    return rtf_text(rb"{\rtf1\ansi%s{%s}\par}" % (code_page[0] if code_page else b"", found[1])) if found else ""


def _paragraphs(blocks: Iterable[anydoc.Block]) -> Iterator[str]:
    for block in blocks:
        if table := block.table:
            rows = ([" ".join(_paragraphs(slot.cell.blocks)) for slot in row if slot.cell] for row in table.grid)
            yield "\n".join(map("\t".join, rows))
        elif listing := block.list:
            yield "\n".join(line for item in listing.items for line in _paragraphs(item.blocks))
        elif inner := block.blocks:
            yield from _paragraphs(inner)
        else:
            yield block.text or _words(block.content or [])


def _words(runs: Iterable[anydoc.Inline]) -> str:
    return "".join("\n" if run.kind == "line_break" else run.text or _words(run.content or []) for run in runs)

"""JSON, notebooks and XML."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache

from lxml import etree

from lsadesk.formats.decoding import file_text
from lsadesk.formats.document import Document
from lsadesk.formats.markup import SAFELY
from lsadesk.formats.plain import markdown
from lsadesk.formats.source import Source, extension

_ESCAPES = re.compile(r'(?:\\u[\da-fA-F]{4}|\\[nrt"/\\])+')
_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")


def read_json(source: Source) -> Iterator[Document]:
    """As written, with escapes spelled out, so that JSON Lines and files with comments are read too."""
    yield Document(_ESCAPES.sub(lambda found: _unescaped(found[0]), file_text(source.data)), "json")


@lru_cache(maxsize=1024)
def _unescaped(escapes: str) -> str:
    return str(json.loads(f'"{escapes}"'))


def read_notebook(source: Source) -> Iterator[Document]:
    notebook = json.loads(file_text(source.data))
    pieces = []
    for cell in notebook.get("cells", []):
        written = "".join(cell.get("source", ""))
        pieces.append(f"```\n{written}\n```" if cell.get("cell_type") == "code" else written)
        for output in cell.get("outputs", []):
            shown = output.get("data", {})
            pieces.append("".join(output.get("text") or shown.get("text/markdown") or shown.get("text/plain", "")))
            pieces.append(": ".join(filter(None, [output.get("ename"), output.get("evalue")])))
    yield markdown("\n\n".join(filter(None, pieces)), "ipynb")


def read_xml(source: Source) -> Iterator[Document]:
    """The elements' text, with the attributes' values as margins. What is not well formed is read as it stands."""
    text, kind = file_text(source.data), extension(source.name) or "xml"
    parser = etree.XMLParser(**SAFELY)
    try:
        root = etree.fromstring(_DECLARATION.sub("", text), parser)
    except etree.XMLSyntaxError:
        yield Document(text, kind)
        return
    values = dict.fromkeys(value for element in root.iter("*") for value in element.values() if len(value) < 1000)
    lines = filter(None, map(str.strip, root.itertext()))
    yield Document("\n".join(lines), kind, margins="" if kind == "svg" else "\n".join(values))

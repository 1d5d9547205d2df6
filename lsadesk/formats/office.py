"""Word, Excel and PowerPoint, old and new."""

import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, cast

from office_oxide import Document as OfficeFile
from office_oxide import OfficeOxideError

from lsadesk.errors import UnreadableError
from lsadesk.formats.cleaning import paged
from lsadesk.formats.document import Document
from lsadesk.formats.markup import parse_xml
from lsadesk.formats.office_repairs import repaired
from lsadesk.formats.placeholders import with_placeholders
from lsadesk.formats.properties import iso_date, real_authors, real_title
from lsadesk.formats.recognition import OLE
from lsadesk.formats.source import LOCKED, Source
from lsadesk.formats.spreadsheets import records_or_whole

if TYPE_CHECKING:
    from office_oxide._native import FormatName

# PowerPoint describes a picture by its file's name until someone writes a description.
_PICTURE_NAME = re.compile(r"^\[.*\.(?:png|jpe?g|gif|bmp|tiff?|[ew]mf|svg)\]$\n*", re.M | re.I)
_CODE_PAGES = {10000: "mac-roman", 65001: "utf-8", 1200: "utf-16-le"}


def read_office(source: Source) -> Iterator[Document]:
    data, old = source.data, None
    if source.kind == "xls":
        from lsadesk.formats.old_excel import OldWorkbook

        old = OldWorkbook(data)
        data = old.data
    elif not data.startswith(OLE):
        data = repaired(data, source.kind)
    try:
        file = OfficeFile.from_bytes(data, cast("FormatName", source.kind))
    except OfficeOxideError as error:
        if "encrypted" in str(error):
            raise UnreadableError(LOCKED) from error
        raise
    described = _old_properties(source) if source.data.startswith(OLE) else _new_properties(source)
    with file:
        text, pages = _slides(file, source) if source.kind.startswith("ppt") else (file.plain_text(), ())
    if source.kind.startswith("xls"):
        text, heads = (old.restored(text), old.page_heads()) if old else (text, [])
        yield from records_or_whole(source, _with_margins(described, heads)._replace(text=text.replace("_x000D_", "")))
    elif source.kind.startswith("doc"):
        heads = _page_headers(source.data) if source.kind == "docx" else []
        paragraphs = _below_headers(filter(str.strip, text.split("\n")), heads)
        yield _with_margins(described, heads)._replace(text="\n\n".join(paragraphs))
    else:
        yield described._replace(text=text, pages=pages)


def _with_margins(document: Document, lines: list[str]) -> Document:
    return document._replace(margins="\n".join(dict.fromkeys(filter(None, [document.margins, *lines]))))


def _below_headers(lines: Iterator[str], heads: list[str]) -> Iterator[str]:
    """The page headers come first, where they would pass for the heading. A heading that says the same stays."""
    waiting = Counter(word for head in heads for word in head.split())
    for line in lines:
        if not ((line.strip() in heads or "\t" in line) and (words := Counter(line.split())) <= waiting):
            yield line
            break
        waiting -= words
    yield from lines


def _page_headers(data: bytes) -> list[str]:
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        parts = [parse_xml(package.read(name)) for name in package.namelist() if name.startswith("word/header")]
    return [
        "".join(run.text or "\t" for run in paragraph.iter("{*}t", "{*}tab")).strip()
        for part in parts
        for paragraph in part.iter("{*}p")
    ]


def _slides(file: OfficeFile, source: Source) -> tuple[str, tuple[int, ...]]:
    if source.kind == "ppt":  # Its plain text has neither slide breaks nor speaker notes.
        return paged(with_placeholders(_outlines(file), source.data))
    slides = file.plain_text().replace("[Notes]\n", "").split("\n\n---\n\n")
    with zipfile.ZipFile(io.BytesIO(source.data)) as package:
        count = sum(name.startswith("ppt/slides/") and name.endswith(".xml") for name in package.namelist())
    if len(slides) < count:  # The plain text skips slides without words, which would shift the numbers of the rest.
        worded = iter(slides)
        slides = [next(worded, "") if outline else "" for outline in _outlines(file)]
        slides += worded
    return paged([_PICTURE_NAME.sub("", slide) for slide in slides])


def _outlines(file: OfficeFile) -> list[str]:
    return [_outline_text(slide).strip() for slide in file.to_ir()["sections"]]


def _outline_text(node: Any) -> str:
    if isinstance(node, list):
        return "".join(map(_outline_text, node))
    if not isinstance(node, dict):
        return ""
    if node.get("type") == "text":
        return str(node["text"])
    inner = "".join(_outline_text(value) for key, value in node.items() if key != "data")
    return inner if not inner and node.get("type") != "line_break" else inner.rstrip("\n") + "\n"


def _new_properties(source: Source) -> Document:
    with zipfile.ZipFile(io.BytesIO(source.data)) as package:
        if "docProps/core.xml" not in package.namelist():
            return Document("", source.kind)
        core = parse_xml(package.read("docProps/core.xml"))
    title, author, created, subject, keywords = (
        core.findtext(f"{{*}}{key}") or "" for key in ("title", "creator", "created", "subject", "keywords")
    )
    return _described(source, title, author, created, f"{subject}\n{keywords}")


def _old_properties(source: Source) -> Document:
    import olefile

    with olefile.OleFileIO(io.BytesIO(source.data)) as storage:
        stated = storage.get_metadata()
    page = (stated.codepage or 1252) & 0xFFFF

    def text(value: bytes | str | None) -> str:
        try:
            return (
                value.decode(_CODE_PAGES.get(page, f"cp{page}"), "replace") if isinstance(value, bytes) else value or ""
            )
        except LookupError:
            return ""

    about = f"{text(stated.subject)}\n{text(stated.keywords)}"
    return _described(source, text(stated.title), text(stated.author), str(stated.create_time), about)


def _described(source: Source, title: str, author: str, created: str, about: str) -> Document:
    return Document("", source.kind, real_title(title), real_authors(author), iso_date(created), margins=about.strip())

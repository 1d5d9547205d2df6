"""Word, Excel and PowerPoint, old and new."""

import io
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any, cast

from office_oxide import Document as OfficeFile
from office_oxide import OfficeOxideError

from lsadesk.errors import UnreadableError
from lsadesk.formats.cleaning import paged
from lsadesk.formats.document import Document
from lsadesk.formats.markup import parse_xml
from lsadesk.formats.properties import iso_date, real_authors, real_title
from lsadesk.formats.recognition import OLE
from lsadesk.formats.source import LOCKED, Source
from lsadesk.formats.spreadsheets import records_or_whole

if TYPE_CHECKING:
    from office_oxide._native import FormatName

_CODE_PAGES = {10000: "mac-roman", 65001: "utf-8", 1200: "utf-16-le"}


def read_office(source: Source) -> Iterator[Document]:
    try:
        file = OfficeFile.from_bytes(source.data, cast("FormatName", source.kind))
    except OfficeOxideError as error:
        if "encrypted" in str(error):
            raise UnreadableError(LOCKED) from error
        raise
    described = _old_properties(source) if source.data.startswith(OLE) else _new_properties(source)
    with file:
        text, pages = _slides(file, source.kind) if source.kind.startswith("ppt") else (file.plain_text(), ())
    if source.kind.startswith("xls"):
        yield from records_or_whole(source, replace(described, text=text))
    elif source.kind.startswith("doc"):
        yield replace(described, text="\n\n".join(filter(str.strip, text.split("\n"))))
    else:
        yield replace(described, text=text, pages=pages)


def _slides(file: OfficeFile, kind: str) -> tuple[str, tuple[int, ...]]:
    if kind == "pptx":
        return paged(file.plain_text().replace("[Notes]\n", "").split("\n\n---\n\n"))
    # The plain text of the old format has neither slide breaks nor speaker notes.
    return paged([_outline_text(slide).strip() for slide in file.to_ir()["sections"]])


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

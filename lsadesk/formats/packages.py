"""Zip and OLE files are wrappers: what lies inside says which format they are."""

import io
import zipfile
from collections.abc import Iterator
from dataclasses import replace

from lsadesk.errors import UnreadableError
from lsadesk.formats.document import Document
from lsadesk.formats.limits import LARGEST_FILE, too_large
from lsadesk.formats.source import LOCKED, NO_TEXT, Member, Source

_OFFICE_FOLDERS = {"word": "docx", "xl": "xlsx", "ppt": "pptx"}
_OFFICE_STREAMS = {"WordDocument": "doc", "Workbook": "xls", "Book": "xls", "PowerPoint Document": "ppt"}


def read_zip(source: Source) -> Iterator[Document | Member]:
    with zipfile.ZipFile(io.BytesIO(source.data)) as package:
        kind = _zip_kind(package)
        unpacked = sum(entry.file_size for entry in package.infolist())
        if kind == "zip":
            from lsadesk.formats.archives import zip_members

            source.allowance.spend(unpacked, len(package.infolist()))
            yield from zip_members(package)
            return
        if unpacked > LARGEST_FILE:
            raise UnreadableError(f"unpacked, it is {too_large(LARGEST_FILE)}")
        source.allowance.spend(unpacked)
        if kind == "epub":
            from lsadesk.formats.epub import epub_document

            yield epub_document(package)
        elif kind == "opendocument":
            from lsadesk.formats.opendocument import read_package

            yield from read_package(package, source)
        else:
            yield from _read_office(replace(source, kind=kind))


def read_ole(source: Source) -> Iterator[Document | Member]:
    kind = _ole_kind(source.data)
    if kind == "msg":
        from lsadesk.formats.outlook import read_outlook

        return read_outlook(source)
    return _read_office(replace(source, kind=kind))


def _zip_kind(package: zipfile.ZipFile) -> str:
    names = set(package.namelist())
    if "[Content_Types].xml" in names:
        folders = {name.partition("/")[0] for name in names}
        return next((kind for folder, kind in _OFFICE_FOLDERS.items() if folder in folders), "zip")
    if "META-INF/container.xml" in names:
        return "epub"
    return "opendocument" if {"content.xml", "META-INF/manifest.xml"} <= names else "zip"


def _ole_kind(data: bytes) -> str:
    import olefile

    with olefile.OleFileIO(io.BytesIO(data)) as storage:
        if storage.exists("EncryptedPackage") or storage.exists("EncryptedSummary"):
            raise UnreadableError(LOCKED)
        if storage.exists("__properties_version1.0"):
            return "msg"
        for stream, kind in _OFFICE_STREAMS.items():
            if storage.exists(stream):
                return kind
    raise UnreadableError(NO_TEXT)


def _read_office(source: Source) -> Iterator[Document]:
    from lsadesk.formats.office import read_office

    return read_office(source)

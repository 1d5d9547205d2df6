"""The values that the catalog stores and returns."""

import os
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from lsadesk.text.words import displayable

NO_TEXT = 0
"""The text number of a document that is found by name alone."""
LIST_SEPARATOR = "\n"
UNSETTLED = 0
"""A `changed_ns` that no file has, so that the next scan looks at the file again."""


class Stamp(NamedTuple):
    """What the file system says of a file. While it stays the same, the file is not read again."""

    size: int
    modified_ns: int
    changed_ns: int


class Description(NamedTuple):
    """What a file says about one of its documents, as stored."""

    part: str = ""
    kind: str = ""
    title: str = ""
    authors: str = ""
    date: str = ""
    subjects: str = ""
    isbns: str = ""
    margins: str = ""
    pages: bytes = b""
    problem: str = ""
    opening: str = ""
    """The first line, where it reads as a heading."""


class SkippedFile(NamedTuple):
    path: str
    reason: str

    @property
    def needs_ocr(self) -> bool:
        return "needs OCR" in self.reason


@dataclass(frozen=True, slots=True)
class Entry:
    """A document in the catalog. It never changes: an edited or moved file gets new entries."""

    number: int
    text: int
    path: str
    size: int
    modified_ns: int
    language: str
    description: Description

    @property
    def id(self) -> str:
        return document_id(self.path, self.description.part)

    @property
    def name(self) -> str:
        return displayable(self.path.rpartition("/")[2])

    @property
    def title(self) -> str:
        about = self.description
        return about.title or about.opening or about.part.rpartition("/")[2] or self.name

    @property
    def kind(self) -> str:
        return self.description.kind or os.path.splitext(self.name)[1][1:].lower()

    @property
    def date(self) -> str:
        return date_of(self.description, self.modified_ns)

    @property
    def authors(self) -> list[str]:
        return _split(self.description.authors)

    @property
    def subjects(self) -> list[str]:
        return _split(self.description.subjects)

    @property
    def isbns(self) -> list[str]:
        return _split(self.description.isbns)

    @property
    def page_starts(self) -> memoryview:
        """The offset at which each page starts; empty for a document without pages."""
        return memoryview(self.description.pages).cast("I")


def _split(joined: str) -> list[str]:
    return joined.split(LIST_SEPARATOR) if joined else []


def document_id(path: str, part: str) -> str:
    return f"{path}#{part}" if part else path


def date_of(about: Description, modified_ns: int) -> str:
    """A document that states no date has its file's; but when a catalogue was saved says nothing of its books."""
    return about.date or ("" if about.kind == "record" else _day_of(modified_ns))


def _day_of(time_ns: int) -> str:
    seconds = time_ns // 10**9
    try:
        return date.fromtimestamp(seconds).isoformat()
    except (OSError, OverflowError, ValueError):  # Windows has no local time before 1970.
        return (date(1970, 1, 1) + timedelta(seconds=min(max(seconds, -(10**10)), 10**11))).isoformat()


def stored_path(path: str) -> bytes:
    """Paths are stored as bytes, since a file name need not be valid Unicode."""
    return path.encode("utf-8", "surrogatepass")


def loaded_path(path: bytes) -> str:
    return path.decode("utf-8", "surrogatepass")

"""A catalogue or bibliography record as a document, whatever format it came in."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import filterfalse

from lsadesk.formats.document import Document
from lsadesk.formats.properties import isbns_in, year_in
from lsadesk.formats.source import content_name

_NO_ID = re.compile(r"#?n\W?[ad]\.?|none|null|nan|unknown|tb[acd]|\W+", re.I)
_SEPARATORS = re.compile(r"[;|\n]")


@dataclass(slots=True)
class Record:
    """Each field holds the values as the file states them. The names are also the roles of a table's columns."""

    title: list[str] = field(default_factory=list)
    authors: list[str] = field(default_factory=list)
    year: list[str] = field(default_factory=list)
    subjects: list[str] = field(default_factory=list)
    isbn: list[str] = field(default_factory=list)
    id: list[str] = field(default_factory=list)
    language: list[str] = field(default_factory=list)
    text: list[str] = field(default_factory=list)
    details: list[str] = field(default_factory=list)
    """Shelf marks, publishers, links: found by keyword, and kept out of the space."""

    def add(self, role: str, value: str) -> None:
        if role != "ignore" and (value := value.strip()):
            getattr(self, role).append(value)

    def document(self) -> Document:
        title = ": ".join(dict.fromkeys(self.title))
        isbns = isbns_in(" ; ".join(map(_with_zeros, self.isbn))) if self.isbn else ()
        authors, subjects = _listed(self.authors), _listed(self.subjects)
        year = next(filter(None, map(year_in, self.year)), "")
        text = "\n\n".join(filter(None, [title, "; ".join(subjects), *self.text]))
        margins = "\n".join([*self.year, *self.isbn, *self.id, *self.language, *self.details])
        # Subjects and notes are what cataloguers revise, so they name a record only when nothing else does.
        lasting = "\n".join([title, *authors, year]) if title else text + margins
        part = next(filterfalse(_NO_ID.fullmatch, [*self.id, *isbns]), "") or content_name(
            lasting.encode(errors="replace")
        )
        language = self.language[0] if self.language else ""
        return Document(text, "record", title, authors, year, part, (), margins, subjects, isbns, language)


def _with_zeros(isbn: str) -> str:
    """A spreadsheet takes an ISBN for a number and drops its leading zeros. The check digit shows when it has."""
    if not (7 <= len(isbn) <= 9 and isbn.isdecimal()):
        return isbn
    is_valid = sum(place * int(digit) for place, digit in enumerate(reversed(isbn), 1)) % 11 == 0
    return isbn.zfill(10) if is_valid else isbn


def _listed(values: Iterable[str]) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, _SEPARATORS.split(";".join(values)))))

"""What a reader is asked, and what it yields."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import NamedTuple


class Document(NamedTuple):
    """A file, or one message, record or archive member in a file."""

    text: str
    """Paragraphs are separated by a blank line, and lines end in a bare line feed."""
    kind: str
    """The format as a user would name it in `type:`, in lower case: pdf, docx, txt, html, email, record."""
    title: str = ""
    authors: tuple[str, ...] = ()
    date: str = ""
    """ISO 8601, as precise as the file has it: 1999, 1999-05 or 1999-05-17."""
    part: str = ""
    """Names the document inside its file, lastingly and uniquely; empty for the file itself."""
    pages: tuple[int, ...] = ()
    """The offset in `text` at which each page or slide starts."""
    margins: str = ""
    """Running heads and download stamps, once each: found by keyword, but kept out of `text` and the space."""
    subjects: tuple[str, ...] = ()
    isbns: tuple[str, ...] = ()
    language: str = ""
    """As a catalogue states it: a name or a code."""
    needs_ocr: bool = False
    """Some pages hold a picture and no text, and OCR has not been run on them."""
    problem: str = ""
    """Why this member or attachment yields no text. It is still found by name."""


LEFT_OUT = "left out"
"""The kind of a document that only says that a member was passed over."""


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """The user's choices that change what a file yields."""

    ocr_languages: tuple[str, ...] = ()
    """Run OCR in these languages where text is missing; empty leaves scans unread."""
    ocr_pictures: bool = False
    """Run it on picture files too, and not only on scanned pages."""
    as_records: bool | None = None
    """Whether a table's rows are catalogue records; None guesses from its header."""
    columns: dict[str, str] = field(default_factory=dict)
    """Corrections to a catalogue's columns: for a heading, one of `catalogues.ROLES`."""
    left_out: tuple[str, ...] = ()
    """Regular expressions for the names of members and attachments to pass over, or of folders above them."""

    def leaves_out(self, member: str) -> bool:
        names = unicodedata.normalize("NFC", member).split("/")
        return any(re.match(pattern, name, re.IGNORECASE) for pattern in self.left_out for name in names)

"""What a family's reader is given, and the files that it may find inside."""

from dataclasses import dataclass

from xxhash import xxh3_64_hexdigest

from lsadesk.formats.document import ReadOptions
from lsadesk.formats.limits import Allowance

LOCKED = "locked by a password"
NO_TEXT = "no text in this kind of file"


@dataclass(frozen=True, slots=True)
class Source:
    name: str
    data: bytes
    kind: str
    options: ReadOptions
    allowance: Allowance


@dataclass(frozen=True, slots=True)
class Member:
    """An attachment or a file in an archive, still to be read."""

    name: str
    data: bytes = b""
    inside: str = ""
    """The part that holds it, where that is not the file itself."""
    problem: str = ""
    is_whole_file: bool = False
    """It is all that its container holds, as in report.txt.gz, and so needs no part of its own."""


def extension(name: str) -> str:
    stem, _, suffix = base_name(name).rpartition(".")
    return suffix.lower() if stem else ""


def base_name(name: str) -> str:
    return name.rpartition("/")[2]


def content_name(content: bytes) -> str:
    """A lasting name for a message or record that has no identifier."""
    return xxh3_64_hexdigest(content)

"""What a family's reader is given, and the files that it may find inside."""

from dataclasses import dataclass
from pathlib import PurePosixPath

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
    return PurePosixPath(name).suffix[1:].lower()

"""How much a file may ask of us. docs/formats.md states these."""

from dataclasses import dataclass

from lsadesk.errors import UnreadableError

MEGABYTE = 1 << 20
GIGABYTE = 1 << 30

LARGEST_FILE = 2 * GIGABYTE
"""Also the limit for one member of an archive."""
LARGEST_TEXT = 512 * MEGABYTE
"""For text, markup and CSV, which are decoded whole."""
MOST_UNPACKED = 8 * GIGABYTE
MOST_MEMBERS = 200_000
DEEPEST_NESTING = 8


def too_large(limit: int) -> str:
    amount = f"{limit // GIGABYTE} GB" if limit >= GIGABYTE else f"{limit // MEGABYTE} MB"
    return f"larger than the limit of {amount}"


class OverLimitError(UnreadableError):
    """The whole file is given up, not just the member that was being read."""


@dataclass(slots=True)
class Allowance:
    """What has been unpacked from one file, with all the archives inside it."""

    size: int = 0
    members: int = 0

    def spend(self, size: int, members: int = 1) -> None:
        self.size += size
        self.members += members
        if self.size > MOST_UNPACKED:
            raise OverLimitError(f"unpacked, it is {too_large(MOST_UNPACKED)}")
        if self.members > MOST_MEMBERS:
            raise OverLimitError(f"it holds more than the limit of {MOST_MEMBERS:,} files")

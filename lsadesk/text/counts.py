"""How often each term occurs in a text, and in each of its passages."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

KEY = np.dtype("<u8")
TOTAL = np.dtype("<u2")
PLACE = np.dtype("<u4")
COUNT_BITS = 8
MOST_IN_PASSAGE = (1 << COUNT_BITS) - 1


class PackedCounts(NamedTuple):
    """`TermCounts` as it is sent between processes and stored."""

    keys: bytes
    totals: bytes
    ends: bytes
    places: bytes
    bounds: bytes

    @property
    def passages(self) -> int:
        return len(self.bounds) // PLACE.itemsize - 1

    def unpack(self) -> "TermCounts":
        return TermCounts(
            np.frombuffer(self.keys, KEY),
            np.frombuffer(self.totals, TOTAL),
            np.frombuffer(self.ends, PLACE),
            np.frombuffer(self.places, PLACE),
            np.frombuffer(self.bounds, PLACE),
        )


class Occurrences(NamedTuple):
    """Entries of a passages x terms matrix."""

    passages: NDArray[np.int64]
    terms: NDArray[np.int64]
    counts: NDArray[np.float32]


@dataclass(frozen=True, slots=True)
class TermCounts:
    """A small inverted index of one text."""

    keys: NDArray[np.uint64]
    """Its terms, sorted."""
    totals: NDArray[np.uint16]
    ends: NDArray[np.uint32]
    """Where each term's entries start in `places`, then where the last one's end."""
    places: NDArray[np.uint32]
    """A passage's number in the high bits, and the term's count there in the low ones."""
    bounds: NDArray[np.uint32]
    """The offset at which each passage starts, then the text's length."""

    @property
    def passages(self) -> int:
        return len(self.bounds) - 1

    def occurrences(self, terms: NDArray[np.int64] | None = None) -> Occurrences:
        """Where the given terms (positions in `keys`; all by default) occur. They are numbered as given."""
        places, sizes = self.places, np.diff(self.ends).astype(np.int64)
        if terms is not None:
            sizes = sizes[terms]
            places = places[ranges(self.ends[terms].astype(np.int64), sizes)]
        return Occurrences(
            (places >> COUNT_BITS).astype(np.int64),
            np.arange(len(sizes)).repeat(sizes),
            (places & MOST_IN_PASSAGE).astype(np.float32),
        )


def ranges(starts: NDArray[np.int64], sizes: NDArray[np.int64]) -> NDArray[np.int64]:
    """Every index of the ranges with these starts and sizes, one range after another."""
    shifts: NDArray[np.int64] = (starts - sizes.cumsum() + sizes).repeat(sizes)
    shifts += np.arange(len(shifts))
    return shifts


def locate(
    ordered: NDArray[np.uint64] | NDArray[np.int64], wanted: NDArray[np.uint64] | NDArray[np.int64]
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Which of `wanted` are in the sorted array, and where: two arrays of positions, one into each in that order."""
    if not len(ordered):
        return np.empty(0, np.int64), np.empty(0, np.int64)
    places = ordered.searchsorted(wanted)
    found = (ordered.take(places, mode="clip") == wanted).nonzero()[0]
    return found, places[found]

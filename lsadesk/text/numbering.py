"""Telling the words of a long text apart by array arithmetic, without a Python object for each."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lsadesk.text.words import spans_between_spaces

_LONGEST = 16
"""Bytes. A word of up to this many is told by two 64-bit integers."""
_FIRST_BYTES = np.array([(1 << 8 * min(max(size - skip, 0), 8)) - 1 for skip in (0, 8) for size in range(17)], "<u8")
_HEAD, _TAIL = _FIRST_BYTES.reshape(2, -1)
_MIXERS = np.uint64(0x9E3779B97F4A7C15), np.uint64(0xC2B2AE3D27D4EB4F)
_MOST_SLOT_BITS = 20


class _Words(NamedTuple):
    """The words of `spaced.split()`. None may hold a zero byte."""

    starts: NDArray[np.int64]
    ends: NDArray[np.int64]
    heads: NDArray[np.uint64]
    tails: NDArray[np.uint64]

    @classmethod
    def of(cls, spaced: bytes) -> "_Words":
        padded = spaced + b" " * _LONGEST
        starts, ends = spans_between_spaces(spaced).T.copy()
        eights, sizes = np.ndarray(len(padded) - 7, "<u8", padded, strides=(1,)), ends - starts
        heads, tails = eights[starts], eights[starts + 8]
        return cls(starts, ends, heads & _HEAD.take(sizes, mode="clip"), tails & _TAIL.take(sizes, mode="clip"))

    def hashes(self) -> NDArray[np.uint64]:
        return self.heads * _MIXERS[0] + self.tails * _MIXERS[1]


class Numbered(NamedTuple):
    distinct: list[bytes]
    numbers: NDArray[np.int64]
    """Each word's place in `distinct`."""
    starts: NDArray[np.int64]


def word_hashes(spaced: bytes) -> NDArray[np.uint64]:
    """Of each word's length and first 16 bytes."""
    words = _Words.of(spaced)
    return words.hashes() + (words.ends - words.starts).view(np.uint64)


def number_words(spaced: bytes) -> Numbered:
    words = _Words.of(spaced)
    twins = _twins(words)
    own = np.flatnonzero(twins == np.arange(len(twins)))
    written = list(map(spaced.__getitem__, map(slice, words.starts[own].tolist(), words.ends[own].tolist())))
    distinct = list(dict.fromkeys(written))
    number_of = dict(zip(distinct, range(len(distinct)), strict=True))
    numbers = np.empty(len(twins), np.int64)
    numbers[own] = np.fromiter(map(number_of.__getitem__, written), np.int64, len(written))
    return Numbered(distinct, numbers.take(twins), words.starts)


def _twins(words: _Words) -> NDArray[np.int64]:
    """For each word, the place of an equal one that stands for it; its own place where none was found.

    Each word writes its place into a hash table, and then looks at whose place stayed there.
    """
    starts, ends, heads, tails = words
    places, bits = np.arange(len(starts)), min(len(starts).bit_length() + 1, _MOST_SLOT_BITS)
    too_long = np.flatnonzero(ends - starts > _LONGEST)
    heads[too_long], tails[too_long] = 0, too_long  # Unlike any other word.
    slots = (words.hashes() >> np.uint64(64 - bits)).view(np.int64)
    table = np.empty(1 << bits, np.int32)
    table[slots] = places
    twins = table.take(slots).astype(np.int64)
    return np.where((heads.take(twins) == heads) & (tails.take(twins) == tails), twins, places)

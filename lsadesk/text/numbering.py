"""Telling the words of a long text apart by array arithmetic, without a Python object for each."""

from collections.abc import Iterator
from itertools import count, filterfalse
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lsadesk.text.words import spans_between_spaces

_LONGEST = 16
"""Bytes. A shorter word is told by two 64-bit integers."""
_FIRST_BYTES = np.array([(1 << 8 * min(max(size - skip, 0), 8)) - 1 for skip in (0, 8) for size in range(17)], "<u8")
_HEAD, _TAIL = _FIRST_BYTES.reshape(2, -1)
_MIXERS = np.uint64(0x9E3779B97F4A7C15), np.uint64(0xC2B2AE3D27D4EB4F)
_SLOT_BITS = 19
_IN_CACHE = 1 << 17
"""Bytes worked on at a time."""


class _Words(NamedTuple):
    """The words of `spaced.split()`. None may hold a zero byte."""

    starts: NDArray[np.int64]
    sizes: NDArray[np.int64]
    heads: NDArray[np.uint64]
    tails: NDArray[np.uint64]

    @classmethod
    def of(cls, spaced: bytes) -> "_Words":
        padded, spans = spaced + b" " * _LONGEST, spans_between_spaces(spaced)
        starts, sizes = spans[:, 0].copy(), spans[:, 1] - spans[:, 0]
        heads, tails = np.ndarray(len(spaced) + 1, "V16", padded, strides=(1,))[starts].view("<u8").reshape(-1, 2).T
        return cls(starts, sizes, heads & _HEAD.take(sizes, mode="clip"), tails & _TAIL.take(sizes, mode="clip"))

    def hashes(self) -> NDArray[np.uint64]:
        return self.heads * _MIXERS[0] + self.tails * _MIXERS[1]


def word_hashes(spaced: bytes) -> NDArray[np.uint64]:
    """Of each word's length and first 16 bytes."""
    words = _Words.of(spaced)
    return words.hashes() + words.sizes.view(np.uint64)


def with_room(values: NDArray[Any], size: int) -> NDArray[Any]:
    """The array, or a copy with zeros added, that has at least this size. Doubling keeps the copies few."""
    return values if size <= len(values) else np.concatenate([values, np.zeros(size, values.dtype)])


class Numbering:
    """Gives each different word a lasting number.

    A dictionary holds them all. In front of it stands a hash table in arrays, in which the last word to want a slot
    has it, so that only the words that it misses become Python objects.
    """

    def __init__(self) -> None:
        self.words: list[bytes] = []
        self._numbers: dict[bytes, int] = {}
        self._slots = np.zeros(1 << _SLOT_BITS, np.int32)
        self._heads, self._tails = np.zeros(1, np.uint64), np.zeros(1, np.uint64)

    def number(self, spaced: bytes) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """Each word's place in `words`, and where it starts."""
        try:
            parts = [(start, *self._number(spaced[start:end])) for start, end in _stretches(spaced)]
        except BaseException:  # Ctrl+C may come while slots hold something else.
            self._slots.fill(0)
            raise
        return np.concatenate([each for _, each, _ in parts]), np.concatenate([own + at for at, _, own in parts])

    def _number(self, spaced: bytes) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        words = _Words.of(spaced)
        slots = (words.hashes() >> np.uint64(64 - _SLOT_BITS)).view(np.int64)
        numbers, is_missed = self._look(words, slots)
        if len(missed := is_missed.nonzero()[0]):
            # One word is entered for each slot, which settles its repeats too. The rest share a slot or are long.
            self._slots[slots[missed]] = missed
            self._enter(spaced, words, slots, missed[self._slots[slots[missed]] == missed])
            numbers[missed], is_missed = self._look(_Words._make(each[missed] for each in words), slots[missed])
            numbers[missed[is_missed]] = self._enter(spaced, words, slots, missed[is_missed])
        return numbers, words.starts

    def _look(self, words: _Words, slots: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
        """The number in each word's slot, and whether that may be another word's."""
        numbers = self._slots.take(slots).astype(np.int64)
        is_other = (self._heads.take(numbers) != words.heads) | (self._tails.take(numbers) != words.tails)
        return numbers, is_other | (words.sizes >= _LONGEST)

    def _enter(
        self, spaced: bytes, words: _Words, slots: NDArray[np.int64], at: NDArray[np.int64]
    ) -> NDArray[np.int64]:
        starts, known = words.starts[at], self._numbers
        written = list(map(spaced.__getitem__, map(slice, starts.tolist(), (starts + words.sizes[at]).tolist())))
        new = dict.fromkeys(filterfalse(known.__contains__, written))
        self.words += new
        known.update(zip(new, count(len(self.words) - len(new))))
        numbers = np.fromiter(map(known.__getitem__, written), np.int64, len(written))
        self._heads, self._tails = (with_room(each, len(self.words)) for each in (self._heads, self._tails))
        self._slots[slots[at]], self._heads[numbers], self._tails[numbers] = numbers, words.heads[at], words.tails[at]
        return numbers


def _stretches(spaced: bytes) -> Iterator[tuple[int, int]]:
    """At least one, each ending at a space."""
    start = 0
    while (end := spaced.find(b" ", start + _IN_CACHE)) >= 0:
        yield start, end
        start = end
    yield start, len(spaced)

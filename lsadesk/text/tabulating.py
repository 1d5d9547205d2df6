"""Counting the terms of many texts, by packing each occurrence into one integer and sorting."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lsadesk.text.counts import COUNT_BITS, MOST_IN_PASSAGE, PLACE, TOTAL, PackedCounts, locate
from lsadesk.text.word_table import Integers, WordTable


class Uses(NamedTuple):
    """Occurrences of terms."""

    words: Integers
    pieces: Integers
    """The passage or heading that each is in."""

    @classmethod
    def of(cls, table: WordTable, words: Integers, firsts: Integers) -> "Uses":
        own = words[firsts[0] : firsts[-1]]
        terms = table.keys.take(own).astype(bool).nonzero()[0]
        return cls(own.take(terms), np.arange(len(firsts) - 1).repeat(np.diff(terms.searchsorted(firsts - firsts[0]))))


class Tabulated(NamedTuple):
    """One row for each term of each text, sorted by text and then by key."""

    first_terms: Integers
    keys: NDArray[np.uint64]
    totals: Integers
    commonest: Integers
    """The number of the word that most often stands for it."""
    is_in_heading: NDArray[np.bool_]
    ends: NDArray[np.uint32]
    places: NDArray[np.uint32]

    def packed(self, bounds: list[list[int]]) -> Iterator[PackedCounts]:
        """Each text's share, in which its `ends` count from 0."""
        first_terms, first_places = self.first_terms, self.ends[self.first_terms]
        own_ends = np.insert(self.ends[1:] - first_places[:-1].repeat(np.diff(first_terms)), first_terms[:-1], 0)
        return map(
            PackedCounts,
            _cut(self.keys, first_terms),
            _cut(np.minimum(self.totals, np.iinfo(TOTAL).max).astype(TOTAL), first_terms),
            _cut(own_ends, first_terms + np.arange(len(first_terms))),
            _cut(self.places, first_places),
            _cut(np.fromiter(chain.from_iterable(bounds), PLACE), np.cumsum([0, *map(len, bounds)])),
        )

    def peaks(self) -> Iterator[bytes]:
        counts = (self.places & MOST_IN_PASSAGE).astype(np.uint8)
        return _cut(np.maximum.reduceat(counts, self.ends[:-1]), self.first_terms)

    def headings(self) -> Iterator[bytes]:
        rows = self.is_in_heading.nonzero()[0]
        firsts = rows.searchsorted(self.first_terms)
        return _cut((rows - self.first_terms[:-1].repeat(np.diff(firsts))).astype(PLACE), firsts)


def _cut(values: NDArray[np.integer], firsts: NDArray[np.integer]) -> Iterator[bytes]:
    offsets = (firsts.astype(np.int64) * values.itemsize).tolist()
    return map(values.tobytes().__getitem__, map(slice, offsets, offsets[1:]))


def _run_starts(ordered: Integers | NDArray[np.uint64]) -> Integers:
    """Where each run of equal values starts, then the length."""
    starts = np.ones(len(ordered) + 1, bool)
    np.not_equal(ordered[1:], ordered[:-1], out=starts[1:-1])
    return np.flatnonzero(starts)


def _ranked(table: WordTable, *words: Integers) -> tuple[Integers, Integers]:
    """The different words in the order of their keys; and for each rank, the first that has the same term."""
    is_used = np.zeros(table.size, bool)
    for each in words:
        is_used[each] = True
    used = is_used.nonzero()[0]
    used = used[table.keys[used].argsort()]
    starts = _run_starts(table.keys[used])
    terms = starts[:-1].repeat(np.diff(starts))
    return used[(terms << 32 | table.preferences[used]).argsort()], terms


def tabulate(table: WordTable, in_passages: Uses, in_headings: Uses, first_passages: Integers) -> Tabulated:
    used, term_of_rank = _ranked(table, in_passages.words, in_headings.words)
    rank_of_word = np.empty(table.size, np.int64)
    rank_of_word[used] = np.arange(len(used))
    rank_bits, passage_bits = len(used).bit_length(), int(first_passages[-1]).bit_length()
    rank_mask, rank, passage = (1 << rank_bits) - 1, rank_of_word.take(in_passages.words), in_passages.pieces
    text = (np.arange(len(first_passages) - 1) << rank_bits).repeat(np.diff(first_passages)).take(passage)

    occurrences = np.sort((text | term_of_rank.take(rank)) << passage_bits | passage)
    entry_starts = _run_starts(occurrences)
    entries = occurrences[entry_starts[:-1]]
    ends = _run_starts(entries >> passage_bits)
    rows = entries[ends[:-1]] >> passage_bits
    own_passage = (entries & (1 << passage_bits) - 1) - first_passages[entries >> passage_bits + rank_bits]
    places = own_passage << COUNT_BITS | np.minimum(np.diff(entry_starts), MOST_IN_PASSAGE)

    spelled = np.sort(text | rank)
    spelling_starts = _run_starts(spelled)
    spelled = spelled[spelling_starts[:-1]]
    votes = np.diff(spelling_starts) << rank_bits | spelled & rank_mask
    # A term has the same occurrences in both orders.
    commonest = used[np.maximum.reduceat(votes, spelling_starts.searchsorted(entry_starts[ends[:-1]])) & rank_mask]

    is_in_heading = np.zeros(len(rows), bool)
    is_in_heading[locate(rows, in_headings.pieces << rank_bits | term_of_rank[rank_of_word[in_headings.words]])[1]] = 1
    first_terms, totals = (rows >> rank_bits).searchsorted(np.arange(len(first_passages))), np.diff(entry_starts[ends])
    keys = table.keys[commonest]
    return Tabulated(first_terms, keys, totals, commonest, is_in_heading, ends.astype(PLACE), places.astype(PLACE))

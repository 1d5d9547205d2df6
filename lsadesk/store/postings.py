"""Which texts hold each term, over the whole vocabulary: the word-matching half of concept ranking."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lsadesk.text.counts import KEY, PLACE, TOTAL, locate

HEADING_BONUS = 2
"""A term of the title counts this many more times."""


class Chunk(NamedTuple):
    """Some texts, with each of their stored arrays joined."""

    figures: NDArray[np.int64]
    """For each text: its number, length and passages, and how many terms it and its heading have."""
    keys: bytes
    totals: bytes
    headings: bytes
    peaks: bytes


class Holders(NamedTuple):
    """Entries of a texts x terms matrix, with terms numbered as they were asked for."""

    rows: NDArray[np.int64]
    terms: NDArray[np.int64]
    counts: NDArray[np.float32]
    peaks: NDArray[np.uint8]
    """The highest count in any one passage."""


@dataclass(frozen=True, eq=False)
class Postings:
    """A texts x terms matrix of counts, stored by term."""

    keys: NDArray[np.uint64]
    starts: NDArray[np.int64]
    rows: NDArray[np.int32]
    counts: NDArray[np.uint16]
    peaks: NDArray[np.uint8]

    def holders(self, keys: NDArray[np.uint64]) -> Holders:
        found, columns = locate(self.keys, keys)
        starts, ends = self.starts[columns], self.starts[columns + 1]
        lists = [slice(0), *map(slice, starts.tolist(), ends.tolist())]
        return Holders(
            np.concatenate([self.rows[each] for each in lists], dtype=np.int64),
            found.repeat(ends - starts),
            np.concatenate([self.counts[each] for each in lists], dtype=np.float32),
            np.concatenate([self.peaks[each] for each in lists]),
        )

    def frequencies(self, keys: NDArray[np.uint64]) -> NDArray[np.int64]:
        """How many texts hold each term."""
        found, columns = locate(self.keys, keys)
        frequencies = np.zeros(len(keys), np.int64)
        frequencies[found] = self.starts[columns + 1] - self.starts[columns]
        return frequencies


@dataclass(frozen=True, eq=False)
class TextTable:
    """The same matrix stored by text, as it streams from the catalog."""

    texts: NDArray[np.int64]
    lengths: NDArray[np.float32]
    passages: NDArray[np.int64]
    keys: NDArray[np.uint64]
    starts: NDArray[np.int64]
    columns: NDArray[np.int32]
    counts: NDArray[np.uint16]
    peaks: NDArray[np.uint8]

    def postings(self) -> Postings:
        """For a few texts. Many are transposed faster by SciPy, which searching does not import."""
        order = self.columns.argsort(kind="stable")
        rows = np.arange(len(self.texts), dtype=np.int32).repeat(np.diff(self.starts))
        starts = np.concatenate([[0], np.bincount(self.columns, minlength=len(self.keys)).cumsum()])
        return Postings(self.keys, starts, rows[order], self.counts[order], self.peaks[order])


def distinct(keys: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """The sorted distinct keys. `np.unique` hashes them, which is several times slower than sorting."""
    ordered = np.sort(keys)
    return np.concatenate([ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]]])


def _stressed_totals(chunk: Chunk) -> NDArray[np.uint16]:
    totals, (sizes, in_headings) = np.frombuffer(chunk.totals, TOTAL).copy(), chunk.figures.T[3:]
    starts = (sizes.cumsum() - sizes).repeat(in_headings)
    stressed = starts + np.frombuffer(chunk.headings, PLACE)
    totals[stressed] = np.minimum(totals[stressed], np.iinfo(TOTAL).max - HEADING_BONUS) + HEADING_BONUS
    return totals


def read_table(chunks: Iterable[Chunk]) -> TextTable:
    """Number each chunk's terms apart, then together, so that 64-bit keys are never all in memory at once."""
    figures, counts = [np.zeros((0, 4), np.int64)], [np.zeros(0, TOTAL)]
    peaks = bytearray()
    vocabularies, columns = [np.zeros(0, KEY)], [np.zeros(0, np.int32)]
    for chunk in chunks:
        figures.append(chunk.figures[:, :4])
        vocabulary, own = np.unique(np.frombuffer(chunk.keys, KEY), return_inverse=True)
        vocabularies.append(vocabulary)
        columns.append(own.astype(np.int32))
        counts.append(_stressed_totals(chunk))
        peaks += chunk.peaks
    keys = distinct(np.concatenate(vocabularies))
    for vocabulary, numbered in zip(vocabularies, columns, strict=True):
        numbered[:] = keys.searchsorted(vocabulary)[numbered]
    texts, lengths, passages, sizes = np.concatenate(figures).T.copy()
    starts = np.concatenate([[0], sizes.cumsum()])
    entries = np.concatenate(columns), np.concatenate(counts), np.frombuffer(peaks, np.uint8)
    return TextTable(texts, lengths.astype(np.float32), passages, keys, starts, *entries)

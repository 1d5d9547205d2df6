"""The published space, brought up to date: texts that came since are folded in, and those that went are masked."""

import math
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from lsadesk.machine import reuse_memory
from lsadesk.space.arrays import Floats
from lsadesk.store.catalog import Catalog
from lsadesk.store.postings import Holders, Postings, read_table
from lsadesk.store.saved_space import SavedSpace
from lsadesk.text.counts import locate, ranges

Rows = NDArray[np.int64]

FEWEST_PASSAGES = 3
"""A library with fewer has no space."""
MOST_FOLDED_IN = 4000
"""Texts beyond this many newcomers wait for the rebuild that so many will start."""
EXACT_SCAN_UP_TO = 100_000
SCANNED_WHEN_PRUNED = 30_000
_ROWS_AT_ONCE = 512
LEVELS = 127
"""Unit vectors are stored as int8, scaled by this."""


def quantised(vectors: Floats) -> NDArray[np.int8]:
    return np.rint(vectors * LEVELS).astype(np.int8)


class ConceptIndex:
    """A *row* is a distinct text that is not clutter; a *column* is a term of the space. Both are in sorted order."""

    def __init__(self, saved: SavedSpace, catalog: Catalog) -> None:
        self.saved, self.space, arrays = saved, saved.space, saved.arrays
        self.term_keys: NDArray[np.uint64] = arrays["term_keys"]
        self.built = len(arrays["texts"])
        """Rows from here on were folded in. They have no neighbours, and are nobody's."""
        self._postings = Postings(*(arrays[name] for name in ("keys", "starts", "rows", "counts", "peaks")))

        last = saved.facts["last_text"]
        recent = read_table(catalog.concept_totals(last, min(catalog.last_text(), last + MOST_FOLDED_IN)))
        self._recent_postings = recent.postings()
        self._recent_vectors = np.zeros((len(recent.texts), self.space.dimensions), np.float32)
        for row, (start, stop) in enumerate(pairwise(recent.starts)):
            self._recent_vectors[row] = self.fold(recent.keys[recent.columns[start:stop]], recent.counts[start:stop])
        self.texts: NDArray[np.int64] = np.concatenate([arrays["texts"], recent.texts])
        self.lengths: Floats = np.concatenate([arrays["lengths"], recent.lengths])
        self.passages: NDArray[np.int64] = np.concatenate([arrays["passages"], recent.passages])
        self.usual_length, self.most_passages = float(self.lengths.mean()), int(self.passages.max())
        self.alive = np.ones(len(self.texts), bool)
        self.alive[self.rows_of(catalog.dropped_texts())] = False
        self._dead = self.size - int(self.alive.sum())
        self._scans = 0
        if self.size > EXACT_SCAN_UP_TO:
            reuse_memory()

    @property
    def size(self) -> int:
        return len(self.texts)

    @property
    def breadth(self) -> float:
        """How much wider than usual a search must look: a larger library has more near misses."""
        return min(max(math.pow(self.size / 5000, 0.65), 1), 6)

    def rows_of(self, texts: Iterable[int]) -> Rows:
        """The rows of those texts that have one."""
        return locate(self.texts, np.fromiter(texts, np.int64))[1]

    def columns_of(self, keys: NDArray[np.uint64]) -> NDArray[np.int64]:
        """The columns of those terms that the space knows."""
        return locate(self.term_keys, keys)[1]

    def holders(self, keys: NDArray[np.uint64]) -> Holders:
        """The rows that hold each term, whether or not the space knows it."""
        built = self._postings.holders(keys)
        if self.size == self.built:
            return built
        recent = self._recent_postings.holders(keys)
        recent = recent._replace(rows=recent.rows + self.built)
        return Holders._make(np.concatenate([built[part], recent[part]]) for part in range(len(built)))

    def frequencies(self, keys: NDArray[np.uint64]) -> NDArray[np.int64]:
        built = self._postings.frequencies(keys)
        return built if self.size == self.built else built + self._recent_postings.frequencies(keys)

    def fold(self, keys: NDArray[np.uint64], counts: NDArray[np.number]) -> Floats:
        """The unit vector of a text with these terms; zero if the space knows none of them."""
        known, columns = locate(self.term_keys, keys)
        return self.space.fold_one(columns, counts[known])

    def vectors(self, rows: Rows) -> Floats:
        vectors: Floats = self.saved.arrays["vectors"].take(rows, axis=0, mode="clip").astype(np.float32)
        vectors *= np.float32(1 / LEVELS)
        if self.size > self.built:
            recent = rows >= self.built
            vectors[recent] = self._recent_vectors[rows[recent] - self.built]
        return vectors

    def neighbours(self, rows: Rows) -> tuple[Rows, Floats]:
        """Each row's nearest rows, and their weights. These sum to 1, or to less where there are none to give."""
        neighbours = self.saved.arrays["neighbours"].take(rows, axis=0, mode="clip").astype(np.int64)
        weights = self.saved.arrays["neighbour_weights"].take(rows, axis=0, mode="clip").astype(np.float32)
        if self._dead or self.size > self.built:
            weights *= self.alive[neighbours] & (rows < self.built)[:, None]
        return neighbours, weights

    def cosines_of(self, rows: Rows, vector: Floats) -> Floats:
        """With a unit vector. A block at a time stays in the cache."""
        stored, scaled = self.saved.arrays["vectors"], vector * np.float32(1 / LEVELS)
        cosines = np.empty(len(rows), np.float32)
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            part = slice(start, start + _ROWS_AT_ONCE)
            cosines[part] = stored.take(rows[part], axis=0, mode="clip").astype(np.float32) @ scaled
        if self.size > self.built:
            recent = rows >= self.built
            cosines[recent] = self._recent_vectors[rows[recent] - self.built] @ vector
        return cosines

    def cosines(self, vector: Floats, also: Rows | None = None) -> Floats:
        """Every row's cosine with a unit vector. In a very large library, rows in far cells are given 0, unless
        they are among `also`.
        """
        cosines = np.zeros(self.size, np.float32)
        self._scans += 1
        if "cell_centres" in self.saved.arrays:
            near = self._rows_in_near_cells(vector)
            near = near if also is None else np.concatenate([near, also])
            cosines[near] = self.cosines_of(near, vector)
        elif self._scans > 2 and self.built <= EXACT_SCAN_UP_TO:  # A single search is sooner done without the copy.
            # A matrix product would wake BLAS's threads, which then spin on the other cores for a tenth of a second.
            np.vecdot(self.saved.float_vectors, vector * np.float32(1 / LEVELS), out=cosines[: self.built])
        else:
            cosines[: self.built] = self.cosines_of(np.arange(self.built), vector)
        cosines[self.built :] = self._recent_vectors @ vector
        return cosines

    def _rows_in_near_cells(self, vector: Floats) -> Rows:
        arrays = self.saved.arrays
        cells = np.argsort(-(arrays["cell_centres"] @ vector))
        sizes = np.diff(arrays["cell_starts"])[cells]
        enough = sizes.cumsum().searchsorted(SCANNED_WHEN_PRUNED) + 1
        return arrays["cell_rows"][ranges(arrays["cell_starts"][cells[:enough]], sizes[:enough])].astype(np.int64)

    @property
    def spellings(self) -> list[str]:
        """Each column's commonest spelling."""
        return self.saved.spellings

    @property
    def term_vectors(self) -> Floats:
        """A unit vector for each column."""
        return self.saved.term_vectors

    @cached_property
    def term_frequencies(self) -> NDArray[np.int64]:
        """How many texts hold each column's term."""
        return self.frequencies(self.term_keys)

    def is_in_use(self, column: int) -> bool:
        """Whether a text that is still there holds this column's term."""
        if self.term_frequencies[column] > self._dead:
            return True
        return bool(self.alive[self.holders(self.term_keys[column : column + 1]).rows].any())

"""The word-matching half of concept ranking: BM25 on counts that are partly borrowed from neighbours in the space."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lsadesk.search.intent import rarities
from lsadesk.search.marking import WeightedTerms
from lsadesk.search.passage_scores import K1, SATURATED
from lsadesk.space.arrays import Floats
from lsadesk.store.concepts import ConceptIndex, Rows
from lsadesk.store.postings import Holders

B = 0.75
BORROWED = 0.5
HALF_LENGTH = 150
"""A text of this many terms borrows half as much as a very short one: it has more evidence of its own."""
BURST = 0.45
_IN_CACHE = 16_384
"""Entries worked on at a time. Whole, a million records' would spend longer getting memory than adding."""


@dataclass(frozen=True, eq=False)
class Matching:
    """Some terms, and the rows that hold them. Scores run from 0 to the sum of the weights."""

    concepts: ConceptIndex
    terms: WeightedTerms
    holders: Holders

    @cached_property
    def own(self) -> Floats:
        """Every row's BM25 on its own words."""
        rows, _, counts, _ = self.holders
        return self._summed(lambda part: counts[part] / (counts[part] + self._damping(rows[part])))

    def ceilings(self) -> Floats:
        """The most that any one passage of each row could score."""
        return self._summed(lambda part: SATURATED[self.holders.peaks[part]])

    def floors(self) -> Floats:
        """The least that each row's best passage scores: what one term alone gives it."""
        floors = np.zeros(self.concepts.size, np.float32)
        np.maximum.at(floors, self.holders.rows, SATURATED[self.holders.peaks] * self.terms.weights[self.holders.terms])
        return floors

    def with_borrowed(self, rows: Rows) -> Floats:
        """These rows' BM25, once each has taken a share of its neighbours' words, scaled to its own length."""
        concepts, holders = self.concepts, self.holders
        neighbours, weights = concepts.neighbours(rows)
        lengths = concepts.lengths[rows]
        weights *= (BORROWED * HALF_LENGTH / (HALF_LENGTH + lengths))[:, None]
        sources = np.column_stack([rows, neighbours])
        weights = np.column_stack([1 - weights.sum(axis=1), weights])
        # Only the rows drawn on get a line in the table; all others write to line 0, which nothing reads.
        line, is_drawn_on = np.zeros(concepts.size, np.int32), np.zeros(concepts.size, bool)
        is_drawn_on[sources] = True
        drawn_on = np.flatnonzero(is_drawn_on)
        line[drawn_on] = np.arange(1, len(drawn_on) + 1)
        rates = np.zeros((len(drawn_on) + 1, len(self.terms.keys)), np.float32)
        rates[line[holders.rows], holders.terms] = holders.counts / concepts.lengths[holders.rows]
        mixed = (weights[:, None, :] @ rates.take(line[sources], axis=0))[:, 0] * lengths[:, None]
        return np.asarray((mixed / (mixed + self._damping(rows)[:, None])) @ self.terms.weights, np.float32)

    def _damping(self, rows: Rows) -> Floats:
        return K1 * (1 - B) + np.float32(K1 * B / self.concepts.usual_length) * self.concepts.lengths.take(rows)

    def _summed(self, saturations: Callable[[slice], Floats]) -> Floats:
        sums, (rows, terms, *_) = np.zeros(self.concepts.size, np.float32), self.holders
        for start in range(0, len(rows), _IN_CACHE):
            part = slice(start, start + _IN_CACHE)
            np.add.at(sums, rows[part], saturations(part) * self.terms.weights.take(terms[part]))
        return sums


def match(concepts: ConceptIndex, terms: WeightedTerms) -> Matching:
    return Matching(concepts, terms, concepts.holders(terms.keys))


def match_query(concepts: ConceptIndex, terms: WeightedTerms) -> Matching:
    """Weighs each term by its rarity, and by how much texts repeat it, as they do their subject."""
    holders, count = concepts.holders(terms.keys), len(terms.keys)
    bursts = (np.bincount(holders.terms, holders.counts, count) + 1) / (np.bincount(holders.terms, None, count) + 1)
    weights = (terms.weights * rarities(concepts, terms.keys) * bursts**BURST).astype(np.float32)
    return Matching(concepts, WeightedTerms(terms.keys, weights / max(weights.sum(), np.float32(1e-9))), holders)

"""Widening a query with the words of its best results."""

import numpy as np
from numpy.typing import NDArray

from lsadesk.search.excerpts import passage_scores
from lsadesk.search.intent import rarities
from lsadesk.search.marking import WeightedTerms
from lsadesk.space.arrays import Floats
from lsadesk.store.catalog import Catalog
from lsadesk.store.concepts import ConceptIndex, Rows
from lsadesk.text.counts import COUNT_BITS, MOST_IN_PASSAGE, TermCounts

TERMS = 50
PASSAGES = 3
"""A long text lends the words of only this many passages, since the rest is about other things."""


def feedback_terms(
    concepts: ConceptIndex, catalog: Catalog, rows: Rows, trust: Floats, query: WeightedTerms, but: NDArray[np.uint64]
) -> WeightedTerms:
    """The terms that these rows have most in common. The weights sum to 1."""
    lent = [_lent_terms(catalog.terms(text).counts, query) for text in concepts.texts[rows].tolist()]
    source = np.arange(len(rows)).repeat([len(keys) for keys, _ in lent])
    keys, term = np.unique(np.concatenate([keys for keys, _ in lent]), return_inverse=True)
    rarity = rarities(concepts, keys)
    weights = np.log1p(np.concatenate([counts for _, counts in lent])) * rarity[term]
    weights *= (trust / np.sqrt(np.bincount(source, weights**2, len(rows))).clip(1e-9))[source]
    # A term that one text alone has leads nowhere else.
    worth = np.bincount(term, weights) * rarity * (concepts.frequencies(keys) > 1)
    worth[np.isin(keys, but)] = 0
    best = np.argsort(-worth, kind="stable")[: min(TERMS, np.count_nonzero(worth))]
    return WeightedTerms(keys[best], (worth[best] / max(worth[best].sum(), 1e-9)).astype(np.float32))


def _lent_terms(counts: TermCounts, query: WeightedTerms) -> tuple[NDArray[np.uint64], Floats]:
    if counts.passages <= PASSAGES:
        return counts.keys, counts.totals.astype(np.float32)
    is_chosen = np.zeros(counts.passages, bool)
    is_chosen[np.argsort(-passage_scores(counts, query), kind="stable")[:PASSAGES]] = True
    entries = np.flatnonzero(is_chosen.take(counts.places >> COUNT_BITS)).astype(counts.ends.dtype)
    owners = counts.ends.searchsorted(entries, "right") - 1
    starts = np.flatnonzero(np.diff(owners, prepend=-1))
    totals = np.add.reduceat((counts.places[entries] & MOST_IN_PASSAGE).astype(np.float32), starts)
    return counts.keys[owners[starts]], totals

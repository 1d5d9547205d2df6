"""Widening a query with the words of its best results."""

from functools import reduce
from operator import or_

import numpy as np
from numpy.typing import NDArray

from lsadesk.search.intent import rarities_of
from lsadesk.search.marking import WeightedTerms
from lsadesk.search.passage_scores import score_passages
from lsadesk.space.arrays import Floats, top_places
from lsadesk.store.catalog import Catalog
from lsadesk.store.concepts import ConceptIndex, Rows
from lsadesk.text.counts import COUNT_BITS, MOST_IN_PASSAGE, TermCounts, locate

TERMS = 50
PASSAGES = 3
"""A long text lends the words of only this many passages, since the rest is about other things."""


def feedback_terms(
    concepts: ConceptIndex, catalog: Catalog, rows: Rows, trust: Floats, query: WeightedTerms, but: NDArray[np.uint64]
) -> WeightedTerms:
    """The terms that these rows have most in common. The weights sum to 1."""
    texts = [terms.counts for terms in catalog.terms_of(concepts.texts[rows].tolist())]
    scores = iter(score_passages([counts for counts in texts if counts.passages > PASSAGES], query).by_text())
    lent = [_best_terms(each, next(scores)) if each.passages > PASSAGES else (each.keys, each.totals) for each in texts]
    source = np.arange(len(rows)).repeat([len(keys) for keys, _ in lent])
    keys, term = np.unique(np.concatenate([keys for keys, _ in lent]), return_inverse=True)
    frequencies = concepts.frequencies(keys)
    rarity = rarities_of(concepts, frequencies)
    weights = np.log1p(np.concatenate([counts for _, counts in lent], dtype=np.float32)) * rarity[term]
    weights *= (trust / np.sqrt(np.bincount(source, weights**2, len(rows))).clip(1e-9))[source]
    # A term that one text alone has leads nowhere else.
    worth = np.bincount(term, weights) * rarity * (frequencies > 1)
    worth[locate(keys, but)[1]] = 0
    best = top_places(worth, TERMS)
    return WeightedTerms(keys[best], (worth[best] / max(worth[best].sum(), 1e-9)).astype(np.float32))


def _best_terms(counts: TermCounts, scores: Floats) -> tuple[NDArray[np.uint64], NDArray[np.number]]:
    chosen, passages = (-scores).argsort(kind="stable")[:PASSAGES], counts.places >> COUNT_BITS
    entries = reduce(or_, (passages == each for each in chosen.tolist())).nonzero()[0]
    owners = counts.ends.searchsorted(entries.astype(counts.ends.dtype), "right") - 1
    totals = np.bincount(owners, counts.places[entries] & MOST_IN_PASSAGE)
    lent = (totals > 0).nonzero()[0]
    return counts.keys[lent], totals[lent]

"""Concept ranking. docs/ranking.md gives the reasons for each step."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lsadesk.search.intent import Intent, rarities
from lsadesk.search.marking import WeightedTerms
from lsadesk.space.arrays import Floats
from lsadesk.store.catalog import Catalog
from lsadesk.store.concepts import ConceptIndex, Rows

_CANDIDATES = 1000


@dataclass(frozen=True, eq=False)
class Ranking:
    rows: Rows
    scores: Floats
    terms: WeightedTerms
    """What each term of the widened query adds to a score, at most."""
    vector: Floats
    """Its dot product with a text's vector is what the space adds to the score."""


def _scaled(scores: Floats) -> Floats:
    return scores / max(scores.max(initial=0), 1e-9)


def _bm25(concepts: ConceptIndex, terms: WeightedTerms, rows: Rows) -> Floats:
    neighbours, weights = concepts.neighbours(rows)
    holders = concepts.holders(terms.keys)
    dense = np.zeros((concepts.size, len(terms.keys)), np.float32)
    dense[holders.rows, holders.terms] = holders.counts / concepts.lengths[holders.rows]
    mixed = 0.7 * dense[rows] + 0.3 * np.einsum("rn,rnt->rt", weights, dense[neighbours])
    mixed *= concepts.lengths[rows, None]
    damping = 1.2 * (0.25 + 0.75 * concepts.lengths[rows, None] / concepts.lengths.mean())
    return (mixed / (mixed + damping)) @ (terms.weights * rarities(concepts, terms.keys))


def rank_by_concept(
    concepts: ConceptIndex, catalog: Catalog, wanted: Intent, unwanted: Intent, allowed: NDArray[np.bool_], depth: int
) -> Ranking:
    rows = np.flatnonzero(allowed)
    scores = 0.7 * _scaled(_bm25(concepts, wanted.terms, rows)) + 0.3 * _scaled(concepts.cosines(wanted.vector)[rows])
    order = np.argsort(-scores)[:depth]
    terms = WeightedTerms(wanted.terms.keys, wanted.terms.weights * rarities(concepts, wanted.terms.keys))
    return Ranking(rows[order], scores[order], terms, wanted.vector)


def relevant(scores: Floats) -> int:
    return int((scores > 0.3 * scores.max(initial=0)).sum())

"""Concept search across two aligned languages: the other language is ranked through the bridge, and merged in."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from lsadesk.search.concept import Question, Ranking, rank_by_concept, welcome_of
from lsadesk.search.intent import Counts
from lsadesk.search.long_texts import with_best_passages
from lsadesk.search.marking import WeightedTerms
from lsadesk.search.matching import match_query
from lsadesk.space.arrays import highest, top_places, unit_rows
from lsadesk.store.bridge import Bridge
from lsadesk.store.snapshot import Snapshot
from lsadesk.text.counts import locate

COSINE = 0.5
FAINT_LEAN = 0.05
"""Enough for a query, since a half-translated folder has many words of the other language."""
_COUNTERPARTS = 3
_LEAST_LIKENESS = 0.4
_NEARLY_AS_LIKE = 0.85
_SHARPNESS = 3
_SECOND_PLACE = 0.98
"""A translation is listed just after an original that is as good."""


def counterparts(
    bridge: Bridge, keys: NDArray[np.uint64], side: int, most_lean: float = 0.5
) -> dict[int, dict[int, float]]:
    """For each term of this side that the bridge knows, its nearest terms of the other side, with their cosines."""
    known, columns = locate(bridge.keys, keys)
    likeness = bridge.term_vectors[columns] @ bridge.term_vectors.T * (bridge.leans * side < most_lean)
    found = {}
    for key, row in zip(keys[known].tolist(), likeness, strict=True):
        best = top_places(row, _COUNTERPARTS)
        best = best[row[best] >= max(_LEAST_LIKENESS, _NEARLY_AS_LIKE * row.max())]
        found[key] = dict(zip(bridge.keys[best].tolist(), row[best].tolist(), strict=True))
    return found


def _translated(bridge: Bridge, terms: WeightedTerms, side: int) -> WeightedTerms:
    """The terms themselves stay, since names and figures are the same in both languages."""
    own = dict(zip(terms.keys.tolist(), terms.weights.tolist(), strict=True))
    weights = defaultdict(float, own)
    for key, others in counterparts(bridge, terms.keys, side).items():
        for other, cosine in others.items():
            if key not in others:
                weights[other] += own[key] * cosine**_SHARPNESS / len(others) ** 0.5
    return WeightedTerms.of(weights)


def rank_across(snapshot: Snapshot, bridge: Bridge, question: Question, asked: Sequence[Counts], depth: int) -> Ranking:
    """`asked` holds the terms of the query and of each example. One in neither language is ranked as usual."""
    concepts, catalog, wanted = snapshot.concepts, snapshot.catalog, question.wanted
    side = bridge.side(wanted.terms.keys, wanted.terms.weights, FAINT_LEAN)
    abroad = question.allowed & (bridge.sides * side < 0)
    if not abroad.any():
        return rank_by_concept(concepts, catalog, question, depth)
    home = rank_by_concept(concepts, catalog, replace(question, allowed=question.allowed & ~abroad), depth)

    unwanted = replace(question.unwanted, terms=_translated(bridge, question.unwanted.terms, side))
    terms = _translated(bridge, wanted.terms, side)
    welcome = abroad * welcome_of(concepts, replace(wanted, terms=terms), unwanted)
    matching = match_query(concepts, terms)
    words = with_best_passages(catalog, matching, matching.own, welcome) * welcome
    cosines = np.maximum(bridge.cosines(unit_rows(np.sum([bridge.fold(*each) for each in asked], axis=0))), 0)
    near = cosines * welcome
    scores = ((1 - COSINE) * words / highest(words) + COSINE * near / highest(near)).astype(np.float32)

    # The bridge measures both languages alike, so it says how the best on each side compare.
    standing = min(highest(cosines[abroad]) / highest(cosines[home.rows[:10]]), 2) ** 0.5
    scores *= _SECOND_PLACE * standing * (highest(home.scores) if len(home.rows) else 1) / highest(scores)
    scores[home.rows] = home.scores
    scores /= max(highest(scores), 1)
    listed = top_places(scores, depth)
    reasons = defaultdict(float, zip(home.terms.keys.tolist(), home.terms.weights.tolist(), strict=True))
    for key, weight in zip(
        matching.terms.keys.tolist(), (matching.terms.weights / highest(words)).tolist(), strict=True
    ):
        reasons[key] = max(reasons[key], weight)
    return Ranking(listed, scores[listed], WeightedTerms.of(reasons), home.vector)

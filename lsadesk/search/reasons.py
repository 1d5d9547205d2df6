"""Why a document is a concept hit: its words that gave most to its score."""

import numpy as np

from lsadesk.search.concept import Ranking
from lsadesk.search.passage import Passage
from lsadesk.search.passage_scores import K1
from lsadesk.space.arrays import Floats
from lsadesk.store.catalog import TextTerms
from lsadesk.store.concepts import ConceptIndex, Rows
from lsadesk.text.counts import TermCounts, locate

_MOST_REASONS, _ENOUGH = 5, 3
_LEAST_SHARE = 0.03
_ELSEWHERE = 0.5
"""A word outside the passage shown counts for less, since the reader cannot see it there."""


def reasons(concepts: ConceptIndex, ranking: Ranking, terms: TextTerms, passage: Passage) -> dict[int, str]:
    """Spellings by key, strongest first. A word gives through the widened query, and through the cosine."""
    counts, in_order = terms.counts, passage.term_keys()
    shown = set(in_order)
    asked, held = locate(counts.keys, ranking.terms.keys)
    keys, weights, totals = counts.keys[held].tolist(), ranking.terms.weights[asked], counts.totals[held].tolist()
    gains = {
        key: weight * total / (total + K1) * (1 if key in shown else _ELSEWHERE)
        for key, weight, total in zip(keys, weights.tolist(), totals, strict=True)
    }
    if len(shown.intersection(keys)) < _ENOUGH:  # The cosine is a tenth of the score, and dear to take apart.
        here = locate(counts.keys, np.array(sorted(shown), np.uint64))[1]
        here, through_space = _cosine_gains(concepts, ranking, counts, here)
        for key, gain in zip(counts.keys[here].tolist(), through_space.tolist(), strict=True):
            gains[key] = gains.get(key, 0) + gain

    ordered = sorted(gains, key=gains.__getitem__, reverse=True)[:_MOST_REASONS]
    keys = [key for key in ordered if gains[key] > _LEAST_SHARE * max(gains[ordered[0]], 0)]
    if not keys:  # It borrowed its score from its neighbours, with whom it shares its commonest words.
        keys = counts.keys[np.argsort(-counts.totals.astype(int), kind="stable")[:2]].tolist()
    found, seen = dict.fromkeys(keys, ""), [key for key in keys if key in shown]
    found |= zip(seen, passage.spellings(list(map(in_order.index, seen))), strict=True)
    if elsewhere := [key for key in keys if key not in shown]:
        found |= zip(elsewhere, terms.spellings(counts.keys.searchsorted(np.array(elsewhere, np.uint64))), strict=True)
    # A section or page number explains nothing, unless it is the main reason.
    return {key: spelling for key, spelling in found.items() if key == keys[0] or not spelling.isdigit()}


def _cosine_gains(concepts: ConceptIndex, ranking: Ranking, counts: TermCounts, terms: Rows) -> tuple[Rows, Floats]:
    """Those of `terms` (positions in `counts`) that the space knows, and what each adds to the cosine's part."""
    known, columns = locate(concepts.term_keys, counts.keys[terms])
    space, weighting = concepts.space, concepts.space.weighting
    weights = weighting.local(counts.totals[terms[known]]) * weighting.term_weights[columns]
    directions = space.basis[columns].astype(np.float32)
    length = max(np.linalg.norm(weights @ directions * space.dimension_weights), np.float32(1e-6))
    return terms[known], weights * (directions @ (ranking.vector * space.dimension_weights)) / length

"""Why a document is a concept hit: its words that gave most to its score."""

import numpy as np

from lsadesk.search.concept import Ranking
from lsadesk.search.excerpts import K1, Passage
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
    counts = terms.counts
    shown = {word.key: word.spelling for word in reversed(passage.words)}
    asked, held = locate(counts.keys, ranking.terms.keys)
    nearness = [1 if key in shown else _ELSEWHERE for key in counts.keys[held].tolist()]
    gains, totals = np.zeros(len(counts.keys), np.float32), counts.totals[held]
    gains[held] = ranking.terms.weights[asked] * nearness * totals / (totals + K1)
    candidates = held
    if nearness.count(1) < _ENOUGH:  # The cosine is a tenth of the score, and dear to take apart.
        here = locate(counts.keys, np.fromiter(shown, np.uint64))[1]
        here, through_space = _cosine_gains(concepts, ranking, counts, here)
        gains[here] += through_space
        candidates = np.union1d(held, here)

    ordered = candidates[np.argsort(-gains[candidates], kind="stable")[:_MOST_REASONS]]
    best = ordered[gains[ordered] > _LEAST_SHARE * gains[ordered].max(initial=0)]
    if not len(best):  # It borrowed its score from its neighbours, with whom it shares its commonest words.
        best = np.argsort(-counts.totals.astype(int), kind="stable")[:2]
    keys = counts.keys[best].tolist()
    spellings = [shown[key] for key in keys] if shown.keys() >= set(keys) else terms.spellings(best)
    found = {key: shown.get(key, spelling) for key, spelling in zip(keys, spellings, strict=True)}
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

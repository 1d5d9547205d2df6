"""Why a document is a concept hit: its words that gave most to its score."""

import numpy as np

from lsadesk.search.concept import Ranking
from lsadesk.search.excerpts import Passage
from lsadesk.store.catalog import TextTerms
from lsadesk.store.concepts import ConceptIndex
from lsadesk.text.counts import locate

_MOST_REASONS = 5
_LEAST_SHARE = 0.03
_ELSEWHERE = 0.5
"""A word outside the passage shown counts for less, since the reader cannot see it there."""


def reasons(concepts: ConceptIndex, ranking: Ranking, terms: TextTerms, passage: Passage) -> dict[int, str]:
    """Spellings by key, strongest first. A word gives through the widened query, and through the cosine."""
    counts = terms.counts
    shown = {word.key: word.spelling for word in reversed(passage.words) if word.key}
    here = locate(counts.keys, np.fromiter(shown, np.uint64))[1]
    gains = np.zeros(len(counts.keys), np.float32)

    asked, held = locate(counts.keys, ranking.terms.keys)
    gains[held] = _ELSEWHERE * ranking.terms.weights[asked] * counts.totals[held] / (counts.totals[held] + 1.2)
    gains[here] /= _ELSEWHERE

    known, columns = locate(concepts.term_keys, counts.keys[here])
    space, weighting = concepts.space, concepts.space.weighting
    weights = weighting.local(counts.totals[here[known]]) * weighting.term_weights[columns]
    directions = space.basis[columns].astype(np.float32) * space.dimension_weights
    length = np.linalg.norm(weights @ directions)
    if length > 1e-6:
        gains[here[known]] += weights * (directions @ ranking.vector) / length

    best = np.argsort(-gains, kind="stable")[:_MOST_REASONS]
    best = best[gains[best] > max(_LEAST_SHARE * gains.max(initial=0), 0)]
    if not len(best):  # It borrowed its score from its neighbours, with whom it shares its strongest words.
        best = here[known][np.argsort(-weights, kind="stable")[:2]]
    keys = counts.keys[best].tolist()
    spellings = [shown[key] for key in keys] if shown.keys() >= set(keys) else terms.spellings(best)
    found = {key: shown.get(key, spelling) for key, spelling in zip(keys, spellings, strict=True)}
    # A section or page number explains nothing, unless it is the main reason.
    return {key: spelling for key, spelling in found.items() if key == keys[0] or not spelling.isdigit()}

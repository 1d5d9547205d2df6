"""Essays that a score would flatter or wrong, and that a person should read. The scored ones set what is usual."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from lsadesk.assess.coherence import order_strength, wording_profile
from lsadesk.assess.features import count_matrix
from lsadesk.assess.lens import Words
from lsadesk.assess.likeness import runs_of
from lsadesk.assess.prose import Prose
from lsadesk.space.products import row_blocks

Flag = Literal["empty", "off-topic", "repetitive", "shuffled", "near-copy"]
Marks = NDArray[np.bool_]

_COPIED_RUN, _FEWEST_RUNS, _COPIED_FROM = 4, 15, 0.6
_QUOTED_BY = 25
"""A run of words in more essays than this comes from the question or the set text."""
_FEWEST_SENTENCES, _FEWEST_ORDERED, _MOST_ORDERED = 8, 20, 200


def _held_by_others(has: csr_array, scored: int) -> csr_array:
    """Each of an essay's items, valued at the share of the other scored essays that have it."""
    own = (np.arange(has.shape[0]) < scored).repeat(np.diff(has.indptr))
    holders = np.bincount(has[:scored].indices, minlength=has.shape[1])
    return csr_array(((holders[has.indices] - own) / (scored - own), has.indices, has.indptr), shape=has.shape)


def off_topic(essays: Sequence[Words], scored: int) -> Marks:
    """Its terms are far less common among the scored essays than theirs are."""
    shares = _held_by_others(count_matrix({word.key for word in words if word.key} for words in essays), scored)
    typicality = shares.power(2).sum(axis=1) / np.sqrt(np.diff(shares.indptr).clip(1))
    low, usual = np.quantile(typicality[:scored], [0.02, 0.5])
    # Long essays on one question are all alike in this, and short answers or stories are not.
    return np.asarray(typicality < np.clip(0.75 * low, 0.25 * usual, 0.6 * usual))


def repetitive(essays: Sequence[Words], scored: int) -> Marks:
    """Much of it repeats earlier runs of words, or it uses a few words over and over in any order."""
    runs = [runs_of(words, 4) for words in essays]
    repeated = np.array([1 - len(set(own)) / len(own) if len(own) >= _FEWEST_RUNS else 0 for own in runs])
    sizes = np.array([len(words) for words in essays])
    variety = np.array([len({word.folded for word in words}) for words in essays]) / sizes.clip(1) ** 0.75
    monotonous = (sizes >= 2 * _FEWEST_RUNS) & (variety < 0.45 * np.median(variety[:scored]))
    return np.asarray((repeated > 0.3 + np.median(repeated[:scored])) | monotonous)


def shuffled_words(essays: Sequence[Words], scored: int) -> Marks:
    """Its neighbouring words are pairs that the scored essays use hardly more often than its words at random are."""
    random = np.random.default_rng(0)
    forms = [[word.folded for word in words] for words in essays]
    mixed = [[own[place] for _ in range(3) for place in random.permutation(len(own))] for own in forms]
    count = len(essays)
    has = count_matrix(set(pairwise(own)) for own in [*forms, *mixed])
    holders = np.bincount(has[:scored].indices, minlength=has.shape[1])
    seen = _held_by_others(has[:count], scored)
    sizes = np.diff(has.indptr).clip(1)
    real, chance = (seen > 0).sum(axis=1) / sizes[:count], has[count:] @ (holders > 0) / sizes[count:]
    usual = np.median((real - chance)[:scored])
    noise = np.sqrt((real * (1 - real)).clip(0.05) / sizes[:count])
    return np.asarray((real - chance < 0.3 * usual) & (usual - (real - chance) > 3.5 * noise) & (usual > 0.05))


def shuffled_sentences(essays: Sequence[Prose], scored: int) -> Marks:
    """Its sentences neither follow on nor stand where the scored essays put such words, though theirs plainly do."""
    marks = np.zeros(len(essays), bool)
    long = [place for place, essay in enumerate(essays) if len(essay.words) >= _FEWEST_SENTENCES]
    known = [place for place in long if place < scored]
    if len(known) < _FEWEST_ORDERED:
        return marks
    judged = [*known[:_MOST_ORDERED], *long[len(known) :]]
    has = count_matrix({word.folded for word in words} for place in long for words in essays[place].words)
    places = [np.linspace(-1, 1, len(essays[place].words)) for place in long]
    starts = np.cumsum([0, *map(len, places)])
    learnt = has[: starts[len(known)]]
    sums, totals = np.concatenate(places[: len(known)]) @ learnt, learnt.sum(axis=0)
    strengths = []
    for row in np.searchsorted(long, judged):
        own, place, is_known = has[starts[row] : starts[row + 1]], places[row], row < len(known)
        expected = own @ ((sums - is_known * (place @ own)) / (totals - is_known * own.sum(axis=0) + 10))
        placed = np.corrcoef(expected, place)[0, 1] * np.sqrt(len(place) - 1) if expected.std() > 1e-9 else 0
        strengths.append((placed + order_strength(wording_profile(essays[long[row]].words))) / np.sqrt(2))
    # Longer essays give more evidence, so what is usual is measured for each root of a sentence.
    found, roots = np.array(strengths), np.sqrt([len(essays[place].words) for place in judged])
    sample = slice(min(len(known), _MOST_ORDERED))
    shortfall = found - np.median((found / roots)[sample]) * roots
    marks[judged] = (found < 1) & (shortfall < -2.5 * shortfall[sample].std())
    return marks


def originals(essays: Sequence[Words], scored: int) -> dict[int, int]:
    """For each unscored essay that is mostly another's words, that other essay."""
    has = count_matrix(set(runs_of(words, _COPIED_RUN)) for words in essays)
    holders, sizes = np.bincount(has.indices, minlength=has.shape[1]), np.diff(has.indptr)
    shared = has[:, np.flatnonzero((holders > 1) & (holders <= _QUOTED_BY))]
    found: dict[int, int] = {}
    for part in row_blocks(len(essays) - scored, 512):
        rows = np.arange(part.start, part.stop) + scored
        overlaps = (shared[rows] @ shared.T).toarray()
        overlaps[np.arange(len(rows)), rows] = 0
        copied = (overlaps.max(axis=1) >= _COPIED_FROM * sizes[rows]) & (sizes[rows] >= _FEWEST_RUNS)
        found |= dict(zip(rows[copied].tolist(), overlaps.argmax(axis=1)[copied].tolist(), strict=True))
    return found

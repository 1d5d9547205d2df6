"""Essays that a score would flatter or wrong, and that a person should read. The scored ones set what is usual."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from lsadesk.assess.coherence import order_strength, wording_profile
from lsadesk.assess.features import count_matrix, word_pairs
from lsadesk.assess.lens import Words
from lsadesk.assess.likeness import runs_of
from lsadesk.assess.prose import Prose
from lsadesk.space.products import row_blocks

Flag = Literal["empty", "off-topic", "repetitive", "shuffled", "near-copy"]
Marks = NDArray[np.bool_]

_COPIED_RUN, _FEWEST_RUNS, _COPIED_FROM = 4, 15, 0.6
_QUOTED_BY = 25
"""A run of words in more essays than this comes from the question or the set text."""
_FEWEST_SENTENCES, _MOST_SENTENCES = 8, 500
_FEWEST_ORDERED, _MOST_ORDERED = 20, 200
_STRETCHES, _PRIOR = 4, 30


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
    strange = typicality < np.clip(0.75 * low, 0.25 * usual, 0.6 * usual)
    already_scored = set(map(tuple, essays[:scored]))  # Such as a plain "no", which has no terms at all.
    return np.asarray(strange & [tuple(words) not in already_scored for words in essays])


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


def _parts(sentences: int) -> NDArray[np.float64]:
    """Sentences x parts of an essay: 1 where a sentence is the first, the last, or in one of the stretches between."""
    return np.eye(_STRETCHES + 2)[[0, *(1 + np.arange(sentences - 2) * _STRETCHES // (sentences - 2)), _STRETCHES + 1]]


def _placement(suits: NDArray[np.float64]) -> float:
    """`suits` is sentences x places. How much better they suit their own places than random ones, in deviations."""
    centred = suits - suits.mean(axis=0) - suits.mean(axis=1, keepdims=True) + suits.mean()
    return float(centred.trace() / max(np.sqrt(np.square(centred).sum() / (len(suits) - 1)), 1e-9))


def shuffled_sentences(essays: Sequence[Prose], scored: int) -> Marks:
    """Its sentences neither follow on nor stand where the scored essays put such words, though theirs plainly do."""
    marks = np.zeros(len(essays), bool)
    long = [place for place, essay in enumerate(essays) if _FEWEST_SENTENCES <= len(essay.words) <= _MOST_SENTENCES]
    known = [place for place in long if place < scored]
    if len(known) < _FEWEST_ORDERED:
        return marks
    judged = [*known[:_MOST_ORDERED], *long[len(known) :]]
    has = count_matrix(set(word_pairs([words[0], *words])) for place in long for words in essays[place].words)
    parts = [_parts(len(essays[place].words)) for place in long]
    starts, learnt = np.cumsum([0, *map(len, parts)]), np.vstack(parts[: len(known)])
    uses, usual = has[: len(learnt)].T @ learnt, learnt.mean(axis=0)
    strengths = []
    for row in np.searchsorted(long, judged):
        own = has[starts[row] : starts[row + 1]]
        items = np.unique(own.indices)
        own = own[:, items].toarray()
        elsewhere = uses[items] - (row < len(known)) * (own.T @ parts[row])
        odds = np.log((elsewhere / usual + _PRIOR) / (elsewhere.sum(axis=1, keepdims=True) + _PRIOR))
        placed = _placement(own @ odds @ parts[row].T / np.sqrt(own.sum(axis=1, keepdims=True)))
        strengths.append(0.8 * placed + 0.6 * order_strength(wording_profile(essays[long[row]].words)))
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

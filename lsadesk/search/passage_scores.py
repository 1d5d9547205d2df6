"""How well each passage of some texts matches weighted terms, from their stored counts."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from lsadesk.search.marking import WeightedTerms
from lsadesk.space.arrays import Floats
from lsadesk.text.counts import COUNT_BITS, MOST_IN_PASSAGE, TermCounts, ranges

K1 = 0.8
"""BM25's saturation, for passages and whole texts alike."""
SATURATED = (np.arange(MOST_IN_PASSAGE + 1) / (np.arange(MOST_IN_PASSAGE + 1) + K1)).astype(np.float32)
"""What each count in a passage is worth."""
_NEXT = np.arange(2, dtype=np.uint64)


class PassageScores(NamedTuple):
    joined: Floats
    """Each text's scores and then a 0, so that an empty text has a best too."""
    firsts: list[int]

    def by_text(self) -> list[Floats]:
        return [self.joined[first : following - 1] for first, following in pairwise(self.firsts)]

    def best(self) -> Floats:
        return np.maximum.reduceat(self.joined, self.firsts[:-1]) if len(self.joined) else self.joined


def score_passages(texts: Sequence[TermCounts], sought: WeightedTerms) -> PassageScores:
    """BM25 without its correction for length, since passages are much of a size."""
    firsts = list(accumulate((counts.passages + 1 for counts in texts), initial=0))
    if not texts:
        return PassageScores(np.zeros(0, np.float32), firsts)
    # A term's entries run from where its key belongs to where the next number does.
    brackets = (sought.keys[:, None] + _NEXT).ravel()
    edges = np.array([counts.ends.take(counts.keys.searchsorted(brackets)) for counts in texts], np.int64)
    sizes = edges[:, 1::2] - edges[:, ::2]
    entries, shares = ranges(edges[:, ::2].ravel(), sizes.ravel()), sizes.sum(axis=1)
    own = pairwise(accumulate(shares.tolist(), initial=0))
    places = np.concatenate([counts.places.take(entries[slice(*next(own))]) for counts in texts])
    weights = np.concatenate([sought.weights] * len(texts)).repeat(sizes.ravel())
    gains = weights * SATURATED.take(places & MOST_IN_PASSAGE)
    passages = np.array(firsts[:-1]).repeat(shares) + (places >> COUNT_BITS)
    return PassageScores(np.bincount(passages, gains, firsts[-1]).astype(np.float32), firsts)

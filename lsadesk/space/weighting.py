"""Turn word counts into weights: a local weight for the count, times a global weight for the term."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

import numpy as np
from numpy.typing import NDArray

from lsadesk.space.arrays import Floats, reciprocal

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Scheme = Literal["log-entropy", "tf-idf", "counts", "binary"]


@dataclass(frozen=True, eq=False)
class Weighting:
    """A scheme, and the global weight that it gave each term."""

    scheme: Scheme
    term_weights: Floats

    def local(self, counts: NDArray[np.number]) -> Floats:
        """The part of the weight that depends on how often a text uses a term."""
        values = np.asarray(counts, dtype=np.float32)
        if self.scheme == "log-entropy":
            return np.log1p(values)
        if self.scheme == "binary":
            return (values > 0).astype(np.float32)
        return values

    def apply(self, counts: csr_array) -> csr_array:
        """Weigh `counts` (texts x terms, each cell stored once) and scale each row to unit length."""
        weights = self.local(counts.data) * self.term_weights[counts.indices]
        sizes = np.diff(counts.indptr)
        filled = sizes > 0
        lengths = np.sqrt(np.add.reduceat(weights * weights, counts.indptr[:-1][filled]))
        weights *= np.repeat(reciprocal(lengths), sizes[filled])
        # The indices are copied because SciPy may sort either matrix in place.
        return type(counts)((weights, counts.indices.copy(), counts.indptr.copy()), shape=counts.shape)


def fit_weighting(counts: csr_array, scheme: Scheme) -> Weighting:
    """Learn each term's global weight from `counts` (passages x terms)."""
    if scheme == "log-entropy":
        return Weighting(scheme, entropy_weights(counts))
    if scheme == "tf-idf":
        return Weighting(scheme, inverse_frequencies(counts))
    return Weighting(scheme, np.ones(counts.shape[1], np.float32))


def entropy_weights(counts: csr_array) -> Floats:
    """Weigh each term from 1 (found in one passage) to nearly 0 (spread evenly over all).

    Entropy is divided by log(n + 1), not log n, so that a library of one passage, or of copies, keeps its words.
    """
    passages, terms = counts.shape
    values = counts.data.astype(np.float64)
    totals = np.maximum(np.bincount(counts.indices, values, terms), 1e-12)
    surprise = np.bincount(counts.indices, values * np.log(np.maximum(values, 1e-12)), terms)
    entropy = np.maximum(np.log(totals) - surprise / totals, 0)
    weights: Floats = (1 - entropy / np.log(max(passages, 1) + 1)).astype(np.float32)
    return weights


def inverse_frequencies(counts: csr_array) -> Floats:
    """log((n + 1) / passages holding the term), which stays positive for a term that all passages hold."""
    passages, terms = counts.shape
    holders = np.maximum(np.bincount(counts.indices, minlength=terms), 1)
    weights: Floats = np.log((passages + 1) / holders).astype(np.float32)
    return weights

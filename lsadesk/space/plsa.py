"""Probabilistic LSA (Hofmann, 1999): each text is a mixture of topics, and each topic a distribution over terms."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from lsadesk.space.arrays import Floats, reciprocal

_BLOCK = 4096
"""Entries at a time, so that the gathered rows stay in the processor's cache."""
_MOST_ROUNDS = 60
_SETTLED = 1e-3
"""EM stops when a round adds less than this to the log-likelihood of each word."""
_STRIDE = 1.5
"""EM's steps are short and keep their direction, so each is taken this many times over."""
_FLOOR = np.float32(1e-12)


@dataclass(frozen=True, eq=False)
class TopicModel:
    mixtures: Floats
    """Texts x topics; each row sums to 1, or to 0 for an empty text."""
    terms: Floats
    """Terms x topics; each column sums to 1."""


def _shares(values: Floats, axis: int) -> Floats:
    return values * reciprocal(values.sum(axis=axis, keepdims=True))


def _predicted(counts: csr_array, mixtures: Floats, terms: Floats) -> Floats:
    """P(term | text) at the stored entries only."""
    rows, predicted = np.arange(counts.shape[0]).repeat(np.diff(counts.indptr)), np.empty(counts.nnz, np.float32)
    for start in range(0, counts.nnz, _BLOCK):
        part = slice(start, start + _BLOCK)
        np.einsum("ij,ij->i", mixtures.take(rows[part], 0), terms.take(counts.indices[part], 0), out=predicted[part])
    return np.maximum(predicted, _FLOOR)


def fit_plsa(counts: csr_array, start: Floats) -> TopicModel:
    """Fit `counts` (texts x terms) by EM, from a first guess at the mixtures (texts x topics, all positive)."""
    counts = counts.astype(np.float32)
    mixtures = _shares(start, 1)
    terms = _shares(counts.T @ mixtures, 0)
    ratios, words, before, stride = counts.copy(), max(float(counts.sum()), 1), -np.inf, _STRIDE
    for _ in range(_MOST_ROUNDS):
        predicted = _predicted(counts, mixtures, terms)
        likelihood = float(counts.data @ np.log(predicted)) / words
        if likelihood < before and stride > 1:
            stride = 1
        elif likelihood - before < _SETTLED:
            break
        before, ratios.data = likelihood, counts.data / predicted
        for_mixtures, for_terms = ratios @ terms, ratios.T @ mixtures
        mixtures = _stepped(mixtures, for_mixtures, 1, stride)
        terms = _stepped(terms, for_terms, 0, stride)
    return TopicModel(mixtures, terms)


def _stepped(values: Floats, gains: Floats, axis: int, stride: float) -> Floats:
    # The floor keeps clear of denormal numbers, which are slow, and lets a share that has vanished come back.
    return _shares(np.maximum(values * gains ** np.float32(stride), _FLOOR * (gains > 0)), axis)


def fold_mixture(terms: Floats, counts: Floats) -> Floats:
    """The mixture of one more text. `terms` holds the rows of its terms, and `counts` how often it uses them."""
    mixture = np.ones(terms.shape[1], np.float32)
    for _ in range(_MOST_ROUNDS):
        mixture = _shares(mixture * ((counts / np.maximum(terms @ mixture, _FLOOR)) @ terms), 0)
    return mixture


def first_mixtures(vectors: Floats, centres: Floats) -> Floats:
    """A start from the space: a text leans towards the topics whose centres it is near."""
    cosines = vectors @ centres.T
    leaning: Floats = np.exp(8 * (cosines - cosines.max(axis=1, keepdims=True))) + np.float32(0.01)
    return leaning

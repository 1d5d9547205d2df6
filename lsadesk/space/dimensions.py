"""How many dimensions a library's text supports, measured without any judgments.

A passage's terms are dealt into two halves that share no term, so only what the space knows of words that go together
can match one half to the other. Too few dimensions blur subjects, and too many learn accidents.
"""

import numpy as np
from scipy.sparse import csr_array

from lsadesk.space.arrays import Floats, Integers, reciprocal, unit_rows
from lsadesk.space.model import tapered_weights
from lsadesk.space.products import in_threads, single_threaded_blas
from lsadesk.space.svd import Factors, truncated_svd

Trial = tuple[Floats, Floats]
"""The coordinates of both halves of some passages."""
Curve = tuple[tuple[int, float], ...]

FEWEST_DIMENSIONS, MOST_DIMENSIONS = 8, 300
CANDIDATES = (2, 4, 8, 12, 16, 24, 32, 50, 75, 100, 125, 150, 200, 250)
TRIAL_PASSAGES = 800
# In a library this small each passage sways the space, so only a fit without it holds it out. Such fits are quick.
REFITTED_UP_TO, FOLDS, DEALS = 400, 4, 2
FEWEST_TERMS = 4
# A query, unlike a half, shares words with its answer and so gains from detail: go this far past the curve's peak.
TOLERANCE = 0.15


def most_dimensions(passages: int) -> int:
    """The largest space worth trying. With under eight passages each, dimensions start to memorise passages."""
    return int(np.clip(min(3 * passages**0.5, passages / 8), FEWEST_DIMENSIONS, MOST_DIMENSIONS))


def held_out_curve(weighted: csr_array, owners: Integers, factors: Factors, seed: int = 0) -> Curve:
    """(dimensions, score) pairs: the mean reciprocal rank at which half a passage finds its other half.

    `weighted` is the matrix that `factors` came from. The curve is empty if there is too little text to tell.
    """
    random = np.random.default_rng(seed)
    rows, most = _trial_rows(weighted, owners, random), len(factors.singular_values)
    if min(len(rows), most) <= FEWEST_DIMENSIONS:
        return ()
    sizes = [*(size for size in CANDIDATES if size < most), most]
    if weighted.shape[0] <= REFITTED_UP_TO:
        folds = [fold for _ in range(DEALS) for fold in np.array_split(random.permutation(rows), FOLDS)]
        trials = [_refitted_trial(weighted, fold, most, random) for fold in folds]
    else:
        trials = [
            _corrected_trial(weighted[rows], factors, random) for _ in range(min(TRIAL_PASSAGES // len(rows), DEALS))
        ]
    with single_threaded_blas():
        scores = in_threads(lambda size: np.mean([_reciprocal_rank(*trial, size) for trial in trials]), sizes)
    return tuple(zip(sizes, map(float, scores), strict=True))


def best_dimensions(curve: Curve) -> int:
    """The most dimensions that still score nearly as well as any."""
    enough = (1 - TOLERANCE) * max(score for _, score in curve)
    return max(FEWEST_DIMENSIONS, *(size for size, score in curve if score >= enough))


def _trial_rows(weighted: csr_array, owners: Integers, random: np.random.Generator) -> Integers:
    """A sample of the passages long enough to halve, in which a book counts for no more than a note."""
    rows = np.flatnonzero(np.diff(weighted.indptr) >= FEWEST_TERMS)
    if len(rows) <= TRIAL_PASSAGES:
        return rows
    _, owner, sizes = np.unique(owners[rows], return_inverse=True, return_counts=True)
    return random.choice(rows, TRIAL_PASSAGES, replace=False, p=1 / sizes[owner] / len(sizes))


def _halves(passages: csr_array, random: np.random.Generator) -> tuple[csr_array, csr_array]:
    first = passages.copy()
    first.data *= random.random(first.nnz) < 0.5
    return first, passages - first


def _refitted_trial(weighted: csr_array, fold: Integers, dimensions: int, random: np.random.Generator) -> Trial:
    basis = truncated_svd(weighted[np.setdiff1d(np.arange(weighted.shape[0]), fold)], dimensions).basis
    one, other = _halves(weighted[fold], random)
    return one @ basis, other @ basis


def _corrected_trial(passages: csr_array, factors: Factors, random: np.random.Generator) -> Trial:
    """Each half's coordinates, less what its own passage taught the space, to first order. That saves a second fit.

    V = AᵀAVΣ⁻², so passage a adds aᵀaVΣ⁻² to V, and (x·a) aVΣ⁻² to the coordinates of its half x.
    """
    taught = (passages @ factors.basis) * reciprocal(np.square(factors.singular_values))
    one, other = (
        half @ factors.basis - half.power(2).sum(axis=1)[:, None] * taught for half in _halves(passages, random)
    )
    return one, other


def _reciprocal_rank(one: Floats, other: Floats, dimensions: int) -> float:
    weights = tapered_weights(dimensions)[: one.shape[1]]
    cosines = unit_rows(one[:, :dimensions] * weights) @ unit_rows(other[:, :dimensions] * weights).T
    own = cosines.diagonal() - np.float32(1e-5)  # A tie counts against, or a space that tells nothing apart would win.
    ranks = [np.count_nonzero(cosines >= own[:, None], axis=1), np.count_nonzero(cosines >= own, axis=0)]
    return float(np.mean(1 / np.array(ranks)))

"""LSA as a neural network: a linear layer with terms in and one hidden unit for each dimension.

It learns by Sanger's Hebbian rule from mini-batches, a block of units at a time. A finished block is frozen, and
its contribution is subtracted from what later blocks see. Memory does not depend on the number of passages.
"""

from collections.abc import Callable, Iterable, Iterator

import numpy as np
from scipy.sparse import csr_array

from lsadesk.space.arrays import Floats, reciprocal
from lsadesk.space.products import gram, product, row_blocks, single_threaded_blas, stacked
from lsadesk.space.svd import Factors, ritz_rotation, with_positive_signs

# Each call streams every passage once more, as batches of weighted rows.
Batches = Callable[[], Iterable[csr_array]]

BATCH_ROWS = 4096
BLOCK_UNITS = 100
# Each block gets at least this many updates, and at least one pass over the passages.
UPDATES = 40
# The rate falls as 1 / (1 + updates / RATE_HALVES_AFTER).
RATE_HALVES_AFTER = 8


def network_svd(matrix: csr_array, dimensions: int, seed: int = 0) -> Factors:
    """The leading factors of `matrix` (passages x terms), learnt from shuffled batches of its rows."""
    random = np.random.default_rng(seed)
    rows, terms = matrix.shape

    def batches() -> Iterator[csr_array]:
        for chosen in np.array_split(random.permutation(rows), len(row_blocks(rows, BATCH_ROWS)) or 1):
            yield matrix[chosen].astype(np.float32, copy=False)

    return learn(batches, terms, min(dimensions, rows), seed=seed)


def learn(batches: Batches, terms: int, dimensions: int, *, block: int = BLOCK_UNITS, seed: int = 0) -> Factors:
    """Train a new network. A `block` of one is sequential learning; a larger one is quasi-parallel."""
    random = np.random.default_rng(seed)
    frozen = np.zeros((terms, 0), np.float32)
    with single_threaded_blas():
        for units in row_blocks(min(dimensions, terms), block):
            weights = random.standard_normal((terms, units.stop - units.start), np.float32)
            frozen = np.hstack([frozen, _trained_block(batches, weights, frozen)])
        return _ordered_factors(batches, frozen, np.zeros(frozen.shape[1], np.float32))


def keep_learning(factors: Factors, batches: Batches) -> Factors:
    """Go on learning from new passages only. The factors stand in for the passages already seen."""
    terms, dimensions = factors.basis.shape
    with single_threaded_blas():
        # Spare units learn what the present ones cannot express; the strongest of both are then kept.
        spare = np.random.default_rng(0).standard_normal((terms, min(dimensions, terms - dimensions)), np.float32)
        span = np.hstack([factors.basis, _trained_block(batches, spare, factors.basis)])
        remembered = np.pad(np.square(factors.singular_values), (0, span.shape[1] - dimensions))
        return _ordered_factors(batches, span, remembered).truncated(dimensions)


def _trained_block(batches: Batches, weights: Floats, frozen: Floats) -> Floats:
    """Train `weights` (terms x units) on what the `frozen` units leave unexplained."""
    weights = _orthonormal(weights, frozen)
    updates = 0
    while updates < UPDATES:
        before = updates
        for batch in batches():
            weights = _orthonormal(_sanger_step(batch, weights, 1 / (1 + updates / RATE_HALVES_AFTER)), frozen)
            updates += 1
        if updates == before:
            break
    return _orthonormal(weights, frozen)


def _sanger_step(batch: csr_array, weights: Floats, rate: float) -> Floats:
    """Y = XW, W += η(XᵀY - W triu(YᵀY)). Each unit's η is divided by its output energy, so all learn at one pace."""
    outputs = product(batch, weights)
    correlations = np.triu(gram(outputs)).astype(np.float32)
    energies = correlations.diagonal()
    rates = rate * reciprocal(np.maximum(energies, 1e-5 * energies.max(initial=0)))
    kept = np.eye(len(rates), dtype=np.float32) - correlations * rates
    outputs *= rates
    by_term = batch.T.tocsr()
    return stacked(lambda part: weights[part] @ kept + by_term[part] @ outputs, *weights.shape)


def _orthonormal(weights: Floats, frozen: Floats) -> Floats:
    """Subtract the frozen units' contribution, then make each unit orthogonal to those before it.

    The rule does this by itself at small rates; doing it outright lets the rate start at 1.
    """
    shared = frozen.T @ weights
    residual = stacked(lambda part: weights[part] - frozen[part] @ shared, *weights.shape)
    overlaps = gram(residual)
    overlaps += np.diag(1e-5 * overlaps.diagonal() + 1e-12)
    return product(residual, np.linalg.inv(np.linalg.cholesky(overlaps)).T.astype(np.float32))


def _ordered_factors(batches: Batches, weights: Floats, remembered: Floats) -> Factors:
    """One more pass measures the units' outputs, and rotates them into uncorrelated ones, strongest first."""
    covariance = sum((gram(product(batch, weights)) for batch in batches()), np.diag(remembered).astype(np.float64))
    if not covariance.any():
        return Factors(weights[:, :0], np.zeros(0, np.float32))
    rotation, singular_values = ritz_rotation(gram(weights), covariance, weights.shape[1])
    return Factors(with_positive_signs(product(weights, rotation)), singular_values)

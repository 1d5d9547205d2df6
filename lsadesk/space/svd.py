"""A fast truncated SVD for weighted text: solve the heaviest terms exactly, then carry the answer to the rest.

A few terms hold most of the energy of a text matrix, so their exact factors are a far better start than the
random one of a randomised SVD, and one pass over the matrix does the work of several.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import eigh
from scipy.sparse import csr_array

from lsadesk.space.arrays import Floats, reciprocal
from lsadesk.space.products import (
    gram,
    in_threads,
    product,
    row_blocks,
    single_threaded_blas,
    summed,
    transposed_product,
)

HEAVY_TERMS = 1200
EXACT_UP_TO = 1500
# An eigenvalue below this share of the largest is single-precision rounding.
NEGLIGIBLE = 2e-6
# A passage with less than this share of its energy on heavy terms is one that they do not speak for.
COVERED_SHARE = 0.05
# Power steps end once one adds less than this share of energy.
SETTLED_GAIN = 0.01
MOST_STEPS = 6


@dataclass(frozen=True, eq=False)
class Factors:
    """V (terms x k, orthonormal columns) and Σ (largest first) of A ≈ UΣVᵀ."""

    basis: Floats
    singular_values: Floats

    @property
    def energy(self) -> float:
        """The squared norm of the matrix that these factors capture."""
        return float(np.square(self.singular_values, dtype=np.float64).sum())

    def truncated(self, dimensions: int) -> "Factors":
        return Factors(np.ascontiguousarray(self.basis[:, :dimensions]), self.singular_values[:dimensions])


def truncated_svd(matrix: csr_array, dimensions: int, seed: int = 0) -> Factors:
    """The leading factors of `matrix` (passages x terms); fewer than `dimensions` if its rank is lower."""
    matrix = matrix.astype(np.float32, copy=False)
    if dimensions < 1 or not matrix.data.any():
        return Factors(np.zeros((matrix.shape[1], 0), np.float32), np.zeros(0, np.float32))
    if matrix.shape[0] <= min(EXACT_UP_TO, matrix.shape[1]):
        exact = _leading_eigenpairs(matrix.T.tocsr(), dimensions)[1]
        return best_factors_within(matrix, transposed_product(matrix, exact), dimensions)
    heavy = _Heavy.of(matrix, dimensions)
    extra = _extra_columns(matrix, heavy, dimensions, np.random.default_rng(seed))
    if extra is None:
        return _carried(matrix, heavy)
    start = np.hstack([heavy.left, extra])
    factors = best_factors_within(matrix, transposed_product(matrix, start), start.shape[1])
    for _ in range(MOST_STEPS):
        before = factors.truncated(dimensions).energy
        stepped = transposed_product(matrix, product(matrix, factors.basis))
        factors = best_factors_within(matrix, stepped, start.shape[1])
        if factors.truncated(dimensions).energy < before * (1 + SETTLED_GAIN):
            break
    return factors.truncated(dimensions)


def best_factors_within(matrix: csr_array, span: Floats, dimensions: int, rest: Floats | None = None) -> Factors:
    """The Rayleigh-Ritz step: the best factors of `matrix` among combinations of the columns of `span`.

    If `matrix` lacks some of its entries, `rest` is their product with `span`.
    """

    def captured(part: slice) -> Floats:
        projected: Floats = matrix[part] @ span
        if rest is not None:
            projected += rest[part]
        return projected.T @ projected

    span = np.ascontiguousarray(span)
    with single_threaded_blas():
        covariance = summed(in_threads(captured, row_blocks(matrix.shape[0], 4096)), span.shape[1])
        rotation, singular_values = ritz_rotation(gram(span), covariance, dimensions)
        return Factors(with_positive_signs(product(span, rotation)), singular_values)


def ritz_rotation(
    overlaps: NDArray[np.float64], covariance: NDArray[np.float64], dimensions: int
) -> tuple[Floats, Floats]:
    """For a span S with `overlaps` SᵀS and `covariance` (AS)ᵀAS: the R that makes SR the best basis, and its Σ.

    Whitening by eigenvectors, unlike Cholesky QR, survives columns that depend on each other.
    """
    scale = reciprocal(np.sqrt(overlaps.diagonal()))
    values, vectors = _significant_eigenpairs(overlaps * scale * scale[:, None], len(overlaps))
    whitening = scale[:, None] * vectors / np.sqrt(values)
    energies, rotation = _significant_eigenpairs(whitening.T @ covariance @ whitening, dimensions)
    return (whitening @ rotation).astype(np.float32), np.sqrt(energies).astype(np.float32)


def with_positive_signs(basis: Floats) -> Floats:
    """Flip columns in place so that each one's largest entry is positive, which makes runs comparable."""
    highest, lowest = in_threads(lambda extreme: extreme(axis=0), [basis.max, basis.min])
    basis *= np.where(highest >= -lowest, np.float32(1), np.float32(-1))
    return basis


@dataclass(frozen=True, eq=False)
class _Heavy:
    """The columns H of the heaviest terms, solved exactly: HᵀHV = VΛ."""

    terms: NDArray[np.int64]
    columns: csr_array
    values: Floats
    vectors: Floats
    left: Floats
    """HV, which comes near the whole matrix's left factors."""

    @classmethod
    def of(cls, matrix: csr_array, dimensions: int) -> "_Heavy":
        energies = matrix.power(2).sum(axis=0)
        terms = np.sort(np.argsort(-energies, kind="stable")[: max(HEAVY_TERMS, 2 * dimensions)])
        columns = matrix[:, terms]
        values, vectors = _leading_eigenpairs(columns, dimensions)
        return cls(terms, columns, values, vectors, product(columns, vectors))


def _carried(matrix: csr_array, heavy: _Heavy) -> Factors:
    """The best factors within AᵀHV. The heavy terms' rows of that are VΛ, so most entries need no multiplying."""
    is_light, light = np.ones(matrix.shape[1], bool), matrix.copy()
    is_light[heavy.terms] = False
    light.data *= is_light[light.indices]
    light.eliminate_zeros()
    span = transposed_product(light, heavy.left)
    span[heavy.terms] = heavy.vectors * heavy.values
    return best_factors_within(light, span, len(heavy.values), np.multiply(heavy.left, heavy.values, out=heavy.left))


def _extra_columns(matrix: csr_array, heavy: _Heavy, dimensions: int, random: np.random.Generator) -> Floats | None:
    """Random left factors for any passages that the heavy terms miss, such as those in a library's rarer languages."""
    missed = heavy.columns.power(2).sum(axis=1) < COVERED_SHARE * matrix.power(2).sum(axis=1)
    lacking = dimensions - len(heavy.values)
    if len(heavy.terms) == matrix.shape[1] or (missed.mean() < 0.02 and not lacking):
        return None
    extra = random.standard_normal((len(missed), lacking + 10 + int(dimensions * missed.mean())), np.float32)
    extra[~missed, lacking:] = 0
    return extra


def _leading_eigenpairs(tall: csr_array, count: int) -> tuple[Floats, Floats]:
    """The top eigenvalues and eigenvectors of tallᵀ @ tall, found exactly."""
    wide, square = tall.T.tocsr(), np.zeros((tall.shape[1], tall.shape[1]), np.float32)

    def fill(part: slice) -> None:  # LAPACK reads only the lower triangle.
        square[part, : part.stop] = (wide[part] @ tall[:, : part.stop]).toarray()

    in_threads(fill, row_blocks(len(square), 300)[::-1])
    values, vectors = _significant_eigenpairs(square, count)
    return values.astype(np.float32), vectors.astype(np.float32)


def _significant_eigenpairs(
    symmetric: NDArray[np.floating], count: int
) -> tuple[NDArray[np.floating], NDArray[np.floating]]:
    """Up to `count` eigenvalues, largest first, and their vectors, leaving out those that are rounding error."""
    values, vectors = eigh(symmetric, lower=True, driver="evd", overwrite_a=True, check_finite=False)
    kept = np.flatnonzero(values > NEGLIGIBLE * values.max(initial=0))[::-1][:count]
    return values[kept], vectors[:, kept]

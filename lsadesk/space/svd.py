"""A fast truncated SVD for weighted text: solve the heaviest terms exactly, then carry the answer to the rest.

A few terms hold most of the energy of a text matrix, so their exact factors are a far better start than the
random one of a randomised SVD, and one pass over the matrix does the work of several.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from lsadesk.space.arrays import Floats, reciprocal
from lsadesk.space.eigen import leading_eigenpairs, significant_eigenpairs
from lsadesk.space.products import (
    gram,
    in_threads,
    product,
    row_blocks,
    single_threaded_blas,
    transposed_product,
)

HEAVY_TERMS = 1200
EXACT_UP_TO = 1500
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

    def truncated(self, dimensions: int) -> "Factors":
        return Factors(np.ascontiguousarray(self.basis[:, :dimensions]), self.singular_values[:dimensions])


def truncated_svd(matrix: csr_array, dimensions: int, seed: int = 0) -> Factors:
    """The leading factors of `matrix` (passages x terms); fewer than `dimensions` if its rank is lower."""
    matrix = matrix.astype(np.float32, copy=False)
    if dimensions < 1 or not matrix.data.any():
        return Factors(np.zeros((matrix.shape[1], 0), np.float32), np.zeros(0, np.float32))
    with single_threaded_blas():  # LAPACK's threads wait for each other, for seconds if a core is busy.
        return _last_step(matrix, dimensions, seed).factors(dimensions)


def _last_step(matrix: csr_array, dimensions: int, seed: int) -> "_Step":
    if matrix.shape[0] <= min(EXACT_UP_TO, matrix.shape[1]):
        return _Step.after(matrix, leading_eigenpairs(matrix.T.tocsr(), dimensions)[1])
    heavy = _Heavy.of(matrix, dimensions)
    extra = _extra_columns(matrix, heavy, dimensions, np.random.default_rng(seed))
    if extra is None:
        return _carried(matrix, heavy)
    step = _Step.after(matrix, np.hstack([heavy.left, extra]))
    for _ in range(MOST_STEPS):
        before, step = step.energy(dimensions), _Step.after(matrix, step.left())
        if step.energy(dimensions) < before * (1 + SETTLED_GAIN):
            break
    return step


class _Step:
    """The Rayleigh-Ritz step: the best factors of A among combinations of the columns of a span S."""

    def __init__(self, span: Floats, projected: Floats) -> None:
        """`projected` is AS."""
        self._span, self._projected = span, projected
        self._rotation, self._singular_values = ritz_rotation(gram(span), gram(projected), span.shape[1])

    @classmethod
    def after(cls, matrix: csr_array, left: Floats) -> "_Step":
        span = np.ascontiguousarray(transposed_product(matrix, left))
        return cls(span, product(matrix, span))

    def energy(self, dimensions: int) -> float:
        """The squared norm of A that so many factors capture."""
        return float(np.square(self._singular_values[:dimensions], dtype=np.float64).sum())

    def left(self) -> Floats:
        """UΣ."""
        return product(self._projected, self._rotation)

    def factors(self, dimensions: int) -> Factors:
        basis = with_positive_signs(product(self._span, self._rotation[:, :dimensions]))
        return Factors(basis, self._singular_values[:dimensions])


def ritz_rotation(
    overlaps: NDArray[np.float64], covariance: NDArray[np.float64], dimensions: int
) -> tuple[Floats, Floats]:
    """For a span S with `overlaps` SᵀS and `covariance` (AS)ᵀAS: the R that makes SR the best basis, and its Σ.

    Whitening by eigenvectors, unlike Cholesky QR, survives columns that depend on each other.
    """
    scale = reciprocal(np.sqrt(overlaps.diagonal()))
    values, vectors = significant_eigenpairs(overlaps * scale * scale[:, None], len(overlaps))
    whitening = scale[:, None] * vectors / np.sqrt(values)
    energies, rotation = significant_eigenpairs(whitening.T @ covariance @ whitening, dimensions)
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
    values: Floats
    vectors: Floats
    left: Floats
    """HV, which comes near the whole matrix's left factors."""
    missed: NDArray[np.bool_]
    """The passages that H does not speak for."""

    @classmethod
    def of(cls, matrix: csr_array, dimensions: int) -> "_Heavy":
        squares = matrix.power(2)
        terms = np.sort(np.argsort(-squares.sum(axis=0), kind="stable")[: max(HEAVY_TERMS, 2 * dimensions)])
        columns = matrix[:, terms]
        values, vectors = leading_eigenpairs(columns, dimensions)
        missed = columns.power(2).sum(axis=1) < COVERED_SHARE * squares.sum(axis=1)
        return cls(terms, values, vectors, product(columns, vectors), missed)


def _carried(matrix: csr_array, heavy: _Heavy) -> _Step:
    """The step with the span AᵀHV, which uses up `heavy.left`.

    The heavy terms' rows of that span are VΛ, so their entries, which are most of A's, need no multiplying.
    """
    is_light, light = np.ones(matrix.shape[1], bool), matrix.copy()
    is_light[heavy.terms] = False
    light.data *= is_light[light.indices]
    light.eliminate_zeros()
    span = transposed_product(light, heavy.left)
    span[heavy.terms] = heavy.vectors * heavy.values

    def project(part: slice) -> None:
        np.add(heavy.left[part] * heavy.values, light[part] @ span, out=heavy.left[part])

    in_threads(project, row_blocks(len(heavy.left)))
    return _Step(span, heavy.left)


def _extra_columns(matrix: csr_array, heavy: _Heavy, dimensions: int, random: np.random.Generator) -> Floats | None:
    """Random left factors for any passages that the heavy terms miss, such as those in a library's rarer languages."""
    missed, lacking = heavy.missed, dimensions - len(heavy.values)
    if len(heavy.terms) == matrix.shape[1] or (missed.mean() < 0.02 and not lacking):
        return None
    extra = random.standard_normal((len(missed), lacking + 10 + int(dimensions * missed.mean())), np.float32)
    extra[~missed, lacking:] = 0
    return extra

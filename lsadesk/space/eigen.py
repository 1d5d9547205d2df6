"""The largest eigenvalues of a symmetric matrix, and their vectors."""

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import eigh_tridiagonal, get_lapack_funcs
from scipy.sparse import csr_array

from lsadesk.space.arrays import Floats
from lsadesk.space.products import in_threads, row_blocks

# An eigenvalue below this share of the largest is single-precision rounding.
NEGLIGIBLE = 2e-6
_LAPACK_BLOCK = 64


def leading_eigenpairs(tall: csr_array, count: int) -> tuple[Floats, Floats]:
    """The top eigenvalues and eigenvectors of tallᵀ @ tall, found exactly."""
    wide, square = tall.T.tocsr(), np.zeros((tall.shape[1], tall.shape[1]), np.float32)

    def fill(part: slice) -> None:  # LAPACK reads only the lower triangle.
        square[part, : part.stop] = (wide[part] @ tall[:, : part.stop]).toarray()

    in_threads(fill, row_blocks(len(square), 300)[::-1])
    values, vectors = significant_eigenpairs(square, count)
    return values.astype(np.float32), vectors.astype(np.float32)


def significant_eigenpairs(
    symmetric: NDArray[np.floating], count: int
) -> tuple[NDArray[np.floating], NDArray[np.floating]]:
    """Up to `count` eigenvalues, largest first, and their vectors, leaving out those that are rounding error.

    These are the steps of LAPACK's own driver, which would also turn back all the vectors that are not wanted.
    """
    if len(symmetric) < 2:
        kept = np.flatnonzero(symmetric.diagonal() > 0)[:count]
        return symmetric.diagonal()[kept], np.ones_like(symmetric)[:, kept]
    reduce, turn_back = get_lapack_funcs(("sytrd", "ormqr"), (symmetric,))
    room = _LAPACK_BLOCK * (len(symmetric) + 2 * _LAPACK_BLOCK)
    reflectors, diagonal, beside, scales, _ = reduce(symmetric, lower=True, lwork=room)
    values, vectors = eigh_tridiagonal(diagonal, beside, lapack_driver="stevd", check_finite=False)
    kept = np.flatnonzero(values > NEGLIGIBLE * values.max(initial=0))[::-1][:count]
    vectors = vectors[:, kept]
    if len(kept):
        vectors[1:] = turn_back("L", "N", reflectors[1:, :-1], scales, vectors[1:], room)[0]
    return values[kept], vectors

import numpy as np
import pytest

from lsadesk.space.eigen import significant_eigenpairs


@pytest.mark.parametrize("precision", [np.float32, np.float64])
@pytest.mark.parametrize(
    ("size", "rank", "count"), [(0, 0, 3), (1, 0, 1), (1, 1, 4), (2, 2, 1), (5, 0, 2), (90, 7, 30), (90, 200, 30)]
)
def test_the_pairs_are_the_largest_that_are_more_than_rounding(size, rank, count, precision):
    factor = np.random.default_rng(size).standard_normal((size, rank))
    symmetric = factor @ factor.T
    values, vectors = significant_eigenpairs(np.tril(symmetric).astype(precision), count)
    assert values == pytest.approx(np.linalg.eigvalsh(symmetric)[::-1][: min(size, rank, count)], rel=1e-4)
    assert symmetric @ vectors == pytest.approx(vectors * values, abs=1e-3)
    assert vectors.T @ vectors == pytest.approx(np.eye(len(values)), abs=1e-4)

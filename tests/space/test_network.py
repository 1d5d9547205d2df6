import numpy as np
import pytest
from scipy.linalg import svdvals
from scipy.sparse import block_diag

from lsadesk.space.network import keep_learning, learn
from lsadesk.space.svd import truncated_svd
from tests.space.matrices import energy, topical_counts, weighted


def stream(matrix):
    return lambda: (matrix[start : start + 200] for start in range(0, matrix.shape[0], 200))


def best_energy(matrix, dimensions):
    return np.sum(svdvals(matrix.toarray())[:dimensions] ** 2)


@pytest.mark.parametrize("block", [1, 3, 8])
def test_sequential_and_quasi_parallel_learning_both_near_the_exact_energy(block):
    matrix = weighted(topical_counts(800, 300, subjects=6))
    assert energy(learn(stream(matrix), 300, 8, block=block)) > 0.97 * best_energy(matrix, 8)


def test_new_subjects_are_learnt_without_forgetting_the_old():
    halves = [topical_counts(400, 200, subjects=4, seed=seed) for seed in (1, 2)]
    matrix = weighted(block_diag(halves, format="csr"))
    before = learn(stream(matrix[:400]), 400, 10)
    after = keep_learning(before, stream(matrix[400:]))
    best = best_energy(matrix, 10)
    assert np.square(matrix @ before.basis).sum() < 0.7 * best
    assert np.square(matrix @ after.basis).sum() > 0.97 * best
    np.testing.assert_allclose(after.basis.T @ after.basis, np.eye(10), atol=1e-3)


def test_learning_from_nothing_changes_nothing():
    before = truncated_svd(weighted(topical_counts(100, 80, subjects=4)), 4)
    after = keep_learning(before, list)
    np.testing.assert_allclose(after.singular_values, before.singular_values, rtol=1e-3)
    np.testing.assert_allclose(after.basis, before.basis, atol=1e-3)

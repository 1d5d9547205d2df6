"""One suite of invariants, over every solver."""

import numpy as np
import pytest
from scipy.linalg import svd, svdvals
from scipy.sparse import block_diag, csr_array, vstack
from scipy.sparse.linalg import svds

from lsadesk.space.fitting import SOLVERS
from tests.space.matrices import energy, sparse, topical_counts, weighted


@pytest.fixture(params=SOLVERS)
def solve(request):
    return SOLVERS[request.param]


def assert_consistent(matrix, factors):
    basis, values = factors.basis, factors.singular_values
    assert basis.dtype == values.dtype == np.float32
    assert basis.shape == (matrix.shape[1], len(values))
    assert np.all(values > 0) and np.all(np.diff(values) <= 0)
    np.testing.assert_allclose(basis.T @ basis, np.eye(len(values)), atol=5e-3)
    projected = matrix @ basis
    np.testing.assert_allclose(projected.T @ projected, np.diag(values**2), atol=1e-3 * values[0] ** 2)
    assert np.all(basis.max(axis=0) >= -basis.min(axis=0))


@pytest.mark.parametrize("shape", [(200, 900), (900, 200), (2500, 4000)], ids=["wide", "tall", "past the heavy terms"])
def test_energy_is_close_to_the_exact_one_and_never_above_it(solve, shape):
    matrix = weighted(topical_counts(*shape, subjects=10))
    exact = np.sort(svds(matrix.astype(float), 30, return_singular_vectors=False, rng=0))[::-1]
    factors = solve(matrix, 30)
    assert_consistent(matrix, factors)
    assert energy(factors) > 0.97 * np.sum(exact**2)
    assert np.all(factors.singular_values < exact * 1.001)
    np.testing.assert_allclose(factors.singular_values[:10], exact[:10], rtol=0.01)


def test_leading_factors_span_the_exact_subspace(solve):
    matrix = weighted(topical_counts(400, 600, subjects=6))
    exact = svd(matrix.toarray(), full_matrices=False)[2][:6]
    assert svdvals(exact @ solve(matrix, 12).basis[:, :6]).min() > 0.995


@pytest.mark.parametrize(("distinct", "copies", "terms"), [(1, 5, 20), (4, 10, 60), (7, 300, 3000)])
def test_copies_add_no_dimensions(solve, distinct, copies, terms):
    matrix = vstack([weighted(topical_counts(distinct, terms, subjects=1))] * copies, format="csr")
    factors = solve(matrix, 20)
    assert_consistent(matrix, factors)
    assert len(factors.singular_values) == distinct
    assert energy(factors) == pytest.approx(distinct * copies, rel=1e-3)


@pytest.mark.parametrize("seed", range(30))
def test_tiny_matrices_are_factored_exactly(solve, seed):
    random = np.random.default_rng(seed)
    dense = random.poisson(0.7, random.integers(1, 7, size=2))
    dense[0, 0] += 1
    factors = solve(sparse(dense), 10)
    assert_consistent(sparse(dense), factors)
    np.testing.assert_allclose(factors.singular_values, svdvals(dense)[: np.linalg.matrix_rank(dense)], rtol=0.01)


@pytest.mark.parametrize("shape", [(0, 0), (0, 4), (4, 0), (3, 4)])
def test_an_empty_matrix_has_no_factors(solve, shape):
    factors = solve(csr_array(shape, dtype=np.float32), 5)
    assert factors.basis.shape == (shape[1], 0)
    assert energy(factors) == 0


def test_a_rarer_language_gets_dimensions_of_its_own(solve):
    common = topical_counts(4000, 1600, subjects=16, length=30)
    rare = csr_array(np.random.default_rng(0).random((150, 3000)) < 0.15, dtype=np.float32)
    matrix = weighted(block_diag([common, rare], format="csr"))
    basis = solve(matrix, 40).basis
    assert np.square(basis[1600:]).sum(axis=0).max() > 0.9


def test_the_same_seed_gives_the_same_factors_and_the_matrix_is_untouched(solve):
    matrix = weighted(topical_counts(300, 200, subjects=5))
    before = matrix.toarray()
    np.testing.assert_array_equal(solve(matrix, 8, 3).basis, solve(matrix, 8, 3).basis)
    np.testing.assert_array_equal(matrix.toarray(), before)

from typing import get_args

import numpy as np
import pytest
from scipy.stats import entropy

from lsadesk.space.weighting import Scheme, entropy_weights, fit_weighting
from tests.space.matrices import sparse, topical_counts

COUNTS = [[3, 1, 0], [0, 0, 0], [0, 1, 2], [0, 0, 0]]


@pytest.mark.parametrize(
    ("scheme", "first_row"),
    [
        ("log-entropy", [np.log(4), np.log(2) * (1 - np.log(2) / np.log(5)), 0]),
        ("tf-idf", [3 * np.log(5), np.log(5 / 2), 0]),
        ("counts", [3, 1, 0]),
        ("binary", [1, 1, 0]),
    ],
)
def test_each_scheme_follows_its_formula_and_empty_rows_stay_empty(scheme, first_row):
    counts = sparse(COUNTS)
    rows = fit_weighting(counts, scheme).apply(counts).toarray()
    np.testing.assert_allclose(rows[0], first_row / np.linalg.norm(first_row), rtol=1e-5)
    np.testing.assert_allclose(np.linalg.norm(rows, axis=1), [1, 0, 1, 0], atol=1e-6)
    np.testing.assert_array_equal(counts.toarray(), COUNTS)


@pytest.mark.parametrize("seed", range(3))
def test_entropy_weights_agree_with_scipy(seed):
    counts = topical_counts(80, 40, subjects=4, seed=seed)
    np.testing.assert_allclose(entropy_weights(counts), 1 - entropy(counts.toarray()) / np.log(81), atol=1e-5)


@pytest.mark.parametrize("scheme", get_args(Scheme))
@pytest.mark.parametrize("copies", [1, 50])
def test_a_library_of_copies_keeps_its_words(scheme, copies):
    counts = sparse([[1, 2]] * copies)
    assert np.all(fit_weighting(counts, scheme).apply(counts).data > 0.1)

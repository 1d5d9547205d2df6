import numpy as np
import pytest

from lsadesk.space import neighbours
from lsadesk.space.fitting import SpaceSettings, fit_space
from lsadesk.space.neighbours import heaviest_terms, nearest_neighbours
from tests.space.matrices import sparse, topical_counts


def documents(count, subjects):
    counts = topical_counts(count, 1200, subjects)
    space = fit_space(counts, np.arange(count), SpaceSettings(dimensions=40)).space
    return space.fold(counts), space.weighting.apply(counts)


def test_neighbours_and_weights_match_a_comparison_of_every_pair():
    vectors, terms = documents(1100, 10)
    similarities = (vectors @ vectors.T + (terms @ terms.T).toarray()) / 2
    np.fill_diagonal(similarities, 0)
    best = -np.sort(-similarities, axis=1)[:, :15]
    found, weights = nearest_neighbours(vectors, terms)
    np.testing.assert_allclose(np.take_along_axis(similarities, found, axis=1), best, atol=1e-5)
    np.testing.assert_allclose(weights, best**3 / (best**3).sum(axis=1, keepdims=True), atol=1e-3)


@pytest.mark.parametrize("quantised", [False, True])
def test_searching_nearby_cells_keeps_most_of_the_exact_neighbours(monkeypatch, quantised):
    vectors, terms = documents(3000, 30)
    exact, _ = nearest_neighbours(vectors, terms)
    monkeypatch.setattr(neighbours, "EXACT_UP_TO", 0)
    monkeypatch.setattr(neighbours, "PAIR_BUDGET", 0)
    found, _ = nearest_neighbours(np.rint(vectors * 127).astype(np.int8) if quantised else vectors, terms)
    assert (found[:, :, None] == exact[:, None, :]).any(axis=2).mean() > 0.95
    assert all(len(set(row)) == 15 for row in found)


def test_unrelated_and_empty_documents_have_no_neighbours():
    rows = [[1, 0], [1, 0], [0, 1], [0, 0], [0, 0]]
    found, weights = nearest_neighbours(np.array(rows, np.float32), sparse(rows), 2)
    assert found.tolist() == [[1, 0], [0, 1], [2, 2], [3, 3], [4, 4]]
    assert weights.tolist() == [[1, 0], [1, 0], [0, 0], [0, 0], [0, 0]]


@pytest.mark.parametrize("count", [0, 1])
def test_a_library_too_small_for_neighbours_gives_weights_of_zero(count):
    rows = np.ones((count, 1), np.float32)
    found, weights = nearest_neighbours(rows, sparse(rows))
    assert found.shape == weights.shape == (count, 15)
    assert not weights.any()


def test_only_the_heaviest_terms_of_a_long_row_are_kept():
    kept = heaviest_terms(sparse([[1, 4, 2, 3], [0, 0, 0, 0], [0, 5, 0, 0]]), 2)
    assert kept.toarray().tolist() == [[0, 4, 0, 3], [0, 0, 0, 0], [0, 5, 0, 0]]

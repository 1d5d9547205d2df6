import numpy as np
import pytest
from scipy.sparse import csr_array

from lsadesk.space.fitting import SOLVERS, SpaceSettings, fit_space
from tests.space.matrices import sparse, topical_counts


def fit(counts, **settings):
    return fit_space(counts, np.arange(counts.shape[0]), SpaceSettings(**settings))


def test_more_subjects_get_more_dimensions():
    few, many = (fit(topical_counts(1500, 30 * subjects, subjects)) for subjects in (6, 60))
    assert 6 <= few.space.dimensions < 60 <= many.space.dimensions
    assert many.space.dimensions in dict(many.curve)


def test_the_curve_gives_no_credit_for_memorising_passages():
    noise = csr_array(np.random.default_rng(0).random((120, 600)) < 0.05, dtype=np.float32)
    chance = np.mean(1 / np.arange(1, 31))  # A half is sought among a quarter of the passages.
    assert max(score for _, score in fit(noise).curve) < 1.3 * chance
    assert max(score for _, score in fit(topical_counts(120, 600, subjects=20)).curve) > 3 * chance


def test_a_chosen_number_of_dimensions_is_kept():
    fitted = fit(topical_counts(200, 300, subjects=4), dimensions=90)
    assert (fitted.space.dimensions, fitted.curve) == (90, ())


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("passages", [4, 6, 12, 30, 120])
def test_a_small_library_gets_a_small_space_that_tells_its_subjects_apart(solver, passages):
    counts = topical_counts(passages, 90, subjects=3, length=80)
    space = fit(counts, solver=solver).space
    vectors = space.fold(counts)
    alike = np.arange(passages)[:, None] % 3 == np.arange(passages) % 3
    cosines = np.where(np.eye(passages), np.nan, vectors @ vectors.T)
    assert 3 <= space.dimensions <= 33
    assert np.nanmean(cosines[alike]) > np.nanmean(cosines[~alike]) + 0.2


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("shape", [(0, 0), (1, 0), (3, 0), (3, 5)])
def test_a_library_without_terms_gets_an_empty_space(solver, shape):
    counts = csr_array(shape, dtype=np.float32)
    space = fit(counts, solver=solver).space
    assert space.fold(counts).shape == (shape[0], 0)
    assert space.term_vectors().shape == (shape[1], 0)


def test_one_book_alone_is_enough_to_choose_dimensions():
    counts = topical_counts(1000, 600, subjects=20)
    fitted = fit_space(counts, np.zeros(1000, int), SpaceSettings())
    assert fitted.curve and fitted.space.dimensions >= 20


def test_folding_one_text_agrees_with_folding_many():
    counts = topical_counts(100, 200, subjects=5)
    space = fit(counts).space
    row = counts[[7]]
    np.testing.assert_allclose(space.fold_one(row.indices, row.data), space.fold(counts)[7], atol=1e-5)
    np.testing.assert_allclose(np.linalg.norm(space.fold(counts), axis=1), 1, atol=1e-5)


def test_text_outside_the_space_has_no_direction():
    space = fit(sparse([[1, 1, 0]] * 5 + [[0, 0, 1]]), dimensions=1).space
    assert not space.fold_one(np.array([2]), np.array([1])).any()
    assert not space.fold_one(np.array([], int), np.array([])).any()
    assert not space.term_vectors()[2].any()

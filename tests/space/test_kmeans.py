import numpy as np
import pytest

from lsadesk.space.kmeans import spherical_kmeans
from tests.space.matrices import blobs


@pytest.mark.parametrize("count", [60, 12_000], ids=["whole", "sampled"])
@pytest.mark.parametrize("quantised", [False, True])
def test_planted_groups_are_recovered(count, quantised):
    vectors = blobs(count, 6, spread=0.05)
    grouping = spherical_kmeans(np.rint(vectors * 127).astype(np.int8) if quantised else vectors, 6)
    assert len(set(grouping.labels[:6])) == 6
    np.testing.assert_array_equal(grouping.labels, np.tile(grouping.labels[:6], count // 6))
    assert (vectors * grouping.centres[grouping.labels]).sum(axis=1).mean() > 0.95


@pytest.mark.parametrize("groups", [1, 7, 100])
def test_every_vector_joins_its_nearest_centre_and_no_group_is_empty(groups):
    vectors = blobs(500, 20, spread=0.4)
    grouping = spherical_kmeans(vectors, groups)
    cosines = vectors @ grouping.centres.T
    np.testing.assert_array_equal(grouping.labels, cosines.argmax(axis=1))
    assert set(grouping.labels) == set(range(groups))
    np.testing.assert_allclose(np.linalg.norm(grouping.centres, axis=1), 1, atol=1e-5)


def test_copies_make_no_more_groups_than_there_are_distinct_vectors():
    assert len(spherical_kmeans(np.tile(blobs(3, 3), (10, 1)), 8).centres) == 3


@pytest.mark.parametrize("shape", [(0, 4), (5, 4), (5, 0)])
def test_vectors_without_a_direction_all_share_one_group(shape):
    assert spherical_kmeans(np.zeros(shape, np.float32), 3).labels.tolist() == [0] * shape[0]


def test_runs_repeat():
    vectors = blobs(300, 12, spread=0.3)
    once = spherical_kmeans(vectors, 9, seed=4)
    np.testing.assert_array_equal(once.labels, spherical_kmeans(vectors, 9, seed=4).labels)

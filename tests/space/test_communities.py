import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from lsadesk.space.arrays import unit_rows
from lsadesk.space.communities import communities


def planted(sizes, seed):
    """Groups in which each text is linked to ten others, and weakly to one text anywhere."""
    random, groups = np.random.default_rng(seed), np.arange(len(sizes)).repeat(sizes)
    links = np.zeros((len(groups), len(groups)), np.float32)
    for text, group in enumerate(groups):
        np.add.at(links[text], random.choice(np.flatnonzero(groups == group), 10), 0.1)
        links[text, random.integers(len(groups))] += 0.02
    vectors = np.eye(len(sizes))[groups] + random.normal(0, 0.2 / len(sizes) ** 0.5, (len(groups), len(sizes)))
    return groups, csr_array(links + links.T), unit_rows((vectors - vectors.mean(axis=0)).astype(np.float32))


@given(st.lists(st.integers(6, 30), min_size=3, max_size=12), st.integers(0, 1000))
def test_small_subjects_are_not_heaped_together(sizes, seed):
    groups, links, vectors = planted(sizes, seed)
    found = communities(links, vectors, groups)
    assert len(set(zip(groups, found, strict=True))) == len(set(found))


def test_a_large_subject_and_small_ones_are_each_found_whole():
    groups, links, vectors = planted([40, 6, 7, 8, 25, 6], 0)
    found = communities(links, vectors, groups)
    assert len(set(zip(groups, found, strict=True))) == len(set(found)) == 6


def test_there_are_never_more_groups_than_a_list_can_show():
    groups, links, vectors = planted([14] * 50 + [6] * 20, 0)
    assert 20 < len(set(communities(links, vectors, groups))) <= 32


def test_texts_without_links_are_one_group():
    assert not communities(
        csr_array((25, 25), dtype=np.float32), np.eye(25, dtype=np.float32), np.zeros(25, np.int64)
    ).any()


def test_a_very_small_group_is_kept_only_if_it_is_a_folder_or_chapter():
    groups, links, vectors = planted([30] * 10 + [6], 0)
    counts = [len(set(communities(links, vectors, parts))) for parts in (groups, np.zeros_like(groups))]
    assert counts == [11, 10]

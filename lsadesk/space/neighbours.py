"""Each document's nearest neighbours, from which concept ranking borrows words.

The space proposes candidates cheaply; shared words then decide among them, since the space blurs rare ones.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from lsadesk.space.arrays import Floats, Integers, reciprocal
from lsadesk.space.kmeans import Grouping, Vectors, as_unit_floats, spherical_kmeans
from lsadesk.space.products import in_threads, row_blocks, single_threaded_blas

NEIGHBOURS = 15
SPACE_SHARE = 0.5
# Up to this many documents, every pair is compared.
EXACT_UP_TO = 15_000
# Beyond that, about this many pairs are, within the bounds below for each document.
PAIR_BUDGET = 300_000_000
FEWEST_CANDIDATES, MOST_CANDIDATES = 600, 6000
# A long document is compared by its heaviest terms only.
MOST_TERMS = 100
BLOCK_ROWS = 256


def nearest_neighbours(
    vectors: Vectors, weighted_terms: csr_array, count: int = NEIGHBOURS, *, cells: Grouping | None = None
) -> tuple[NDArray[np.int32], NDArray[np.float16]]:
    """Each document's `count` nearest others, nearest first, and their weights, which sum to 1.

    `weighted_terms` is documents x terms with unit rows. A place that no similar document fills holds the
    document's own number and a weight of 0. `cells` are `cells_of` the vectors, if the caller has them.
    """
    documents = len(vectors)
    neighbours = np.repeat(np.arange(documents, dtype=np.int32)[:, None], count, axis=1)
    weights = np.zeros((documents, count), np.float16)
    terms = heaviest_terms(weighted_terms, MOST_TERMS)

    def search(job: tuple[Integers, Integers]) -> None:
        members, candidates = job
        candidate_vectors = as_unit_floats(vectors[candidates]).T * np.float32(SPACE_SHARE)
        candidate_terms = terms[candidates].T.tocsr() * np.float32(1 - SPACE_SHARE)
        for part in row_blocks(len(members), BLOCK_ROWS):
            rows = members[part]
            similarities = as_unit_floats(vectors[rows]) @ candidate_vectors
            similarities += (terms[rows] @ candidate_terms).toarray()
            similarities[rows[:, None] == candidates] = 0
            places, best = _largest(similarities, count)
            neighbours[rows, : best.shape[1]] = np.where(best > 0, candidates[places], rows[:, None])
            weights[rows, : best.shape[1]] = best**3 * reciprocal((best**3).sum(axis=1, keepdims=True))

    with single_threaded_blas():
        everyone = np.arange(documents)
        if documents <= EXACT_UP_TO:
            in_threads(search, [(everyone[part], everyone) for part in row_blocks(documents, 4 * BLOCK_ROWS)])
        else:
            in_threads(search, _comparisons(cells or cells_of(vectors)))
    return neighbours, weights


def heaviest_terms(weighted: csr_array, count: int) -> csr_array:
    """`weighted` with only the `count` largest entries of each row."""
    sizes = np.diff(weighted.indptr)
    if sizes.max(initial=0) <= count:
        return weighted
    kept = np.ones(weighted.nnz, bool)
    for row in np.flatnonzero(sizes > count):
        start, stop = weighted.indptr[row : row + 2]
        kept[start + np.argpartition(weighted.data[start:stop], -count)[:-count]] = False
    starts = np.concatenate([[0], np.minimum(sizes, count).cumsum()]).astype(weighted.indptr.dtype)
    return csr_array((weighted.data[kept], weighted.indices[kept], starts), shape=weighted.shape)


def _largest(similarities: Floats, count: int) -> tuple[Integers, Floats]:
    """The places and values of each row's `count` largest, in falling order, with rounding error set to 0."""
    count = min(count, similarities.shape[1])
    places = np.argpartition(similarities, -count, axis=1)[:, -count:]
    values = np.take_along_axis(similarities, places, axis=1)
    order = np.argsort(-values, axis=1, kind="stable")
    values[values < 0.01] = 0
    return np.take_along_axis(places, order, axis=1), np.take_along_axis(values, order, axis=1)


def cells_of(vectors: Vectors) -> Grouping:
    """Small groups of alike documents, so that one is compared only with those near it."""
    return spherical_kmeans(vectors, int(np.sqrt(len(vectors))), rounds=5)


def _comparisons(grouping: Grouping) -> list[tuple[Integers, Integers]]:
    """The members of each cell, with the candidates to compare them to: their own and nearby cells."""
    wanted = int(np.clip(PAIR_BUDGET // len(grouping.labels), FEWEST_CANDIDATES, MOST_CANDIDATES))
    order = np.argsort(grouping.labels, kind="stable").astype(np.int32)
    sizes = np.bincount(grouping.labels)
    cells = np.split(order, sizes.cumsum()[:-1])
    jobs: list[tuple[Integers, Integers]] = []
    for cell, members in enumerate(cells):
        nearby = np.argsort(-(grouping.centres @ grouping.centres[cell]))
        nearby = nearby[nearby != cell]
        enough = np.searchsorted(sizes[nearby].cumsum(), wanted) + 1
        others = np.concatenate([members[:0], *(cells[other] for other in nearby[:enough])])
        for piece in np.array_split(members, -(-len(members) // (2 * wanted))):
            jobs.append((piece, np.concatenate([piece, others[: max(wanted - len(piece), 0)]])))
    return jobs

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
# A term is common if more than this share of the candidates have it.
COMMON = 0.06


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
        places, candidates = job
        members, held = candidates[places], terms[candidates]
        # A sparse product is slow where it fills most of its result, so the commonest terms join the dense one.
        is_common = np.bincount(held.indices, minlength=held.shape[1]) > COMMON * len(candidates)
        dense, sparse = _parted(vectors[candidates], held, is_common)
        shares = np.full(dense.shape[1], 1 - SPACE_SHARE, np.float32)
        shares[: vectors.shape[1]] = SPACE_SHARE
        dense_by_term, sparse_by_term = (dense * shares).T, sparse.T.tocsr() * np.float32(1 - SPACE_SHARE)
        for part in row_blocks(len(members), BLOCK_ROWS):
            own, rows = places[part], members[part]
            similarities = dense[own] @ dense_by_term
            similarities += (sparse[own] @ sparse_by_term).toarray()
            similarities[np.arange(len(own)), own] = 0
            nearest, best = _largest(similarities, count)
            neighbours[rows, : best.shape[1]] = np.where(best > 0, candidates[nearest], rows[:, None])
            cubes = best * best * best
            weights[rows, : best.shape[1]] = cubes * reciprocal(cubes.sum(axis=1, keepdims=True))

    with single_threaded_blas():
        everyone = np.arange(documents)
        if documents <= EXACT_UP_TO:
            in_threads(search, [(everyone[part], everyone) for part in row_blocks(documents, 4 * BLOCK_ROWS)])
        else:
            in_threads(search, _comparisons(cells or cells_of(vectors)))
    return neighbours, weights


def _parted(vectors: Vectors, terms: csr_array, is_common: NDArray[np.bool_]) -> tuple[Floats, csr_array]:
    """The vectors with the common terms' columns beside them, and the other terms. It uses up `terms`."""
    dense = np.hstack([as_unit_floats(vectors), terms[:, np.flatnonzero(is_common)].toarray()])
    terms.data *= ~is_common[terms.indices]
    terms.eliminate_zeros()
    return dense, terms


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
    """For each cell, its members' places among its candidates; and those, which are its own and nearby cells'."""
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
            jobs.append((np.arange(len(piece)), np.concatenate([piece, others[: max(wanted - len(piece), 0)]])))
    return jobs

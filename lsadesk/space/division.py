"""Dividing texts into groups, and choosing how many.

k-means finds many small cells, Ward's rule joins them two at a time, and the number of groups is the one that best
keeps neighbours together. Then k-means and a discriminant move the borders.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lsadesk.space.arrays import Floats, unit_rows

Labels = NDArray[np.int64]

DIMENSIONS = 128
"""Later dimensions tell documents apart, not subjects."""
OWN_SHARE = 0.75
"""The rest of a text's vector is borrowed from its neighbours."""
MOST_GROUPS = 16
_PRICE_OF_A_GROUP = 0.01
"""The modularity that one more group must add."""
_CELLS = 48
_BORDER_ROUNDS, _SHRINKAGE = 5, 0.3


@dataclass(frozen=True, eq=False)
class Links:
    """For each text, the numbers of its neighbours and their weights. A weight of 0 is no link."""

    neighbours: NDArray[np.int64]
    weights: Floats


@dataclass(frozen=True, eq=False)
class Division:
    """`centres` are unit vectors seen from `origin`, the mean of what was divided."""

    origin: Floats
    centres: Floats
    weights: Floats
    """Dimensions x groups. With `offsets`, they score a vector for each group."""
    offsets: Floats

    def assign(self, vectors: Floats) -> Labels:
        labels: Labels = (unit_rows(vectors - self.origin) @ self.weights + self.offsets).argmax(axis=1)
        return labels


def divide(vectors: Floats, groups: int | Links) -> Division:
    """Divide unit `vectors` into so many groups, or as many as their links show. Identical vectors stay together."""
    origin = vectors.mean(axis=0)
    centred = unit_rows(vectors - origin)
    cells = min(max(min(_CELLS, len(vectors) // 2), 3 * groups if isinstance(groups, int) else 1), len(vectors))
    by_content = np.lexsort(vectors[:, :3].T)  # So that the order of the texts makes no difference.
    seeds = centred[np.random.default_rng(0).choice(by_content, cells, replace=False)]
    cell = np.unique(_lloyd(centred, seeds, 4)[1], return_inverse=True)[1]
    cuts = _ward_cuts(_sums(centred, cell), np.bincount(cell))
    chosen = min(groups, len(cuts)) if isinstance(groups, int) else _best_number(cuts, cell, groups)
    centres, labels = _lloyd(centred, unit_rows(_sums(centred, cuts[chosen - 1][cell])), 20)
    return Division(origin, centres, *_borders(centred, centres, labels))


def _borders(vectors: Floats, centres: Floats, labels: Labels) -> tuple[Floats, Floats]:
    """Fisher's discriminant: directions in which every group is wide count for less. It takes many texts to tell."""
    borders = centres.T, np.zeros(len(centres), np.float32)
    total, ridge = vectors.T @ vectors / len(vectors), _SHRINKAGE * np.eye(vectors.shape[1]) / vectors.shape[1]
    sizes = np.bincount(labels, minlength=len(centres))
    for _ in range(_BORDER_ROUNDS if len(vectors) > 4 * vectors.shape[1] and sizes.all() else 0):
        means = _sums(vectors, labels) / sizes[:, None]
        within = total - (means.T * sizes) @ means / len(vectors)
        weights = np.linalg.solve(within + ridge * max(np.trace(within), 1e-3), means.T).astype(np.float32)
        offsets = (means.T * weights).sum(axis=0, dtype=np.float32) / np.float32(-2)
        labels = (vectors @ weights + offsets).argmax(axis=1)
        if not (sizes := np.bincount(labels, minlength=len(centres))).all():
            break
        borders = weights, offsets
    return borders


def _sums(vectors: Floats, labels: Labels, groups: int = 0) -> Floats:
    membership = np.zeros((groups or labels.max() + 1, len(vectors)), np.float32)
    membership[labels, np.arange(len(vectors))] = 1
    return membership @ vectors


def _lloyd(vectors: Floats, centres: Floats, rounds: int) -> tuple[Floats, Labels]:
    labels = (vectors @ centres.T).argmax(axis=1)
    for _ in range(rounds):
        moved = unit_rows(_sums(vectors, labels, len(centres)))
        before, after = labels, (vectors @ moved.T).argmax(axis=1)
        if np.count_nonzero(np.bincount(after)) < np.count_nonzero(np.bincount(before)):  # A group would be lost.
            break
        centres, labels = moved, after
        if np.array_equal(before, labels):
            break
    return centres, labels


def _ward_cuts(sums: Floats, counts: Labels) -> list[Labels]:
    """Entry k - 1 gives each cell's group when there are k groups."""
    sizes = counts.astype(np.float64)
    means = sums / sizes[:, None]
    squares = (means * means).sum(axis=1)
    costs = (squares[:, None] + squares - 2 * means @ means.T) * (sizes[:, None] * sizes / (sizes[:, None] + sizes))
    np.fill_diagonal(costs, np.inf)
    cuts = [np.arange(len(sizes))]
    owners = cuts[0].copy()
    for _ in range(len(sizes) - 1):
        a, b = divmod(int(costs.argmin()), len(sizes))
        # Lance and Williams' update.
        joined = (sizes + sizes[a]) * costs[a] + (sizes + sizes[b]) * costs[b] - sizes * costs[a, b]
        costs[a] = costs[:, a] = joined / (sizes + sizes[a] + sizes[b])
        costs[b] = costs[:, b] = np.inf
        sizes[a] += sizes[b]
        owners[owners == b] = a
        cuts.append(np.unique(owners, return_inverse=True)[1])
    return cuts[::-1]


def _best_number(cuts: list[Labels], cell: Labels, links: Links) -> int:
    """Modularity is the weight of the links inside groups, less what chance would put there."""
    cells = len(cuts)
    pairs = (cell[:, None] * cells + cell[links.neighbours]).ravel()
    between = np.bincount(pairs, links.weights.ravel(), cells * cells).reshape(cells, cells)
    between = (between + between.T) / max(2 * between.sum(), 1e-9)
    excess = between - np.outer(between.sum(axis=0), between.sum(axis=0))
    worth = [excess[cut[:, None] == cut].sum() - _PRICE_OF_A_GROUP * k for k, cut in enumerate(cuts[:MOST_GROUPS])]
    return int(np.argmax(worth)) + 1

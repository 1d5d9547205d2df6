"""Dividing texts by the links between neighbours. k-means wants groups of one size, so it heaps small subjects together.

Groups are joined, densest pair first (Bonald and others' Paris, 2018), until what is left is too thinly linked.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from lsadesk.space.arrays import Floats, unit_rows
from lsadesk.space.division import Labels

Weights = NDArray[np.float64]

MOST_COMMUNITIES = 24
_THINNEST = 0.03
"""Divided by the root of the number of texts, so that both the number of groups and their size grow with it."""
_FEWEST, _SMALLEST_SHARE = 8, 1 / 80
_LEAST_DEGREE = 0.1
_LIKENESS, _BORDER_ROUNDS = 0.5, 3


def communities(links: csr_array, vectors: Floats) -> Labels:
    """`links` is symmetric. The unit `vectors`, seen from their mean, place the texts that the links leave in doubt."""
    count = len(vectors)
    degrees, thinnest = links.sum(axis=1) + _LEAST_DEGREE, _THINNEST / np.sqrt(count)
    labels = np.arange(count)
    for fewest in (2, max(_FEWEST, _SMALLEST_SHARE * count)):
        labels = _joined(labels, links, degrees, thinnest, fewest)
        for _ in range(_BORDER_ROUNDS):
            labels = _moved(labels, links, degrees, vectors, thinnest, fewest)
    return labels


def _membership(labels: Labels) -> csr_array:
    """Texts x groups."""
    return csr_array((np.ones(len(labels), np.float32), labels, np.arange(len(labels) + 1)))


def _joined(labels: Labels, links: csr_array, degrees: Weights, thinnest: float, fewest: float) -> Labels:
    """Joining never makes a link denser, so all pairs that are each other's densest can be joined in one round."""
    step = labels = np.unique(labels, return_inverse=True)[1]
    while True:
        held = _membership(step)
        links, degrees, sizes = csr_array(held.T @ links @ held), degrees @ held, np.bincount(labels)
        one, other = links.tocoo().coords
        density = links.data / (degrees[one] * degrees[other])
        is_open = (density >= thinnest) | (np.minimum(sizes[one], sizes[other]) < fewest)
        is_crowded = not is_open[one < other].any() and fewest > 2 and len(sizes) > MOST_COMMUNITIES
        pairs = np.flatnonzero((one < other) & (is_open | is_crowded))
        if not len(pairs):
            return labels
        pairs = pairs[np.argsort(-density[pairs], kind="stable")[: 1 if is_crowded else None]]
        one, other, ranks, best = one[pairs], other[pairs], np.arange(len(pairs)), np.full(len(sizes), len(pairs))
        np.minimum.at(best, np.concatenate([one, other]), np.tile(ranks, 2))
        is_mutual, step = (best[one] == ranks) & (best[other] == ranks), np.arange(len(sizes))
        step[other[is_mutual]] = one[is_mutual]
        step = np.unique(step, return_inverse=True)[1]
        labels = step[labels]


def _moved(labels: Labels, links: csr_array, degrees: Weights, vectors: Floats, thinnest: float, fewest: float) -> Labels:
    """Each text goes to the group that it is most linked to, beyond what that group's size accounts for."""
    sizes = np.bincount(labels)
    largest = np.argsort(-sizes, kind="stable")[: 10 * MOST_COMMUNITIES if fewest <= 2 else MOST_COMMUNITIES]
    held = _membership(labels)[:, largest[: max(np.count_nonzero(sizes >= fewest), 1)]]
    others = degrees @ held - held.toarray() * degrees[:, None]
    pulls = (links @ held).toarray() - thinnest * degrees[:, None] * others
    moved: Labels = (pulls + _LIKENESS * vectors @ unit_rows(held.T @ vectors).T).argmax(axis=1)
    return moved

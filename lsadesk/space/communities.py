"""Dividing texts by the links between neighbours. k-means wants groups of one size, so it heaps small subjects up.

Groups are joined, densest pair first, until what is left is too thinly linked.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from lsadesk.space.arrays import Floats, unit_rows
from lsadesk.space.division import Labels
from lsadesk.space.kmeans import membership

_MOST_GROUPS, _MOST_AT_FIRST = 32, 320
_THINNEST = 0.045
"""Divided by the root of the number of texts, so that both the number of groups and their size grow with it."""
_FEWEST, _STRAY_LINKS = 5, 2
"""Groups of so many texts are not joined on less than this weight of links."""
_SIZEABLE, _SMALLEST_SHARE = 10, 0.03
_LEAST_BOND = 0.55
"""Of the usual weight of a text's links within its group. A group with less is only what the others left over."""
_TO_THE_LARGE = 0.05
_LEAST_DEGREE = 0.1
_LIKENESS, _BORDER_ROUNDS = 0.5, 3


@dataclass(frozen=True, eq=False)
class _Graph:
    links: csr_array
    degrees: NDArray[np.floating]
    vectors: Floats
    thinnest: float


def communities(links: csr_array, vectors: Floats, parts: Labels) -> Labels:
    """`links` is symmetric. The unit `vectors`, seen from their mean, place the texts that the links leave in doubt.

    `parts` numbers each text's folder or chapter. A group that is all but one of those may be smaller than the others.
    """
    graph = _Graph(links, links.sum(axis=1) + _LEAST_DEGREE, vectors, _THINNEST / np.sqrt(len(vectors)))
    labels = _joined(graph, np.arange(len(vectors)))
    labels = _joined(graph, _settled(graph, labels, np.bincount(labels) > 1, _MOST_AT_FIRST), _MOST_GROUPS)
    sizes, held = np.bincount(labels), membership(labels)
    bonds = (held.T @ links @ held).diagonal() / sizes
    shared = csr_array(held.T @ membership(parts)).tocoo()
    is_part = np.zeros(len(sizes), bool)
    is_part[shared.row[2 * shared.data > np.maximum(sizes[shared.row], np.bincount(parts)[shared.col])]] = True
    is_sizeable = sizes >= np.where(is_part, _FEWEST, np.clip(_SMALLEST_SHARE * len(labels), _FEWEST, _SIZEABLE))
    return _settled(graph, labels, is_sizeable & (bonds >= _LEAST_BOND * np.median(bonds[labels])), _MOST_GROUPS)


def _joined(graph: _Graph, labels: Labels, most: float = np.inf) -> Labels:
    """Joining never makes a link denser, so all pairs that are each other's densest can be joined in one round."""
    links, degrees = graph.links, graph.degrees
    step = labels = np.unique(labels, return_inverse=True)[1]
    while True:
        held = membership(step)
        links, degrees, sizes = csr_array(held.T @ links @ held), degrees @ held, np.bincount(labels)
        one, other = links.tocoo().coords
        density = links.data / (degrees[one] * degrees[other])
        is_borne_out = (links.data >= _STRAY_LINKS) | (np.minimum(sizes[one], sizes[other]) < _FEWEST)
        pairs = np.flatnonzero((one < other) & (density >= graph.thinnest) & is_borne_out)
        if not len(pairs):
            if np.count_nonzero(sizes >= _SIZEABLE) <= most or not (one < other).any():
                return labels
            pairs = np.array([np.argmax(density * (one < other))])
        pairs = pairs[np.argsort(-density[pairs], kind="stable")]
        one, other, ranks, best = one[pairs], other[pairs], np.arange(len(pairs)), np.full(len(sizes), len(pairs))
        np.minimum.at(best, np.concatenate([one, other]), np.tile(ranks, 2))
        is_mutual, step = (best[one] == ranks) & (best[other] == ranks), np.arange(len(sizes))
        step[other[is_mutual]] = one[is_mutual]
        step = np.unique(step, return_inverse=True)[1]
        labels = step[labels]


def _settled(graph: _Graph, labels: Labels, is_kept: NDArray[np.bool_], most: int) -> Labels:
    """Each text goes to the kept group that it is most linked to, beyond what that group's size accounts for."""
    kept = np.flatnonzero(is_kept)
    kept = kept[np.argsort(-np.bincount(labels)[kept], kind="stable")[:most]]
    if not len(kept):
        return np.zeros_like(labels)
    held, degrees = membership(labels)[:, kept], graph.degrees[:, None]
    is_stray = ~np.isin(labels, kept)
    for _ in range(_BORDER_ROUNDS):
        others = graph.degrees @ held - held.toarray() * degrees
        pulls = (graph.links @ held).toarray() + _LIKENESS * graph.vectors @ unit_rows(held.T @ graph.vectors).T
        # A stray must not swamp a small group, so it leans to the large ones and draws no other text after it.
        pulls += np.where(is_stray[:, None], _TO_THE_LARGE * np.log1p(others), -graph.thinnest * degrees * others)
        labels = pulls.argmax(axis=1)
        held = csr_array(membership(labels) * ~is_stray[:, None])
    return labels

"""Every text as a point on a plane, with alike texts close together."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lsadesk.explore.grouping import blended_vectors, evenly, subject_vectors
from lsadesk.space.arrays import Floats
from lsadesk.space.layout import FEWEST_FOR_TSNE, in_unit_square, placed_beside, principal_plane
from lsadesk.store.concepts import ConceptIndex, Rows
from lsadesk.text.counts import locate

LayOut = Callable[[Floats], Floats]

_ANCHORS = 4000
_PLACED_AT_ONCE = 2048
_FILE = "map.npy"


@dataclass(frozen=True, eq=False)
class DocumentMap:
    texts: NDArray[np.int64]
    """Sorted. Exact copies share a text, and so a point."""
    points: Floats
    """Texts x 2, roughly within the unit square around the origin."""

    def places(self, texts: Iterable[int] | NDArray[np.int64]) -> NDArray[np.int64]:
        """Where in `texts` and `points` these texts are."""
        return locate(self.texts, texts if isinstance(texts, np.ndarray) else np.fromiter(texts, np.int64))[1]

    def heart(self, texts: NDArray[np.int64]) -> tuple[float, float] | None:
        """The point at which these texts are densest: the place for their label."""
        points = self.points[evenly(self.places(texts), 300)]
        if not len(points):
            return None
        squares = ((points[:, None] - points) ** 2).sum(axis=2)
        nearness = np.exp(-squares / max(float(np.median(squares)) / 2, 1e-9))
        x, y = np.average(points, axis=0, weights=nearness[nearness.sum(axis=1).argmax()])
        return float(x), float(y)

    def inside(self, outline: Floats) -> frozenset[int]:
        """The texts within a closed outline (corners x 2), by counting the sides that a ray from each crosses."""
        near = np.flatnonzero(((self.points >= outline.min(axis=0)) & (self.points <= outline.max(axis=0))).all(axis=1))
        (x, y), within = self.points[near].T, np.zeros(len(near), bool)
        for (x1, y1), (x2, y2) in zip(outline, np.roll(outline, 1, axis=0), strict=True):
            if y1 != y2:
                within ^= ((y1 > y) != (y2 > y)) & (x < x1 + (y - y1) * (x2 - x1) / (y2 - y1))
        return frozenset(self.texts[near[within]].tolist())


def _placed(concepts: ConceptIndex, rows: Rows, anchors: Rows, anchor_points: Floats) -> Floats:
    points, vectors = np.zeros((len(rows), 2), np.float32), subject_vectors(concepts, anchors)
    for start in range(0, len(rows), _PLACED_AT_ONCE):
        part = slice(start, start + _PLACED_AT_ONCE)
        points[part] = placed_beside(subject_vectors(concepts, rows[part]), vectors, anchor_points, start)
    return points


def _built_points(concepts: ConceptIndex, anchors: Rows, lay_out: LayOut) -> Floats:
    """Kept beside the space, and removed with it."""
    path = concepts.saved.directory / _FILE
    with suppress(OSError, ValueError, EOFError):
        kept: Floats = np.load(path)
        if kept.shape == (concepts.built, 2) and np.isfinite(kept).all():
            return kept
    points, vectors = np.zeros((concepts.built, 2), np.float32), blended_vectors(concepts, anchors)
    points[anchors] = in_unit_square((lay_out if len(anchors) >= FEWEST_FOR_TSNE else principal_plane)(vectors))
    rest = np.setdiff1d(np.arange(concepts.built), anchors, assume_unique=True)
    points[rest] = _placed(concepts, rest, anchors, points[anchors])
    with suppress(OSError):  # A newer space may have taken this one's place.
        np.save(draft := path.with_name(f"{os.urandom(4).hex()}.npy"), points)
        draft.replace(path)
    return points


def make_map(concepts: ConceptIndex, lay_out: LayOut) -> DocumentMap:
    anchors = evenly(np.arange(concepts.built), _ANCHORS)
    built = _built_points(concepts, anchors, lay_out)
    recent = _placed(concepts, np.arange(concepts.built, concepts.size), anchors, built[anchors])
    return DocumentMap(concepts.texts[concepts.alive], np.concatenate([built, recent])[concepts.alive])

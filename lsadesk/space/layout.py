"""Placing vectors on a plane: t-SNE for a sample, and the rest beside their nearest in it."""

import numpy as np

from lsadesk.space.arrays import Floats

FEWEST_FOR_TSNE = 12
_PERPLEXITY = 30


def principal_plane(vectors: Floats) -> Floats:
    """The two directions in which the vectors differ most."""
    centred = vectors - vectors.mean(axis=0)
    directions = np.linalg.eigh(centred.T @ centred)[1][:, ::-1][:, :2]
    plane = np.zeros((len(vectors), 2), np.float32)
    plane[:, : directions.shape[1]] = centred @ directions
    return plane


def tsne_plane(vectors: Floats) -> Floats:
    from openTSNE import TSNE  # Takes over a second, and holds the GIL.

    start = principal_plane(vectors).astype(np.float64)
    start = start / max(start.std(), 1e-9) * 1e-4 + np.random.default_rng(0).normal(0, 1e-6, start.shape)
    perplexity = min(_PERPLEXITY, (len(vectors) - 1) / 3)
    layout = TSNE(
        perplexity=perplexity,
        initialization=start,
        neighbors="exact",
        negative_gradient_method="bh",
        theta=0.8,
        early_exaggeration_iter=100,
        n_iter=200,
        random_state=0,
    )
    return np.array(layout.fit(vectors), np.float32)


def in_unit_square(points: Floats) -> Floats:
    """Centred on the origin, lying along the x axis, with the longer side 1."""
    points = principal_plane(points)
    low, high = points.min(axis=0), points.max(axis=0)
    scaled: Floats = (points - (low + high) / 2) / max((high - low).max(), np.float32(1e-9))
    return scaled


def placed_beside(vectors: Floats, anchors: Floats, anchor_points: Floats, seed: int) -> Floats:
    """Each vector goes near its nearest anchor, a little towards the second nearest."""
    likeness, everyone = vectors @ anchors.T, np.arange(len(vectors))
    first = likeness.argmax(axis=1)
    likeness[everyone, first] = -2
    step = (anchor_points[likeness.argmax(axis=1)] - anchor_points[first]) * 0.35
    spacing = 0.4 / np.sqrt(len(anchors))
    step *= np.minimum(1, spacing / np.maximum(np.hypot(*step.T), 1e-9))[:, None]
    scatter = np.random.default_rng(seed).normal(0, spacing / 2, step.shape)
    placed: Floats = (anchor_points[first] + step + scatter).astype(np.float32)
    return placed

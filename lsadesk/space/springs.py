"""Drawing a small graph, and finding its centre."""

import numpy as np

from lsadesk.space.arrays import Floats, reciprocal

_DAMPING = 0.85
_ROUNDS = 200


def page_ranks(links: Floats) -> Floats:
    """Scaled so that the highest is 1. `links` is nodes x nodes."""
    steps, ranks = links * reciprocal(links.sum(axis=1))[:, None], np.ones(len(links), np.float32)
    for _ in range(50):
        ranks = (1 - _DAMPING + _DAMPING * ranks @ steps).astype(np.float32)
    scaled: Floats = ranks / ranks.max(initial=1e-9)
    return scaled


def spring_layout(links: Floats) -> Floats:
    """Points in the unit square whose distances follow those along the graph, by stress majorisation."""
    size = len(links)
    if size < 2:
        return np.full((size, 2), 0.5, np.float32)
    # In a dense graph, weak edges are longer, or everything would be one step from everything.
    distances = np.where(links > 0, 1 + (1 - np.sqrt(links)) * (links > 0).sum() / size / 3, np.inf)
    np.fill_diagonal(distances, 0)
    for between in range(size):
        distances = np.minimum(distances, distances[:, between, None] + distances[between])
    apart = np.isinf(distances)
    distances[apart] = max(np.sqrt(size) * 0.75, distances[~apart].max() * 0.6, 2)
    weights = reciprocal(distances**2)

    def relaxed(seed: int) -> tuple[float, Floats]:
        points = np.random.default_rng(seed).normal(size=(size, 2))
        for _ in range(_ROUNDS):
            offsets = points[:, None] - points
            lengths = np.hypot(offsets[..., 0], offsets[..., 1])
            pushes = np.einsum("ij,ijk->ik", weights * distances / np.maximum(lengths, 1e-9), offsets)
            points = (weights @ points + pushes) / weights.sum(axis=1, keepdims=True)
        return float((weights * (lengths - distances) ** 2).sum()), points.astype(np.float32)

    points = min(map(relaxed, range(3)), key=lambda attempt: attempt[0])[1]
    scaled: Floats = (points - points.min(axis=0)) / np.maximum(np.ptp(points, axis=0), 1e-9)
    return scaled

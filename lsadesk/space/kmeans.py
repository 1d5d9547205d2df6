"""Spherical k-means: groups of unit vectors, by cosine."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from lsadesk.space.arrays import Floats, Integers, unit_rows
from lsadesk.space.products import in_threads, row_blocks, single_threaded_blas

# Unit vectors, as floats or as int8 scaled by 127; possibly a memory map.
Vectors = Floats | NDArray[np.int8]

# Centres are learnt from a sample of this many vectors for each group, or SMALLEST_SAMPLE if that is more.
SAMPLE_PER_GROUP = 32
SMALLEST_SAMPLE = 10_000
# With more groups than this, careful seeding costs more than it gains.
MOST_CAREFULLY_SEEDED = 64


@dataclass(frozen=True, eq=False)
class Grouping:
    """Unit `centres` (groups x k), and each vector's group in `labels`."""

    centres: Floats
    labels: NDArray[np.int32]


def spherical_kmeans(vectors: Vectors, groups: int, *, seed: int = 0, rounds: int = 20) -> Grouping:
    """Split `vectors` into at most `groups` groups, none empty."""
    if not len(vectors):
        return Grouping(np.zeros(vectors.shape, np.float32), np.zeros(0, np.int32))
    random = np.random.default_rng(seed)
    size = min(len(vectors), max(SMALLEST_SAMPLE, SAMPLE_PER_GROUP * groups))
    sample = as_unit_floats(vectors[np.sort(random.choice(len(vectors), size, replace=False))])
    with single_threaded_blas():
        centres = _refined(sample, _seeds(sample, min(groups, size), random), rounds)
        labels, _ = nearest_centres(vectors, centres)
    used, renumbered = np.unique(labels, return_inverse=True)
    return Grouping(centres[used], renumbered.astype(np.int32))


def as_unit_floats(vectors: Vectors) -> Floats:
    floats = np.asarray(vectors, dtype=np.float32)
    if vectors.dtype == np.int8:
        floats *= np.float32(1 / 127)
    return floats


def membership(labels: Integers, groups: int = 0) -> csr_array:
    """Members x groups."""
    entries = np.ones(len(labels), np.float32), labels, np.arange(len(labels) + 1)
    return csr_array(entries, (len(labels), groups or labels.max() + 1))


def nearest_centres(vectors: Vectors, centres: Floats) -> tuple[NDArray[np.int32], Floats]:
    """Each vector's nearest centre, and its cosine to it."""
    labels, cosines = np.empty(len(vectors), np.int32), np.empty(len(vectors), np.float32)

    def assign(part: slice) -> None:
        scores = as_unit_floats(vectors[part]) @ centres.T
        labels[part] = scores.argmax(axis=1)
        cosines[part] = scores[np.arange(len(scores)), labels[part]]

    in_threads(assign, row_blocks(len(vectors)))
    return labels, cosines


def _seeds(sample: Floats, groups: int, random: np.random.Generator) -> Floats:
    """Greedy k-means++: of a few candidates drawn far from the seeds so far, take the one that helps most."""
    if groups > MOST_CAREFULLY_SEEDED:
        return sample[random.choice(len(sample), groups, replace=False)]
    distances = sample.any(axis=1) * 2.0
    chosen: list[int] = []
    while len(chosen) < groups and distances.max() > 1e-5:
        candidates = random.choice(len(sample), 4, p=distances / distances.sum())
        after = np.minimum(distances, np.maximum(1 - sample[candidates] @ sample.T, 0))
        best = after.sum(axis=1).argmin()
        chosen.append(candidates[best])
        distances = after[best]
    return sample[chosen or [0]]


def _refined(sample: Floats, centres: Floats, rounds: int) -> Floats:
    """Lloyd's rounds until the groups stop tightening."""
    cohesion = -1.0
    for _ in range(rounds):
        labels, cosines = nearest_centres(sample, centres)
        centres = unit_rows(membership(labels, len(centres)).T @ sample)
        empty = ~centres.any(axis=1)
        if empty.any():
            centres[empty] = sample[np.argsort(np.where(sample.any(axis=1), cosines, 2))[: empty.sum()]]
        before, cohesion = cohesion, float(cosines.mean())
        if cohesion - before < 1e-5:
            break
    return centres

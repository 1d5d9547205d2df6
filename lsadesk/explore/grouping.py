"""Dividing rows of the space into groups. Time and memory are bounded by learning from a sample."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lsadesk.space.arrays import Floats, unit_rows
from lsadesk.space.division import DIMENSIONS, OWN_SHARE, Labels, Links, divide
from lsadesk.space.products import single_threaded_blas
from lsadesk.store.concepts import ConceptIndex, Rows
from lsadesk.text.counts import locate

PartsOf = Callable[[Rows], Labels]
"""Numbers the folder or chapter that each row is in."""

SAMPLE = 6000
_BLOCK = 8192
_FINE_OWN_SHARE = 0.5
_PART_LINKS = 12
_FEWEST_HALVED, _SMALLEST_HALF = 60, 0.35
_APART = 0.12
"""Of the links that chance would put between two halves."""
_ONE_SUBJECT = 0.6
"""The mean cosine of a half's texts to their centre. Two heaps of small subjects are far apart too."""
_SAME_SUBJECT, _SAME_SIDE = 0.65, 0.75
"""From these cosines between their centres, two halves are sides of one subject, and then not even that."""


def evenly(values: NDArray[np.int64], most: int) -> NDArray[np.int64]:
    """At most so many of the values, evenly spaced and in order."""
    return values if len(values) <= most else values[np.linspace(0, len(values) - 1, most).astype(np.int64)]


def blocks(rows: Rows) -> list[Rows]:
    return [rows[start : start + _BLOCK] for start in range(0, max(len(rows), 1), _BLOCK)]


def subject_vectors(concepts: ConceptIndex, rows: Rows) -> Floats:
    return unit_rows(concepts.vectors(rows)[:, :DIMENSIONS])


def blended_vectors(concepts: ConceptIndex, rows: Rows, own_share: float = OWN_SHARE) -> Floats:
    """Each row drawn a little towards its neighbours, which steadies short and unusual texts."""
    from scipy.sparse import csr_array  # Slow to import, and a stored top level needs none of this.

    neighbours, weights = concepts.neighbours(rows)
    is_used = np.bincount(neighbours.ravel(), minlength=concepts.size) > 0
    places, starts = (is_used.cumsum() - 1)[neighbours.ravel()], np.arange(len(rows) + 1) * neighbours.shape[1]
    borrowing = csr_array((weights.ravel() * np.float32(1 - own_share), places, starts), (len(rows), is_used.sum()))
    borrowed = borrowing @ subject_vectors(concepts, np.flatnonzero(is_used))
    return unit_rows(subject_vectors(concepts, rows) * np.float32(own_share) + borrowed)


def _links(concepts: ConceptIndex, rows: Rows, vectors: Floats, is_whole: bool) -> Links:
    neighbours, weights = concepts.neighbours(rows)
    if not is_whole:  # A sample holds few of its own neighbours, so each is stood for by its nearest in the sample.
        asked = evenly(np.arange(len(rows)), 400)
        theirs = subject_vectors(concepts, neighbours[asked, :5].ravel())
        likeness = theirs @ vectors.T
        likeness[np.arange(len(theirs)), asked.repeat(5)] = -1
        places, kept = np.zeros((len(rows), 5), np.int64), np.zeros((len(rows), 5), np.float32)
        places[asked], kept[asked] = likeness.argmax(axis=1).reshape(-1, 5), weights[asked, :5]
        return Links(places, kept)
    return _links_among(concepts, rows)


def _links_among(concepts: ConceptIndex, rows: Rows) -> Links:
    neighbours, weights = concepts.neighbours(rows)
    inside, found = locate(rows, neighbours.ravel())
    links = Links(np.zeros_like(neighbours), np.zeros_like(weights))
    links.neighbours.flat[inside], links.weights.flat[inside] = found, weights.ravel()[inside]
    return links


def _with_folder(vectors: Floats, folders: Labels) -> Floats:
    """Each vector drawn towards the others in its folder. A folder that holds a bit of everything draws nowhere."""
    centred, sums = vectors - vectors.mean(axis=0), np.zeros((folders.max() + 1, vectors.shape[1]), np.float32)
    np.add.at(sums, folders, centred)
    return unit_rows(vectors + (sums[folders] - centred) / (np.bincount(folders)[folders, None] + 1).astype(np.float32))


def group_rows(
    concepts: ConceptIndex, rows: Rows, groups: int | None = None, parts_of: PartsOf | None = None
) -> Labels:
    """The group of each of the sorted `rows`. Folded-in rows join groups, and do not shape them if others can."""
    built = rows[rows < concepts.built]
    teachers = built if 2 * len(built) > len(rows) else rows
    sample = evenly(teachers, SAMPLE)
    blended = blended_vectors(concepts, sample)
    labels, is_sampled = np.zeros(len(rows), np.int64), np.isin(rows, sample, assume_unique=True)
    vectors = _with_folder(blended, parts_of(sample)) if parts_of else blended
    with single_threaded_blas():  # The products are too small to share among threads.
        division = divide(vectors, groups or _links(concepts, sample, blended, len(sample) == len(teachers)))
        labels[is_sampled] = division.assign(vectors)
        rest = [division.assign(subject_vectors(concepts, part)) for part in blocks(rows[~is_sampled])]
    labels[~is_sampled] = np.concatenate(rest)
    return labels


def _links_in_parts(vectors: Floats, parts: Labels) -> Links:
    """From each text to a few others of its part, as strong as the part's texts are alike."""
    order, sizes = np.lexsort((vectors[:, 0], parts)), np.bincount(parts)
    sums = np.add.reduceat(vectors[order], starts := sizes.cumsum() - sizes)
    likeness = (((sums * sums).sum(axis=1) - sizes) / np.maximum(sizes * (sizes - 1), 1)).clip(0)
    size, start = sizes[parts, None], starts[parts, None]
    steps = 1 + np.arange(_PART_LINKS) * (size - 1) // _PART_LINKS
    weights = (likeness * (sizes - 1) / (sizes + 1) / _PART_LINKS).astype(np.float32)
    return Links(order[start + (order.argsort()[:, None] + steps) % size], weights[parts, None].repeat(_PART_LINKS, 1))


def group_by_links(concepts: ConceptIndex, rows: Rows, parts: Labels) -> Labels:
    """For rows that already share a subject. The first dimensions then tell of style, so all get the same weight."""
    from scipy.sparse import csr_array

    from lsadesk.space.communities import communities

    strengths = concepts.space.singular_values[:DIMENSIONS]
    vectors = unit_rows(blended_vectors(concepts, rows, _FINE_OWN_SHARE) / np.maximum(strengths, strengths[0] / 100))
    vectors = unit_rows(vectors - vectors.mean(axis=0))
    both = _links_among(concepts, rows), _links_in_parts(vectors, parts)
    weights, ends = np.hstack([each.weights for each in both]), np.hstack([each.neighbours for each in both])
    links = csr_array((weights.ravel(), ends.ravel(), np.arange(len(rows) + 1) * ends.shape[1]), (len(rows),) * 2)
    with single_threaded_blas():
        return communities(csr_array(links + links.T), vectors, parts)


class Sides(NamedTuple):
    halves: list[Rows]
    are_apart: bool
    """Whether they are two subjects with next to nothing in common."""


def two_sides(concepts: ConceptIndex, rows: Rows) -> Sides | None:
    """The rows in two groups, if those are of much the same size and not much alike."""
    if not _FEWEST_HALVED <= len(rows) <= SAMPLE:
        return None
    labels = group_rows(concepts, rows, 2)
    links, share = _links_among(concepts, rows), labels.mean()
    if not _SMALLEST_HALF <= share <= 1 - _SMALLEST_HALF:
        return None
    crossing = links.weights[labels[links.neighbours] != labels[:, None]].sum()
    crossing /= max(2 * share * (1 - share) * links.weights.sum(), 1e-9)
    found = parts(rows, labels)
    means = np.array([subject_vectors(concepts, half).mean(axis=0) for half in found])
    one, other = unit_rows(means)
    are_subjects = np.linalg.norm(means, axis=1).min() >= _ONE_SUBJECT and one @ other < _SAME_SUBJECT
    return Sides(found, bool(crossing < _APART and are_subjects)) if one @ other < _SAME_SIDE else None


def centre_of(concepts: ConceptIndex, rows: Rows) -> Floats:
    return unit_rows(concepts.vectors(evenly(rows, 1000)).sum(axis=0))


def by_typicality(concepts: ConceptIndex, rows: Rows) -> Rows:
    """Nearest to their centre first."""
    centre = centre_of(concepts, rows)
    cosines = np.concatenate([concepts.vectors(part) @ centre for part in blocks(rows)])
    return rows[np.argsort(-cosines, kind="stable")]


def parts(rows: Rows, labels: Labels) -> list[Rows]:
    """The rows of each group that has any, largest group first."""
    sizes = np.bincount(labels)
    return [rows[labels == group] for group in np.argsort(-sizes, kind="stable") if sizes[group]]

"""Grouping and naming the hits of one search, from what is already on screen."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from lsadesk.explore.grouping import parts, subject_vectors
from lsadesk.explore.label_phrases import Sampled
from lsadesk.explore.labels import name_samples
from lsadesk.explore.usage import Sample
from lsadesk.search.request import Hit
from lsadesk.space.arrays import Floats, unit_rows
from lsadesk.space.division import Labels, Links, divide
from lsadesk.store.concepts import ConceptIndex
from lsadesk.store.snapshot import Snapshot

_FEWEST_HITS, _MOST_HITS = 6, 200
_MOST_GROUPS = 6
_NEIGHBOURS = 4
_OPENING = 300


@dataclass(frozen=True)
class Group:
    label: str
    texts: frozenset[int]


def group_vectors(vectors: Floats, most: int, neighbours: int = _NEIGHBOURS) -> Labels:
    """Groups of a few hundred vectors, among which every pair can be compared."""
    centred = unit_rows(vectors - vectors.mean(axis=0))
    likeness = centred @ centred.T
    np.fill_diagonal(likeness, -1)
    nearest = np.argsort(-likeness, axis=1)[:, :neighbours]
    links = Links(nearest, np.take_along_axis(likeness, nearest, axis=1).clip(0))
    division = divide(vectors, links)
    return (division if len(division.centres) <= most else divide(vectors, most)).assign(vectors)


def group_hits(snapshot: Snapshot, hits: Iterable[Hit]) -> list[Group]:
    """Largest first; none where the hits are too few or all alike. A hit that is like no other is in no group."""
    concepts: ConceptIndex = snapshot.concepts
    by_text = {hit.entry.text: hit for hit in hits}
    rows = np.sort(concepts.rows_of(list(by_text)[:_MOST_HITS]))
    if len(rows) < _FEWEST_HITS:
        return []
    groups = [own for own in parts(rows, group_vectors(subject_vectors(concepts, rows), _MOST_GROUPS)) if len(own) > 1]
    if len(groups) < 2:
        return []
    texts = [concepts.texts[own].tolist() for own in groups]
    samples = [[_sample(snapshot, by_text[text]) for text in own] for own in texts]
    names = name_samples(concepts, list(map(Sampled, samples, map(concepts.vectors, groups), map(len, groups))))
    return [Group(name.label, frozenset(own)) for name, own in zip(names, texts, strict=True)]


def _sample(snapshot: Snapshot, hit: Hit) -> Sample:
    about = hit.entry.description
    body = hit.snippet or snapshot.catalog.text(hit.entry.text, 0, _OPENING)
    counts = snapshot.catalog.terms(hit.entry.text).counts
    return Sample(about.title or about.opening, body.rpartition(" ")[0] or body, hit.entry.language, (), counts)

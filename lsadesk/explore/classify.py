"""Suggesting a label for each document from a few labelled ones. The unlabelled ones show where the subjects lie."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter

import numpy as np

from lsadesk.errors import UsageError
from lsadesk.explore.examples import Example
from lsadesk.space.arrays import Floats, unit_rows
from lsadesk.store.concepts import ConceptIndex, Rows
from lsadesk.store.entries import Entry
from lsadesk.store.snapshot import Snapshot

_SHARPNESS = np.float32(15)
_ROUNDS = 4
_ANCHOR = np.float32(0.4)
"""The examples keep this share of a label's direction, so that it cannot wander off to a larger subject."""
_LEARNT_FROM = 20_000
_AT_ONCE = 2048


@dataclass(frozen=True, slots=True)
class Suggestion:
    entry: Entry
    label: str
    """Empty for a document with no text to judge by."""
    confidence: float
    """From 0 to 1. It is low both between two labels and far from all."""


def classify(snapshot: Snapshot, examples: Sequence[Example]) -> list[Suggestion]:
    """A suggestion for every other document, the surest first. Labels that differ only in case are one."""
    concepts, spelled, texts = snapshot.concepts, dict[str, str](), dict[str, list[int]]()
    for example in examples:
        label = spelled.setdefault(example.value.strip().casefold(), example.value.strip())
        texts.setdefault(label, []).append(example.entry.text)
    rows = {label: found for label, own in texts.items() if len(found := concepts.rows_of(own))}
    if not rows:
        raise UsageError("Tag a few documents that have text first: suggestions are learnt from those.")
    centres = _centres(concepts, np.array([_smoothed(concepts, own).sum(axis=0) for own in rows.values()]))
    labels, verdicts = list(rows), dict[int, tuple[str, float]]()
    for start in range(0, concepts.size, _AT_ONCE):
        block = np.arange(start, min(start + _AT_ONCE, concepts.size))
        odds = _odds(_smoothed(concepts, block), centres)
        best = [labels[label] for label in odds.argmax(axis=1)]
        verdicts |= zip(concepts.texts[block].tolist(), zip(best, odds.max(axis=1).tolist(), strict=True), strict=True)
    given = {example.entry.number for example in examples}
    others = (entry for entry in snapshot.catalog.all_entries() if entry.number not in given)
    by_id = sorted(others, key=attrgetter("id"))
    suggestions = [Suggestion(entry, *verdicts.get(entry.text, ("", 0.0))) for entry in by_id]
    # NumPy lets other threads run while it sorts.
    return [suggestions[place] for place in np.argsort([-each.confidence for each in suggestions], kind="stable")]


def _smoothed(concepts: ConceptIndex, rows: Rows) -> Floats:
    """Half a text's own vector and half its neighbours'."""
    neighbours, weights = concepts.neighbours(rows)
    theirs = concepts.vectors(neighbours.ravel()).reshape(*neighbours.shape, -1)
    return unit_rows(concepts.vectors(rows) + np.einsum("rn,rnd->rd", weights, theirs))


def _centres(concepts: ConceptIndex, examples: Floats) -> Floats:
    """A direction for each label, then the library's own, which stands for "none of these"."""
    rows = np.flatnonzero(concepts.alive)
    rows = rows[:: max(len(rows) // _LEARNT_FROM, 1)]
    vectors = np.concatenate([_smoothed(concepts, rows[at : at + _AT_ONCE]) for at in range(0, len(rows), _AT_ONCE)])
    anchors, library = unit_rows(examples), vectors.mean(axis=0)
    centres = np.vstack([anchors, library])
    for _ in range(_ROUNDS):
        drawn = unit_rows(_odds(vectors, centres).T @ vectors)
        centres[:-1] = unit_rows(drawn + _ANCHOR * (anchors - drawn))
    centres[-1] = unit_rows(library)
    return centres


def _odds(vectors: Floats, centres: Floats) -> Floats:
    """Texts x labels. What a row lacks of 1 is the chance that it has none of the labels."""
    likelihoods = np.exp(_SHARPNESS * vectors @ centres.T)
    odds: Floats = (likelihoods / likelihoods.sum(axis=1, keepdims=True))[:, :-1]
    return odds

"""A whole document for reading: its text, its best passages, and where in it the query's subject is strong."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from lsadesk.search.best_passages import PassageFinder
from lsadesk.search.excerpts import excerpt_of
from lsadesk.search.marking import Highlight, Marker, highlights, merged
from lsadesk.search.passage_scores import score_passages
from lsadesk.search.request import Excerpt, Hit
from lsadesk.store.blocks import PackedText
from lsadesk.store.catalog import Catalog
from lsadesk.store.entries import Entry
from lsadesk.text.words import displayable

_MOST_MARKED_PASSAGES = 400
_MARKED_AT_ONCE = 6
"""Passages. Python's lock is held while they are split into words, and a window would wait for it."""
_FEWEST_COMPARED, _FAINTEST = 3, 0.05


@dataclass(frozen=True)
class Reading:
    entry: Entry
    text: PackedText
    highlights: list[Highlight]
    strong: list[tuple[int, int, float]]
    """The start, end and strength (up to 1) of the passages nearest to the query, weakest first."""
    offset: int
    marker: Marker | None


def passages_of(catalog: Catalog, hit: Hit, limit: int) -> list[Excerpt]:
    """The hit's best passages, with their pages."""
    if (marker := hit.marker) is None:
        return []
    return [
        excerpt_of(hit.entry, passage, highlights(passage, marker.targets, marker.related))
        for passage in PassageFinder(catalog).best([hit.entry], marker.sought, marker.targets, limit)[0]
    ]


def _stretches(passages: set[int]) -> Iterator[tuple[int, int]]:
    """The first and last of each. Any two neighbours are together in one, so that a phrase may span them."""
    ordered = np.array(sorted(passages))
    for run in np.split(ordered, np.flatnonzero(np.diff(ordered) > 1) + 1):
        for first in range(run[0], max(run[-1], run[0] + 1), _MARKED_AT_ONCE):
            yield first, min(first + _MARKED_AT_ONCE, run[-1])


def reading_of(catalog: Catalog, hit: Hit) -> Reading:
    """In a long book, only the strongest few hundred passages are marked."""
    entry, marker = hit.entry, hit.marker
    text, counts = catalog.packed_text(entry.text), catalog.terms(entry.text).counts
    bounds, strong, marks = counts.bounds.tolist(), list[tuple[int, int, float]](), list[Highlight]()
    if marker and text:
        strengths = score_passages([counts], marker.sought).by_text()[0].astype(float)
        shown = max(int(counts.bounds.searchsorted(hit.excerpt.offset, "right")) - 1, 0)
        best = np.argsort(-strengths, kind="stable")[:_MOST_MARKED_PASSAGES].tolist()
        for first, last in _stretches({shown, *best}):
            start, end = bounds[first], bounds[last + 1]
            marks += [Highlight(mark.start + start, mark.end + start, mark.related) for mark in marker(text[start:end])]
        strengths /= max(strengths.max(), 1e-9)
        if counts.passages >= _FEWEST_COMPARED:
            strong = [(bounds[at], bounds[at + 1], strengths[at]) for at in best[::-1] if strengths[at] > _FAINTEST]
    return Reading(entry, text, merged(marks), strong, hit.excerpt.offset, marker)


def quotation(entry: Entry, text: str, page: int | None) -> str:
    source = ["; ".join(entry.authors), entry.title, entry.description.date[:4], f"p. {page}" if page else ""]
    return f"“{' '.join(text.split())}”\n— {', '.join(filter(None, source))} ({displayable(entry.id)})"

"""Counts of the results by type, folder, date, author, language and tag, each with the clause that narrows to it."""

from collections import Counter
from dataclasses import dataclass, replace

from lsadesk.search.filters import STARRED
from lsadesk.search.keyword import any_match
from lsadesk.search.query import unquoted
from lsadesk.search.request import Request
from lsadesk.search.searcher import Searcher
from lsadesk.store.entries import Entry
from lsadesk.store.marks import all_marks
from lsadesk.text.detection import language_name
from lsadesk.text.words import displayable

MOST_COUNTED = 10_000


@dataclass(frozen=True)
class Facet:
    field: str
    label: str
    count: int
    clause: str


@dataclass(frozen=True)
class Facets:
    values: list[Facet]
    """By field, commonest first."""
    texts: list[int]
    """The text number of each document counted."""
    complete: bool
    """False if only the best `MOST_COUNTED` were counted."""


def clause_for(field: str, value: str) -> str:
    return f'{field}:"{unquoted(value)}"'


def count_facets(searcher: Searcher, request: Request) -> Facets:
    """Over the hits of both panes; over the whole library for an empty request."""
    snapshot, plan = searcher.snapshot, searcher.plan(request)
    asked = plan.wanted or plan.scope or plan.excluded or request.like or request.like_texts
    matches = snapshot.keyword.top(any_match(plan) if asked else snapshot.keyword.everything, MOST_COUNTED)
    entries = snapshot.catalog.entries(number for _, number in matches)
    for hit in searcher.search(replace(request, mode="concept", snippets=False, fold_copies=False)).concept:
        entries[hit.entry.number] = hit.entry
    depth = _shared_depth(list(entries.values()))
    counts = Counter(pair for entry in entries.values() for pair in _values(entry, depth))
    ids = {entry.id for entry in entries.values()}
    marks = [mark for mark in all_marks(snapshot.notes) if mark.kind in ("tag", "star") and mark.document in ids]
    counts.update(("tag", mark.name or STARRED) for mark in marks)
    values = [
        Facet(field, _label(field, value), count, clause_for(field, value))
        for (field, value), count in sorted(counts.items(), key=lambda item: (item[0][0], -item[1], item[0][1]))
        if value.strip("/")
    ]
    return Facets(values, [entry.text for entry in entries.values()], len(matches) < MOST_COUNTED)


def _shared_depth(entries: list[Entry]) -> int:
    """How many leading folders all share. The next level is the one that tells them apart."""
    folders = [entry.path.split("/")[:-1] for entry in entries] or [[]]
    pairs = list(zip(min(folders), max(folders), strict=False))
    return next((depth for depth, (first, last) in enumerate(pairs) if first != last), len(pairs))


def _values(entry: Entry, depth: int) -> set[tuple[str, str]]:
    folder = "/" + "/".join(displayable(entry.path).split("/")[:-1][: depth + 1])
    pairs = {("type", entry.kind), ("folder", folder), ("date", entry.date[:4]), ("language", entry.language)}
    return pairs | {("author", author) for author in entry.authors}


def _label(field: str, value: str) -> str:
    return language_name(value) if field == "language" else value.removeprefix("/")

"""A document's best passages for a query, and the line or two of each that is shown."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice, pairwise

import numpy as np
from numpy.typing import NDArray

from lsadesk.search.marking import Highlight, Targets, WeightedTerms, highlights
from lsadesk.search.passage import Passage, split_passage, split_passages
from lsadesk.search.passage_scores import score_passages
from lsadesk.search.request import Excerpt
from lsadesk.space.arrays import Floats, top_places
from lsadesk.store.catalog import Catalog, Stretch
from lsadesk.store.entries import Entry
from lsadesk.text.counts import TermCounts

_LENGTH = 240
_LEAD = 50
_OVERRUN = 120
"""A phrase may run over into the next passage."""
_MOST_READ = 1500
_MOST_REMEMBERED = 300
_RULE = re.compile(r"[-=~*#_^][-=~*#_^]{4,}")  # With its first sign apart, `re` skips ahead to one.


class PassageFinder:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._recent: dict[Stretch, Passage] = {}
        """Both panes, and one keystroke and the next, often show the same."""

    def best(
        self, entries: Sequence[Entry], sought: WeightedTerms, targets: Targets | None, limit: int = 1
    ) -> list[list[Passage]]:
        """Each document's, best first: at least one unless it is empty. With `targets`, those that really match."""
        texts = [self._catalog.terms(entry.text).counts for entry in entries]
        matching: dict[int, list[Passage]] = {}
        stretches: list[list[Stretch]] = []
        for at, scores in enumerate(score_passages(texts, sought).by_text()):
            entry, bounds = entries[at], texts[at].bounds
            if targets and targets.needs_reading and len(scores) > 1:
                unseen = targets.patterns or targets.letters or not len(sought.keys)
                order = np.argsort(-scores, kind="stable")[: None if unseen else np.count_nonzero(scores)]
                matching[at] = list(islice(_matching(self._catalog, entry, texts[at], order, targets), limit))
            chosen = [] if matching.get(at) else _highest(scores, limit)
            stretches.append([(entry.text, bounds.item(each), bounds.item(each + 1)) for each in chosen])
        read = self._read({each: entry.language for entry, own in zip(entries, stretches, strict=True) for each in own})
        return [matching.get(at) or [read[each] for each in own] for at, own in enumerate(stretches)]

    def _read(self, languages: dict[Stretch, str]) -> dict[Stretch, Passage]:
        recent = self._recent = self._recent if len(self._recent) < _MOST_REMEMBERED else {}
        new = [stretch for stretch in languages if stretch not in recent]
        pieces = [(text, languages[own], own[1]) for own, text in zip(new, self._catalog.stretches(new), strict=True)]
        recent.update(zip(new, split_passages(pieces), strict=True))
        return recent


def _highest(scores: Floats, limit: int) -> list[int]:
    """The first passage stands in where none scores."""
    if not len(scores) or limit < 1:
        return []
    return [int(scores.argmax())] if limit == 1 else top_places(scores, limit).tolist() or [0]


def _matching(
    catalog: Catalog, entry: Entry, counts: TermCounts, order: NDArray[np.int64], targets: Targets
) -> Iterator[Passage]:
    for number in order[:_MOST_READ]:
        start, end = counts.bounds[number : number + 2].tolist()
        text = catalog.text(entry.text, start, end + _OVERRUN)
        if len(text) == end + _OVERRUN - start:  # Its last word may be cut.
            text = text[: max(text.rfind(" "), end - start)]
        passage = split_passage(text, entry.language, start)
        found = highlights(passage, targets)
        if found and found[0].start < end - start:
            yield passage


def page_at(entry: Entry, offset: int) -> int | None:
    return max(bisect_right(entry.page_starts, offset), 1) if entry.description.pages else None


def excerpt_of(entry: Entry, passage: Passage, marks: list[Highlight]) -> Excerpt:
    """The stretch with the most different marked words."""
    text = passage.text
    floor = 0
    # The title is shown just above, so its line is skipped if the rest has something to mark.
    if not passage.start and (heading := entry.title) in text[: len(heading) + 8]:
        below = text.index(heading) + len(heading)
        if text[below : below + 1] == "\n" and text[below:].strip() and (not marks or marks[-1].start > below):
            floor = below
    first = _densest(text, [mark for mark in marks if mark.start >= floor]) or floor
    start = max(min(first - _LEAD, len(text) - _LENGTH), floor)
    is_cut = start > 0 and text[start] != "\n"
    if is_cut:
        start = text.find(" ", start, first) + 1 or start
    end = start + _LENGTH
    if end < len(text):
        end = max(text.rfind(" ", end - 30, end), end - 30)
    shown = [mark for mark in marks if start <= mark.start < end]
    cuts = [start, *(edge for mark in shown for edge in mark[:2])]
    cuts.append(end := max(end, cuts[-1]))
    # Stored text has no NUL, so one can hold each cut's place while spaces are collapsed and rules drawn in signs go.
    line = ("…" if is_cut else "") + "\0".join([text[one:other] for one, other in pairwise(cuts)])
    pieces = " ".join(_RULE.sub(" ", line).split()).split("\0")
    edges = list(accumulate(map(len, pieces)))
    moved = tuple(map(Highlight, edges[::2], edges[1::2], [mark.related for mark in shown]))
    line = "".join(pieces) + ("…" if text[end:].strip() else "")
    return Excerpt(line, moved, passage.start + first, page_at(entry, passage.start + first))


def _densest(text: str, marks: list[Highlight]) -> int:
    """The start of the mark that has the most different words close behind it."""
    if len(marks) < 2:
        return marks[0].start if marks else 0
    words = [(text[start:end][:6].lower(), 1 if related else 3) for start, end, related in marks]
    ends, reach = [mark.end for mark in marks], _LENGTH - _LEAD - 30
    best = most = stop = 0
    for at, mark in enumerate(marks):
        if (following := bisect_right(ends, mark.start + reach, at + 1)) > stop:  # Or it has only lost words.
            stop = following
            if (worth := sum(dict(words[at:stop]).values())) > most:
                best, most = mark.start, worth
    return best

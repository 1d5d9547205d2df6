"""A document's best passages for a query, and the line or two of each that is shown."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Final

import numpy as np
from numpy.typing import NDArray

from lsadesk.search.marking import Highlight, Targets, WeightedTerms, highlights
from lsadesk.search.request import Excerpt
from lsadesk.space.arrays import Floats
from lsadesk.store.catalog import Catalog
from lsadesk.store.entries import Entry
from lsadesk.text.counts import COUNT_BITS, MOST_IN_PASSAGE, PLACE, TermCounts, locate
from lsadesk.text.terms import Word, read_words

_LENGTH = 240
_LEAD = 50
K1 = 0.8
"""BM25's saturation, for passages and whole texts alike."""
SATURATED = (np.arange(MOST_IN_PASSAGE + 1) / (np.arange(MOST_IN_PASSAGE + 1) + K1)).astype(np.float32)
"""What each count in a passage is worth."""
_SIDES: Final = ("left", "right")
_OVERRUN = 120
"""A phrase may run over into the next passage."""
_MOST_READ = 1500
_RULE = re.compile(r"[-=~*#_^]{5,}")


@dataclass(frozen=True)
class Passage:
    start: int
    text: str
    words: list[Word]


def passage_scores(counts: TermCounts, sought: WeightedTerms) -> Floats:
    """BM25 without its correction for length, since passages are much of a size."""
    asked, held = locate(counts.keys, sought.keys)
    places, sizes = counts.places_of(held)
    gains = sought.weights[asked].repeat(sizes) * SATURATED[places & MOST_IN_PASSAGE]
    return np.bincount(places >> COUNT_BITS, gains, counts.passages).astype(np.float32)


def best_passage_scores(texts: Sequence[TermCounts], sought: WeightedTerms) -> Floats:
    """The highest of each text's `passage_scores`, with most of the arithmetic done for all at once."""
    if not texts:
        return np.zeros(0, np.float32)
    places: list[NDArray[np.uint32]] = []
    for counts in texts:
        lows, highs = (counts.ends.take(counts.keys.searchsorted(sought.keys, side)).tolist() for side in _SIDES)
        places += map(counts.places.__getitem__, map(slice, lows, highs))
    sizes = np.fromiter(map(len, places), np.int64, len(places))
    firsts = np.cumsum([0, *(counts.passages + 1 for counts in texts)])
    joined = np.concatenate([np.zeros(0, PLACE), *places])
    gains = np.tile(sought.weights, len(texts)).repeat(sizes) * SATURATED[joined & MOST_IN_PASSAGE]
    passages = firsts[:-1].repeat(len(sought.keys)).repeat(sizes) + (joined >> COUNT_BITS)
    return np.maximum.reduceat(np.bincount(passages, gains, firsts[-1]), firsts[:-1]).astype(np.float32)


def best_passages(catalog: Catalog, entry: Entry, sought: WeightedTerms, targets: Targets | None) -> Iterator[Passage]:
    """Best first, and at least one unless the text is empty. With `targets`, those that really match come first."""
    counts = catalog.terms(entry.text).counts
    if not counts.passages:
        return
    scores = passage_scores(counts, sought) if counts.passages > 1 else np.ones(1, np.float32)
    if targets and targets.needs_reading and counts.passages > 1:
        unseen = targets.patterns or targets.letters or not len(sought.keys)
        order = np.argsort(-scores, kind="stable")[: None if unseen else np.count_nonzero(scores)]
        matching = _matching(catalog, entry, counts, order, targets)
        if first := next(matching, None):
            yield first
            yield from matching
            return
    while True:  # Seldom is more than the first asked for, so nothing is sorted.
        best = int(scores.argmax())
        yield _passage(catalog, entry.text, entry.language, *counts.bounds[best : best + 2].tolist())
        scores[best] = 0
        if not scores.any():
            return


@lru_cache(maxsize=128)
def _passage(catalog: Catalog, number: int, language: str, start: int, end: int) -> Passage:
    """Both panes, and one keystroke and the next, often show the same."""
    text = catalog.text(number, start, end)
    return Passage(start, text, read_words(text, language))


def _matching(
    catalog: Catalog, entry: Entry, counts: TermCounts, order: NDArray[np.int64], targets: Targets
) -> Iterator[Passage]:
    for number in order[:_MOST_READ]:
        start, end = counts.bounds[number : number + 2].tolist()
        text = catalog.text(entry.text, start, end + _OVERRUN)
        if len(text) == end + _OVERRUN - start:  # Its last word may be cut.
            text = text[: max(text.rfind(" "), end - start)]
        words = read_words(text, entry.language)
        found = highlights(text, words, targets)
        if found and found[0].start < end - start:
            yield Passage(start, text, words)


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
    shown, pieces, cursor = [], "…" if is_cut else "", start
    for mark in marks:
        if cursor <= mark.start < end:
            pieces = (pieces + _on_one_line(text[cursor : mark.start])).lstrip()
            word = _on_one_line(text[mark.start : mark.end])
            shown.append(Highlight(len(pieces), len(pieces) + len(word), mark.related))
            pieces, cursor = pieces + word, mark.end
    pieces = (pieces + _on_one_line(text[cursor:end])).strip() + ("…" if text[max(end, cursor) :].strip() else "")
    return Excerpt(pieces, tuple(shown), passage.start + first, page_at(entry, passage.start + first))


def _on_one_line(text: str) -> str:
    """Each run of spaces becomes one, also at the ends. Rules drawn in signs go."""
    return " ".join(f"|{_RULE.sub(' ', text)}|".split())[1:-1]


def _densest(text: str, marks: list[Highlight]) -> int:
    """The start of the mark that has the most different words close behind it."""
    if len(marks) < 2:
        return marks[0].start if marks else 0
    words = [(text[start:end][:6].lower(), 1 if related else 3) for start, end, related in marks]
    ends, reach = [mark.end for mark in marks], _LENGTH - _LEAD - 30
    worths = [
        sum(dict(words[at : bisect_right(ends, mark.start + reach, at + 1)]).values()) for at, mark in enumerate(marks)
    ]
    return marks[worths.index(max(worths))].start

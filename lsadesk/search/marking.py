"""Finding, in a piece of text, the words that made it a hit."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lsadesk.search.passage import Passage, form_code, split_passage
from lsadesk.space.arrays import Floats


class Highlight(NamedTuple):
    """Offsets count characters, as Python does."""

    start: int
    end: int
    related: bool = False
    """A word that the concept brought in, and not one of the query's own."""


@dataclass(frozen=True, eq=False)
class WeightedTerms:
    keys: NDArray[np.uint64]
    weights: Floats

    @classmethod
    def of(cls, weights: dict[int, float]) -> "WeightedTerms":
        return cls(np.fromiter(weights, np.uint64), np.fromiter(weights.values(), np.float32))


@dataclass
class Targets:
    """What a query looks for."""

    keys: set[int] = field(default_factory=set)
    words: set[str] = field(default_factory=set)
    """Folded words to match exactly."""
    phrases: list[tuple[tuple[str, ...], int]] = field(default_factory=list)
    """Folded words, and how many others may come between them."""
    patterns: list[re.Pattern[str]] = field(default_factory=list)
    letters: list[str] = field(default_factory=list)
    """Lone letters of scripts without spaces."""
    weights: dict[int, float] = field(default_factory=dict)
    """How much each term, those of phrases included, says that a passage is the one wanted."""

    @property
    def needs_reading(self) -> bool:
        """Whether term counts alone cannot tell if a passage matches."""
        return bool(self.phrases or self.patterns or self.letters or (self.words and not self.keys))


def _phrase_runs(folded: list[str], phrase: tuple[str, ...], slop: int) -> list[list[int]]:
    """The positions of the words of each occurrence."""
    runs = []
    for start in (place for place, word in enumerate(folded) if word == phrase[0]):
        run = [start]
        for step, word in enumerate(phrase[1:], 1):
            nearby = range(max(start + step - slop, 0), min(start + step + slop + 1, len(folded)))
            places = [place for place in nearby if folded[place] == word and place not in run]
            if not places:
                break
            run.append(min(places, key=lambda place: abs(place - start - step)))
        else:
            runs.append(run)
    return runs


def highlights(passage: Passage, targets: Targets, related: frozenset[int] = frozenset()) -> list[Highlight]:
    """In order and never overlapping. `related` are keys to mark in the second colour."""
    codes = [*related, *targets.keys, *map(form_code, targets.words)]
    is_related, phrases = {at: which < len(related) for which, at in passage.find(codes)}, []
    if targets.phrases or targets.patterns:
        folded = [word.folded for word in passage.words()]
        for pattern in targets.patterns:
            is_related |= {at: False for at, word in enumerate(folded) if pattern.fullmatch(word)}
        for phrase, slop in targets.phrases:
            for run in _phrase_runs(folded, phrase, slop):
                phrases += [(at, at) for at in run] if slop else [(run[0], run[-1])]
    spans = passage.spans([*is_related, *chain.from_iterable(phrases)])
    found = [(start, end, flag) for flag, (start, end) in zip(is_related.values(), spans, strict=False)]
    if edges := spans[len(found) :]:
        found += [(first[0], last[1], False) for first, last in zip(edges[::2], edges[1::2], strict=True)]
    found += [(*place.span(), False) for letter in targets.letters for place in re.finditer(letter, passage.text)]
    return merged(found)


def merged(marks: Iterable[tuple[int, int, bool]]) -> list[Highlight]:
    """In order, with those that overlap made one."""
    apart: list[Highlight] = []
    reached = 0
    for start, end, related in sorted(marks):
        if start < reached:
            last = apart.pop()
            start, end, related = last.start, max(last.end, end), last.related and related
        apart.append(tuple.__new__(Highlight, (start, reached := end, related)))  # Calling it runs Python code.
    return apart


@dataclass(frozen=True)
class Marker:
    """Marks any text as one hit's snippet was marked."""

    targets: Targets
    language: str
    sought: WeightedTerms
    related: frozenset[int] = frozenset()

    def __call__(self, text: str) -> list[Highlight]:
        return highlights(split_passage(text, self.language), self.targets, self.related)

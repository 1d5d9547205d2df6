"""Finding and reading the passages of documents that best match a query."""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from lsadesk.search.marking import Targets, WeightedTerms, highlights
from lsadesk.search.passage import Passage, split_passage, split_passages
from lsadesk.search.passage_scores import score_passages
from lsadesk.space.arrays import Floats, top_places
from lsadesk.store.catalog import Catalog, Stretch
from lsadesk.store.entries import Entry
from lsadesk.text.counts import TermCounts

_OVERRUN = 120
"""A phrase may run over into the next passage."""
_MOST_READ = 1500
_MOST_REMEMBERED = 300


class PassageFinder:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._recent: dict[Stretch, Passage] = {}
        """Both panes, and one keystroke and the next, often show the same."""

    def best(
        self, entries: Sequence[Entry], sought: WeightedTerms, targets: Targets | None, limit: int = 1
    ) -> list[list[Passage]]:
        """Each document's, best first: at least one unless it is empty. With `targets`, those that really match."""
        texts = [terms.counts for terms in self._catalog.terms_of([entry.text for entry in entries])]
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

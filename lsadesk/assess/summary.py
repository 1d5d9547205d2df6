"""Summary feedback: which sections of a source a summary covers, and which of its sentences do no work."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import numpy as np

from lsadesk.assess.lens import Words, language_of, lens_for
from lsadesk.assess.likeness import blended, joined, runs_of, term_profile
from lsadesk.assess.prose import Prose, read_prose
from lsadesk.errors import UsageError
from lsadesk.space.arrays import Floats
from lsadesk.store.snapshot import Snapshot
from lsadesk.text.sentences import Span

Fault = Literal["copied", "redundant", "irrelevant"]

_MOST_SENTENCES = 500
_FEWEST_SECTIONS, _MOST_SECTIONS, _WORDS_IN_A_SECTION = 4, 12, 200
_LARGEST_SECTION = 0.7
_SPACE_SHARE = 0.1
_COVERED_FROM = 0.28
_RUNNER_UP = 0.92
"""A sentence also speaks for a section that it fits nearly as well as its best."""
_IRRELEVANT_BELOW = 0.14
_REDUNDANT_FROM = 0.5
_COPIED_RUN, _COPIED_FROM = 5, 0.7
_TITLE_WORDS = 8


@dataclass(frozen=True, slots=True)
class Section:
    title: str
    """Its heading, or its first words."""
    span: Span
    coverage: float
    """From 0 to 1, with 0.5 just enough."""

    @property
    def covered(self) -> bool:
        return self.coverage >= 0.5


@dataclass(frozen=True, slots=True)
class SummarySentence:
    text: str
    span: Span
    section: int | None
    """The place of the section that it is about."""
    faults: tuple[Fault, ...]
    repeats: int | None
    """The place of the earlier sentence that makes it redundant."""


@dataclass(frozen=True)
class SummaryFeedback:
    source: str
    summary: str
    sections: list[Section]
    sentences: list[SummarySentence]
    own_space: bool


def _is_headed(source: Prose) -> bool:
    """A byline or a caption looks like a heading too, but leaves nearly all of the text in one section."""
    count = len(source.spans)
    return bool(np.diff(sorted({0, *source.headings, count})).max() <= _LARGEST_SECTION * count)


def section_bounds(source: Prose) -> list[int]:
    """The sentence at which each section starts, then their number: by headings, or else in even runs of paragraphs."""
    count = len(source.spans)
    if _is_headed(source):
        return sorted({0, *source.headings, count})
    ends = np.cumsum([0, *map(len, source.words)])
    wanted = int(np.clip(round(ends[-1] / _WORDS_IN_A_SECTION), _FEWEST_SECTIONS, _MOST_SECTIONS))
    if 1 < len(source.paragraphs) - 1 <= wanted + 2:
        return source.paragraphs
    cuts = np.array(source.paragraphs if len(source.paragraphs) > 2 else range(count + 1))
    wanted = min(wanted, max(count // 2, 1))
    return sorted({int(cuts[np.abs(ends[cuts] - even).argmin()]) for even in np.linspace(0, ends[-1], wanted + 1)})


def _title(source: Prose, start: int, headed: bool) -> str:
    words = source.sentence(start).split()
    opening = " ".join(words[:_TITLE_WORDS])[:80] + ("…" if len(words) > _TITLE_WORDS else "")
    return source.headings.get(start, opening) if headed else opening


def _is_copied(words: Words, source_runs: set[int]) -> bool:
    lifted = np.zeros(len(words), bool)
    for start, run in enumerate(runs_of(words, _COPIED_RUN)):
        lifted[start : start + _COPIED_RUN] |= run in source_runs
    return bool(lifted.mean() >= _COPIED_FROM)


def _sentences(source: Prose, summary: Prose, fits: Floats, alike: Floats) -> list[SummarySentence]:
    source_runs = set(runs_of([word for words in source.words for word in words], _COPIED_RUN))
    sentences = []
    for place, words in enumerate(summary.words):
        earlier = alike[place, :place]
        repeats = int(earlier.argmax()) if earlier.max(initial=0) >= _REDUNDANT_FROM else None
        found: dict[Fault, bool] = {
            "copied": _is_copied(words, source_runs),
            "redundant": repeats is not None,
            "irrelevant": fits[place].max() < _IRRELEVANT_BELOW,
        }
        section = None if found["irrelevant"] else int(fits[place].argmax())
        faults = tuple(fault for fault, present in found.items() if present)
        sentences.append(SummarySentence(summary.sentence(place), summary.spans[place], section, faults, repeats))
    return sentences


def review_summary(snapshot: Snapshot, source_text: str, summary_text: str) -> SummaryFeedback:
    language = language_of(snapshot, [source_text])
    source, summary = read_prose(source_text, language), read_prose(summary_text, language)
    if not source.spans or not summary.spans:
        raise UsageError(f"The {'summary' if source.spans else 'source'} has no words in it.")
    if len(summary.spans) > _MOST_SENTENCES:
        raise UsageError(f"The summary has over {_MOST_SENTENCES} sentences. Are the summary and its source swapped?")
    bounds, count = section_bounds(source), len(summary.spans)
    lens = lens_for(snapshot, source.words)
    texts = [*summary.words, *source.words, *joined(source.words, bounds)]
    rows = blended((_SPACE_SHARE, lens.vectors(texts)), (1 - _SPACE_SHARE, term_profile(texts)))
    alike, to_sentences, to_sections = np.hsplit((rows[:count] @ rows.T).toarray(), [count, count + bounds[-1]])
    # A summary's sentence may retell one of the source's, or draw on a whole section.
    fits = (np.maximum.reduceat(to_sentences, bounds[:-1], axis=1) + to_sections) / 2
    nearness = fits / fits.max(axis=1, keepdims=True).clip(1e-6)
    earned = (fits * np.where(nearness >= _RUNNER_UP, 1, 0.4 * nearness)).max(axis=0)
    coverages = (earned / (2 * _COVERED_FROM)).clip(0, 1).tolist()
    headed = _is_headed(source)
    sections = [
        Section(_title(source, start, headed), source.span(start, stop), coverage)
        for (start, stop), coverage in zip(pairwise(bounds), coverages, strict=True)
    ]
    return SummaryFeedback(source_text, summary_text, sections, _sentences(source, summary, fits, alike), lens.is_own)

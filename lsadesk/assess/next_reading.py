"""What to read next: people learn most from a text a little beyond what they know (Wolfe and others, 1998)."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np

from lsadesk.assess.difficulty import difficulty
from lsadesk.assess.lens import Words, language_of, lens_for, library_lens, term_keys
from lsadesk.assess.likeness import blended, term_profile
from lsadesk.assess.prose import read_prose
from lsadesk.errors import NotReadyError, UsageError
from lsadesk.search.request import Request
from lsadesk.search.searcher import Searcher
from lsadesk.store.entries import Entry

Verdict = Literal["good fit", "too familiar", "too far", "too easy", "too hard"]

_CANDIDATES = 60
_CHARACTERS_READ = 20_000
_FEWEST_TERMS = 5
_BEST_CLOSENESS, _CLOSENESS_WIDTH = 0.48, 0.22
_BEST_STEP, _STEP_WIDTH = 0.4, 1.3
_FITS_WITHIN = 1.25
"""In widths."""


@dataclass(frozen=True, slots=True)
class Suggestion:
    name: str
    """A document's id, or the name of a text that was supplied."""
    title: str
    entry: Entry | None
    fit: float
    closeness: float
    """To what the reader knows, from 0 to 1."""
    difficulty: float
    verdict: Verdict


@dataclass(frozen=True)
class ReadingList:
    level: float
    """The difficulty of the reader's sample."""
    suggestions: list[Suggestion]
    own_space: bool


def _on_subject(searcher: Searcher, known: str, subject: str) -> list[Entry]:
    request = Request(
        subject, _CANDIDATES, mode="concept", snippets=False, like_texts=() if subject else (known,), fold_copies=True
    )
    return [hit.entry for hit in searcher.search(request).concept]


def _verdict(content: float, level: float) -> Verdict:
    """From how far the text is off the best closeness and the best step, in widths."""
    if max(abs(content), abs(level)) <= _FITS_WITHIN:
        return "good fit"
    if abs(content) >= abs(level):
        return "too familiar" if content > 0 else "too far"
    return "too hard" if level > 0 else "too easy"


def suggest_reading(searcher: Searcher, known: str, subject: str, texts: Mapping[str, str], limit: int) -> ReadingList:
    """Ranks `texts` if there are any, and else the library's documents on the subject."""
    snapshot = searcher.snapshot
    language = language_of(snapshot, [known])
    reader = read_prose(known, language)
    if sum(len(term_keys(words)) for words in reader.words) < _FEWEST_TERMS:
        raise UsageError("Give at least a few sentences that the reader has written, or reads with ease.")
    entries: dict[str, Entry] = {}
    if not texts:
        if waiting := snapshot.waiting_for():
            raise NotReadyError(waiting)
        entries = {entry.id: entry for entry in _on_subject(searcher, known, subject)}
        texts = {name: snapshot.catalog.text(entry.text, 0, _CHARACTERS_READ) for name, entry in entries.items()}
    read = [reader, *(read_prose(text[:_CHARACTERS_READ], language) for text in texts.values())]
    wholes: list[Words] = [[word for words in prose.words for word in words] for prose in read]
    lens = library_lens(snapshot) if entries else lens_for(snapshot, [words for each in read for words in each.words])
    rows = blended((0.6, lens.vectors(wholes)), (0.4, term_profile(wholes)))
    closenesses = (rows[1:] @ rows[:1].T).toarray().ravel().clip(0, 1).tolist()
    level, *difficulties = map(difficulty, read)
    suggestions = []
    for name, closeness, hardness in zip(texts, closenesses, difficulties, strict=True):
        off = (closeness - _BEST_CLOSENESS) / _CLOSENESS_WIDTH, (hardness - level - _BEST_STEP) / _STEP_WIDTH
        fit, entry = float(np.exp(-np.square(off).sum() / 2)), entries.get(name)
        title = entry.title if entry else name
        suggestions.append(Suggestion(name, title, entry, fit, closeness, hardness, _verdict(*off)))
    suggestions.sort(key=lambda each: (each.verdict != "good fit", -each.fit))
    return ReadingList(level, suggestions[:limit], lens.is_own)

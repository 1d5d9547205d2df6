"""How alike two words, texts or documents are, and in which words."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lsadesk.errors import UsageError
from lsadesk.search.intent import counts_of, rarities
from lsadesk.search.searcher import Searcher
from lsadesk.space.arrays import Floats, unit_rows
from lsadesk.store.entries import Entry
from lsadesk.text.languages import ENGLISH
from lsadesk.text.terms import read_words

_WORDS_LISTED = 10
_FEW_WORDS = 3
"""Up to this many are compared as terms are, and more as texts are."""
_FILE_NAME = re.compile(r"\S*\.(?:txt|md|pdf|docx?|odt|rtf|html?|epub|eml|xlsx?|pptx?|csv)", re.IGNORECASE)
_LONGEST_ID = 1000


@dataclass(frozen=True)
class Comparison:
    cosine: float
    """1 for the same subject, and about 0 for unrelated ones."""
    shared: tuple[str, ...]
    only_first: tuple[str, ...]
    only_second: tuple[str, ...]
    documents: tuple[Entry | None, Entry | None]
    """None for a side that was taken as words."""


class _Side(NamedTuple):
    entry: Entry | None
    vector: Floats
    strengths: dict[int, float]
    spellings: dict[int, str]


def _document(searcher: Searcher, given: str) -> Entry | None:
    try:
        return searcher.snapshot.entry(given) if len(given) < _LONGEST_ID and "\0" not in given else None
    except (UsageError, OSError):
        if _FILE_NAME.fullmatch(given):
            raise
        return None


def _side(searcher: Searcher, given: str) -> _Side:
    concepts, counts, spellings = searcher.snapshot.concepts, dict[int, float](), dict[int, str]()
    if entry := _document(searcher, given):
        terms = searcher.snapshot.catalog.terms(entry.text)
        counts = dict(zip(terms.counts.keys.tolist(), terms.counts.totals.tolist(), strict=True))
        spellings = dict(zip(counts, terms.spellings(), strict=True))
    else:
        for word, count in Counter(word.spelling for word in read_words(given, ENGLISH) if word.key).items():
            for key, share in searcher.vocabulary.shares(word).items():
                counts[key] = counts.get(key, 0) + count * share
                spellings.setdefault(key, word)
    keys, totals = counts_of(counts)
    vector = concepts.fold(keys, totals)
    if not vector.any():
        raise UsageError(f"The library has learnt nothing about “{given[:60]}”. Try words that its documents use.")
    strengths = (np.log1p(totals) * rarities(concepts, keys)).tolist()
    return _Side(entry, vector, dict(zip(counts, strengths, strict=True)), spellings)


def compare(searcher: Searcher, first: str, second: str) -> Comparison:
    """Each side is a document's id or path if it can be, and otherwise words."""
    a, b = _side(searcher, first), _side(searcher, second)

    def strongest(side: _Side, strengths: dict[int, float]) -> tuple[str, ...]:
        words = (side.spellings[key] for key in sorted(strengths, key=lambda key: -strengths[key]))
        return tuple(dict.fromkeys(word for word in words if not word.isdigit()))[:_WORDS_LISTED]

    shared = {key: min(strength, b.strengths[key]) for key, strength in a.strengths.items() if key in b.strengths}
    own = [
        strongest(side, {key: side.strengths[key] for key in side.strengths if key not in shared}) for side in (a, b)
    ]
    vectors = [a.vector, b.vector]
    if all(not side.entry and len(set(side.spellings.values())) <= _FEW_WORDS for side in (a, b)):
        concepts = searcher.snapshot.concepts
        columns = [concepts.columns_of(np.fromiter(side.strengths, np.uint64)) for side in (a, b)]
        vectors = [unit_rows(concepts.term_vectors[own].sum(axis=0)) for own in columns]
    cosine = float(np.clip(vectors[0] @ vectors[1], -1, 1))
    return Comparison(cosine, strongest(a, shared), own[0], own[1], (a.entry, b.entry))

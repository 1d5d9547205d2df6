"""Exact copies and near-copies, and what differs between two texts."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from lsadesk.space.sketches import BANDS, likely_pairs, sketches
from lsadesk.store.catalog import Catalog
from lsadesk.store.census import all_keys, extra_copies, keys_of
from lsadesk.store.entries import Entry
from lsadesk.store.postings import distinct
from lsadesk.text.counts import locate
from lsadesk.text.numbering import word_hashes
from lsadesk.text.words import separated

NEAR_FROM = 0.8
"""The share of their pairs of neighbouring words that near-copies have in common."""
_SHARED_TERMS_FROM = 0.75
_MOST_TRIED = 4
_MOST_COMPARED = 2_000_000
_WORDS_ALIGNED = 1000, 10_000, 100_000
"""Aligning takes far more than ten times as long for ten times the words, so the shorter stretches are tried first."""
_WORDS_AROUND = 5

Hashes = NDArray[np.uint64]


@dataclass(frozen=True)
class Copy:
    entry: Entry
    exact: bool
    """Its text is the original's, character for character. The files may still differ, as in their pictures."""
    similarity: float


@dataclass(frozen=True)
class Duplicates:
    original: Entry
    """The one that the others are compared with."""
    copies: tuple[Copy, ...]

    @property
    def exact(self) -> bool:
        return all(copy.exact for copy in self.copies)


@dataclass(frozen=True)
class Difference:
    before: str
    removed: str
    added: str
    after: str


def _overlap(first: Hashes, second: Hashes) -> float:
    """Dice's coefficient of two sorted sets."""
    return 2 * len(locate(first, second)[0]) / max(len(first) + len(second), 1)


def _sketched(catalog: Catalog) -> tuple[list[int], NDArray[np.uint64]]:
    texts, bands = list[int](), [np.zeros((0, BANDS), np.uint64)]
    for keys in all_keys(catalog, 500):
        sizes = np.array([len(own) for own in keys.values()])
        bands.append(sketches(np.concatenate([*keys.values()]), sizes.cumsum() - sizes))
        texts += keys
    return texts, np.concatenate(bands)


def _near_copies(catalog: Catalog) -> dict[int, dict[int, float]]:
    """For each original, its near-copies. Each is compared with the original itself, so that no chain drifts away."""

    @lru_cache(maxsize=256)
    def word_pairs(text: int) -> Hashes:
        words = word_hashes(separated(catalog.text(text, 0, _MOST_COMPARED)))
        return distinct((words[:-1] ^ words[:-1] >> 29) * 31 + words[1:] if len(words) > 1 else words)

    terms = lru_cache(maxsize=4096)(partial(keys_of, catalog))

    def similarity(first: int, second: int) -> float:
        if _overlap(terms(first), terms(second)) < _SHARED_TERMS_FROM:
            return 0
        return _overlap(word_pairs(first), word_pairs(second))

    texts, bands = _sketched(catalog)
    originals: dict[int, int] = {}
    found: dict[int, dict[int, float]] = defaultdict(dict)
    for later, pairs in groupby(likely_pairs(bands).tolist(), key=lambda pair: texts[pair[0]]):
        for original in list(dict.fromkeys(originals.get(texts[at], texts[at]) for _, at in pairs))[:_MOST_TRIED]:
            if (alike := similarity(original, later)) >= NEAR_FROM:
                originals[later], found[original][later] = original, min(alike, 0.99)
                break
    return found


def find_duplicates(catalog: Catalog) -> list[Duplicates]:
    """Sets of exact copies, then sets of near-copies; the largest first. Documents without words are copies of none."""
    repeated, near = [text for text, _ in extra_copies(catalog)], _near_copies(catalog)
    entries = catalog.entries_of_texts({*repeated, *near, *(text for own in near.values() for text in own)})
    found = [
        Duplicates(entries[text][0], tuple(Copy(entry, True, 1.0) for entry in entries[text][1:]))
        for text in repeated
        if len(entries.get(text, ())) > 1
    ]
    for original, own in near.items():
        copies = [Copy(entries[text][0], False, alike) for text, alike in own.items() if text in entries]
        if copies and original in entries:
            found.append(Duplicates(entries[original][0], tuple(sorted(copies, key=lambda copy: -copy.similarity))))
    return sorted(found, key=lambda each: (not each.exact, -len(each.copies), each.original.id))


def differences(first: str, second: str, limit: int) -> list[Difference]:
    """The runs of words that one text has in place of the other's. Spacing and line breaks are not compared."""
    old, new = first.split(), second.split()
    same = next((at for at, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), min(len(old), len(new)))
    skipped = max(same - _WORDS_AROUND, 0)
    for reach in _WORDS_ALIGNED:
        found, matched = _aligned(old[skipped : skipped + reach], new[skipped : skipped + reach])
        # The last difference may only be where the two were cut, and a poor match may be one long insertion.
        if skipped + reach >= max(len(old), len(new)) or (len(found) > limit and matched > 0.7 * reach):
            break
    return found[:limit]


def _aligned(old: list[str], new: list[str]) -> tuple[list[Difference], int]:
    """The differences, and how many words are the same."""
    from rapidfuzz.distance import Levenshtein

    found, matched = [], 0
    for is_same, group in groupby(Levenshtein.opcodes(old, new, score_hint=64), key=lambda step: step.tag == "equal"):
        steps = list(group)
        start, end = steps[0].src_start, steps[-1].src_end
        if is_same:
            matched += end - start
        else:
            runs = old[max(start - _WORDS_AROUND, 0) : start], old[start:end]
            runs_after = new[steps[0].dest_start : steps[-1].dest_end], old[end : end + _WORDS_AROUND]
            found.append(Difference(*map(" ".join, (*runs, *runs_after))))
    return found, matched

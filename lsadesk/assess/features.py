"""What is measured of an essay, in any language: its words, its spelling and phrasing, and its build."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from lsadesk.text.terms import Word

_BUCKET_BITS = 18
_RUN_LENGTHS = (2, 3, 4, 5)
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_SENTENCE_END = re.compile(r"[.!?]+(?:\s|$)|[。！？؟।]")
MARK = re.compile(r"[^\w\s]")


def count_matrix(bags: Iterable[Iterable[Hashable]]) -> csr_array:
    """Texts x items: how often each text has each item. Items are numbered as they are met."""
    numbers: dict[Hashable, int] = {}
    columns: list[int] = []
    counts: list[int] = []
    starts = [0]
    for bag in map(Counter, bags):
        columns += [numbers.setdefault(item, len(numbers)) for item in bag]
        counts += bag.values()
        starts.append(len(columns))
    arrays = np.array(counts, np.float32), np.array(columns, np.int32), np.array(starts, np.int32)
    return csr_array(arrays, shape=(len(starts) - 1, max(len(numbers), 1)))


def letter_runs(texts: Sequence[str]) -> csr_array:
    """Texts x hashed runs of two to five characters. They see endings, spelling, capitals and punctuation."""
    columns, counts = [], []
    for text in texts:
        letters = np.frombuffer(f" {' '.join(text.split())} ".encode("utf-32-le", "replace"), np.uint32)
        hashes, runs = letters * _MIXER, []
        for length in _RUN_LENGTHS:
            hashes = (hashes[:-1] + letters[length - 1 :]) * _MIXER
            runs.append(hashes >> np.uint64(64 - _BUCKET_BITS))
        found, times = np.unique(np.concatenate(runs).astype(np.int32), return_counts=True)
        columns.append(found)
        counts.append(times.astype(np.float32))
    starts = np.cumsum([0, *map(len, columns)], dtype=np.int32)
    return csr_array((np.concatenate(counts), np.concatenate(columns), starts), shape=(len(texts), 1 << _BUCKET_BITS))


def word_pairs(words: Sequence[Word]) -> list[Hashable]:
    """Each word and each pair of neighbours, stop words included."""
    forms = [word.stem or word.folded for word in words]
    return [*forms, *pairwise(forms)]


def build_measures(texts: Sequence[str], words: Sequence[Sequence[Word]]) -> NDArray[np.float64]:
    """Texts x measures of length, range of vocabulary, sentence length and punctuation."""
    holders = Counter(form for own in words for form in {word.folded for word in own})
    rows = []
    for text, own in zip(texts, words, strict=True):
        forms = [word.folded for word in own] or [""]
        distinct, size = set(forms), len(forms)
        sentences = 1 + len(_SENTENCE_END.findall(text.rstrip()[:-1]))
        marks = MARK.findall(text)
        rows.append(
            [
                np.log(size),
                np.sqrt(size),
                np.sqrt(len(distinct)),
                np.sqrt(len({word.key for word in own})),
                np.sqrt(sum(len(form) > 6 and holders[form] > 1 for form in distinct)),
                np.sqrt(sentences),
                len(distinct) / np.sqrt(size),
                sum(map(len, forms)) / size,
                np.log(size / sentences),
                np.sqrt(sum(mark in ",，、،" for mark in marks)),
                len(set(marks)),
                # Among essays on one subject, a word that nobody else uses is mostly a misspelling.
                np.sqrt(sum(holders[form] <= 1 for form in distinct) / len(distinct)),
                np.mean([np.log(max(holders[form], 1)) for form in distinct]),
            ]
        )
    return np.array(rows)

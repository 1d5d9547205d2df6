"""The forms of every word met so far, in arrays, for reading many texts at a time."""

import threading
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh32_intdigest

from lsadesk.text.counts import KEY
from lsadesk.text.languages import in_each_language
from lsadesk.text.numbering import Numbering, with_room
from lsadesk.text.terms import MOST_REMEMBERED, forms_of
from lsadesk.text.words import separated

Integers = NDArray[np.int64]

_tables = threading.local()


class WordTable:
    """Of one language. Each array is read by a word's number, and has spare room at its end."""

    def __init__(self, language: str) -> None:
        self._language, self._numbering = language, Numbering()
        self.size = 0
        self.spellings, self.folded = np.zeros(0, object), np.zeros(0, object)
        self.stems = np.zeros(0, object)
        """Each with a space after it."""
        self.keys = np.zeros(0, KEY)
        self.is_figure = np.zeros(0, bool)
        self.preferences = np.zeros(0, np.uint32)
        """Higher for a shorter word, and the same in every process: it settles a tie between a term's spellings."""

    def read(self, spaced: Sequence[bytes]) -> tuple[Integers, Integers]:
        """The number of each word of these `separated` texts; and where each text starts among them, then the end."""
        numbers, starts = self._numbering.number(b" ".join(spaced))
        if new := self._numbering.words[self.size :]:
            self._learn(new)
        return numbers, starts.searchsorted(np.cumsum([0, *map(len, spaced)]) + np.arange(len(spaced) + 1))

    def _learn(self, words: list[bytes]) -> None:
        def extended(column: NDArray[Any], values: object) -> NDArray[Any]:
            column = with_room(column, self.size + len(words))
            column[self.size : self.size + len(words)] = values
            return column

        forms = forms_of(words, self._language)
        is_ascii, is_alpha = (np.fromiter(map(test, forms.folded), bool) for test in (str.isascii, str.isalpha))
        sizes, hashes = (np.fromiter(map(measure, words), np.int64) for measure in (len, xxh32_intdigest))
        self.spellings, self.folded = extended(self.spellings, forms.spellings), extended(self.folded, forms.folded)
        self.stems = extended(self.stems, [f"{stem} " for stem in forms.stems])
        self.keys, self.is_figure = extended(self.keys, forms.keys), extended(self.is_figure, is_ascii & ~is_alpha)
        self.preferences = extended(self.preferences, (255 - sizes.clip(max=255)) << 24 | hashes >> 8)
        self.size += len(words)

    def folded_texts(self, spaced: Sequence[bytes], numbers: Integers, firsts: Integers) -> list[str]:
        """The texts that were `read`, with each word folded."""
        return [
            text.decode() if text.isascii() else " ".join(self.folded[numbers[start:end]].tolist())
            for text, (start, end) in zip(spaced, pairwise(firsts.tolist()), strict=False)
        ]


def word_table(language: str) -> WordTable:
    """This thread's own."""
    made: dict[str, WordTable] = _tables.__dict__
    if language not in made or made[language].size > MOST_REMEMBERED:
        made[language] = WordTable(language)
    return made[language]


def words_and_stems(texts: Sequence[str], languages: Sequence[str]) -> list[tuple[str, str]]:
    """Each text's folded words, and its stems, with spaces between them."""

    def read(own: list[str], language: str) -> list[tuple[str, str]]:
        table, spaced = word_table(language), list(map(separated, own))
        numbers, firsts = table.read(spaced)
        stems = table.stems[numbers].tolist()
        joined = ["".join(stems[start:end]) for start, end in pairwise(firsts.tolist())]
        return list(zip(table.folded_texts(spaced, numbers, firsts), joined, strict=True))

    return in_each_language(read, texts, languages)

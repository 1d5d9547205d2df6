"""The one pass over a text's words, which feeds both the keyword index and the space.

Texts are analysed in batches, so that a million short records cost array arithmetic and not a million small sorts.
"""

from array import array
from collections.abc import Sequence
from itertools import pairwise
from operator import mul
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lsadesk.text.counts import COUNT_BITS, KEY, MOST_IN_PASSAGE, PLACE, TOTAL, PackedCounts
from lsadesk.text.passages import passage_bounds
from lsadesk.text.terms import word_forms
from lsadesk.text.words import separated

_MOST_WORDS = 400_000

Integers = NDArray[np.int64]


class Analysis(NamedTuple):
    words: str
    """Every word in order, folded."""
    stems: str
    """Every occurrence of a term, in no order."""
    counts: PackedCounts
    spellings: str
    """Each term's commonest spelling in this text, in the order of the keys."""
    peaks: bytes
    """Each term's highest count in one passage, a byte each."""
    length: int
    """How many occurrences of terms there are."""
    figures: int
    """How many of its words hold a digit."""
    size: int
    """How many words there are."""


class _Numbering(dict[bytes, int]):
    """Numbers the words of one language, adding each new one's forms to the analyser's tables."""

    def __init__(self, analyser: "Analyser", language: str) -> None:
        self.analyser, self.language = analyser, language

    def __missing__(self, word: bytes) -> int:
        tables, forms = self.analyser, word_forms(word.decode(), self.language)
        number = self[word] = len(tables.keys)
        tables.spellings.append(forms.spelling)
        tables.folded.append(forms.folded)
        tables.stems.append(forms.stem + " ")
        tables.keys.append(forms.key)
        tables.figures.append(forms.folded.isascii() and not forms.folded.isalpha())
        return number


class Analyser:
    """Analyses batches of texts, stemming each distinct word once."""

    def __init__(self) -> None:
        self._forget()

    def _forget(self) -> None:
        self._numberings: dict[str, _Numbering] = {}
        self.spellings: list[str] = []
        self.folded: list[str] = []
        self.stems: list[str] = []
        self.keys = array("Q")
        self.figures = array("B")

    def analyse(self, texts: Sequence[str], languages: Sequence[str]) -> list[Analysis]:
        if len(self.keys) > _MOST_WORDS:
            self._forget()
        numbers: list[int] = []
        passage_ends = [0]
        bounds = [passage_bounds(text) for text in texts]
        words = [self._number(*each, numbers, passage_ends) for each in zip(texts, languages, bounds, strict=True)]
        first_passages = np.cumsum([0, *(len(own) - 1 for own in bounds)])
        word = np.fromiter(numbers, np.int64, len(numbers))
        del numbers
        text_ends = np.array(passage_ends)[first_passages]
        figures = np.diff(np.flatnonzero(np.array(self.figures, bool)[word]).searchsorted(text_ends)).tolist()
        sizes = np.diff(text_ends).tolist()
        table = _tabulate(word, np.diff(passage_ends), first_passages, np.array(self.keys, KEY))

        commonest, totals = table.commonest.tolist(), table.totals.tolist()
        spellings = list(map(self.spellings.__getitem__, commonest))
        stems = list(map(mul, map(self.stems.__getitem__, commonest), totals))
        capped = np.minimum(table.totals, np.iinfo(TOTAL).max).astype(TOTAL)
        peaks = np.maximum.reduceat((table.places & MOST_IN_PASSAGE).astype(np.uint8), table.ends[:-1]).tobytes()
        analyses = []
        for text, (start, stop) in enumerate(pairwise(table.first_terms.tolist())):
            ends = table.ends[start : stop + 1]
            counts = PackedCounts(
                table.keys[start:stop].tobytes(),
                capped[start:stop].tobytes(),
                (ends - ends[0]).tobytes(),
                table.places[ends[0] : ends[-1]].tobytes(),
                np.array(bounds[text], PLACE).tobytes(),
            )
            terms, shown = "".join(stems[start:stop]), " ".join(spellings[start:stop])
            tallies = sum(totals[start:stop]), figures[text], sizes[text]
            analyses.append(Analysis(words[text], terms, counts, shown, peaks[start:stop], *tallies))
        return analyses

    def _number(self, text: str, language: str, bounds: list[int], numbers: list[int], passage_ends: list[int]) -> str:
        """Append the text's word numbers and where each passage's end; return its folded words."""
        if language not in self._numberings:
            self._numberings[language] = _Numbering(self, language)
        number_of = self._numberings[language].__getitem__
        folded = []
        for start, end in pairwise(bounds):
            spaced = separated(text[start:end])
            numbers += map(number_of, spaced.split())
            if spaced.isascii():
                folded.append(spaced.decode())
            else:
                folded.append(" ".join(map(self.folded.__getitem__, numbers[passage_ends[-1] :])))
            passage_ends.append(len(numbers))
        return " ".join(folded)


class _Table(NamedTuple):
    """One row for each term of each text, sorted by text and then by key."""

    first_terms: Integers
    keys: NDArray[np.uint64]
    totals: Integers
    commonest: Integers
    ends: NDArray[np.uint32]
    places: NDArray[np.uint32]


def _run_starts(ordered: Integers | NDArray[np.uint64]) -> Integers:
    """Where each run of equal values starts, then the length."""
    starts = np.ones(len(ordered) + 1, bool)
    np.not_equal(ordered[1:], ordered[:-1], out=starts[1:-1])
    return np.flatnonzero(starts)


def _tabulate(word: Integers, passage_sizes: Integers, first_passages: Integers, keys: NDArray[np.uint64]) -> _Table:
    """Count by packing each occurrence into one integer and sorting: far faster than any dictionary."""
    is_term = (keys != 0)[word]
    passage = np.arange(len(passage_sizes)).repeat(passage_sizes)[is_term]
    word = word[is_term]
    text = np.arange(len(first_passages) - 1).repeat(np.diff(first_passages))[passage]

    # Rank the words in use by key, so that a term's spellings are neighbours. A term takes its first word's rank.
    used = np.flatnonzero(np.bincount(word, minlength=len(keys)))
    used = used[keys[used].argsort()]
    term_starts = _run_starts(keys[used])
    term_of_rank = term_starts[:-1].repeat(np.diff(term_starts))
    rank_of_word = np.zeros(len(keys), np.int64)
    rank_of_word[used] = np.arange(len(used))
    rank = rank_of_word[word]
    rank_bits, passage_bits = len(used).bit_length(), len(passage_sizes).bit_length()
    rank_mask = (1 << rank_bits) - 1

    occurrences = np.sort((text << rank_bits | term_of_rank[rank]) << passage_bits | passage)
    entry_starts = _run_starts(occurrences)
    entries = occurrences[entry_starts[:-1]]
    ends = _run_starts(entries >> passage_bits)
    rows = entries[ends[:-1]] >> passage_bits
    own_passage = (entries & (1 << passage_bits) - 1) - first_passages[entries >> passage_bits + rank_bits]
    places = own_passage << COUNT_BITS | np.minimum(np.diff(entry_starts), MOST_IN_PASSAGE)

    spelled = np.sort(text << rank_bits | rank)
    spelling_starts = _run_starts(spelled)
    spelled = spelled[spelling_starts[:-1]]
    votes = np.diff(spelling_starts) << rank_bits | spelled & rank_mask
    commonest = used[np.maximum.reduceat(votes, spelled.searchsorted(rows)) & rank_mask]

    first_terms = (rows >> rank_bits).searchsorted(np.arange(len(first_passages)))
    totals = np.diff(entry_starts[ends])
    return _Table(first_terms, keys[commonest], totals, commonest, ends.astype(PLACE), places.astype(PLACE))

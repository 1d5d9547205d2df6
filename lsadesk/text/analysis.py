"""The one pass over a text's words, which feeds both the keyword index and the space.

Texts are analysed in batches, so that a million short records cost array arithmetic and not a million small sorts.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lsadesk.text.counts import COUNT_BITS, KEY, MOST_IN_PASSAGE, PLACE, TOTAL, PackedCounts
from lsadesk.text.languages import in_each_language
from lsadesk.text.numbering import number_words
from lsadesk.text.passages import passage_bounds
from lsadesk.text.terms import Word, lexicon
from lsadesk.text.words import separated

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


def analyse(texts: Sequence[str], languages: Sequence[str]) -> list[Analysis]:
    return in_each_language(_analyse, texts, languages)


def _analyse(texts: list[str], language: str) -> Iterator[Analysis]:
    bounds = [passage_bounds(text) for text in texts]
    passages = [
        separated(text[start:end]) for text, own in zip(texts, bounds, strict=True) for start, end in pairwise(own)
    ]
    first_passages = np.cumsum([0, *(len(own) - 1 for own in bounds)])
    distinct, word, starts = number_words(b" ".join(passages))
    passage_ends = starts.searchsorted(np.cumsum([0, *(len(passage) + 1 for passage in passages)]))
    forms = _Forms.of(lexicon(language).look_up(distinct))
    table = _tabulate(word, np.diff(passage_ends), first_passages, forms.keys)

    folded = [
        passage.decode() if passage.isascii() else " ".join(forms.folded[word[start:end]].tolist())
        for passage, (start, end) in zip(passages, pairwise(passage_ends.tolist()), strict=True)
    ]
    text_ends = passage_ends[first_passages]
    tallies = zip(
        np.diff(np.append(0, table.totals.cumsum())[table.first_terms]).tolist(),
        np.diff(np.flatnonzero(forms.is_figure[word]).searchsorted(text_ends)).tolist(),
        np.diff(text_ends).tolist(),
        strict=True,
    )
    spellings, stems = forms.spellings[table.commonest].tolist(), (forms.stems[table.commonest] * table.totals).tolist()
    peaks = np.maximum.reduceat((table.places & MOST_IN_PASSAGE).astype(np.uint8), table.ends[:-1]).tobytes()
    shares = pairwise(first_passages.tolist()), pairwise(table.first_terms.tolist())
    for counts, (first, last), (start, stop), tally in zip(_packed(table, bounds), *shares, tallies, strict=True):
        terms, shown = "".join(stems[start:stop]), " ".join(spellings[start:stop])
        yield Analysis(" ".join(folded[first:last]), terms, counts, shown, peaks[start:stop], *tally)


class _Forms(NamedTuple):
    """The forms of a batch's different words, as arrays."""

    spellings: NDArray[np.object_]
    folded: NDArray[np.object_]
    stems: NDArray[np.object_]
    """Each with a space after it."""
    keys: NDArray[np.uint64]
    is_figure: NDArray[np.bool_]

    @classmethod
    def of(cls, words: list[Word]) -> "_Forms":
        table = np.fromiter(chain.from_iterable(words), object, len(Word._fields) * len(words))
        spellings, folded, stems, keys = table.reshape(-1, len(Word._fields)).T
        is_ascii, is_alpha = (np.fromiter(map(test, folded), bool, len(words)) for test in (str.isascii, str.isalpha))
        return cls(spellings, folded, stems + " ", keys.astype(KEY), is_ascii & ~is_alpha)


class _Table(NamedTuple):
    """One row for each term of each text, sorted by text and then by key."""

    first_terms: Integers
    keys: NDArray[np.uint64]
    totals: Integers
    commonest: Integers
    ends: NDArray[np.uint32]
    places: NDArray[np.uint32]


def _packed(table: _Table, bounds: list[list[int]]) -> Iterator[PackedCounts]:
    """Each text's share of the table, in which its `ends` count from 0."""
    first_terms, first_places = table.first_terms, table.ends[table.first_terms]
    own_ends = np.insert(table.ends[1:] - first_places[:-1].repeat(np.diff(first_terms)), first_terms[:-1], 0)
    return map(
        PackedCounts,
        _cut(table.keys, first_terms),
        _cut(np.minimum(table.totals, np.iinfo(TOTAL).max).astype(TOTAL), first_terms),
        _cut(own_ends, first_terms + np.arange(len(first_terms))),
        _cut(table.places, first_places),
        _cut(np.fromiter(chain.from_iterable(bounds), PLACE), np.cumsum([0, *map(len, bounds)])),
    )


def _cut(values: NDArray[np.integer], firsts: NDArray[np.integer]) -> Iterator[bytes]:
    offsets = (firsts.astype(np.int64) * values.itemsize).tolist()
    return map(values.tobytes().__getitem__, map(slice, offsets, offsets[1:]))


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

    # Rank the words by key, so that a term's spellings are neighbours. A term takes its first word's rank.
    used = keys.argsort()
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

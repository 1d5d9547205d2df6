"""The one pass over a text's words, which feeds both the keyword index and the space.

Texts are analysed in batches, so that a million short records cost array arithmetic and not a million small sorts.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from lsadesk.text.counts import PackedCounts
from lsadesk.text.languages import in_each_language
from lsadesk.text.passages import passage_bounds
from lsadesk.text.tabulating import Uses, tabulate
from lsadesk.text.word_table import word_table
from lsadesk.text.words import separated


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
    heading: bytes
    """The positions among the keys of those terms that its heading has."""
    length: int
    """How many occurrences of terms there are."""
    figures: int
    """How many of its words hold a digit."""
    size: int
    """How many words there are."""


def analyse(texts: Sequence[str], languages: Sequence[str], headings: Sequence[str] = ()) -> list[Analysis]:
    return in_each_language(_analyse, list(zip(texts, headings or [""] * len(texts), strict=True)), languages)


def _analyse(headed: list[tuple[str, str]], language: str) -> Iterator[Analysis]:
    bounds = [passage_bounds(text) for text, _ in headed]
    passages = [
        separated(text[start:end])
        for (text, _), own in zip(headed, bounds, strict=True)
        for start, end in pairwise(own)
    ]
    first_passages = np.cumsum([0, *(len(own) - 1 for own in bounds)])
    table = word_table(language)
    words, firsts = table.read(passages + [separated(heading) for _, heading in headed])
    in_passages, in_headings = (Uses.of(table, words, own) for own in (firsts[: -len(headed)], firsts[len(passages) :]))
    terms = tabulate(table, in_passages, in_headings, first_passages)

    folded, first_words = table.folded_texts(passages, words, firsts), firsts[first_passages]
    stems, spellings = (table.stems[terms.commonest] * terms.totals).tolist(), table.spellings[terms.commonest].tolist()
    shares = list(pairwise(terms.first_terms.tolist()))
    return map(
        Analysis,
        [" ".join(folded[first:last]) for first, last in pairwise(first_passages.tolist())],
        ["".join(stems[start:stop]) for start, stop in shares],
        terms.packed(bounds),
        [" ".join(spellings[start:stop]) for start, stop in shares],
        terms.peaks(),
        terms.headings(),
        np.diff(in_passages.pieces.searchsorted(first_passages)).tolist(),
        np.diff(table.is_figure.take(words).nonzero()[0].searchsorted(first_words)).tolist(),
        np.diff(first_words).tolist(),
    )

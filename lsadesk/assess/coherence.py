"""Coherence: how each sentence and paragraph leads to the next (after Foltz, Kintsch and Landauer)."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from scipy.sparse import csr_array

from lsadesk.assess.features import MARK, count_matrix, letter_runs
from lsadesk.assess.lens import Lens, Words, language_of, lens_for
from lsadesk.assess.likeness import blended, joined, pair_similarities, profile, shared_profile, term_profile
from lsadesk.assess.prose import Prose, read_prose
from lsadesk.errors import UsageError
from lsadesk.space.arrays import unit_rows
from lsadesk.store.snapshot import Snapshot
from lsadesk.text.sentences import Span

_REACH = np.array([1, 0.6, 0.4])
"""How much the next sentence counts towards the order, then the one after, and so on."""
_ALL_PAIRS_UP_TO, _SAMPLED_PAIRS = 500, 5000
_WINDOW = 3
_BREAK_BELOW = 0.45
"""A share of the text's usual link."""
_NO_LINK = 0.02


@dataclass(frozen=True, slots=True)
class Link:
    """From one sentence or paragraph to the next. Spans are offsets in the text."""

    before: Span
    after: Span
    similarity: float
    is_break: bool


@dataclass(frozen=True)
class Coherence:
    text: str
    sentences: list[Link]
    paragraphs: list[Link]
    order: float
    """How much better the sentences follow each other than in a random order, in standard deviations."""
    own_space: bool

    @property
    def mean(self) -> float:
        return float(np.mean([link.similarity for link in self.sentences]))


def _spread(rows: csr_array) -> float:
    """The standard deviation of the likeness of two different rows."""
    count = rows.shape[0]
    if count <= _ALL_PAIRS_UP_TO:
        return float((rows @ rows.T).toarray()[np.triu_indices(count, 1)].std())
    random = np.random.default_rng(0)
    first = random.integers(count, size=_SAMPLED_PAIRS)
    return float(pair_similarities(rows, first, (first + random.integers(1, count, len(first))) % count).std())


def order_strength(rows: csr_array) -> float:
    """By how many standard deviations nearby rows are more alike than rows in a random order would be."""
    count, spread = rows.shape[0], _spread(rows)
    if spread < 1e-5:
        return 0.0
    chance = (np.square(rows.sum(axis=0)).sum() - np.square(rows.data).sum()) / (count * (count - 1))
    lags, places = np.arange(1, min(len(_REACH), count - 1) + 1), np.arange(count)
    gains = [(pair_similarities(rows, places[:-lag], places[lag:]) - chance).sum() for lag in lags]
    weights = _REACH[: len(lags)]
    return float(weights @ gains / (spread * np.sqrt(weights**2 @ (count - lags))))


def wording_profile(sentences: list[Words]) -> csr_array:
    """Stop words stay in: pronouns and tenses hold neighbouring sentences together."""
    return profile(count_matrix([word.stem or word.folded for word in words] for words in sentences))


def _order(lens: Lens, prose: Prose) -> float:
    # The leading dimensions hold the subject, which every sentence shares. The finer ones tell its parts apart.
    vectors = unit_rows(lens.vectors(prose.words) / (lens.space.singular_values * lens.space.dimension_weights))
    texts = [prose.text[start:end] for start, end in prose.spans]
    tokens = (
        [*(word.stem or word.folded for word in words), *MARK.findall(text)]
        for words, text in zip(prose.words, texts, strict=True)
    )
    views = (
        csr_array(unit_rows(vectors - vectors.mean(axis=0))),
        shared_profile(count_matrix(tokens)),
        shared_profile(letter_runs(texts)),
    )
    # Cosines in a space vary far more than those of words do, so each view is weighed against its own spread.
    return order_strength(blended(*((1 / max(_spread(view), 0.01), view) for view in views)))


def _similarities(lens: Lens, before: list[Words], after: list[Words], space_share: float = 0.5) -> NDArray[np.float64]:
    texts, places = [*before, *after], np.arange(len(before))
    rows = blended((space_share, lens.vectors(texts)), (1 - space_share, term_profile(texts)))
    return pair_similarities(rows, places, places + len(before)).clip(0, 1)


def _links(
    spans: list[Span], similarities: NDArray[np.float64], evidence: NDArray[np.float64], reach: int
) -> list[Link]:
    """A break is the lowest evidence within reach, and far below what is usual in this text."""
    dips = sliding_window_view(np.pad(evidence, reach, constant_values=np.inf), 2 * reach + 1).argmin(axis=1) == reach
    breaks = dips & (evidence < max(_BREAK_BELOW * float(np.median(evidence)), _NO_LINK))
    steps = zip(pairwise(spans), similarities.tolist(), breaks.tolist(), strict=True)
    return [Link(*pair, similarity, is_break) for pair, similarity, is_break in steps]


def _sentence_links(lens: Lens, prose: Prose) -> list[Link]:
    """One short sentence often shares nothing with the next, so a break is judged from three on either side."""
    words, gaps = prose.words, range(1, len(prose.words))
    before = [joined(words, (max(gap - _WINDOW, 0), gap))[0] for gap in gaps]
    after = [joined(words, (gap, gap + _WINDOW))[0] for gap in gaps]
    evidence = _similarities(lens, before, after, space_share=0.2)
    return _links(prose.spans, _similarities(lens, words[:-1], words[1:]), evidence, _WINDOW)


def _paragraph_links(lens: Lens, prose: Prose) -> list[Link]:
    words = joined(prose.words, prose.paragraphs)
    if len(words) < 2:
        return []
    similarities = _similarities(lens, words[:-1], words[1:])
    return _links([prose.span(*pair) for pair in pairwise(prose.paragraphs)], similarities, similarities, 1)


def measure_coherence(snapshot: Snapshot, text: str) -> Coherence:
    prose = read_prose(text, language_of(snapshot, [text]))
    if len(prose.spans) < 2:
        raise UsageError("Coherence is about how one sentence leads to the next, so it takes at least two.")
    lens = lens_for(snapshot, prose.words)
    return Coherence(
        text, _sentence_links(lens, prose), _paragraph_links(lens, prose), _order(lens, prose), lens.is_own
    )

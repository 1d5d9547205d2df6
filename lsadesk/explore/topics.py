"""Topics as lists of words, each document's mixture of them, and the dimensions of the space itself."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from lsadesk.errors import UsageError
from lsadesk.explore.grouping import evenly, subject_vectors
from lsadesk.explore.related import Term
from lsadesk.space.arrays import Floats, top_places, unit_rows
from lsadesk.space.division import divide
from lsadesk.space.plsa import TopicModel, first_mixtures, fit_plsa, fold_mixture
from lsadesk.space.products import single_threaded_blas
from lsadesk.store.catalog import Catalog
from lsadesk.store.concepts import ConceptIndex, Rows
from lsadesk.store.snapshot import Snapshot
from lsadesk.text.counts import locate

MOST_TOPICS = 100
_USUAL_TOPICS, _TEXTS_FOR_A_TOPIC = 20, 15
_MOST_TEXTS, _MOST_TERMS = 4000, 10_000
_LONGEST = 1000
"""A longer text's counts are scaled down to this many words, so that no book has topics to itself."""
_WORDS, _TYPICAL = 12, 30
_COMMONNESS = 0.4
"""Words rank by P(word | topic) / P(word) to this power: Sievert and Shirley's relevance."""
_SMALLEST_SHARE = 0.02


@dataclass(frozen=True)
class Topic:
    number: int
    """From 1, largest first."""
    share: float
    """Of the library's words; in a mixture, of the document's."""
    words: tuple[Term, ...]
    """With their probabilities in the topic."""
    typical: tuple[int, ...]
    """The texts that have most of it."""


@dataclass(frozen=True)
class Dimension:
    number: int
    singular_value: float
    positive: tuple[Term, ...]
    negative: tuple[Term, ...]


def _best_words(concepts: ConceptIndex, columns: NDArray[np.int64], ranks: Floats, scores: Floats) -> tuple[Term, ...]:
    words: dict[str, Term] = {}
    for place in top_places(ranks, 5 * _WORDS).tolist():
        word = concepts.spellings[columns[place]]
        if ranks[place] > 1e-6 and not word.isdigit() and concepts.is_in_use(int(columns[place])):
            words.setdefault(word, Term(word, float(scores[place])))
    return tuple(words.values())[:_WORDS]


def term_counts(catalog: Catalog, texts: NDArray[np.int64], keys: NDArray[np.uint64]) -> csr_array:
    """Texts x terms, for sorted `texts` and `keys`."""
    sizes, columns, values = np.zeros(len(texts), np.int64), [np.zeros(0, np.int64)], [np.zeros(0, np.float32)]
    for text, terms in catalog.many_terms(texts.tolist()):
        known, own = locate(keys, terms.counts.keys)
        totals = terms.counts.totals[known].astype(np.float32)
        sizes[texts.searchsorted(text)] = len(own)
        columns.append(own)
        values.append(totals * np.float32(_LONGEST / max(totals.sum(), _LONGEST)))
    starts = np.concatenate([[0], sizes.cumsum()]).astype(np.int32)
    return csr_array((np.concatenate(values), np.concatenate(columns, dtype=np.int32), starts), (len(texts), len(keys)))


def fit_topics(concepts: ConceptIndex, rows: Rows, counts: csr_array, count: int) -> TopicModel:
    """EM starts from groups of the rows in the space, which is most of the way there."""
    vectors = subject_vectors(concepts, rows)
    with single_threaded_blas():
        division = divide(vectors, count)
        return fit_plsa(counts, first_mixtures(unit_rows(vectors - division.origin), division.centres))


class Topics:
    """A model fitted on a bounded sample of one snapshot. Any document can be folded into it."""

    def __init__(self, snapshot: Snapshot, count: int | None) -> None:
        if count is not None and not 1 <= count <= MOST_TOPICS:
            raise UsageError(f"The number of topics must be from 1 to {MOST_TOPICS}.")
        self._catalog, concepts = snapshot.catalog, snapshot.concepts
        columns = np.sort(np.argsort(-concepts.term_frequencies, kind="stable")[:_MOST_TERMS])
        self._keys = concepts.term_keys[columns]
        rows = evenly(np.flatnonzero(concepts.alive), _MOST_TEXTS)
        texts, counts = concepts.texts[rows], term_counts(self._catalog, concepts.texts[rows], self._keys)
        count = count or min(max(len(rows) // _TEXTS_FOR_A_TOPIC, 2), _USUAL_TOPICS)
        model = fit_topics(concepts, rows, counts, count)
        lengths = counts.sum(axis=1)
        shares = lengths @ model.mixtures / max(lengths.sum(), 1)
        order = np.argsort(-shares, kind="stable")
        self._terms = model.terms[:, order]
        relevance = self._terms / np.maximum(model.terms @ shares, 1e-12)[:, None] ** _COMMONNESS
        typicality = model.mixtures[:, order] * np.log1p(lengths)[:, None]
        listed = np.minimum(shares * len(rows) + 1, _TYPICAL).astype(int)
        self.topics = [
            Topic(
                place + 1,
                float(shares[topic]),
                _best_words(concepts, columns, relevance[:, place], self._terms[:, place]),
                tuple(texts[np.argsort(-typicality[:, place])[: listed[topic]]].tolist()),
            )
            for place, topic in enumerate(order)
        ]

    def mixture(self, text: int) -> list[Topic]:
        """Largest share first, without those that are a mere trace."""
        counts = self._catalog.terms(text).counts
        known, columns = locate(self._keys, counts.keys)
        shares = fold_mixture(self._terms[columns], counts.totals[known].astype(np.float32)).tolist()
        found = [replace(topic, share=share) for topic, share in zip(self.topics, shares, strict=True)]
        return sorted((topic for topic in found if topic.share >= _SMALLEST_SHARE), key=lambda topic: -topic.share)


def dimensions_of(concepts: ConceptIndex, limit: int | None) -> list[Dimension]:
    columns, found = np.arange(len(concepts.term_keys)), []
    for place, value in enumerate(concepts.space.singular_values[:limit].tolist()):
        loadings = concepts.space.basis[:, place].astype(np.float32)
        ends = [_best_words(concepts, columns, sign * loadings, loadings) for sign in (1, -1)]
        found.append(Dimension(place + 1, value, *ends))
    return found

"""What the concept pane is asked for: weighted terms and a direction in the space, and the same to keep away from."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lsadesk.search.marking import WeightedTerms
from lsadesk.search.vocabulary import Vocabulary
from lsadesk.space.arrays import Floats, unit_rows
from lsadesk.store.concepts import ConceptIndex
from lsadesk.text.languages import ENGLISH
from lsadesk.text.terms import read_words

Counts = tuple[NDArray[np.uint64], NDArray[np.number]]

_MOST_TERMS = 60
"""A pasted page or an example is matched by this many of its most telling terms, and by all of them in the space."""
_REPEAT = 0.6
"""A word used n times counts n to this power."""


@dataclass(frozen=True, eq=False)
class Intent:
    terms: WeightedTerms
    """The weights sum to 1, and do not yet include rarity."""
    vector: Floats

    def __bool__(self) -> bool:
        return bool(len(self.terms.keys) or self.vector.any())


def rarities(concepts: ConceptIndex, keys: NDArray[np.uint64]) -> Floats:
    return rarities_of(concepts, concepts.frequencies(keys))


def rarities_of(concepts: ConceptIndex, frequencies: NDArray[np.int64]) -> Floats:
    """BM25's inverse document frequency."""
    return np.log1p((concepts.size - frequencies + 0.5) / (frequencies + 0.5)).astype(np.float32)


def counts_of(terms: dict[int, float]) -> Counts:
    return np.fromiter(terms, np.uint64), np.fromiter(terms.values(), np.float32)


def text_counts(vocabulary: Vocabulary, text: str) -> Counts:
    """The terms of a text from outside the library, in whichever of its languages they occur."""
    words = read_words(text, ENGLISH)
    content, terms = vocabulary.content_words(words), defaultdict[int, float](float)
    for word, count in Counter(word.spelling for word in words if word.spelling in content).items():
        for key, share in vocabulary.shares(word).items():
            terms[key] += count * share
    return counts_of(terms)


def make_intent(concepts: ConceptIndex, typed: dict[int, float], examples: Iterable[Counts]) -> Intent:
    """The typed words count as much as all the examples together."""
    examples = [example for example in examples if len(example[0])]
    sources = [(counts_of(typed), 1.0)] if typed else []
    sources += [(example, 1 / len(examples)) for example in examples]
    weights, vector = defaultdict[int, float](float), np.zeros(concepts.space.dimensions, np.float32)
    for (keys, counts), share in sources:
        vector += np.float32(share) * concepts.fold(keys, counts)
        telling = _telling(concepts, keys, counts.astype(np.float32))
        for key, weight in zip(telling.keys.tolist(), telling.weights.tolist(), strict=True):
            weights[key] += share * weight
    terms = WeightedTerms.of(weights)
    return Intent(_telling(concepts, terms.keys, terms.weights, damped=False), unit_rows(vector))


def _telling(concepts: ConceptIndex, keys: NDArray[np.uint64], counts: Floats, damped: bool = True) -> WeightedTerms:
    frequencies = concepts.frequencies(keys)
    keys, counts = keys[frequencies > 0], counts[frequencies > 0]
    counts = np.minimum(counts, counts**_REPEAT) if damped else counts
    if len(keys) > _MOST_TERMS:
        # A term that one text alone has leads nowhere else.
        worth = counts * rarities(concepts, keys) * np.where(frequencies[frequencies > 0] > 1, 1, 0.5)
        kept = np.argsort(-worth, kind="stable")[:_MOST_TERMS]
        keys, counts = keys[kept], counts[kept]
    return WeightedTerms(keys, counts / max(counts.sum(), 1e-9))

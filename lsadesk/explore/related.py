"""What is near a word or a document in the space."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lsadesk.search.intent import rarities, text_counts
from lsadesk.search.searcher import Searcher
from lsadesk.space.arrays import Floats, unit_rows
from lsadesk.store.concepts import ConceptIndex
from lsadesk.store.entries import Entry
from lsadesk.text.counts import locate

_TRUSTED_FROM = 1.5
"""A term's vector is only as good as the number of texts it was seen in: n / (n + this)."""


@dataclass(frozen=True, slots=True)
class Term:
    term: str
    score: float


@dataclass(frozen=True)
class RelatedTerms:
    own: list[Term]
    """The document's strongest."""
    near: list[Term]
    """Close to it in the space, though it does not contain them."""


def _is_presentable(spelling: str) -> bool:
    return not any(map(str.isdigit, spelling)) and (len(spelling) > 2 or not spelling.isascii())


def terms_near(concepts: ConceptIndex, vector: Floats, limit: int, but: NDArray[np.uint64]) -> list[Term]:
    """`vector` is in the terms' own coordinates, VΣ. Terms that only deleted texts had are left out."""
    frequencies = concepts.term_frequencies
    scores = concepts.term_vectors @ vector * (frequencies / (frequencies + _TRUSTED_FROM))
    scores[concepts.columns_of(but)] = 0
    terms: dict[str, Term] = {}
    for column in np.argsort(-scores, kind="stable"):
        if len(terms) >= limit or scores[column] <= 0.01:
            break
        spelling = concepts.spellings[column]
        if _is_presentable(spelling) and concepts.is_in_use(column):
            terms.setdefault(spelling, Term(spelling, float(scores[column])))
    return list(terms.values())


def nearest_terms(searcher: Searcher, words: str, limit: int) -> list[Term]:
    concepts, (keys, _) = searcher.snapshot.concepts, text_counts(searcher.vocabulary, words)
    columns = concepts.columns_of(keys)
    if len(columns):
        return terms_near(concepts, unit_rows(concepts.term_vectors[columns].sum(axis=0)), limit, keys)
    # A word too rare or too new for the space is placed by the texts that use it.
    rows = concepts.holders(keys).rows
    rows = rows[concepts.alive[rows]]
    return terms_near(concepts, as_term_direction(concepts, concepts.vectors(rows).sum(axis=0)), limit, keys)


def as_term_direction(concepts: ConceptIndex, text_vector: Floats) -> Floats:
    """A text's vector with the weights of its dimensions taken off, to compare with term vectors."""
    return unit_rows(text_vector / concepts.space.dimension_weights.clip(np.float32(1e-3)))


def related_terms(searcher: Searcher, entry: Entry, limit: int) -> RelatedTerms:
    concepts, terms = searcher.snapshot.concepts, searcher.snapshot.catalog.terms(entry.text)
    keys, totals = terms.counts.keys, terms.counts.totals.astype(np.float32)
    direction = as_term_direction(concepts, concepts.fold(keys, totals))
    # Of two words equally frequent and rare, the one nearer the document's subject says more.
    on_subject = np.full(len(keys), 0.6, np.float32)
    known, columns = locate(concepts.term_keys, keys)
    on_subject[known] = 0.5 + np.maximum(concepts.term_vectors[columns] @ direction, 0)
    strengths = np.log1p(totals) * rarities(concepts, keys) * on_subject
    best = np.argsort(-strengths, kind="stable")[: 5 * limit]
    scaled = (strengths[best] / max(strengths.max(initial=0), 1e-9)).tolist()
    own = [Term(*pair) for pair in zip(terms.spellings(best), scaled, strict=True) if _is_presentable(pair[0])]
    return RelatedTerms(own[:limit], terms_near(concepts, direction, limit, keys))

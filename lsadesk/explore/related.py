"""What is near a word or a document in the space."""

from dataclasses import dataclass
from itertools import chain, zip_longest

import numpy as np
from numpy.typing import NDArray

from lsadesk.search.crossing import FAINT_LEAN, counterparts
from lsadesk.search.intent import rarities, text_counts
from lsadesk.search.searcher import Searcher
from lsadesk.space.arrays import Floats, reciprocal, unit_rows
from lsadesk.store.concepts import ConceptIndex
from lsadesk.store.entries import Entry
from lsadesk.text.counts import locate

_BROADLY, _FEWEST_BROAD = np.float32(0.9), 8
_TRUSTED_FROM = 1.5
"""A term's vector is only as good as the number of texts it was seen in: n / (n + this)."""


@dataclass(frozen=True, slots=True)
class Term:
    term: str
    score: float
    counterpart: bool = False
    """It is the other language's word for the same thing."""


@dataclass(frozen=True)
class RelatedTerms:
    own: list[Term]
    """The document's strongest."""
    near: list[Term]
    """Close to it in the space, though it does not contain them."""


def _is_presentable(spelling: str) -> bool:
    return not any(map(str.isdigit, spelling)) and (len(spelling) > 2 or not spelling.isascii())


def _likeness(terms: Floats, vector: Floats) -> Floats:
    """Synonyms that never meet in a text are set apart by the finer dimensions, so the broad half counts alone too."""
    broad = max(len(vector) // 2, _FEWEST_BROAD)
    halves = terms[:, :broad]
    cosines = halves @ unit_rows(vector[:broad]) * reciprocal(np.sqrt(np.einsum("td,td->t", halves, halves)))
    likeness: Floats = np.maximum(terms @ vector, _BROADLY * cosines)
    return likeness


def terms_near(concepts: ConceptIndex, vector: Floats, limit: int, but: NDArray[np.uint64]) -> list[Term]:
    """`vector` is in the terms' own coordinates, VΣ. Terms that only deleted texts had are left out."""
    frequencies = concepts.term_frequencies
    scores = _likeness(concepts.term_vectors, vector) * (frequencies / (frequencies + _TRUSTED_FROM))
    scores[concepts.columns_of(but)] = 0
    terms: dict[str, Term] = {}
    for column in np.argsort(-scores, kind="stable"):
        if len(terms) >= limit or scores[column] <= 0.01:
            break
        spelling = concepts.spellings[column]
        if _is_presentable(spelling) and concepts.is_in_use(column):
            terms.setdefault(spelling, Term(spelling, float(scores[column])))
    return list(terms.values())


def _after_counterparts(searcher: Searcher, keys: NDArray[np.uint64], terms: list[Term], limit: int) -> list[Term]:
    """In an aligned library, up to half of the list is the other language's words for these keys."""
    bridge, concepts = searcher.snapshot.bridge, searcher.snapshot.concepts
    side = bridge.side(keys, np.ones(len(keys)), FAINT_LEAN) if bridge else 0
    if not bridge or not side:
        return terms
    found = counterparts(bridge, keys, side, most_lean=-0.5)
    listed: dict[str, Term] = {}
    # Every key's best counterpart comes before any key's second.
    for key, score in filter(None, chain(*zip_longest(*(each.items() for each in found.values())))):
        for column in concepts.columns_of(np.array([key], np.uint64)):
            spelling = concepts.spellings[column]
            if (
                key not in found
                and 2 * len(listed) < limit
                and _is_presentable(spelling)
                and concepts.is_in_use(column)
            ):
                listed.setdefault(spelling, Term(spelling, score, counterpart=True))
    return [*listed.values(), *(term for term in terms if term.term not in listed)][:limit]


def nearest_terms(searcher: Searcher, words: str, limit: int) -> list[Term]:
    keys, _ = text_counts(searcher.vocabulary, words)
    return _after_counterparts(searcher, keys, _terms_near_keys(searcher.snapshot.concepts, keys, limit), limit)


def _terms_near_keys(concepts: ConceptIndex, keys: NDArray[np.uint64], limit: int) -> list[Term]:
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
    # The whole of a book points at nothing but ordinary words, so its strongest terms stand for it.
    subject = as_term_direction(concepts, concepts.fold(keys[best], totals[best]))
    near = _after_counterparts(searcher, keys[best], terms_near(concepts, subject, limit, keys), limit)
    spelled = {term.term for term in own}  # Two languages may spell a word alike, and stem it differently.
    return RelatedTerms(own[:limit], [term for term in near if not (term.counterpart and term.term in spelled)])

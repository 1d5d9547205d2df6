"""Concept ranking. docs/ranking.md gives the reasons for each step."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lsadesk.search.feedback import feedback_terms
from lsadesk.search.intent import Intent
from lsadesk.search.knowledge import Opinion
from lsadesk.search.long_texts import with_best_passages
from lsadesk.search.marking import WeightedTerms
from lsadesk.search.matching import Matching, match, match_query
from lsadesk.space.arrays import Floats, best_places, highest, top_places, unit_rows
from lsadesk.store.catalog import Catalog
from lsadesk.store.concepts import EXACT_SCAN_UP_TO, ConceptIndex, Rows

CANDIDATES = 800
"""Borrowing is worked out for this many of the most promising rows, times the library's `breadth`."""
MATCHES_SCANNED = 20_000
COSINE = 0.1
FEEDBACK_TEXTS = 10
FEEDBACK = 0.5
SPREAD = 0.5
MOVED = 0.7
AVERSION = 0.9
WEAKEST = 0.35
"""The list ends at this share of the best score."""


@dataclass(frozen=True, eq=False)
class Question:
    wanted: Intent
    unwanted: Intent
    allowed: NDArray[np.bool_]
    opinion: Opinion | None = None


@dataclass(frozen=True, eq=False)
class Ranking:
    rows: Rows
    scores: Floats
    terms: WeightedTerms
    """What each term of the widened query adds to a score, at most."""
    vector: Floats
    """Its dot product with a text's vector is what the space adds to the score."""


def rank_by_concept(concepts: ConceptIndex, catalog: Catalog, question: Question, depth: int) -> Ranking:
    wanted, opinion = question.wanted, question.opinion
    welcome = question.allowed * welcome_of(concepts, wanted, question.unwanted)
    query = match_query(concepts, wanted.terms)
    cosines = concepts.cosines(wanted.vector, _best_matches(query))
    cosines *= welcome
    _scale(np.maximum(cosines, 0, out=cosines))
    words = _word_scores(catalog, query, cosines, welcome)
    first = words * ((1 - COSINE) / highest(words))
    first += np.float32(COSINE) * cosines
    first = opinion.blended(first, welcome) if opinion else first
    best = top_places(first, FEEDBACK_TEXTS)
    if not len(best):
        return Ranking(best, first[best], query.terms, wanted.vector)

    trust = (first[best] ** 2 / np.arange(1, len(best) + 1)).astype(np.float32)
    avoided = _only_unwanted(wanted, question.unwanted).keys
    widening = match(concepts, feedback_terms(concepts, catalog, best, trust, query.terms, avoided))
    first += _scale(widening.own * welcome)
    rows = best_places(first, max(int(CANDIDATES * concepts.breadth), 2 * depth))
    widened = (1 - FEEDBACK) * words[rows] + FEEDBACK * _spread(concepts, widening.own, rows) * welcome[rows]
    moved = _moved(wanted.vector, unit_rows(trust @ concepts.vectors(best)))
    nearness = np.maximum(concepts.cosines_of(rows, moved), 0) * welcome[rows]
    word_share, space_share = (1 - COSINE) / highest(widened), COSINE / highest(nearness)
    scores = np.zeros(concepts.size, np.float32)
    scores[rows] = word_share * widened + space_share * nearness
    scores = opinion.moved_towards(best, trust).blended(scores, welcome) if opinion else scores

    listed = top_places(scores, depth)
    terms = _joined(query.terms, (1 - FEEDBACK) * word_share, widening.terms, FEEDBACK * word_share)
    return Ranking(listed, scores[listed], terms, space_share * moved)


def relevant(scores: Floats) -> int:
    """How many of a ranking's hits are worth showing."""
    return int((scores > WEAKEST * scores.max(initial=0)).sum())


def _scale(scores: Floats) -> Floats:
    """To a best of 1, in place: in a large library, each new array costs more than the arithmetic."""
    scores /= highest(scores)
    return scores


def _moved(vector: Floats, towards: Floats) -> Floats:
    return unit_rows(vector + np.float32(MOVED) * (towards - vector))


def _best_matches(query: Matching) -> Rows | None:
    """A pruned scan must not pass over the rows that have the words."""
    return best_places(query.own, MATCHES_SCANNED) if query.concepts.size > EXACT_SCAN_UP_TO else None


def _word_scores(catalog: Catalog, query: Matching, cosines: Floats, welcome: Floats) -> Floats:
    rows = best_places(_scale(query.own * welcome) + cosines, int(CANDIDATES * query.concepts.breadth))
    whole = query.own.copy()
    whole[rows] = query.with_borrowed(rows)
    words = with_best_passages(catalog, query, whole, welcome)
    words *= welcome
    return words


def _spread(concepts: ConceptIndex, scores: Floats, rows: Rows) -> Floats:
    """These rows' scores, each drawn towards its neighbours'."""
    neighbours, weights = concepts.neighbours(rows)
    own = scores[rows]
    spread: Floats = own + SPREAD * np.einsum("rn,rn->r", weights, scores[neighbours] - own[:, None])
    return spread


def _only_unwanted(wanted: Intent, unwanted: Intent) -> WeightedTerms:
    own = (unwanted.terms.keys[:, None] != wanted.terms.keys).all(axis=1)
    return WeightedTerms(unwanted.terms.keys[own], unwanted.terms.weights[own])


def welcome_of(concepts: ConceptIndex, wanted: Intent, unwanted: Intent) -> Floats:
    """A factor for each row: less than 1 as it has what is unwanted, apart from what that shares with the wanted."""
    if not unwanted:
        return np.ones(concepts.size, np.float32)
    words = match_query(concepts, _only_unwanted(wanted, unwanted)).own
    away = unit_rows(unwanted.vector - (unwanted.vector @ wanted.vector) * wanted.vector)
    aversions = np.maximum(_scale(words), _scale(np.maximum(concepts.cosines(away), 0)))
    return (1 - AVERSION * aversions).astype(np.float32)


def _joined(one: WeightedTerms, one_share: float, other: WeightedTerms, other_share: float) -> WeightedTerms:
    keys, term = np.unique(np.concatenate([one.keys, other.keys]), return_inverse=True)
    weights = np.bincount(term, np.concatenate([one_share * one.weights, other_share * other.weights]))
    return WeightedTerms(keys, weights.astype(np.float32))

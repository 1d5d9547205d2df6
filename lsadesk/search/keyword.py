"""Keyword ranking: BM25 over whole documents, those with all the words first."""

from typing import NamedTuple

from tantivy import Occur, Query

from lsadesk.search.clauses import all_of, any_of
from lsadesk.search.plan import Plan
from lsadesk.search.vocabulary import one_of, term_query
from lsadesk.store.keyword_index import KeywordReader
from lsadesk.store.keyword_schema import schema
from lsadesk.text.languages import ENGLISH
from lsadesk.text.terms import read_words

_LONGEST_NAME = 16


class Match(NamedTuple):
    number: int
    score: float
    complete: bool


def _bounded(plan: Plan, queries: list[Query], but: tuple[Query, ...] = ()) -> Query:
    if not plan.scope and not plan.excluded and not but and len(queries) == 1:
        return queries[0]  # Unwrapped, tantivy can skip whole blocks of weak matches.
    return all_of([*queries, *([plan.scope] if plan.scope else [])], but=[*plan.excluded, *but])


def any_match(plan: Plan) -> Query:
    """Every document that the keyword pane would list."""
    if not plan.wanted:
        return _bounded(plan, []) if plan.scope or plan.excluded else Query.empty_query()
    return _bounded(plan, [any_of(part for each in plan.wanted for part in (each.query, each.partly) if part)])


def rank_by_keyword(keyword: KeywordReader, plan: Plan, typed: str, limit: int) -> list[Match]:
    if not plan.wanted:
        return [Match(number, score, True) for score, number in keyword.top(any_match(plan), limit)]
    complete = _bounded(plan, [clause.query for clause in plan.wanted])
    matches = [Match(number, score, True) for score, number in keyword.top(_favouring_names(complete, typed), limit)]
    if len(matches) < limit and (len(plan.wanted) > 1 or plan.wanted[0].partly):
        listed = {match.number for match in matches}
        some = [Match(number, score, False) for score, number in keyword.top(any_match(plan), limit)]
        matches += [match for match in some if match.number not in listed]
    return matches[:limit]


def _favouring_names(query: Query, typed: str) -> Query:
    """A file that is called what was typed is very likely the one wanted."""
    words = [word.folded for word in read_words(typed[:300], ENGLISH)]
    if not 0 < len(words) <= _LONGEST_NAME:
        return query
    named = Query.phrase_query(schema(), "name", list(words)) if len(words) > 1 else term_query("name", words[0])
    return Query.boolean_query([(Occur.Must, query), (Occur.Should, named)])


def matched_texts(keyword: KeywordReader, plan: Plan, texts: list[int]) -> set[int]:
    """Which of these texts keyword search finds, at any depth."""
    if not plan.wanted or not texts:
        return set()
    among = one_of("text", texts)
    return set(keyword.values(all_of([among, any_match(plan)]), "text"))

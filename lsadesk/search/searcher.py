"""Answering a request from one snapshot: both panes, their excerpts and their reasons."""

import time
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from lsadesk.search.best_passages import PassageFinder
from lsadesk.search.concept import Question, Ranking, rank_by_concept, relevant
from lsadesk.search.crossing import rank_across
from lsadesk.search.excerpts import excerpt_of
from lsadesk.search.intent import Counts, counts_of, make_intent, text_counts
from lsadesk.search.keyword import any_match, matched_texts, rank_by_keyword
from lsadesk.search.knowledge import Knowledge, load_knowledge, opinion_on
from lsadesk.search.marking import Marker, Targets, WeightedTerms, highlights
from lsadesk.search.passage import in_batches
from lsadesk.search.plan import Plan, make_plan
from lsadesk.search.reasons import reasons
from lsadesk.search.request import Hit, Request, Results, UnknownWord
from lsadesk.search.vocabulary import Vocabulary
from lsadesk.store.entries import Entry
from lsadesk.store.snapshot import Snapshot
from lsadesk.text.words import fold

_WORDS_CORRECTED = 3
_MOST_SORTED = 10_000
_MOST_CONCEPTS_SORTED = 300
_SPARE = 5
"""Hits ranked beyond the limit, in case some have been deleted since the snapshot."""


class Searcher:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.vocabulary = Vocabulary(snapshot)
        self.passages = PassageFinder(snapshot.catalog)

    @cached_property
    def knowledge(self) -> Knowledge | None:
        return load_knowledge(self.snapshot)

    def warm_up(self) -> None:
        """Load what the first searches would otherwise wait for, or go without."""
        self.search(Request("warm", 1, typing=True))
        if not self.snapshot.waiting_for():
            _ = self.knowledge, self.snapshot.concepts.term_vectors

    def search(self, request: Request) -> Results:
        started = time.perf_counter()
        plan = self.plan(request)
        keyword, concept, total, waiting = [], [], 0, ""
        if request.mode != "concept":
            keyword, total = self._keyword_hits(request, plan), self.snapshot.keyword.count(any_match(plan))
        if request.mode != "keyword" and not (waiting := self.snapshot.waiting_for()):
            concept = self._concept_hits(request, plan)
        unknown = tuple(
            UnknownWord(word, tuple(self.vocabulary.suggestions(folded) if place < _WORDS_CORRECTED else ()))
            for place, (word, folded) in enumerate(plan.unknown.items())
        )
        milliseconds = 1000 * (time.perf_counter() - started)
        return Results(request.query, keyword, concept, total, unknown, tuple(plan.notices), waiting, milliseconds)

    def similar(self, document: str, request: Request) -> list[Hit]:
        """Exact copies come first, unless the request folds them."""
        entry = self.snapshot.entry(document)
        request = replace(request, like=(document,))
        plan = self.plan(request)
        hits = self._concept_hits(request, plan)
        twins = self.snapshot.catalog.entries_of_texts([entry.text]).get(entry.text, []) if entry.text else []
        if plan.scope is not None:
            in_scope = self.snapshot.keyword.members(plan.scope, plan.scope_name).numbers
            twins = [twin for twin in twins if twin.number in in_scope]
        copies = [Hit(twin, 1.0, why=("exact copy",)) for twin in twins if twin != entry and not request.fold_copies]
        if request.snippets:
            copies = self._with_matches(copies, self.plan(Request()))
        return (copies + hits)[: request.limit]

    def plan(self, request: Request) -> Plan:
        return make_plan(self.snapshot, self.vocabulary, request)

    def _keyword_hits(self, request: Request, plan: Plan) -> list[Hit]:
        limit = request.limit
        depth = 2 * limit + _SPARE if request.fold_copies else limit + _SPARE
        depth = depth if request.order == "relevance" else max(depth, _MOST_SORTED)
        matches = rank_by_keyword(self.snapshot.keyword, plan, request.query, depth)
        entries = self.snapshot.catalog.entries(match.number for match in matches)
        hits = [Hit(entries[number], score, complete=whole) for number, score, whole in matches if number in entries]
        hits.sort(key=lambda hit: (not hit.complete, -round(hit.score, 4), hit.entry.path, hit.entry.number))
        hits = _listed(hits, request)
        return self._with_matches(hits, plan) if request.snippets else hits

    def _with_matches(self, hits: list[Hit], plan: Plan) -> list[Hit]:
        return self._with_excerpts(hits, plan.targets, WeightedTerms.of(plan.targets.weights), None)

    def _concept_hits(self, request: Request, plan: Plan) -> list[Hit]:
        limit = request.limit
        liked, disliked = ([self.snapshot.entry(each) for each in ids] for ids in (request.like, request.unlike))
        in_scope = None if plan.scope is None else self.snapshot.keyword.members(plan.scope, plan.scope_name)
        allowed = self._allowed(None if in_scope is None else in_scope.texts, liked + disliked)
        depth = limit + _SPARE if request.order == "relevance" else max(limit + _SPARE, _MOST_CONCEPTS_SORTED)
        ranking = self.ranking(request, plan, allowed, depth)
        kept = relevant(ranking.scores) if request.cut_off else len(ranking.rows)
        texts = self.snapshot.concepts.texts[ranking.rows[:kept]].tolist()
        entries = self.snapshot.catalog.entries_of_texts(texts)
        matched = matched_texts(self.snapshot.keyword, plan, texts) if request.snippets else None
        hits = [
            Hit(entry, score, concept_only=matched is not None and bool(plan.wanted) and text not in matched)
            for text, score in zip(texts, ranking.scores.tolist(), strict=False)
            for entry in entries.get(text, ())
            if in_scope is None or entry.number in in_scope.numbers
        ]
        hits = _listed(hits, request)
        return self._with_excerpts(hits, plan.targets, ranking.terms, ranking) if request.snippets else hits

    def _allowed(self, texts: Iterable[int] | None, examples: list[Entry]) -> NDArray[np.bool_]:
        concepts = self.snapshot.concepts
        allowed = concepts.alive.copy()
        if texts is not None:
            allowed &= np.bincount(concepts.rows_of(texts), minlength=concepts.size) > 0
        allowed[concepts.rows_of(entry.text for entry in examples)] = False
        return allowed

    def ranking(self, request: Request, plan: Plan, allowed: NDArray[np.bool_], depth: int) -> Ranking:
        concepts = self.snapshot.concepts
        passages = [text_counts(self.vocabulary, text) for text in request.like_texts]
        wanted = make_intent(concepts, plan.terms, [*map(self._counts, request.like), *passages])
        unwanted = make_intent(concepts, plan.unwanted_terms, map(self._counts, request.unlike))
        opinion = None
        # A search made while typing does not wait for the model to load.
        if (not request.typing or "knowledge" in vars(self)) and self.knowledge:
            examples = concepts.rows_of(self.snapshot.entry(each).text for each in request.like)
            opinion = opinion_on(self.knowledge, plan, request.like_texts, examples)
        question = Question(wanted, unwanted, allowed, opinion)
        if bridge := self.snapshot.bridge:
            asked = [counts_of(plan.terms), *map(self._counts, request.like), *passages]
            return rank_across(self.snapshot, bridge, question, asked, depth)
        return rank_by_concept(concepts, self.snapshot.catalog, question, depth)

    def _counts(self, document: str) -> Counts:
        counts = self.snapshot.catalog.terms(self.snapshot.entry(document).text).counts
        return counts.keys, counts.totals

    def _with_excerpts(
        self, hits: list[Hit], targets: Targets, sought: WeightedTerms, ranking: Ranking | None
    ) -> list[Hit]:
        """Concept hits, which have a `ranking`, get their reasons too."""
        return [hit for batch in in_batches(hits) for hit in self._excerpted(batch, targets, sought, ranking)]

    def _excerpted(
        self, hits: Sequence[Hit], targets: Targets, sought: WeightedTerms, ranking: Ranking | None
    ) -> list[Hit]:
        """One step for all hits, then the next: code that has just run is in the processor's cache."""
        best = self.passages.best([hit.entry for hit in hits], sought, None if ranking else targets)
        shown = [(at, hits[at].entry, own[0]) for at, own in enumerate(best) if own]
        whys = {
            at: reasons(self.snapshot.concepts, ranking, self.snapshot.catalog.terms(entry.text), passage)
            for at, entry, passage in shown
            if ranking
        }
        markers = {at: Marker(targets, entry.language, sought, frozenset(whys.get(at, ()))) for at, entry, _ in shown}
        marks = {at: highlights(passage, targets, markers[at].related) for at, _, passage in shown}
        excerpts = {at: excerpt_of(entry, passage, marks[at]) for at, entry, passage in shown}
        done = list(hits)
        for at, excerpt in excerpts.items():
            why = tuple(whys[at].values()) if ranking else hits[at].why
            done[at] = replace(hits[at], excerpt=excerpt, why=why, marker=markers[at])
        return done


def _listed(hits: list[Hit], request: Request) -> list[Hit]:
    hits = fold_copies(hits) if request.fold_copies else hits
    if request.order == "title":
        hits.sort(key=lambda hit: fold(hit.title.casefold()))
    elif request.order != "relevance":
        hits.sort(key=lambda hit: (hit.entry.date, hit.entry.modified_ns), reverse=request.order == "newest")
        hits.sort(key=lambda hit: not hit.entry.date)
    return sorted(hits, key=lambda hit: not hit.complete)[: request.limit]


def fold_copies(hits: list[Hit]) -> list[Hit]:
    """One hit for each text, where the first of its copies stood."""
    groups = defaultdict(list)
    for hit in hits:
        groups[hit.entry.text or -hit.entry.number].append(hit)
    return [
        replace(first, copies=tuple(hit.entry for hit in rest)) if rest else first for first, *rest in groups.values()
    ]

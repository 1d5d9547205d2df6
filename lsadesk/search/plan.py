"""One reading of a query, which both panes then answer."""

from dataclasses import dataclass

from tantivy import Query

from lsadesk.search.clauses import Clause, Compiler, all_of, typed_words
from lsadesk.search.filters import Filters
from lsadesk.search.marking import Targets
from lsadesk.search.query import parse
from lsadesk.search.request import Request
from lsadesk.search.vocabulary import Vocabulary
from lsadesk.store.keyword_schema import schema
from lsadesk.store.snapshot import Snapshot


@dataclass(frozen=True)
class Plan:
    wanted: list[Clause]
    scope: Query | None
    """What every hit of either pane must match."""
    scope_name: object
    """Equal for equal scopes."""
    excluded: list[Query]
    targets: Targets
    terms: dict[int, float]
    unwanted_terms: dict[int, float]
    unknown: dict[str, str]
    notices: list[str]
    words: list[str]
    """The wanted words in order, without any syntax."""


def make_plan(snapshot: Snapshot, vocabulary: Vocabulary, request: Request) -> Plan:
    parsed, filters = parse(request.query, request.typing), Filters(snapshot)
    fields = [*parsed.filters, *(clause for each in request.filters for clause in parse(each).filters)]
    wanted, scope, unwanted = (
        Compiler(vocabulary, snapshot.keyword.size, nodes, filters)
        for nodes in (parsed.wanted, fields, parsed.unwanted)
    )
    clauses, limits = wanted.clauses(), [clause.query for clause in scope.clauses()]
    excluded = [clause.query for clause in unwanted.clauses()]
    within = None if request.within is None else list(map(int, request.within))
    if within is not None:
        limits.append(Query.const_score_query(Query.term_set_query(schema(), "text", within), 0))
    return Plan(
        clauses,
        all_of(limits) if limits else None,
        (fields, within, filters.tagged),
        excluded,
        wanted.targets if clauses else scope.targets,
        dict(wanted.terms),
        dict(unwanted.terms),
        wanted.unknown,
        filters.notices,
        [word.spelling for word in typed_words(parsed.wanted)],
    )

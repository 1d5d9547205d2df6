"""What the user has asked for: typed words and refinements, and the way back through earlier ones."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from lsadesk.search.request import Request
from lsadesk.store.entries import Entry

Kind = Literal["filter", "like", "unlike", "passage", "within"]


@dataclass(frozen=True)
class Refinement:
    """A removable chip."""

    kind: Kind
    label: str
    values: tuple[str, ...] = ()
    """Clauses, document ids or passages."""
    texts: frozenset[int] = frozenset()
    """For `within`: text numbers."""
    entry: Entry | None = None
    """For `like` and `unlike`."""


@dataclass(frozen=True)
class Query:
    text: str = ""
    refinements: tuple[Refinement, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.text.strip() or self.refinements)

    def refined(self, refinement: Refinement) -> "Query":
        return replace(self, refinements=(*self.without(refinement).refinements, refinement))

    def without(self, refinement: Refinement) -> "Query":
        """Liking a document also takes back disliking it."""
        same = refinement.values, refinement.texts
        return replace(self, refinements=tuple(each for each in self.refinements if (each.values, each.texts) != same))

    def renewed(self, changed: dict[int, Entry | None]) -> "Query":
        """`changed` says what has become of documents, by number."""
        kept = []
        for each in self.refinements:
            if not (each.entry and each.entry.number in changed):
                kept.append(each)
            elif entry := changed[each.entry.number]:
                kept.append(replace(each, values=(entry.id,), entry=entry))
        return replace(self, refinements=tuple(kept))

    def request(self, **options: Any) -> Request:
        def values(kind: Kind) -> tuple[str, ...]:
            return tuple(value for each in self.refinements if each.kind == kind for value in each.values)

        scopes = [each.texts for each in self.refinements if each.kind == "within"]
        return Request(
            self.text,
            like=values("like"),
            unlike=values("unlike"),
            like_texts=values("passage"),
            filters=values("filter"),
            within=frozenset.intersection(*scopes) if scopes else None,
            fold_copies=True,
            **options,
        )


class History:
    def __init__(self) -> None:
        self._queries, self._place, self._is_draft = [Query()], 0, False

    @property
    def current(self) -> Query:
        return self._queries[self._place]

    def can_move(self, step: int) -> bool:
        return 0 <= self._place + step < len(self._queries)

    def move(self, step: int) -> None:
        if self.can_move(step):
            self._place, self._is_draft = self._place + step, False

    def add(self, query: Query, typing: bool) -> None:
        """A run of typing is one step, until the words are replaced or `settle` is called."""
        if query != self.current:
            goes_on = typing and self._is_draft and (not self.current.text or query.text[:1] == self.current.text[:1])
            self._place += not goes_on
            self._queries[self._place :] = [query]
        self._is_draft = typing

    def amend(self, query: Query) -> None:
        self._queries[self._place] = query

    def settle(self) -> None:
        self._is_draft = False

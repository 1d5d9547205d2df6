"""`library.interests`: subjects that the user follows, each learnt from documents marked as wanted or unwanted."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any

from lsadesk.errors import UsageError
from lsadesk.explore.filing import Filing
from lsadesk.search.request import Hit, Request
from lsadesk.search.searcher import Searcher
from lsadesk.space.arrays import unit_rows
from lsadesk.store.marks import Mark, all_marks
from lsadesk.store.snapshot import Snapshot

_SEEN = "interest"
_NEAR = 0.4
"""An arrival must be this near to the wanted documents: being the best of an unrelated lot is not enough."""
_MOST_ARRIVALS = 200


@dataclass(frozen=True)
class Interest:
    name: str
    wanted: tuple[str, ...]
    unwanted: tuple[str, ...]


class Interests:
    def __init__(self, searcher: Callable[[], Searcher], filing: Filing) -> None:
        self._searcher, self._filing = searcher, filing

    def _marks(self) -> list[Mark]:
        return all_marks(self._searcher().snapshot.notes, "interest")

    def all(self) -> list[Interest]:
        marks, catalog = self._marks(), self._searcher().snapshot.catalog

        def marked(name: str, verdict: str) -> tuple[str, ...]:
            own = (mark.document for mark in marks if (mark.name, mark.value) == (name, verdict))
            return tuple(filter(catalog.find, own))

        names = sorted({mark.name for mark in marks}, key=str.casefold)
        return [Interest(name, marked(name, "wanted"), marked(name, "unwanted")) for name in names]

    def named(self, name: str) -> Interest:
        for interest in self.all():
            if interest.name.casefold() == name.strip().casefold():
                return interest
        raise UsageError(f"There is no interest “{name}”. Mark a document as wanted to start one.")

    def mark(self, name: str, documents: Iterable[str], wanted: bool = True) -> None:
        """The first mark starts the interest. What arrives from then on can reach its inbox."""
        if not (name := name.strip()):
            raise UsageError("An interest needs a name.")
        known = {mark.name.casefold(): mark.name for mark in self._marks()}
        self._filing.mark(documents, "interest", known.get(name.casefold(), name), "wanted" if wanted else "unwanted")
        if name.casefold() not in known:
            self.mark_seen(name)

    def remove(self, name: str) -> None:
        name = self.named(name).name
        self._filing.change([mark._replace(value=None) for mark in self._marks() if mark.name == name])

    def ranked(self, name: str, limit: int = 50) -> list[Hit]:
        """The documents not yet marked, those most like the wanted ones first."""
        return self._searcher().search(_request(self.named(name), limit)).concept

    def inbox(self) -> dict[str, list[Hit]]:
        """By interest, the matching documents that came since it was last seen."""
        searcher = self._searcher()
        if searcher.snapshot.waiting_for():
            return {}
        seen = searcher.snapshot.notes.items(_SEEN)
        found = {each.name: _arrivals(searcher, each, seen.get(each.name, {})) for each in self.all() if each.wanted}
        return {name: hits for name, hits in found.items() if hits}

    def mark_seen(self, name: str) -> None:
        _see(self._searcher().snapshot, self.named(name).name)


def _request(interest: Interest, limit: int) -> Request:
    return Request("", limit, mode="concept", like=interest.wanted, unlike=interest.unwanted, fold_copies=True)


def _arrivals(searcher: Searcher, interest: Interest, seen: dict[str, Any]) -> list[Hit]:
    snapshot = searcher.snapshot
    if seen.get("catalog") != snapshot.catalog.identity:  # The index was made again, and all of it looks new.
        _see(snapshot, interest.name)
        return []
    concepts = snapshot.concepts
    new = (concepts.texts > seen["last_text"]).nonzero()[0]
    if not len(new):
        return []
    wanted, unwanted = (
        concepts.vectors(concepts.rows_of(snapshot.entry(each).text for each in ids))
        for ids in (interest.wanted, interest.unwanted)
    )
    vectors = concepts.vectors(new)
    nearness = (vectors @ unit_rows(wanted.sum(axis=0))).clip(min=(vectors @ wanted.T).max(axis=1, initial=0))
    near = new[(nearness >= _NEAR) & (nearness > (vectors @ unwanted.T).max(axis=1, initial=0))]
    request = replace(_request(interest, _MOST_ARRIVALS), within=concepts.texts[near].tolist())
    return searcher.search(request).concept if len(near) else []


def _see(snapshot: Snapshot, name: str) -> None:
    snapshot.notes.put(_SEEN, {name: {"catalog": snapshot.catalog.identity, "last_text": snapshot.catalog.last_text()}})

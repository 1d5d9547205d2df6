"""`library.saved_searches`: requests kept under a name. They outlast any index, and follow files that move."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from lsadesk.search.request import Request
from lsadesk.search.searcher import Searcher
from lsadesk.store.catalog import Catalog
from lsadesk.store.entries import Entry
from lsadesk.store.following import anchor_of, anchored

_SAVED = "search"


class SavedSearches:
    def __init__(self, searcher: Callable[[], Searcher]) -> None:
        self._searcher = searcher

    def all(self) -> dict[str, Request]:
        snapshot, searches = self._searcher().snapshot, {}
        for name, saved in snapshot.notes.items(_SAVED).items():
            found = partial(_found, snapshot.catalog, saved.get("anchors", {}))
            like, unlike = (tuple(entry.id for entry in found(saved[key])) for key in ("like", "unlike"))
            request = Request(saved["query"], like=like, unlike=unlike, like_texts=tuple(saved["like_texts"]))
            within = None if saved["within"] is None else frozenset(entry.text for entry in found(saved["within"]))
            searches[name] = replace(request, filters=tuple(saved["filters"]), within=within)
        return searches

    def save(self, name: str, request: Request | None) -> None:
        """None removes the saved search of that name."""
        snapshot, saved = self._searcher().snapshot, None
        if request:
            saved = {key: getattr(request, key) for key in ("query", "like", "unlike", "like_texts", "filters")}
            groups = snapshot.catalog.entries_of_texts(request.within or ()).values()
            saved["within"] = None if request.within is None else [group[0].id for group in groups]
            examples = filter(None, map(snapshot.catalog.find, [*request.like, *request.unlike]))
            entries = [*examples, *(group[0] for group in groups)]
            saved["anchors"] = {entry.id: anchor_of(snapshot.catalog, entry) for entry in entries}
        snapshot.notes.put(_SAVED, {name: saved})


def _found(catalog: Catalog, anchors: dict[str, list[str]], documents: list[str]) -> list[Entry]:
    entries = (anchored(catalog, *anchors[each]) if each in anchors else catalog.find(each) for each in documents)
    return list(filter(None, entries))

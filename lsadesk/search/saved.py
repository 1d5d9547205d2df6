"""`library.saved_searches`: requests kept under a name. They name documents by id, so they outlast any index."""

from collections.abc import Callable
from dataclasses import replace

from lsadesk.search.request import Request
from lsadesk.search.searcher import Searcher

_SAVED = "search"


class SavedSearches:
    def __init__(self, searcher: Callable[[], Searcher]) -> None:
        self._searcher = searcher

    def all(self) -> dict[str, Request]:
        snapshot, searches = self._searcher().snapshot, {}
        for name, saved in snapshot.notes.items(_SAVED).items():
            like, unlike = (tuple(filter(snapshot.catalog.find, saved[key])) for key in ("like", "unlike"))
            request = Request(saved["query"], like=like, unlike=unlike, like_texts=tuple(saved["like_texts"]))
            entries = filter(None, map(snapshot.catalog.find, saved["within"] or ()))
            within = None if saved["within"] is None else frozenset(entry.text for entry in entries)
            searches[name] = replace(request, filters=tuple(saved["filters"]), within=within)
        return searches

    def save(self, name: str, request: Request | None) -> None:
        """None removes the saved search of that name."""
        snapshot, saved = self._searcher().snapshot, None
        if request:
            saved = {key: getattr(request, key) for key in ("query", "like", "unlike", "like_texts", "filters")}
            groups = snapshot.catalog.entries_of_texts(request.within or ()).values()
            saved["within"] = None if request.within is None else [group[0].id for group in groups]
        snapshot.notes.put(_SAVED, {name: saved})

"""Knowing a marked file again when it was both renamed and added to since the last update."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from lsadesk.indexing.changes import Changes
from lsadesk.indexing.jobs import suffix
from lsadesk.store.catalog import Catalog
from lsadesk.store.entries import NO_TEXT
from lsadesk.store.marks import anchors
from lsadesk.store.notes import Notes
from lsadesk.text.counts import locate

_SHARED = 0.8
"""Of the new text's terms. It must have all the old one's: two letters from one template differ only in a name."""
_FEWEST_TERMS = 20
_MOST_COMPARED = 20_000


class Revisions:
    """Made before the changes are stored, since the old texts are dropped with their files."""

    def __init__(self, notes: Notes, catalog: Catalog, changes: Changes) -> None:
        self._catalog = catalog
        marked = anchors(notes) if changes.gone else {}
        self._gone = {path: digest for path, digest in marked.items() if path in changes.gone}
        is_few = 0 < len(self._gone) * len(changes.to_read) <= _MOST_COMPARED
        self._new = list(changes.to_read.keys() - catalog.stamps().keys()) if is_few else []
        self._terms = {path: self._terms_of(path) for path in self._gone} if self._new else {}

    def new_paths(self) -> dict[str, str]:
        """Only where there is no doubt."""
        lost = [path for path in self._terms if not self._catalog.paths_with_digest(self._gone[path])]
        new = {path: self._terms_of(path) for path in self._new} if lost else {}
        drafts = {path: list(self._drafts(path, new)) for path in lost}
        claimed = [draft for own in drafts.values() for draft in own]
        return {path: own[0] for path, own in drafts.items() if len(own) == 1 and claimed.count(own[0]) == 1}

    def _drafts(self, old: str, new: dict[str, NDArray[np.uint64]]) -> Iterator[str]:
        terms = self._terms[old]
        for path, own in new.items():
            most = max(len(own), len(terms), _FEWEST_TERMS)
            if suffix(path) == suffix(old) and len(locate(own, terms)[0]) == len(terms) >= _SHARED * most:
                yield path

    def _terms_of(self, path: str) -> NDArray[np.uint64]:
        """Empty for a file of many documents, whose marks have their own way to follow."""
        entries = self._catalog.entries_of_file(path, limit=1)
        text = entries[0].text if entries and not entries[0].description.part else NO_TEXT
        return self._catalog.terms(text).counts.keys

"""Finding the document or the subfolder that a person means by a name."""

import os
import unicodedata
from collections import defaultdict
from pathlib import Path
from urllib.parse import unquote

from lsadesk.errors import UsageError
from lsadesk.formats.tables import Table
from lsadesk.store.entries import Entry
from lsadesk.store.snapshot import Snapshot

_PATH_HEADINGS = ("path", "file", "file name", "filename", "document", "essay", "id")


def _plain(path: str) -> str:
    path = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", path).casefold())
    return "/".join(
        filter(None, (" ".join(step.split()) for step in path.replace("\\", "/").split("/") if step != "."))
    )


class DocumentFinder:
    """Finds documents as people name them: in any case, by either slash, from any folder, without the extension."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._exact = {entry.id: entry for entry in snapshot.catalog.all_entries()}
        self._by_name: dict[str, list[tuple[str, Entry]]] = defaultdict(list)
        for entry in self._exact.values():
            whole, path = _plain(entry.id), _plain(entry.path)
            for form in dict.fromkeys([whole, path, os.path.splitext(path)[0]]):
                self._by_name[form.rpartition("/")[2]].append((form, entry))

    def matches(self, typed: str) -> list[Entry]:
        """The documents that fit best: none, one, or several if the name is ambiguous."""
        if typed in self._exact:
            return [self._exact[typed]]
        typed = typed.strip().strip("\"'“”‘’")
        wanted = _plain(unquote(typed) if typed.lower().startswith("file:") else typed)
        named = self._by_name.get(wanted.rpartition("/")[2], [])
        # The longest path that ends what was typed, or else any path that what was typed ends.
        within = [(len(form), entry) for form, entry in named if f"/{wanted}".endswith(f"/{form}")]
        longest = max((length for length, _ in within), default=0)
        best = [entry for length, entry in within if length == longest]
        return list(dict.fromkeys(best or (entry for form, entry in named if form.endswith(f"/{wanted}"))))

    def find(self, typed: str) -> Entry | None:
        found = self.matches(typed)
        if len(found) > 1:
            raise UsageError(f"“{typed}” could be {found[0].id} or {found[1].id}. Write it in full, as one of those.")
        return found[0] if found else None

    def columns(self, table: Table, but: int | None = None) -> list[int]:
        """The columns that name any document, the likeliest first."""
        rows, headed = (table.header, *table.rows), table.column(*_PATH_HEADINGS)
        found = [[row[column] for row in rows if self.matches(row[column])] for column in range(len(table.header))]
        # Essays named 1.txt, 2.txt and so on make a column of scores look like names, but scores repeat.
        order = sorted(range(len(found)), key=lambda column: (-len(set(found[column])), column != headed))
        return [column for column in order if found[column] and column != but]


def subfolders(snapshot: Snapshot) -> list[str]:
    """Every subfolder that has a document in or under it."""
    parents = {path.rpartition("/")[0] for _, path, _ in snapshot.catalog.ids()}
    return sorted(
        {
            "/".join(steps[:end])
            for steps in (each.split("/") for each in parents if each)
            for end in range(1, len(steps) + 1)
        }
    )


def find_subfolder(snapshot: Snapshot, typed: str) -> str:
    known, root = subfolders(snapshot), snapshot.home.folder
    places = [(base / typed.replace("\\", "/")).resolve() for base in (root, Path.cwd())]
    forms = [typed, *(place.relative_to(root).as_posix() for place in places if place.is_relative_to(root))]
    for form in forms:
        alike = [form] if form in known else [each for each in known if each.casefold() == form.casefold()]
        if len(alike) == 1:
            return alike[0]
    raise UsageError(f"{root} has no subfolder {typed} with documents in it.")

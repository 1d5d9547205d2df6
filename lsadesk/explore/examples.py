"""A user's table of documents and what they are (a label, a score), matched against the library."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from lsadesk.errors import UnreadableError, UsageError
from lsadesk.formats.tables import Row, Table, read_table
from lsadesk.store.entries import Entry
from lsadesk.store.snapshot import Snapshot

LABEL_HEADINGS = ("label", "category", "class", "tag", "topic", "subject", "group", "folder")
_PATH_HEADINGS = ("path", "file", "file name", "filename", "document", "essay", "id")
_NAMED_IN_A_NOTICE = 3


@dataclass(frozen=True, slots=True)
class Example:
    entry: Entry
    value: str


@dataclass(frozen=True)
class Examples:
    examples: list[Example]
    """One for each document that has a value, in the table's order."""
    notices: tuple[str, ...]
    """What the user should be told, such as rows that name no document."""
    table: str
    """The table's own path, if it lies in the library's folder: it is not one of the documents to judge."""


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


def open_table(path: str | os.PathLike[str]) -> Table:
    """A CSV file or a workbook. One that cannot be read is a wrong call."""
    try:
        return read_table(Path(path).name, Path(path).read_bytes())
    except UnreadableError as error:
        raise UsageError(f"{error}.") from error
    except OSError as error:
        raise UsageError(f"{path} cannot be opened: {error.strerror}.") from error


def listing(names: Sequence[str]) -> str:
    """The first few, for a message."""
    more = len(names) - _NAMED_IN_A_NOTICE
    return ", ".join(f"“{name}”" for name in names[:_NAMED_IN_A_NOTICE]) + (f" and {more:,} more" if more > 0 else "")


def read_examples(
    snapshot: Snapshot,
    path: str | os.PathLike[str],
    headings: Sequence[str] = LABEL_HEADINGS,
    is_value: Callable[[str], bool] = bool,
) -> Examples:
    """Read a table with a column of paths and a column of values, in any order, with or without a header.

    The values are under the first of `headings` that the table has, or else in the only column that `is_value` suits.
    """
    name, table, finder = Path(path).name, open_table(path), DocumentFinder(snapshot)
    columns = finder.columns(table, but=table.column(*headings))
    if not columns:
        raise UsageError(
            f"No row of {name} names a document in {snapshot.home.folder}. Give it a column of file names."
        )
    paths = columns[0]
    rows = (table.header, *table.rows) if finder.matches(table.header[paths]) else table.rows
    values = value_column(name, table, rows, paths, headings, is_value)
    examples: dict[Entry, Example] = {}
    unknown = []
    for row in rows:
        if not row[values] or (row == table.header and rows is table.rows):
            continue
        if (entry := finder.find(row[paths])) is None:
            unknown.append(row[paths] or row[values])
        elif (first := examples.setdefault(entry, Example(entry, row[values]))).value.casefold() != row[
            values
        ].casefold():
            raise UsageError(f"{name} gives {entry.id} both “{first.value}” and “{row[values]}”. Keep one of them.")
    notices = (f"Rows of {name} that name no document were left out: {listing(unknown)}.",) if unknown else ()
    place, folder = Path(path).resolve(), snapshot.home.folder
    own = place.relative_to(folder).as_posix() if place.is_relative_to(folder) else ""
    return Examples(list(examples.values()), notices, own)


def value_column(
    name: str, table: Table, rows: Sequence[Row], paths: int, headings: Sequence[str], is_value: Callable[[str], bool]
) -> int:
    others = [column for column in range(len(table.header)) if column != paths and any(row[column] for row in rows)]
    if (headed := table.column(*headings)) in others:
        return headed
    suited = [column for column in others if any(is_value(row[column]) for row in rows)] or others
    # A heading such as "Score (out of 10)".
    named = re.compile(rf"\b(?:{'|'.join(map(re.escape, headings))})s?\b", re.IGNORECASE)
    suited = [column for column in suited if named.search(table.header[column])] or suited
    if len(suited) == 1:
        return suited[0]
    if not suited:
        raise UsageError(f"{name} names documents, but gives no {headings[0]} for any. Add a column “{headings[0]}”.")
    choices = listing([table.header[column] for column in suited])
    raise UsageError(f"Any of {choices} could be the {headings[0]} in {name}. Head the right one “{headings[0]}”.")

"""The user's corrections to how a table is read."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from lsadesk.errors import UsageError
from lsadesk.formats.document import ReadOptions
from lsadesk.store.catalog import Catalog
from lsadesk.store.entries import Entry
from lsadesk.store.home import Home
from lsadesk.store.notes import Notes

_KIND = "table"
_ENDINGS = (".csv", ".tsv", ".xls", ".xlsx", ".xlsm", ".xlsb", ".ods")


@dataclass(frozen=True)
class TableLayout:
    as_records: bool
    columns: dict[str, str]
    """Each heading's role."""


def is_table(entry: Entry) -> bool:
    """Whether its file's columns can be corrected."""
    path = entry.path.lower()
    return path.endswith(_ENDINGS) or (path.endswith(".txt") and entry.kind in ("record", "table"))


def table_choices(notes: Notes) -> dict[str, ReadOptions]:
    return {path: ReadOptions(**choice) for path, choice in notes.items(_KIND).items()}


@contextmanager
def following_tables(notes: Notes, catalog: Catalog) -> Iterator[None]:
    """A table that the block finds to have moved takes its corrections along."""
    choices = notes.items(_KIND)
    digests = {path: digest for path in choices if (digest := catalog.digest_of(path))}
    yield
    for path, digest in digests.items():
        if not catalog.digest_of(path) and (places := catalog.paths_with_digest(digest)):
            notes.put(_KIND, {path: None, places[0]: choices[path]})


def table_layout(home: Home, notes: Notes, path: str) -> TableLayout:
    from lsadesk.formats.catalogues import split_catalogue
    from lsadesk.formats.decoding import file_text
    from lsadesk.formats.headings import guess_columns
    from lsadesk.formats.plain import is_catalogue_text
    from lsadesk.formats.tables import read_table

    data = _file(home, path).read_bytes()
    table, chosen = read_table(path, data), table_choices(notes).get(path, ReadOptions())
    header, _ = split_catalogue(iter([table.header, *islice(table.rows, 50)]), chosen)
    as_records = is_catalogue_text(file_text(data), chosen) if path.lower().endswith(".txt") else bool(header)
    return TableLayout(as_records, guess_columns(header or table.header) | chosen.columns)


def choose_layout(home: Home, notes: Notes, path: str, as_records: bool, columns: dict[str, str]) -> None:
    from lsadesk.formats.headings import ROLES

    _file(home, path)
    if wrong := set(columns.values()) - set(ROLES):
        raise UsageError(f"A column cannot mean “{min(wrong)}”. Choose from {', '.join(ROLES)}.")
    notes.put(_KIND, {path: {"as_records": as_records, "columns": columns}})


def _file(home: Home, path: str) -> Path:
    if not (file := home.folder / path).is_file():
        raise UsageError(f"{home.folder} has no file named {path}.")
    return file

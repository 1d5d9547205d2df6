"""The user's corrections to how a table is read."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice

from lsadesk.errors import UsageError
from lsadesk.formats.document import ReadOptions
from lsadesk.store.catalog import Catalog
from lsadesk.store.home import Home
from lsadesk.store.notes import Notes

_KIND = "table"
TABLE_ENDINGS = (".csv", ".tsv", ".xls", ".xlsx", ".xlsm", ".xlsb", ".ods")


@dataclass(frozen=True)
class TableLayout:
    as_records: bool
    columns: dict[str, str]
    """Each heading's role."""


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
    from lsadesk.formats.catalogues import guess_columns, split_catalogue
    from lsadesk.formats.tables import read_table

    table, chosen = read_table(path, (home.folder / path).read_bytes()), table_choices(notes).get(path, ReadOptions())
    header, _ = split_catalogue(iter([table.header, *islice(table.rows, 50)]), chosen)
    return TableLayout(bool(header), guess_columns(header or table.header) | chosen.columns)


def choose_layout(notes: Notes, path: str, as_records: bool, columns: dict[str, str]) -> None:
    from lsadesk.formats.catalogues import ROLES

    if wrong := set(columns.values()) - set(ROLES):
        raise UsageError(f"A column cannot mean “{min(wrong)}”. Choose from {', '.join(ROLES)}.")
    notes.put(_KIND, {path: {"as_records": as_records, "columns": columns}})

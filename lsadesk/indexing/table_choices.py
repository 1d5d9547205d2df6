"""The user's corrections to how a table is read."""

from dataclasses import dataclass
from itertools import islice

from lsadesk.errors import UsageError
from lsadesk.formats.document import ReadOptions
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

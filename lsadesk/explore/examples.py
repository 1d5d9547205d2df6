"""A user's table of documents and what they are (a label, a score), matched against the library."""

import os
import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from lsadesk.errors import UnreadableError, UsageError
from lsadesk.explore.finding import DocumentFinder
from lsadesk.formats.tables import Row, Table, plain_heading, read_table
from lsadesk.store.entries import Entry
from lsadesk.store.snapshot import Snapshot

LABEL_HEADINGS = ("label", "category", "class", "tag", "topic", "subject", "group", "folder")
_FILE_HEADINGS = ("path", "file", "file name", "filename", "document")
_NAMED_IN_A_NOTICE = 3
_SCALE = re.compile(r"\(.*\)|(?:/|\b(?:out of|max|von|sur)) *\d+", re.IGNORECASE)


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


def open_table(path: str | os.PathLike[str], count_headings: Callable[[Row], int] | None = None) -> Table:
    """A CSV file or a workbook. One that cannot be read is a wrong call."""
    try:
        return read_table(Path(path).name, Path(path).read_bytes(), count_headings)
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

    The values are under the first of `headings` that suits, or else in the only column that `is_value` suits.
    """
    name, finder = Path(path).name, DocumentFinder(snapshot)
    table = open_table(path, partial(count_among, (*headings, *_FILE_HEADINGS)))
    columns = finder.columns(table, but=table.column(*headings))
    if not columns:
        raise UsageError(
            f"No row of {name} names a document in {snapshot.home.folder}. Give it a column of file names."
        )
    paths = columns[0]
    rows = (table.header, *table.rows) if finder.matches(table.header[paths]) else table.rows
    values, notices = value_column(name, table, rows, paths, headings, is_value)
    examples: dict[Entry, Example] = {}
    unknown = []
    for row in rows:
        if not row[values] or (row == table.header and rows is table.rows):
            continue
        if (entry := finder.find(row[paths])) is None:
            unknown.append(row[paths] or row[values])
            continue
        first = examples.setdefault(entry, Example(entry, row[values]))
        if first.value.casefold() != row[values].casefold():
            raise UsageError(f"{name} gives {entry.id} both “{first.value}” and “{row[values]}”. Keep one of them.")
    notices += (f"Rows of {name} that name no document were left out: {listing(unknown)}.",) if unknown else ()
    place, folder = Path(path).resolve(), snapshot.home.folder
    own = place.relative_to(folder).as_posix() if place.is_relative_to(folder) else ""
    return Examples(list(examples.values()), notices, own)


def _bare_heading(heading: str) -> str:
    """Plain, and "score" for "Score (out of 10)"."""
    return plain_heading(_SCALE.sub("", heading[:100]))


def count_among(names: Collection[str], row: Row) -> int:
    """How many of the cells are these headings, or their plurals."""
    return sum(heading in names or heading.removesuffix("s") in names for heading in map(_bare_heading, row))


def value_column(
    name: str, table: Table, rows: Sequence[Row], paths: int, headings: Sequence[str], is_value: Callable[[str], bool]
) -> tuple[int, tuple[str, ...]]:
    """The column, and what to tell the user if another was headed as aptly."""
    values = {column: {row[column] for row in rows} - {""} for column in range(len(table.header)) if column != paths}
    others = [column for column in values if values[column]]
    suited = [column for column in others if any(map(is_value, values[column]))]
    titles = {column: _bare_heading(table.header[column]) for column in others}
    wanted = [*headings, *(f"{heading}s" for heading in headings)]
    headed = [column for heading in wanted for column in others if titles[column] == heading]
    # A column of one value is mostly the most that could be scored.
    apt = [each for each in headed if each in suited and (len(values[each]) > 1 or titles[each] == headings[0])]
    if apt:
        used, passed = table.header[apt[0]], listing([table.header[column] for column in apt[1:]])
        return apt[0], (f"The {headings[0]} was read from the column “{used}”, and not {passed}.",) if passed else ()
    named = re.compile(rf"\b(?:{'|'.join(map(re.escape, headings))})s?\b", re.IGNORECASE)
    loosely = [column for column in suited if named.search(table.header[column])]
    suited = loosely or headed[:1] or suited or others
    suited = [column for column in suited if table.header[column]] or suited
    if len(suited) == 1:
        return suited[0], ()
    if not suited:
        raise UsageError(f"{name} names documents, but gives no {headings[0]} for any. Add a column “{headings[0]}”.")
    choices = listing([table.header[column] for column in suited])
    raise UsageError(f"Any of {choices} could be the {headings[0]} in {name}. Head the right one “{headings[0]}”.")

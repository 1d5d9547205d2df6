"""Catalogue exports in CSV or a spreadsheet: finding the header, and reading each row as a record."""

import re
from collections.abc import Iterator, Mapping
from itertools import chain, islice, zip_longest

from lsadesk.formats.document import Document, ReadOptions
from lsadesk.formats.headings import ROLES, guess_columns, is_catalogue, known_columns, name_columns
from lsadesk.formats.records import Record
from lsadesk.formats.tables import SAMPLE_ROWS, Row, plain_heading, split_at_header

_LETTER = re.compile(r"[^\W_]")
_QUOTED_LIST = re.compile(r"""\[['"](.*)['"]\]""")
_NAMES_WITH_INITIALS = re.compile(r"(?:[^,;.]+ (?:-?\w\.)++(?:, |$))++")
_NAMES_WITH_BARE_INITIALS = re.compile(r"(?:[^,;.]+ [A-Z]{1,3}, )++(?:[^,;.]+ [A-Z]{1,3}|et al)\.?")
_FREE_TERMS = re.compile(r"keyword|tags|bookshelves", re.I)
_COMMA_OUTSIDE_BRACKETS = re.compile(r",(?![^()]{0,200}\))")


def split_catalogue(rows: Iterator[Row], options: ReadOptions) -> tuple[Row, Iterator[Row]]:
    """A catalogue's header and the rows below it; for any other table, an empty header and all its rows."""
    sample = list(islice(rows, SAMPLE_ROWS))
    above, header, rest = split_at_header(iter(sample))
    if options.as_records is not False:
        if headers := [row for row in sample[:-1][: len(above) + 3] if is_catalogue(row)]:
            best = max(headers, key=known_columns)
            return best, chain(sample[sample.index(best) + 1 :], rows)
        if options.as_records or (header and _corrections(options.columns).keys() & set(map(plain_heading, header))):
            return header, chain(rest, rows)
    return (), chain(sample, rows)


def catalogue_records(header: Row, rows: Iterator[Row], options: ReadOptions) -> Iterator[Document]:
    corrections = _corrections(options.columns)
    guesses = guess_columns(header)
    roles = [corrections.get(plain_heading(heading)) or guesses[heading] for heading in header]
    names = name_columns(header)
    names = names if names and roles[names[0]] == roles[names[1]] == "authors" else None
    for row in rows:
        if row != header and any(map(_LETTER.search, row)):  # Not a repeated header, or a rule drawn in signs.
            record = Record()
            for role, heading, cell in zip_longest(
                roles, header, _with_whole_name(row, *names) if names else row, fillvalue=""
            ):
                is_list = role in ("authors", "subjects") and cell
                record.add(role or "text", _with_semicolons(cell, role, heading) if is_list else cell)
            yield record.document()


def _with_whole_name(row: Row, surname: int, given: int) -> list[str]:
    cells = [*row, *[""] * (max(surname, given) + 1 - len(row))]
    cells[surname], cells[given] = ", ".join(filter(None, [cells[surname], cells[given]])), ""
    return cells


def _with_semicolons(cell: str, role: str, heading: str) -> str:
    """A comma may be part of a name or a subject heading, so it separates only where it clearly does."""
    if quoted := _QUOTED_LIST.fullmatch(cell):
        return re.sub(r"""['"], ?['"]""", ";", quoted[1])
    if role == "authors":
        if _NAMES_WITH_BARE_INITIALS.fullmatch(cell):
            return cell.removesuffix(".").replace(", ", ";")
        return cell.replace("., ", ".;") if _NAMES_WITH_INITIALS.fullmatch(cell) else cell
    is_free = _FREE_TERMS.search(heading) and ";" not in cell and "|" not in cell
    return _COMMA_OUTSIDE_BRACKETS.sub(";", cell) if is_free else cell


def _corrections(columns: Mapping[str, str]) -> dict[str, str]:
    return {plain_heading(heading): role for heading, role in columns.items() if role in ROLES}

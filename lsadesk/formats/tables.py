"""CSV and spreadsheet tables as people save them: any separator or encoding, a title above, empty rows."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime, time
from itertools import chain, islice

from lsadesk.errors import UnreadableError
from lsadesk.formats.decoding import file_text
from lsadesk.formats.limits import LARGEST_TEXT
from lsadesk.formats.recognition import OLE, ZIP
from lsadesk.formats.source import LOCKED

Row = tuple[str, ...]

SAMPLE_ROWS = 50
_TOP_ROWS = 10
_SEPARATORS = "\t;,|"
_STATED_SEPARATOR = re.compile(r'"?sep=(.)"?\n', re.I)
_QUOTED = re.compile(rf'(?<![^\n{_SEPARATORS}])"(?:[^"]++|"")*+"(?![^\n{_SEPARATORS}])')
_LINE = re.compile(r".*\n|.+")
_SAMPLE_CHARACTERS = 200_000

csv.field_size_limit(LARGEST_TEXT)


@dataclass(frozen=True, slots=True)
class Table:
    header: Row
    rows: tuple[Row, ...]
    """Trimmed text, as wide as the header. Empty rows are left out."""
    above: tuple[Row, ...] = ()
    """The rows before the header, which are mostly a title."""

    def column(self, *names: str) -> int | None:
        """The place of the first of these headings that the table has, whatever its case or punctuation."""
        headings = [plain_heading(heading) for heading in self.header]
        return next((headings.index(name) for name in map(plain_heading, names) if name in headings), None)


def read_table(name: str, data: bytes, count_headings: Callable[[Row], int] | None = None) -> Table:
    """The table in a CSV file, or on a workbook's first sheet that has any rows.

    `count_headings` tells how many expected headings a row has. Near the top, one with several is the header.
    """
    try:
        for rows in filter(None, map(list, sheets(data))):
            known = list(map(count_headings, rows[:_TOP_ROWS])) if count_headings else [0]
            place = known.index(max(known)) if max(known) > 1 else len(split_at_header(iter(rows))[0])
            width = max(map(len, rows[place:]))
            header, *below = (row + ("",) * (width - len(row)) for row in rows[place:])
            return Table(header, tuple(below), tuple(rows[:place]))
    except UnreadableError as error:
        raise UnreadableError(f"{name} cannot be read as a table: {error}") from error
    raise UnreadableError(f"{name} has no rows")


def plain_heading(heading: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", heading.casefold()))


def sheets(data: bytes) -> Iterator[Iterator[Row]]:
    """Each sheet's rows, without empty rows or empty cells at their ends."""
    for sheet in _workbook(data) if data.startswith((OLE, *ZIP)) else [_separated(file_text(data))]:
        yield _filled(sheet)


def text_rows(text: str) -> Iterator[Row]:
    return _filled(_separated(text))


def split_at_header(rows: Iterator[Row]) -> tuple[list[Row], Row, Iterator[Row]]:
    """The rows above the header, the header, and the rest. The header is the first row that spans the table."""
    sample = list(islice(rows, SAMPLE_ROWS))
    if not sample:
        return [], (), rows
    # Judged from the lower half, which a title and notes do not reach.
    widths = sorted(map(len, sample[len(sample) // 2 :]))
    width = max(widths[(len(widths) - 1) // 2], min(2, max(map(len, sample))))
    spanning = (place for place, row in enumerate(sample) if len(row) >= width and sum(map(bool, row)) >= min(2, width))
    place = next(spanning, 0)
    return sample[:place], sample[place], chain(sample[place + 1 :], rows)


def _filled(rows: Iterable[Iterable[str]]) -> Iterator[Row]:
    return filter(None, map(_trimmed, rows))


def _trimmed(cells: Iterable[str]) -> Row:
    row = list(map(str.strip, cells))
    while row and not row[-1]:
        row.pop()
    return tuple(row)


def _separated(text: str) -> Iterator[list[str]]:
    if stated := _STATED_SEPARATOR.match(text):
        return _cells(text[stated.end() :], stated[1])
    # Under a wrong separator, the lines of a quoted cell would pass for rows.
    sample = _QUOTED.sub("x", text[:_SAMPLE_CHARACTERS])
    return _cells(text, max(_SEPARATORS, key=lambda separator: _regularity(sample, separator)))


def _cells(text: str, separator: str) -> Iterator[list[str]]:
    lines = (line[0] for line in _LINE.finditer(_without_open_quotes(text, separator) if '"' in text else text))
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _without_open_quotes(text: str, separator: str) -> str:
    """A cell that starts with a quote and never closes it is quoted as it stands, or it would swallow the next rows.

    So is a ditto mark: a lone quote that only another, further down its column, would close.
    """
    mark = re.escape(separator)
    ends = mark + r"\n"
    ditto = rf'(?:\n[^"]*+(?<={mark})"(?![^\n])|{mark}[^"\n]*+\n[^"]*+(?<={mark})"{mark})'
    sound = rf' *+"(?!{ditto})(?:[^"]++|"")*+" *+(?![^{ends}])| *+"[^"\n]*+"[^{ends}]*+|(?! *")[^{ends}]*+'
    cells = re.compile(rf"((?:(?:{sound})(?:[{ends}]|\Z))*+) *+([^{ends}]*+)")
    return cells.sub(lambda found: found[1] + (found[2] and '"{}"'.format(found[2].replace('"', '""'))), text)


def _regularity(text: str, separator: str) -> tuple[int, int, int]:
    """How many rows this separator splits; then how many into the same number of cells, and that number.

    In writing and in names it has a space after it, and in a number digits on both sides, so other uses count extra.
    """
    widths = Counter(len(row) for row in islice(_cells(text, separator), SAMPLE_ROWS) if len(row) > 1)
    mark = re.escape(separator)
    bare_uses = re.finditer(rf"{mark}(?:[^ \d\n]|(?<!\d.)\d).*", text[: _SAMPLE_CHARACTERS // 20])
    usual = max(((count, width) for width, count in widths.items()), default=(0, 0))
    return widths.total() + min(len(list(islice(bare_uses, 3))), widths.total() // 2 + 1), *usual


def _workbook(data: bytes) -> Iterator[Iterator[Iterable[str]]]:
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetTypeEnum

    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for described in workbook.sheets_metadata:
            if (
                described.typ == SheetTypeEnum.WorkSheet
                and (sheet := workbook.get_sheet_by_name(described.name, load_merged_cells=False)).height
            ):
                yield (map(_cell_text, row) for row in sheet.iter_rows())
    except PasswordError as error:
        raise UnreadableError(LOCKED) from error
    except CalamineError as error:
        raise UnreadableError(f"damaged, or not a spreadsheet ({error})") from error


def _cell_text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    return str(value.date() if isinstance(value, datetime) and value.time() == time() else value)

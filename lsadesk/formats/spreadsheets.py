"""A table is one document, unless it is a catalogue: then each row is."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from lsadesk.errors import UnreadableError
from lsadesk.formats.catalogues import catalogue_records, split_catalogue
from lsadesk.formats.document import Document, ReadOptions
from lsadesk.formats.headings import TITLES
from lsadesk.formats.secrets import SECRET, is_password_header
from lsadesk.formats.source import Source, extension
from lsadesk.formats.tables import SAMPLE_ROWS, Row, sheets, text_rows

_TOP = 2000
_TOP_OF_A_TEXT = 100_000


def read_csv(source: Source) -> Iterator[Document]:
    for found in _records_and_rest(source, Document("", extension(source.name))):
        refuse_passwords(found)
        yield found


def holds_catalogue(text: str, options: ReadOptions) -> bool:
    """Whether a text file is a table of records, and not writing under a tabbed heading."""
    if options.as_records is not None:
        return options.as_records
    header, rows = split_catalogue(text_rows(text[:_TOP_OF_A_TEXT]), options)
    sample = list(islice(rows, SAMPLE_ROWS)) if header else []
    ends = [row[-1] for row in sample if len(row) < min(len(header), 3)]
    fitting = sum(1 < len(row) <= len(header) for row in sample)
    return fitting >= max(len(sample) / 2, 1) and fitting > 4 * sum(line.endswith((".", "?", "!")) for line in ends)


def records_or_whole(source: Source, whole: Document) -> Iterator[Document]:
    """`whole` is the workbook as one document, with the comments and page headers that its rows lack."""
    refuse_passwords(whole)
    options = source.options
    # Most workbooks have no title column, and are spared a second parsing.
    if options.as_records is False or not (
        options.as_records or options.columns or re.search(TITLES, whole.text.lower())
    ):
        yield whole
        return
    has_records = False
    for found in _records_and_rest(source, whole):
        has_records = has_records or found.kind == "record"
        if has_records:
            yield found
    if not has_records:
        yield whole


def _records_and_rest(source: Source, whole: Document) -> Iterator[Document]:
    rest = []
    for sheet in sheets(source.data):
        header, rows = split_catalogue(sheet, source.options)
        if header:
            yield from catalogue_records(header, rows, source.options)
        else:
            rest.append(_as_text(rows))
    if any(rest):
        yield whole._replace(text="\n\n".join(filter(None, rest)))


def _as_text(rows: Iterable[Row]) -> str:
    return "\n".join("\t".join(row).lstrip("\t") for row in rows)


def refuse_passwords(table: Document) -> None:
    if table.kind != "record" and any(
        is_password_header(line.split("\t")) for line in table.text[:_TOP].split("\n")[:6]
    ):
        raise UnreadableError(SECRET)

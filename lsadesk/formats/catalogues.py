"""Catalogue exports in CSV or a spreadsheet: what their columns mean, and each row as a record."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import chain, islice, zip_longest

from lsadesk.formats.document import Document, ReadOptions
from lsadesk.formats.records import Record
from lsadesk.formats.tables import SAMPLE_ROWS, Row, plain_heading, split_at_header

ROLES = ("title", "authors", "year", "subjects", "isbn", "id", "text", "details", "ignore")
"""What a column can mean. `text` counts towards concepts; `details` is found by keyword only."""

TITLES = r"title|titel|titre|t[ií]tulo|titolo|tytuł|название|заглавие|书名|書名|题名|タイトル"
_HEADINGS = {
    "title": rf"(?:book |item |article |document |main |full |sub|unter)?(?:{TITLES})s?(?: proper| 245\w*)?",
    "authors": r"(?:primary |main |additional |other |secondary |book |contributor )?"
    r"(?:authors?|creators?|auteurs?|autor(?:e|es|en|i|in)?|verfasser|автор|作者|著者)"
    r"(?: s| names?| full names| \d\w*)?",
    "year": r"(?:publication |pub |copyright ?|original publication )?(?:year|date)"
    r"(?: published| of publication| issued)?"
    r"|published|issued|(?:erscheinungs)?jahr|année|año|anno|ano|rok|год|出版年",
    "subjects": r"(?:author |index |lc )?(?:subjects?|keywords?)(?: s| headings?| terms?| \d+)?"
    r"|(?:manual |automatic )?tags"
    r"|topics?|genres?|bookshelves|categor(?:y|ies)|schlagw\w+|sujets?|mots clés|materias?|temas?|soggett[oi]|主题",
    "isbn": r"e?isbns?(?: ?1[03]| issn| s| no| number)?",
    "id": r"(?:record|book|item|bib|control|accession|system|mms)? ?(?:id|identifier)|key|doi|barcode|biblionumber"
    r"|(?:record|bib|control|accession|system) (?:no|number)",
    "text": r".*(?:abstract|summary|description|notes?|review|contents|synopsis|annotation|comments?|series|résumé"
    r"|beschreibung|resumen)\b.*|(?:full )?text|body|content|abstracts",
}
# Beside a title, these mark a list of works. A list of tasks or jobs has a title and a description too.
_OF_WORKS = re.compile(
    r"abstracts?(?: note)?|synopsis|(?:full )?text|doi|issn|journal|publisher|call (?:no|number)|shelf ?mark"
    r"|subjects|subject headings?|keywords|verlag|schlagw\w+"
)
_LETTER = re.compile(r"[^\W_]")
_QUOTED_LIST = re.compile(r"""\[['"](.*)['"]\]""")
_NAMES_WITH_INITIALS = re.compile(r"(?:[^,;.]+ (?:-?\w\.)++(?:, |$))++")
_FREE_TERMS = re.compile(r"keyword|tags|bookshelves", re.I)
_COMMA_OUTSIDE_BRACKETS = re.compile(r",(?![^()]{0,200}\))")
_DUBLIN_CORE = re.compile(r"^dc(?:terms)? | en(?: us)?$")


def guess_columns(header: Row) -> dict[str, str]:
    """Each heading's likely role, one of ROLES."""
    roles = {heading: _role(heading) for heading in header}
    if "title" in roles.values():
        return roles
    # Where the headings say little, the unknown columns are all that a record is about.
    return {heading: "text" if role == "details" else role for heading, role in roles.items()}


def is_catalogue(header: Row) -> bool:
    roles = set(guess_columns(header).values())
    if "title" not in roles:
        return False
    names_works = any(_OF_WORKS.fullmatch(_plain(heading)) for heading in header)
    return names_works or bool(roles & {"authors", "isbn"}) or roles >= {"subjects", "year"}


def split_catalogue(rows: Iterator[Row], options: ReadOptions) -> tuple[Row, Iterator[Row]]:
    """A catalogue's header and the rows below it; for any other table, an empty header and all its rows."""
    sample = list(islice(rows, SAMPLE_ROWS))
    above, header, rest = split_at_header(iter(sample))
    if options.as_records is not False:
        for place, row in enumerate(sample[: len(above) + 3]):
            if is_catalogue(row) and place + 1 < len(sample):
                return row, chain(sample[place + 1 :], rows)
        if options.as_records or (header and _corrections(options.columns).keys() & set(map(plain_heading, header))):
            return header, chain(rest, rows)
    return (), chain(sample, rows)


def catalogue_records(header: Row, rows: Iterator[Row], options: ReadOptions) -> Iterator[Document]:
    corrections = _corrections(options.columns)
    guesses = guess_columns(header)
    roles = [corrections.get(plain_heading(heading)) or guesses[heading] for heading in header]
    for row in rows:
        if row != header and any(map(_LETTER.search, row)):  # Not a repeated header, or a rule drawn in signs.
            record = Record()
            for role, heading, cell in zip_longest(roles, header, row, fillvalue=""):
                is_list = role in ("authors", "subjects") and cell
                record.add(role or "text", _with_semicolons(cell, role, heading) if is_list else cell)
            yield record.document()


def _with_semicolons(cell: str, role: str, heading: str) -> str:
    """A comma may be part of a name or a subject heading, so it separates only where it clearly does."""
    if quoted := _QUOTED_LIST.fullmatch(cell):
        return re.sub(r"""['"], ?['"]""", ";", quoted[1])
    if role == "authors":
        return cell.replace("., ", ".;") if _NAMES_WITH_INITIALS.fullmatch(cell) else cell
    is_free = _FREE_TERMS.search(heading) and ";" not in cell and "|" not in cell
    return _COMMA_OUTSIDE_BRACKETS.sub(";", cell) if is_free else cell


def _corrections(columns: Mapping[str, str]) -> dict[str, str]:
    return {plain_heading(heading): role for heading, role in columns.items() if role in ROLES}


def _plain(heading: str) -> str:
    return _DUBLIN_CORE.sub("", plain_heading(heading[:100]))


@lru_cache(maxsize=1024)
def _role(heading: str) -> str:
    plain = _plain(heading)
    return next((role for role, pattern in _HEADINGS.items() if re.fullmatch(pattern, plain)), "details")

"""What the columns of a catalogue mean, going by their headings."""

import re
from functools import lru_cache

from lsadesk.formats.tables import Row, plain_heading

ROLES = ("title", "authors", "year", "subjects", "isbn", "id", "language", "text", "details", "ignore")
"""What a column can mean. `text` counts towards concepts; `details` is found by keyword only."""

TITLES = r"title|titel|titre|t[ií]tulo|titolo|tytuł|название|заглавие|书名|書名|题名|タイトル"
_HEADINGS = {
    "title": rf"(?:book |item |article |document |main |full |sub|unter)?(?:{TITLES})s?(?: proper| 245\w*)?",
    "authors": r"(?:primary |main |additional |other |secondary |book |contributor )?"
    r"(?:authors?|creators?|auteurs?|autor(?:e|es|en|i|in)?|verfasser|автор|作者|著者)"
    r"(?: s| in| innen| names?| full names| \d\w*)?",
    "year": r"(?:publication |pub |copyright ?|original publication )?(?:year|date)"
    r"(?: published| of publication| issued)?"
    r"|published|issued|(?:erscheinungs)?jahr|année|año|anno|ano|rok|год|出版年",
    "subjects": r"(?:author |index |lc )?(?:subjects?|keywords?)(?: s| headings?| terms?| \d+)?"
    r"|(?:manual |automatic )?tags"
    r"|topics?|genres?|bookshelves|categor(?:y|ies)|schlagw\w+|sujets?|mots clés|materias?|temas?|soggett[oi]|主题",
    "isbn": r"e?isbns?(?: ?1[03]| issn| s| no| number)?",
    "id": r"(?:record|book|item|bib|control|accession|system|mms)? ?(?:id|identifier)|key|doi|barcode|biblionumber"
    r"|(?:record|bib|control|accession|system) (?:no|number)",
    "language": r"lang(?:uage)?s?(?: code| iso| of original document)?|sprache|langue|idioma|lingua|язык",
    "text": r".*(?:abstract|summary|description|notes?|review|contents|synopsis|annotation|comments?|series|résumé"
    r"|beschreibung|resumen)\b.*|(?:full )?text|body|content|abstracts",
}
# Beside a title, these mark a list of works. A list of tasks or jobs has a title and a description too.
_OF_WORKS = re.compile(
    r"abstracts?(?: note)?|synopsis|(?:full )?text|doi|issn|journal|publisher|call (?:no|number)|shelf ?mark"
    r"|subjects|subject headings?|keywords|verlag|schlagw\w+"
)
_DUBLIN_CORE = re.compile(r"^dc(?:terms)? | en(?: us)?$")
_WEB_OF_SCIENCE = {"TI": "title", "AU": "authors", "PY": "year", "DE": "subjects", "BN": "isbn", "UT": "id"}
_WEB_OF_SCIENCE |= {"AB": "text", "LA": "language"}
_GIVEN_NAME = re.compile(r"authors? (?:s )?(?:first ?name|given name|forename)s?")
_SURNAME = re.compile(r"authors? (?:s )?(?:last ?name|family name|surname)")
_GIVES_WAY_TO = {
    "date": re.compile(r".*(?:year|publication|date published|jahr).*"),
    "author full names": re.compile("authors?"),
}
"""Beside another such column, a bare date is when the book came in, and Scopus's full names repeat its authors."""


def guess_columns(header: Row) -> dict[str, str]:
    """Each heading's likely role, one of ROLES."""
    if {"PT", "AU", "TI"} <= set(header):
        return {heading: _WEB_OF_SCIENCE.get(heading, "details") for heading in header}
    roles = {heading: _role(heading) for heading in header}
    for heading, role in roles.items():
        better = _GIVES_WAY_TO.get(_plain(heading))
        if better and any(roles[other] == role and better.fullmatch(_plain(other)) for other in roles):
            roles[heading] = "details"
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


def known_columns(header: Row) -> tuple[int, int]:
    """How surely a row is the header: how many of its cells are known headings, and how few are not."""
    unknown = sum(role == "details" for role in guess_columns(header).values())
    return len(set(header)) - unknown, -unknown


def name_columns(header: Row) -> tuple[int, int] | None:
    """The places of an author's surname and given name, where a table has them apart."""
    plain = list(map(_plain, header))
    surnames, given = (
        [at for at, each in enumerate(plain) if part.fullmatch(each)] for part in (_SURNAME, _GIVEN_NAME)
    )
    return (surnames[0], given[0]) if surnames and given else None


def _plain(heading: str) -> str:
    return _DUBLIN_CORE.sub("", plain_heading(heading[:100]))


@lru_cache(maxsize=1024)
def _role(heading: str) -> str:
    plain = _plain(heading)
    if _GIVEN_NAME.fullmatch(plain) or _SURNAME.fullmatch(plain):
        return "authors"
    return next((role for role, pattern in _HEADINGS.items() if re.fullmatch(pattern, plain)), "details")

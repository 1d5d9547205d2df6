"""Titles, authors and dates as files state them, without what programs fill in by themselves."""

import re
from collections.abc import Sequence
from datetime import date

_JUNK_TITLE = re.compile(
    r"microsoft (?:office )?(?:word|powerpoint|excel)(?: [-–] .*| document| presentation)?"
    r"|.*\.(?:docx?|rtf|pdf|dvi|tex|e?ps|indd|qx[dp]|pptx?|xlsx?|od[tps]|tmp)"
    r"|(?:untitled|unknown|no title|title|document|doc|slide|sheet|book|presentation|powerpoint presentation|layout"
    r"|scan|print|unbenannt|sans titre)(?: document)?[\s\d_-]*|[a-z]:\\.*|(?:doi|pii):.*|[\W\d_]*|\S*_\S*\d\S*",
    re.I,
)
_JUNK_AUTHORS = frozenset(
    {"", "user", "admin", "administrator", "owner", "unknown", "author", "microsoft office user", "windows user"}
    | {"openpyxl", "python-docx", "apache poi", "anonymous", "unknown author"}
)
_YEAR_FIRST = re.compile(r"(?:D:)?(\d{4})(?:[-/.]?(\d\d?)(?:[-/.]?(\d\d?))?)?")
_ORGANISATION = re.compile(
    r"\b(?:for|of|Administration|Agency|Association|Co|Commission|Company|Council|Department|Inc|Institute|Ltd|Office"
    r"|Organi[sz]ation|Services?|Society|Sons)\b"
)
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_NAMED_MONTH = re.compile(
    rf"(?:\b(?P<before>\d\d?)(?:st|nd|rd|th|\.)?[ -](?:of )?)?\b(?P<month>{'|'.join(_MONTHS)})"
    r"(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b\.?(?: (?P<after>\d\d?)(?![\d:]))?"
)
_YEAR_LAST = re.compile(r"(\d\d?)([./-])(\d\d?)\2\d{4}")
_YEAR = re.compile(r"(?<!\d)(1\d{3}|20\d\d)(?:[01]\d[0-3]\d)?(?!\d)")
_ISBN = re.compile(r"(?<![\d-])(?:97[89][- ]?)?(?:\d[- ]?){9}[\dXx](?![\d-])")


def real_title(stated: str | None) -> str:
    title = (stated or "").strip()[:1000]
    return "" if _JUNK_TITLE.fullmatch(title) else title


def real_authors(stated: str | None) -> tuple[str, ...]:
    parts = (stated or "").split(";")
    names = (name.strip() for part in parts for name in ([part] if _ORGANISATION.search(part) else part.split(" and ")))
    return tuple(name for name in names if name.lower() not in _JUNK_AUTHORS)


def iso_date(stated: str | None) -> str:
    """From a date or time stamp, as precise as it is valid and certain."""
    year, *rest = _date_parts((stated or "").strip()[:100])
    if year in ("", "0000", "0001", "0101", "1601"):
        return ""
    month_and_day = [int(number) for number in rest if number]
    try:
        date(int(year), *(*month_and_day, 1, 1)[:2])
    except ValueError:
        return year
    return "-".join([year, *(f"{number:02}" for number in month_and_day)])


def _date_parts(stated: str) -> Sequence[str]:
    """The year, and the month and day where they can be told: 03/04/2020 is read two ways."""
    found = _YEAR_FIRST.match(stated)
    if not (found and found[2]) and (named := _NAMED_MONTH.search(stated.casefold())):
        return [year_in(stated), str(_MONTHS.index(named["month"]) + 1), named["before"] or named["after"] or ""]
    if found:
        return found.groups("")
    if found := _YEAR_LAST.match(stated):
        first, mark, second = found.groups()
        if mark == "." or int(first) > 12 or int(first) == int(second):
            return [year_in(stated), second, first]
        if int(second) > 12:
            return [year_in(stated), first, second]
    return [year_in(stated)]


def year_in(stated: str) -> str:
    """The year in a date however it is spelled: "c1999.", "17/05/1999", "19990517"."""
    found = _YEAR.search(stated)
    return found[1] if found else ""


def isbns_in(stated: str) -> tuple[str, ...]:
    """Without hyphens or spaces."""
    return tuple(dict.fromkeys(re.sub("[- ]", "", isbn).upper() for isbn in _ISBN.findall(stated)))

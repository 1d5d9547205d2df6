"""Titles, authors and dates as files state them, without what programs fill in by themselves."""

import re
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
_DATE = re.compile(r"(?:D:)?(\d{4})(?:[-/]?(\d\d)(?:[-/]?(\d\d))?)?")
_YEAR = re.compile(r"(?<!\d)(1\d{3}|20\d\d)(?:[01]\d[0-3]\d)?(?!\d)")
_ISBN = re.compile(r"(?<![\d-])(?:97[89][- ]?)?(?:\d[- ]?){9}[\dXx](?![\d-])")


def real_title(stated: str | None) -> str:
    title = (stated or "").strip()[:1000]
    return "" if _JUNK_TITLE.fullmatch(title) else title


def real_authors(stated: str | None) -> tuple[str, ...]:
    names = (name.strip() for name in re.split(r";| and ", stated or ""))
    return tuple(name for name in names if name.lower() not in _JUNK_AUTHORS)


def iso_date(stated: str | None) -> str:
    """From a year-first date or time stamp, as precise as it is valid."""
    found = _DATE.match((stated or "").strip())
    if found is None or found[1] in ("0000", "0001", "0101", "1601"):
        return ""
    try:
        date(*(int(number or 1) for number in found.groups()))
    except ValueError:
        return found[1]
    return "-".join(filter(None, found.groups()))


def year_in(stated: str) -> str:
    """The year in a date however it is spelled: "c1999.", "17/05/1999", "19990517"."""
    found = _YEAR.search(stated)
    return found[1] if found else ""


def isbns_in(stated: str) -> tuple[str, ...]:
    """Without hyphens or spaces."""
    return tuple(dict.fromkeys(re.sub("[- ]", "", isbn).upper() for isbn in _ISBN.findall(stated)))

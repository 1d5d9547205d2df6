"""Titles, authors and dates as files state them, without what programs fill in by themselves."""

import re
from datetime import date

_JUNK_TITLE = re.compile(
    r"microsoft (?:office )?(?:word|powerpoint|excel)\b.*|.*\.(?:docx?|rtf|pdf|dvi|tex|e?ps|indd|qx[dp]|pptx?|xlsx?|od[tps]|tmp)"
    r"|(?:untitled|unknown|no title|title|document|doc|slide|sheet|book|presentation|powerpoint presentation|layout"
    r"|scan|print|unbenannt|sans titre)(?: document)?[\s\d_-]*|[a-z]:\\.*|(?:doi|pii):.*|[\W\d_]*|\S*_\S*\d\S*",
    re.I,
)
_JUNK_AUTHORS = frozenset(
    {"", "user", "admin", "administrator", "owner", "unknown", "author", "microsoft office user", "windows user"}
)
_DATE = re.compile(r"(?:D:)?(\d{4})(?:[-/]?(\d\d)(?:[-/]?(\d\d))?)?")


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

"""The values of `date:` and `size:`, as people type them."""

import calendar
import re
from collections.abc import Callable
from datetime import date, timedelta

from lsadesk.errors import UsageError

Span = tuple[int, int]
"""The lowest and highest value, both included."""

_HIGHEST = 1 << 62
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_UNIT_STATED_ONCE = re.compile(r"^(\d{1,3}(?:\.\d\d?)?)\.\.([\d.,]+ ?([kmg]i?b?))$")
"""As in 1..5mb."""
_DAYS_AGO = {"today": (0, 0), "yesterday": (1, 1), "week": (7, 0), "month": (31, 0), "year": (366, 0)}


def _range(value: str, span_of: Callable[[str], Span]) -> Span:
    if compared := re.fullmatch(r"([<>])(=?)\s*(.*)", value):
        low, high = span_of(compared[3])
        if compared[1] == ">":
            return (low if compared[2] else high + 1), _HIGHEST
        return 0, (high if compared[2] else low - 1)
    first, dots, last = value.partition("..")
    if not dots:
        return span_of(value)
    if first and last:
        ends = [*span_of(first), *span_of(last)]
        return min(ends), max(ends)
    return span_of(first)[0] if first else 0, span_of(last)[1] if last else _HIGHEST


def date_range(value: str) -> Span:
    """Days as 19990517."""
    return _range(re.sub(r"^(\d{4})-(\d{4})$", r"\1..\2", value.strip().lower()), _days)


def _days(value: str) -> Span:
    if value in _DAYS_AGO:
        first, last = (int(f"{date.today() - timedelta(ago):%Y%m%d}") for ago in _DAYS_AGO[value])
        return first, last
    if decade := re.fullmatch(r"(\d{3})0s", value):
        return int(decade[1]) * 100000, int(decade[1]) * 100000 + 91231
    parts = re.findall(r"\d+|[a-z]{3,}", re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", value))
    years = [part for part in parts if len(part) == 4 and part.isdigit()]
    named = [_MONTHS.index(part[:3]) + 1 for part in parts if part[:3] in _MONTHS]
    numbers = [int(part) for part in parts if len(part) <= 2]
    rest = named + numbers
    if len(years) == 1 and len(rest) == len(parts) - 1 <= 2:
        if len(numbers) == 2 and parts[0] != years[0]:
            if "." not in value and rest[0] != rest[1] and max(rest) <= 12:
                raise UsageError(f"date:{value} could be either of two days. Write the year first: 2020-05-17.")
            rest = rest[::-1] if "." in value or rest[0] > 12 else rest
        year = int(years[0]) * 10000
        if not rest:
            return year, year + 1231
        if 1 <= rest[0] <= 12 and len(rest) == 1:
            return year + rest[0] * 100, year + rest[0] * 100 + 31
        if 1 <= rest[0] <= 12 and 1 <= rest[1] <= calendar.monthrange(int(years[0]) or 1, rest[0])[1]:
            return (year + rest[0] * 100 + rest[1],) * 2
    raise UsageError(f"date:{value} is not a date. Try date:2020, date:>2020-05 or date:2018..2020.")


def size_range(value: str) -> Span:
    """Bytes. A size on its own means at least that."""
    low, high = _range(_UNIT_STATED_ONCE.sub(r"\1\3..\2", value.strip().lower()), _bytes)
    return low, high if re.search(r"[<>]|\.\.", value) else _HIGHEST


def _bytes(value: str) -> Span:
    size = re.fullmatch(r"(\d{1,15}(?:[.,]\d{1,2})?)\s*(?:([kmg])(i?))?b?", re.sub(r",(?=\d{3})", "", value))
    if not size:
        raise UsageError(f"size:{value} is not a size. Try size:>10mb, size:<200kb or size:1mb..5mb.")
    unit = (1024 if size[3] else 1000) ** " kmg".index(size[2] or " ")
    return (min(round(float(size[1].replace(",", ".")) * unit), _HIGHEST),) * 2

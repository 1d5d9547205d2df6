"""Excel's number formats that office-oxide does not follow: times of day, durations, postcodes and other codes."""

import re
from collections.abc import Callable
from functools import partial

Writer = Callable[[float], str]

BUILT_IN = {18: "h:mm AM/PM", 19: "h:mm:ss AM/PM", 20: "h:mm", 21: "h:mm:ss", 45: "mm:ss", 46: "[h]:mm:ss"}
_DECORATION = re.compile(r'\[[$<>=][^\]]*\]|[\\"]|;@')
_TIME = re.compile(r"\[?hh?\]?:mm(?::ss)?(?: am/pm)?|mm:ss")
_DIGIT_MASK = re.compile(r"00000*|(?:\(?[0#]+\)?[ -])+[0#]{2,}")
_LABELLED_NUMBER = re.compile(r'((?:"[^"]*"|\\.|-)+)(000*)')


def is_writable(value: float) -> bool:
    """Within the fifteen digits that Excel keeps; never NaN."""
    return 0 <= value < 1e15


def writer_for(code: str) -> Writer | None:
    if labelled := _LABELLED_NUMBER.fullmatch(code):
        return lambda value: re.sub(r'[\\"]', "", labelled[1]) + _digits(labelled[2], value)
    plain = _DECORATION.sub("", code).lower().rpartition(";")[2]
    if _TIME.fullmatch(plain):
        return partial(_time, plain)
    return partial(_digits, plain) if _DIGIT_MASK.fullmatch(plain) else None


def _time(code: str, days: float) -> str:
    minutes, seconds = divmod(round(days * 86400), 60)
    hours, noon = minutes // 60 if "[" in code else minutes // 60 % 24, ""
    if "am/pm" in code:
        hours, noon = hours % 12 or 12, " PM" if hours >= 12 else " AM"
    parts = [f"{hours:02}" if "hh" in code else str(hours)] * ("h" in code) + [f"{minutes % 60:02}"]
    return ":".join(parts + [f"{seconds:02}"] * ("ss" in code)) + noon


def _digits(mask: str, value: float) -> str:
    """Filled from the right."""
    digits, written = list(str(round(value))), []
    for sign in reversed(mask):
        written.append(sign if sign not in "0#" else digits.pop() if digits else sign.strip("#"))
    return ("".join(digits) + "".join(reversed(written))).removeprefix("() ")

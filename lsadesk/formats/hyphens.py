"""Words that were broken at a line end: made whole, unless the hyphen belongs to them."""

import re
from collections.abc import Callable
from functools import partial

_LAST_WORD = re.compile(r"(?<![^\W\d_])[^\W\d_]*\Z")
_FIRST_WORD = re.compile(r"[^\W\d_]*")
_RUN_ON = re.compile(r"\S+\s*")
_LONGEST_HALF = 30
_NEARBY = 8000
_ENDINGS = frozenset({"ing", "ings", "tion", "tions", "sion", "ment", "ments", "ness", "ity", "est", "ers", "ally"})
_FIRST_HALVES = frozenset({"well", "self", "non", "half", "cross"})
_SECOND_HALVES = frozenset({"known", "based", "term", "related", "specific", "level", "scale", "free", "year", "class"})


def joined_hyphens(pages: list[str]) -> tuple[list[str], list[str]]:
    """No line may end in a space. Also gives the other reading of each word that is in doubt."""
    pages = [f"{page}\n".replace("\u2010\n", "-\n").replace("\xad\n", "-\n")[:-1] for page in pages]
    for number in range(len(pages) - 1):
        following = pages[number + 1]
        if pages[number].endswith("-") and following[:1].islower() and (rest := _RUN_ON.match(following)):
            pages[number : number + 2] = f"{pages[number]}\n{rest[0].rstrip()}", following[rest.end() :]
    whole, start, joined, others = " ".join(pages), 0, [], list[str]()
    for page in pages:
        first, *pieces = page.split("-\n")
        is_near = partial(_is_in, whole, max(start - _NEARBY, 0), start + len(page) + _NEARBY)
        parts = [first]
        for piece in pieces:
            parts += _joint(parts[-1][-_LONGEST_HALF:], piece, is_near, others), piece
        joined.append("".join(parts))
        start += len(page) + 1
    return joined, others


def _is_in(text: str, start: int, end: int, part: str) -> bool:
    return text.find(part, start, end) >= 0


def _joint(before: str, after: str, is_near: Callable[[str], bool], others: list[str]) -> str:
    """What stands for the hyphen and line end between these."""
    first, second = (found[0] if found else "" for found in (_LAST_WORD.search(before), _FIRST_WORD.match(after)))
    if not (first and second):
        return "-\n"
    if second in _ENDINGS:
        return ""
    if (second[0].isupper() and first[-1].islower()) or is_near(f"{first}-{second}"):
        return "-"
    if min(len(first), len(second)) < 2:
        return ""
    is_usual = first.lower() in _FIRST_HALVES or (len(first) > 3 and second in _SECOND_HALVES)
    if not (is_usual or is_near(f" {second} ")) or is_near(first[1:] + second):
        return ""
    if is_usual or before.endswith(f"-{first}") or after.startswith(f"{second}-"):
        others.append(first + second)
        return "-"
    if min(len(first), len(second)) > 2:
        others.append(f"{first} {second}")
    return ""

"""Words that were broken at a line end: made whole, unless the hyphen belongs to them."""

import re
from collections.abc import Callable
from functools import partial

LINE_END_HYPHEN = "\ufffe"
"""What PDFium puts in place of a hyphen and the line end after it."""

_BROKEN = re.compile(r"[-\u2010\xad](?<=[^\W\d_].) ?(?=\n|\Z)")
_LAST_WORD = re.compile(r"(?<![^\W\d_])[^\W\d_]*\Z")
_FIRST_WORD = re.compile(r"[^\W\d_]*")
_RUN_ON = re.compile(r"\S+\s*")
_LONGEST_HALF = 30
_NEARBY = 8000
_FIRST_HALVES = frozenset({"well", "self", "non", "half", "cross", "high", "low", "long", "short", "full", "so"})
_SECOND_HALVES = frozenset(
    {"known", "based", "term", "related", "specific", "level", "scale", "free", "year", "old", "time", "up", "class"}
)


def marked_breaks(page: str) -> str:
    """With each hyphen that ends a line as a `LINE_END_HYPHEN` before a line feed."""
    page = page.replace("\x02", LINE_END_HYPHEN).replace(LINE_END_HYPHEN, f"{LINE_END_HYPHEN}\n")
    return _BROKEN.sub(LINE_END_HYPHEN, page)


def joined_hyphens(pages: list[str]) -> tuple[list[str], list[str]]:
    """From pages with `marked_breaks`. Also gives, in one piece, each word that kept a hyphen by a guess."""
    pages = list(pages)
    for number in range(len(pages) - 1):
        following = pages[number + 1]
        if pages[number].endswith(LINE_END_HYPHEN) and following[:1].islower() and (rest := _RUN_ON.match(following)):
            pages[number : number + 2] = f"{pages[number]}\n{rest[0].rstrip()}", following[rest.end() :]
    whole, start, joined, guesses = " ".join(pages), 0, [], list[str]()
    for page in pages:
        first, *pieces = page.split(LINE_END_HYPHEN)
        is_near = partial(_is_in, whole, max(start - _NEARBY, 0), start + len(page) + _NEARBY)
        parts = [first]
        for piece in pieces:
            parts.append(_continued(parts[-1][-_LONGEST_HALF:], piece, is_near, guesses))
        joined.append("".join(parts))
        start += len(page) + 1
    return joined, guesses


def _is_in(text: str, start: int, end: int, part: str) -> bool:
    return text.find(part, start, end) >= 0


def _continued(before: str, after: str, is_near: Callable[[str], bool], guesses: list[str]) -> str:
    """`after`, as it follows `before`."""
    if not after[1:2].isalpha():
        return f"-{after}"
    after = after[1:]
    first, second = (found[0] if found else "" for found in (_LAST_WORD.search(before), _FIRST_WORD.match(after)))
    if (second[0].isupper() and first[-1:].islower()) or is_near(f"{first}-{second}"):
        return f"-{after}"
    is_in_a_compound = before.endswith(f"-{first}") or after.startswith(f"{second}-")
    is_usual = first.lower() in _FIRST_HALVES or second in _SECOND_HALVES
    if (is_usual or (min(len(first), len(second)) > 2 - is_in_a_compound and is_near(f" {second} "))) and not is_near(
        first[1:] + second
    ):
        guesses.append(first + second)
        return f"-{after}"
    return after

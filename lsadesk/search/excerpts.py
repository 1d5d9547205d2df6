"""The line or two of a passage that is shown."""

import re
from bisect import bisect_right
from itertools import accumulate, pairwise

from lsadesk.search.marking import Highlight
from lsadesk.search.passage import Passage
from lsadesk.search.request import Excerpt
from lsadesk.store.entries import Entry

_LENGTH = 240
_LEAD = 50
_RULE = re.compile(r"[-=~*#_^][-=~*#_^]{4,}")  # With its first sign apart, `re` skips ahead to one.


def page_at(entry: Entry, offset: int) -> int | None:
    return max(bisect_right(entry.page_starts, offset), 1) if entry.description.pages else None


def excerpt_of(entry: Entry, passage: Passage, marks: list[Highlight]) -> Excerpt:
    """The stretch with the most different marked words."""
    text = passage.text
    floor = 0
    # The title is shown just above, so its line is skipped if the rest has something to mark.
    if not passage.start and (heading := entry.title) in text[: len(heading) + 8]:
        below = text.index(heading) + len(heading)
        if text[below : below + 1] == "\n" and text[below:].strip() and (not marks or marks[-1].start > below):
            floor = below
    first = _densest(text, [mark for mark in marks if mark.start >= floor]) or floor
    start = max(min(first - _LEAD, len(text) - _LENGTH), floor)
    is_cut = start > 0 and text[start] != "\n"
    if is_cut:
        start = text.find(" ", start, first) + 1 or start
    end = start + _LENGTH
    if end < len(text):
        end = max(text.rfind(" ", end - 30, end), end - 30)
    shown = [mark for mark in marks if start <= mark.start < end]
    cuts = [start, *(edge for mark in shown for edge in mark[:2])]
    cuts.append(end := max(end, cuts[-1]))
    # Stored text has no NUL, so one can hold each cut's place while spaces are collapsed and rules drawn in signs go.
    line = ("…" if is_cut else "") + "\0".join([text[one:other] for one, other in pairwise(cuts)])
    pieces = " ".join(_RULE.sub(" ", line).split()).split("\0")
    edges = list(accumulate(map(len, pieces)))
    moved = tuple(map(Highlight, edges[::2], edges[1::2], [mark.related for mark in shown]))
    line = "".join(pieces) + ("…" if text[end:].strip() else "")
    return Excerpt(line, moved, passage.start + first, page_at(entry, passage.start + first))


def _densest(text: str, marks: list[Highlight]) -> int:
    """The start of the mark that has the most different words close behind it."""
    if len(marks) < 2:
        return marks[0].start if marks else 0
    words = [(text[start:end][:6].lower(), 1 if related else 3) for start, end, related in marks]
    ends, reach = [mark.end for mark in marks], _LENGTH - _LEAD - 30
    best = most = stop = 0
    for at, mark in enumerate(marks):
        if (following := bisect_right(ends, mark.start + reach, at + 1)) > stop:  # Otherwise it adds no word.
            stop = following
            if (worth := sum(dict(words[at:stop]).values())) > most:
                best, most = mark.start, worth
    return best

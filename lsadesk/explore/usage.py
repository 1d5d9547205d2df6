"""What is read of a text to name its group: its title, its opening and the terms of the whole."""

import re
from collections import Counter
from typing import NamedTuple

from lsadesk.text.counts import TermCounts

_MARKUP = (".", ":", "<", "|", "$", ">>>")
_FIELD = re.compile(r"\W{0,4}\w+(?:[ -]\w+){0,2}:")


class Sample(NamedTuple):
    title: str
    body: str
    language: str
    folders: tuple[str, ...] = ()
    """Those that hold it, from the top down."""
    counts: TermCounts | None = None
    """Of the whole text, where the body is only its opening."""


def without_boilerplate(samples: list[Sample]) -> list[Sample]:
    """A line that several texts have word for word is a licence, a menu or a signature. So is a form's "Author:"."""
    lines = [[line.strip() for line in sample.body.split("\n")] for sample in samples]
    heads = [[field[0] if ":" in line and (field := _FIELD.match(line)) else line for line in own] for own in lines]
    uses = Counter(head for own in heads for head in set(own))
    titles, cleaned = Counter(sample.title for sample in samples), []
    for sample, own, own_heads in zip(samples, lines, heads, strict=True):
        kept = (
            "" if line.startswith(_MARKUP) else line[len(head) :] if uses[head] > 2 else line
            for line, head in zip(own, own_heads, strict=True)
        )
        title = "" if titles[sample.title] > 2 else sample.title
        cleaned.append(sample._replace(title=title, body="\n".join(kept)))
    return cleaned

"""A document's chapters, as far as its headings show them."""

import re
from dataclasses import dataclass

from lsadesk.text.sentences import heading_in, paragraph_spans

_UNDERLINED = re.compile(r"(?:[=\-~*#]{3,}\n)?([^\n]{1,80})\n[=\-~*#^]{3,}")
_NUMBERED = re.compile(r"#{1,2} |(?:chapter|part|book|chapitre|kapitel|capítulo|глава) +\w+|\d+\.? +\w", re.IGNORECASE)
_SHORTEST = 600
_MOST = 100


@dataclass(frozen=True)
class Chapter:
    title: str
    start: int
    end: int


def chapters_of(text: str) -> list[Chapter]:
    """Numbered and marked headings are preferred to mere short lines. None, if there would be only one."""
    sure, likely = list[tuple[int, str]](), list[tuple[int, str]]()
    for start, end in paragraph_spans(text):
        paragraph = text[start:end]
        if underlined := _UNDERLINED.match(paragraph):
            sure.append((start, underlined[1].strip()))
        elif title := heading_in(paragraph):
            (sure if _NUMBERED.match(paragraph) else likely).append((start, title))
    headings, shortest = sure if len(sure) > 1 else sorted(sure + likely), max(_SHORTEST, len(text) // (2 * _MOST))
    kept: list[tuple[int, str]] = []
    for heading in headings:
        if not kept or heading[0] - kept[-1][0] >= shortest:
            kept.append(heading)
    ends = [start for start, _ in kept[1:]] + [len(text)]
    return [Chapter(title, start, end) for (start, title), end in zip(kept, ends, strict=True)] if len(kept) > 1 else []

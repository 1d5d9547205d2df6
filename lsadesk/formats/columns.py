"""Reading order for a PDF page that was drawn line by line across its columns.

Most programs draw one column after the other, which PDFium keeps. One line of each page is probed for a gutter, and
only a page that has one is measured in full.
"""

import re
from collections import Counter
from itertools import groupby, pairwise
from typing import NamedTuple

from lsadesk.formats.pdf_letters import LINE_END_HYPHEN, Letters

_LINE = re.compile(f"[^\r\n{LINE_END_HYPHEN}]+{LINE_END_HYPHEN}?")
_SHORTEST_SPANNING = 55
_FEWEST_LINES = 5
_FEWEST_WORDS = 4
_FEWEST_WORDS_IF_NARROW = 3

Span = tuple[int, int]


class _Run(NamedTuple):
    start: int
    left: float
    right: float


def in_column_order(letters: Letters) -> list[Span]:
    """The lines of one column after another; none if the page is in order."""
    text = letters.text
    probe = _LINE.search(text, text.find("\n", len(text) // 2) + 1)
    if probe is None or len(probe[0]) < _SHORTEST_SPANNING or not _has_gutter(letters, *probe.span()):
        return []
    lines = [(line, _runs(letters, line)) for line in _LINE.finditer(text)]
    counts = Counter(len(runs) for _, runs in lines)
    for count in sorted(counts, reverse=True):
        if count > 1 and counts[count] >= _FEWEST_LINES and (rows := _rows(text, lines, count)):
            ordered: list[Span] = []
            for width, alike in groupby(rows, len):
                block = list(alike)
                ordered += [row[column] for column in range(width) for row in block]
            return [(start, end) for start, end in ordered if start < end]
    return []


def _rows(text: str, lines: list[tuple[re.Match[str], list[_Run]]], count: int) -> list[list[Span]]:
    """Each line cut into `count` columns, or whole if it crosses them; nothing if the page has no such columns."""
    full = [runs for _, runs in lines if len(runs) == count]
    edges = [sorted(runs[column].left for runs in full)[len(full) // 2] - 3 for column in range(1, count)]
    rows = [_cells(line, runs, edges) for line, runs in lines]
    written = ([text[start:end] for start, end in row] for row in rows if len(row) == count)
    filled = list(filter(all, written))
    # A table's cells are short, and its rows must stay together.
    fewest = _FEWEST_WORDS if count == 2 else _FEWEST_WORDS_IF_NARROW
    prose = sum(min(len(cell.split()) for cell in row) >= fewest for row in filled)
    return rows if prose >= max(_FEWEST_LINES, 0.7 * len(filled)) else []


def _has_gutter(letters: Letters, start: int, end: int) -> bool:
    if not (boxes := letters.stretches(start, end)):
        return False
    margin, width = boxes[0][0], boxes[-1][1] - boxes[0][0]
    # However many columns there are, one starts in this stretch of the line.
    return any(
        begins - ended > 1.1 * max(8, height) and 0.3 * width < begins - margin < 0.65 * width
        for (_, ended, height), (begins, _, _) in pairwise(boxes)
    )


def _runs(letters: Letters, line: re.Match[str]) -> list[_Run]:
    """The line's stretches of words, divided wherever a gap is wider than the letters are high."""
    runs: list[_Run] = []
    for word in re.finditer(r"\S+", line[0]):
        first, last = (letters.box(line.start() + at) for at in (word.start(), word.end() - 1))
        if runs and first[0] - runs[-1].right < 0.9 * (first[3] - first[1]):
            runs[-1] = runs[-1]._replace(right=last[2])
        else:
            runs.append(_Run(word.start(), first[0], last[2]))
    return runs


def _cells(line: re.Match[str], runs: list[_Run], edges: list[float]) -> list[Span]:
    """What lies between the columns' edges; the whole line for a heading that crosses one."""
    if any(run.left < edge < run.right for run in runs for edge in edges):
        return [line.span()]
    cuts = (next((run.start for run in runs if run.left >= edge), len(line[0])) for edge in edges)
    return list(pairwise([line.start(), *(line.start() + cut for cut in cuts), line.end()]))

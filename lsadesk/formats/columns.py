"""Reading order for a two-column PDF page that was drawn line by line across both columns.

Most programs draw one column after the other, which PDFium keeps. One line of each page is probed for a gutter, and
only a page that has one is measured in full.
"""

import re
from itertools import groupby, pairwise
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from lsadesk.formats.layout import LINE_END_HYPHEN

_LINE = re.compile(f"[^\r\n{LINE_END_HYPHEN}]+{LINE_END_HYPHEN}?")
_SHORTEST_SPANNING = 55
_FEWEST_LINES = 5
_FEWEST_WORDS = 4


class _Run(NamedTuple):
    start: int
    left: float
    right: float


def in_column_order(text: str, letters: pdfium.PdfTextPage) -> str:
    """`text` is the whole of `letters`."""
    probe = _LINE.search(text, text.find("\n", len(text) // 2) + 1)
    if probe is None or len(probe[0]) < _SHORTEST_SPANNING or not _has_gutter(letters, *probe.span()):
        return text
    lines = [(line, _runs(letters, line)) for line in _LINE.finditer(text)]
    pairs = [runs for _, runs in lines if len(runs) == 2]
    if len(pairs) < _FEWEST_LINES:
        return text
    edge = sorted(second.left for _, second in pairs)[len(pairs) // 2] - 3
    sides = [_sides(line, runs, edge) for line, runs in lines]
    both = [pair for pair in sides if pair and all(pair)]
    # A table's cells are short, and its rows must stay together.
    if sum(min(len(side.split()) for side in pair) >= _FEWEST_WORDS for pair in both) < max(
        _FEWEST_LINES, 0.7 * len(both)
    ):
        return text
    ordered: list[str] = []
    for is_split, block in groupby(zip(lines, sides, strict=True), lambda each: each[1] is not None):
        rows = [pair if is_split and pair else (line[0], "") for (line, _), pair in block]
        ordered += [row[side].strip() for side in (0, 1) for row in rows if row[side]]
    return "\n".join(ordered).replace(f"{LINE_END_HYPHEN}\n", LINE_END_HYPHEN)


def _has_gutter(letters: pdfium.PdfTextPage, start: int, end: int) -> bool:
    count = letters.count_rects(raw.FPDFText_GetCharIndexFromTextIndex(letters, start), end - start)
    if count < 2:
        return False
    boxes = [letters.get_rect(index) for index in range(count)]
    left, width = boxes[0][0], boxes[-1][2] - boxes[0][0]
    return any(
        after[0] - before[2] > 1.1 * max(8, before[3] - before[1]) and 0.45 * width < after[0] - left < 0.65 * width
        for before, after in pairwise(boxes)
    )


def _runs(letters: pdfium.PdfTextPage, line: re.Match[str]) -> list[_Run]:
    """The line's stretches of words, divided wherever a gap is wider than the letters are high."""
    runs: list[_Run] = []
    for word in re.finditer(r"\S+", line[0]):
        first, last = (
            letters.get_charbox(max(0, raw.FPDFText_GetCharIndexFromTextIndex(letters, line.start() + at)), loose=True)
            for at in (word.start(), word.end() - 1)
        )
        if runs and first[0] - runs[-1].right < 0.9 * (first[3] - first[1]):
            runs[-1] = runs[-1]._replace(right=last[2])
        else:
            runs.append(_Run(word.start(), first[0], last[2]))
    return runs


def _sides(line: re.Match[str], runs: list[_Run], edge: float) -> tuple[str, str] | None:
    """What lies before and after the second column's edge; None for a heading that crosses it."""
    if any(run.left < edge < run.right for run in runs):
        return None
    cut = next((run.start for run in runs if run.left >= edge), len(line[0]))
    return line[0][:cut], line[0][cut:]

"""From printed lines back to writing: paragraphs, and the margins set apart."""

import re
from collections import Counter

_FIGURES = re.compile(r"\d+")
_PAGE_NUMBER = re.compile(r"[\s#–—-]*|[ivx]{1,6}")
_STAMP = re.compile(
    r"(?:this content )?downloaded (?:from|by|on|via)\b.*(?:\d{4}|https?:|www\.)|all use subject to http"
    r"|authorized licensed use limited to|arxiv:\d{4}\.\d+v\d+ +\[|.{0,60}, downloaded from https?:"
    r"|(?:bio|med)rxiv preprint doi",
    re.I,
)
_SENTENCE_ENDS = ".?!。"
_EDGE = 2
_NEARBY = 4
_LONGEST_HEAD = 160
_LONGEST_PAGE_NUMBER = 3


def in_paragraphs(lines: list[str]) -> str:
    """Put a blank line after each short line that ends a sentence. No line is empty."""
    if not lines:
        return ""
    full = 0.85 * sorted(map(len, lines))[len(lines) * 3 // 4]
    return "\n".join(
        [line + "\n" if line[-1] in _SENTENCE_ENDS and len(line) < full else line for line in lines]
    ).strip()


def set_margins_apart(pages: list[list[str]]) -> str:
    """Remove running heads, page numbers and download stamps from the pages' lines, and return them once each."""
    edges = [_edge_shapes(lines) for lines in pages]
    everywhere = Counter(shape for edge in edges for shape in set(edge.values()))
    margins: dict[str, None] = {}
    for number, (lines, edge) in enumerate(zip(pages, edges, strict=True)):
        nearby = edges[max(0, number - _NEARBY) : number + _NEARBY + 1]
        for place in sorted(edge, reverse=True):
            shape = edge[place]
            outermost = place in (0, max(edge))
            if outermost and _PAGE_NUMBER.fullmatch(shape) and len(pages) > 1:
                is_margin = True
            elif everywhere[shape] < 3 or len(edge) < 2 * _EDGE:
                is_margin = _STAMP.match(lines[place]) is not None
            else:
                needed = 3 if outermost else max(3, len(nearby) // 2)
                is_margin = sum(shape in other.values() for other in nearby) >= needed
            if is_margin:
                # Every spelling is kept: lines that differ only in a number may be invoice numbers.
                line = lines.pop(place)
                if not _PAGE_NUMBER.fullmatch(shape) or len(line) > _LONGEST_PAGE_NUMBER:
                    margins[line] = None
    return "\n".join(margins)


def _edge_shapes(lines: list[str]) -> dict[int, str]:
    """The first and last lines by their place, with numbers masked."""
    places = {*range(len(lines))[:_EDGE], *range(len(lines))[-_EDGE:]}
    return {place: _FIGURES.sub("#", lines[place][:_LONGEST_HEAD]).strip("# ") for place in places}

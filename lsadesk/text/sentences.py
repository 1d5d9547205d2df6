"""Where paragraphs and sentences begin and end. Spans are offsets in the text, without the space around them."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import lsadesk_resources

Span = tuple[int, int]

_BLANK_LINE = re.compile(r"\n\s*\n|\u2029")
_FINISHED_LINE = re.compile(r"(?<=[.!?:…。！？؟।\"”’»)])[^\S\n]*\n")
_CLOSERS = r"[\"”’»」』）)]*"
# Punkt knows only the full stops of alphabets, and nothing of lists or of curled quotation marks.
_SURE_END = re.compile(
    rf"[。！？؟।॥۔]+{_CLOSERS}|\n(?=[^\S\n]*(?:[-*•–]|#+|\d{{1,2}}[.)])\s)|(?<=\w\w[.!?])[”’»](?=\s+[^\sa-zа-я])"
)
_HEADING = re.compile(r"#(.*)|(.+)\n(?:-{3,}|={3,})|\*\*([^*\n]*[^*\n.!])\*\*")
_MARKED_HEADING = re.compile(r"^(?:#+ .*|-{3,}|={3,}|\*\*[^*\n]+\*\*(?! *\n[a-z])) *\n", re.MULTILINE)
_LETTER = re.compile(r"[^\W\d_]")
_LONGEST_HEADING = 80


@cache
def _punkt() -> Any:
    from nltk.tokenize.punkt import PunktParameters, PunktSentenceTokenizer  # Takes over a second.

    listing = Path(lsadesk_resources.__file__).with_name("abbreviations.txt")
    parameters = PunktParameters()
    parameters.abbrev_types = set(listing.read_text(encoding="utf-8").split())
    return PunktSentenceTokenizer(parameters)


def _pieces(text: str, span: Span, boundary: re.Pattern[str]) -> Iterator[Span]:
    start = span[0]
    for end in [*(found.end() for found in boundary.finditer(text, *span)), span[1]]:
        piece = text[start:end]
        if piece.strip():
            yield end - len(piece.lstrip()), start + len(piece.rstrip())
        start = end


def paragraph_spans(text: str) -> list[Span]:
    """Blank lines divide paragraphs. Text pasted from a word processor has none, so there finished lines do."""
    spans = list(_pieces(text, (0, len(text)), _BLANK_LINE))
    if len(spans) <= 2:
        spans = [line for span in spans for line in _pieces(text, span, _FINISHED_LINE)]
    return [piece for span in spans for piece in _pieces(text, span, _MARKED_HEADING)]


def sentence_spans(text: str, paragraph: Span | None = None) -> list[Span]:
    """The sentences of one paragraph of the text; of all, by default."""
    if paragraph is None:
        return [span for each in paragraph_spans(text) for span in sentence_spans(text, each)]
    spans: list[Span] = []
    for start, end in _pieces(text, paragraph, _SURE_END):
        for first, last in _punkt().span_tokenize(text[start:end]):
            # A list's number belongs to the sentence after it, and "she asked" to the quotation before it.
            opening, reached = text[start + first], spans[-1][1] if spans else 0
            continues = opening.islower() and text.endswith(tuple('”’»"'), 0, reached)
            continues |= opening.isdigit() and text.endswith((" p.", "(p."), 0, reached)
            joined = spans and (continues or not _LETTER.search(text, *spans[-1]))
            spans.append((spans.pop()[0] if joined else start + first, start + last))
    return spans


def sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text)]


def heading_in(paragraph: str) -> str:
    """Its words, if it is one short line that is marked as a heading or does not end as a sentence does."""
    if marked := _HEADING.fullmatch(paragraph):
        words = "".join(marked.groups(""))
    else:
        is_plain = paragraph[-1:].isalnum() and "\n" not in paragraph and not paragraph.startswith(tuple("-*•"))
        words = paragraph if is_plain else ""
    return words.strip("# ") if len(words) <= _LONGEST_HEADING else ""

"""A supplied text: read from a file if need be, and cut into paragraphs, sentences and words."""

import os
from dataclasses import dataclass
from pathlib import Path

from lsadesk.assess.lens import Words
from lsadesk.errors import UnreadableError, UsageError
from lsadesk.formats.decoding import unix_lines
from lsadesk.formats.document import ReadOptions
from lsadesk.formats.reading import read_documents
from lsadesk.text.sentences import Span, heading_in, paragraph_spans, sentence_spans
from lsadesk.text.terms import read_words

Supplied = str | os.PathLike[str]
"""A string is the text itself; a path is a file in any format that a library can read."""

LONGEST = 1_000_000


def text_of(supplied: Supplied) -> str:
    if isinstance(supplied, str):
        text = unix_lines(supplied)
    else:
        path = Path(supplied)
        try:
            text = "\n\n".join(each.text for each in read_documents(path.name, path.read_bytes(), ReadOptions()))
        except UnreadableError as error:
            raise UsageError(f"{path.name} cannot be read: {error}.") from error
        except OSError as error:
            raise UsageError(f"{path} cannot be opened: {error.strerror}.") from error
        if not text.strip():
            raise UsageError(f"{path.name} has no text in it.")
    if len(text) > LONGEST:
        raise UsageError(f"This text has over {LONGEST:,} characters. Assess it a chapter at a time.")
    return text


@dataclass(frozen=True, eq=False)
class Prose:
    text: str
    spans: list[Span]
    """Each sentence's place. Headings are not sentences."""
    words: list[Words]
    """Each sentence's words."""
    paragraphs: list[int]
    """The sentence at which each paragraph starts, then the number of sentences."""
    headings: dict[int, str]
    """The heading that stands before a sentence."""

    def sentence(self, number: int) -> str:
        return self.text[slice(*self.spans[number])]

    def span(self, start: int, stop: int) -> Span:
        """The place of a range of sentences."""
        return self.spans[start][0], self.spans[stop - 1][1]


def read_prose(text: str, language: str) -> Prose:
    blocks = paragraph_spans(text)
    titles = {block: title for block in blocks if (title := heading_in(text[slice(*block)]))}
    if blocks and text[blocks[-1][0]] != "#":  # It heads nothing, and only lacks a full stop.
        titles.pop(blocks[-1], None)
    if len(titles) > len(blocks) * 2 // 3:  # Notes without full stops.
        titles = {}
    prose = Prose(text, [], [], [0], {})
    for block in blocks:
        if block in titles:
            prose.headings[len(prose.spans)] = titles[block]
            continue
        for start, end in sentence_spans(text, block):
            if words := read_words(text[start:end], language):
                prose.spans.append((start, end))
                prose.words.append(words)
        if len(prose.spans) > prose.paragraphs[-1]:
            prose.paragraphs.append(len(prose.spans))
    return prose

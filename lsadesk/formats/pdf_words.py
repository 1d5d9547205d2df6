"""A PDF page's text, with the words mended that typesetting splits or runs together.

Asking PDFium about one letter is slow, so each repair first looks for a sign in the text.
"""

import re
from collections.abc import Iterator
from itertools import islice, pairwise
from statistics import median

from lsadesk.formats.columns import in_column_order
from lsadesk.formats.pdf_letters import LINE_END_HYPHEN, Letters

Edit = tuple[int, int, str]
"""A start and an end in the text, and what replaces it."""

_FIGURES_AFTER_A_WORD = re.compile(r"[0-9](?<=[^\W\d_]{3}.)")
_LETTERS_BEFORE_A_STEP = re.compile(r"\r(?<=[ivx]\r)\n[ ,.;:)]")
"""PDFium takes the step down from a raised mark for the end of a line."""
_SPACED_OUT = re.compile(r" [^\W\d_] [^\W\d_](?: +[^\W\d_]{1,2}\b){2,}")
_SPACED_START = re.compile(r"(?<!\S)(?:[^\W\d_]{1,2} )*[^\W\d_]{1,2}\Z")
_LONE_CAPITAL = re.compile(r"\n((?![AIOÀАВИКОСУЯ])[A-ZÀ-ÞА-Я])(?=\r|\Z)")
"""But for those that are words themselves."""
_LINE_START = re.compile(r"^ ?\w", re.M)
_ALEF_LAM = re.compile("[\u0622\u0623\u0625\u0627]\u0644")
_FEWEST_SPACED, _WIDEST_SPACING = 5, 0.5
_MOST_INITIALS = 20


def page_text(letters: Letters) -> str:
    """Its lines may be empty, and have white space around them."""
    edits, stretches = _edits(letters), in_column_order(letters) or [(0, len(letters.text))]
    text = "\n".join([_edited(letters.text, start, end, edits) for start, end in stretches])
    return text.replace(LINE_END_HYPHEN, "-\n").replace("\x02", "-\n").replace("\ufffd", "")


def mended_letters(letters: Letters) -> list[str]:
    """What each character of their text becomes."""
    pieces = list(letters.text)
    for start, end, new in _edits(letters):
        pieces[start:end] = [""] * (end - start)
        pieces[start] = new + pieces[start]
    return pieces


def _edits(letters: Letters) -> list[Edit]:
    return sorted([*_footnote_marks(letters), *_spaced_words(letters), *_drop_capitals(letters), *_lam_alefs(letters)])


def _edited(text: str, start: int, end: int, edits: list[Edit]) -> str:
    parts: list[str] = []
    for first, last, new in edits:
        if start <= first < end:
            parts += text[start:first], new
            start = last
    return "".join([*parts, text[start:end]])


def _footnote_marks(letters: Letters) -> Iterator[Edit]:
    """A space before each, or its word could not be found."""
    starts = [figure.start() for figure in _FIGURES_AFTER_A_WORD.finditer(letters.text)]
    for step in _LETTERS_BEFORE_A_STEP.finditer(letters.text):
        numeral = letters.text[max(step.start() - 4, 0) : step.start()]
        starts += range(step.start() - len(numeral) + len(numeral.rstrip("ivx")), step.start())
    return ((at, at, " ") for at in starts if at and _is_raised(letters, at))


def _is_raised(letters: Letters, at: int) -> bool:
    usual = letters.size(at - 1)
    return letters.size(at) < 0.85 * usual and letters.box(at)[1] > letters.box(at - 1)[1] + 0.2 * usual


def _spaced_words(letters: Letters) -> Iterator[Edit]:
    """A heading whose letters are set apart. Its words are further apart still."""
    for run in _SPACED_OUT.finditer(letters.text):
        opening = _SPACED_START.search(letters.text, max(run.start() - 12, 0), run.start())
        places = [at for at in range((opening or run).start(), run.end()) if letters.text[at] != " "]
        written = [letters.text[at] for at in places]
        are_spaces_typed = not (letters.is_inferred(run.start()) or letters.is_inferred(run.start() + 2))
        if are_spaces_typed or written == sorted(written):
            continue  # It is a list of letters.
        boxes = list(map(letters.box, places))
        gaps = [after[0] - before[2] for before, after in pairwise(boxes)]
        usual, size = median(gaps), letters.size(places[0])
        # Short words in a row have letters that touch.
        if len(places) >= _FEWEST_SPACED and 0 < usual / 3 < min(gaps) <= usual < _WIDEST_SPACING * size:
            close = (pair for pair, gap in zip(pairwise(places), gaps, strict=True) if gap < usual + 0.12 * size)
            yield from ((before + 1, after, "") for before, after in close)


def _drop_capitals(letters: Letters) -> Iterator[Edit]:
    """A large initial goes back before the line that starts beside its top."""
    for lone in islice(_LONE_CAPITAL.finditer(f"\n{letters.text}"), _MOST_INITIALS):
        (_, bottom, right, top), size = letters.box(at := lone.start()), letters.size(at)
        for line in _LINE_START.finditer(letters.text):
            left, low, _, _ = letters.box(start := line.start())
            if abs(left - right) < size / 2 and bottom < low < top and size > 1.8 * letters.size(start):
                if line[0][0].islower():
                    yield from [(at, at + 1, ""), (start, start, lone[1])]
                break


def _lam_alefs(letters: Letters) -> Iterator[Edit]:
    """Arabic draws these two letters as one, and PDFium reverses them with the rest of the line."""
    for pair in _ALEF_LAM.finditer(letters.text) if "\u0644" in letters.text else ():
        if letters.box(pair.start()) == letters.box(pair.start() + 1):
            yield *pair.span(), pair[0][::-1]

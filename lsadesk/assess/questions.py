"""Reading a table of multiple-choice questions."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from lsadesk.assess.choice import Question
from lsadesk.errors import UsageError
from lsadesk.explore.examples import open_table
from lsadesk.formats.tables import Row, plain_heading

_QUESTION = re.compile(r"(?:question|word|stem|prompt|item|target|term)s?(?: text)?")
_KEY = re.compile(r"(?:correct|right)(?: (?:answer|option|choice|letter))?|answers?(?: key)?|key|solution")
_NUMBER = re.compile(r"(?:question |q ?)?(?:no|nr|num|number|id)?")
_WRONG = r"distractor|(?:wrong|incorrect)(?: answer| option)?"
_OPTION = re.compile(rf"(?:option|choice|answer|alternative|{_WRONG})s? ?(?:[a-h]|\d)?|[a-h]|\d")


def _count_headings(row: Row) -> int:
    """Words such as "correct" and "choice" may be options too, so it takes a question's heading and two more."""
    headings = [heading for heading in map(plain_heading, row) if not heading.isdigit()]
    known = sum(bool(_KEY.fullmatch(heading) or _OPTION.fullmatch(heading)) for heading in headings)
    return known if any(map(_QUESTION.fullmatch, headings[:2])) else 0


def _key(name: str, text: str, cells: Sequence[str], given: str) -> int | None:
    """The right option is given by its words, its letter or its number. Blank cells have a letter and are no option."""
    if not given:
        return None
    places = range(len(cells))
    for wanted, names in (
        (given.casefold(), [cell.casefold() for cell in cells]),
        (plain_heading(given), list(map(plain_heading, cells))),
        (plain_heading(given), [chr(ord("a") + place) for place in places]),
        (plain_heading(given), [str(place + 1) for place in places]),
    ):
        if wanted in names and cells[place := names.index(wanted)]:
            return sum(map(bool, cells[:place]))
    raise UsageError(f"In {name}, the answer to “{text}” is “{given}”, which is none of its options.")


def _columns(header: Row) -> tuple[int, list[int], int | None] | None:
    """Those of the question, the options and the key; None if the row is no header."""
    headings = list(map(plain_heading, header))
    questions, keys, options = (
        [place for place, heading in enumerate(headings) if pattern.fullmatch(heading)]
        for pattern in (_QUESTION, _KEY, _OPTION)
    )
    questions.sort(key=lambda place: not headings[place].startswith("question"))
    key = keys[0] if keys else None
    options = [place for place in options if place != key]
    if questions and options and key is not None and all(re.match(_WRONG, headings[place]) for place in options):
        options = sorted([key, *options])
    if len(options) >= 2:
        before = [place for place in range(options[0]) if place != key and not _NUMBER.fullmatch(headings[place])]
        return (questions or before or [0])[0], options, key
    if not questions or questions[0] > 1:  # A first question may well have "answer" as an option.
        return None
    after = range(questions[0] + 1, len(header))
    return (
        questions[0],
        [place for place in after if place != key and (key is None or header[place] or place < key)],
        key,
    )


def read_questions(path: str | os.PathLike[str]) -> list[Question]:
    """A row is a question and its options. A column headed `answer` gives the right one."""
    name, table = Path(path).name, open_table(path, _count_headings)
    if (columns := _columns(table.header)) is None:
        rows = [*(row for row in table.above if sum(map(bool, row)) > 2), table.header, *table.rows]
        return [Question(row[0], tuple(filter(None, row[1:]))) for row in rows]
    (asked, options, key), questions = columns, []
    for row in table.rows:
        cells = [row[place] for place in options]
        right = _key(name, row[asked], cells, "" if key is None else row[key])
        questions.append(Question(row[asked], tuple(filter(None, cells)), right))
    if not questions:
        raise UsageError(f"{name} has no questions under its header.")
    return questions

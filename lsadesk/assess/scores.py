"""Reading a table of scores, and the scale that they are on."""

import os
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lsadesk.errors import UsageError
from lsadesk.explore.examples import count_among, listing, open_table, read_examples, value_column
from lsadesk.explore.finding import DocumentFinder
from lsadesk.formats.tables import Row, Table, plain_heading
from lsadesk.store.entries import Entry
from lsadesk.store.snapshot import Snapshot

Scores = NDArray[np.float64]

_HEADINGS = ("score", "mark", "grade", "points", "rating", "total", "result", "note")
_ANSWER_HEADINGS = ("answer", "response", "text", "essay", "essay text", "answers")
_NAME_HEADING = re.compile(
    r"(?:(?:student|pupil|candidate|learner|essay)(?: s)? ?)?(?:(?:full |first |last |sur)?name|id|no|number)?"
)
_FILE_NAME = re.compile(r"\w\.[a-zA-Z]{2,4}$")
_SCORE = re.compile(
    r"'?([-+]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[-+]?\d\d?)?) ?(%|(?:/|(?:out )?of) ?\d+|points?|pts?\.?|marks?)?"
)
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
_STEPS = (10, 5, 1, 0.5, 0.25, 0.1, 0.05, 0.01)
_SEEN_FOR_WIDE_STEPS = 20
_FEW_POINTS = 10


@dataclass(frozen=True, slots=True)
class Scale:
    lowest: float
    highest: float
    step: float

    @classmethod
    def of(cls, scores: Scores) -> "Scale":
        steps = [step for step in _STEPS if step <= 1 or len(scores) >= _SEEN_FOR_WIDE_STEPS]
        fitting = (step for step in steps if np.allclose(scores / step, np.rint(scores / step), rtol=0, atol=1e-6))
        return cls(float(scores.min()), float(scores.max()), next(fitting, 0.001))

    @property
    def margin(self) -> float:
        """Two scores this close are counted as agreeing: the whole steps in a tenth of the scale."""
        return round(int((self.highest - self.lowest) / 10 / self.step + 1e-9) * self.step, 6)

    def nearest(self, estimates: Scores) -> Scores:
        stepped: Scores = (np.rint(estimates / self.step) * self.step).clip(self.lowest, self.highest)
        return stepped.round(6) + 0.0  # Adding zero turns -0 into 0.


@dataclass(frozen=True, slots=True)
class Essay:
    """A document of the library, or a text that was supplied."""

    name: str
    entry: Entry | None = None
    text: str = ""

    @property
    def path(self) -> str:
        return self.entry.path if self.entry else self.name


@dataclass(frozen=True)
class ScoreTable:
    scores: dict[Essay, float]
    unscored: list[Essay] | None
    """The table's other answers, if it holds the answers themselves."""
    notices: tuple[str, ...]
    file: Path


def _parsed(cell: str) -> re.Match[str] | None:
    return _SCORE.fullmatch(unicodedata.normalize("NFKC", cell).replace("−", "-").lower())


def _value(parsed: re.Match[str]) -> float:
    return float(parsed[1].replace(",", "."))


def _count_headings(row: Row) -> int:
    names = sum(bool(_NAME_HEADING.fullmatch(heading)) for heading in map(plain_heading, row) if heading)
    return names + count_among((*_HEADINGS, *_ANSWER_HEADINGS), row)


def _is_score(cell: str) -> bool:
    return bool(_parsed(cell))


def _numbers(name: str, cells: dict[Essay, str]) -> tuple[dict[Essay, float], tuple[str, ...]]:
    """The scores, and what to tell the user of cells that hold none."""
    numbers = {essay: parsed for essay, cell in cells.items() if (parsed := _parsed(cell))}
    others = {essay.name: cell for essay, cell in cells.items() if essay not in numbers}
    worded = sum(any(map(str.isalpha, cell)) for cell in others.values())
    for essay, cell in others.items():
        # A word such as "absent" is no score. But a date is 7/10 as a spreadsheet mangles it, and B+ is a grade.
        if worded > len(numbers) or any(map(str.isdigit, cell)):
            raise UsageError(f"{name} gives {essay} the score “{cell}”. Write it as a plain number.")
    units = {re.sub(r"[^\d%]", "", parsed[2] or "") for parsed in numbers.values()} - {""}
    if len(units) > 1:
        raise UsageError(f"The scores in {name} are out of different totals: {listing(sorted(units))}. Use one scale.")
    bare, per_cent = ([_value(each) for each in numbers.values() if each[2] == unit] for unit in (None, "%"))
    if any(bare) and max(bare) <= _FEW_POINTS < max(per_cent, default=0) / 2:
        raise UsageError(f"Some scores in {name} are per cent and some are points. Use one scale.")
    written = [parsed[1] for parsed in numbers.values()]
    marked = [number for number in written if re.search("[.,]", number)]
    whole = [abs(float(number)) for number in written if number not in marked]
    if marked and all(map(_THOUSANDS.fullmatch, marked)) and max(whole, default=0) > 100:
        raise UsageError(f"In {name}, “{marked[0]}” could be thousands or a fraction. Write thousands without a mark.")
    unscored = listing([f"{essay}: {cell}" for essay, cell in others.items()])
    notices = (f"These have no number for a score, so they count as not yet scored: {unscored}.",) if others else ()
    return {essay: _value(parsed) for essay, parsed in numbers.items()}, notices


def _written_answers(file: Path, table: Table, answers: int) -> ScoreTable:
    name = file.name
    column, chosen = value_column(name, table, table.rows, answers, _HEADINGS, _is_score)
    headings = {place: plain_heading(heading) for place, heading in enumerate(table.header)}
    naming = [place for place, heading in headings.items() if heading and _NAME_HEADING.fullmatch(heading)]
    naming = [place for place in naming if "name" in headings[place]] or naming[:1]
    rows = [row for row in table.rows if row != table.header]
    labels = [" ".join(row[place] for place in naming).strip() for row in rows]
    uses, cells = Counter(labels), {}
    for number, (label, row) in enumerate(zip(labels, rows, strict=True), 1):
        if row[answers]:
            unique = label if label and uses[label] == 1 else f"{label or table.header[answers]} {number}"
            cells[Essay(unique, text=row[answers])] = row[column]
    scores, notices = _numbers(name, {essay: cell for essay, cell in cells.items() if cell})
    return ScoreTable(scores, [essay for essay in cells if essay not in scores], chosen + notices, file.resolve())


def read_scores(snapshot: Snapshot, path: str | os.PathLike[str]) -> ScoreTable:
    """A row names a document, or holds the answer itself. A score may be written 7, 7.5, 7,5, 7/10 or 75%."""
    name, table, finder = Path(path).name, open_table(path, _count_headings), DocumentFinder(snapshot)
    answers = table.column(*_ANSWER_HEADINGS)
    if answers is not None:
        cells = [row[answers] for row in table.rows if row[answers]]
        are_files = 2 * sum(bool(finder.matches(cell) or _FILE_NAME.search(cell)) for cell in cells) > len(cells)
        if cells and not are_files and not all(map(_is_score, cells)):
            return _written_answers(Path(path), table, answers)
    if not finder.columns(table, but=table.column(*_HEADINGS)):
        raise UsageError(
            f"No row of {name} names a document in {snapshot.home.folder}."
            " Give it a column of file names, or the answers themselves in a column headed “answer”."
        )
    found = read_examples(snapshot, path, _HEADINGS, _is_score)
    scores, notices = _numbers(name, {Essay(each.entry.id, each.entry): each.value for each in found.examples})
    return ScoreTable(scores, None, found.notices + notices, Path(path).resolve())

"""Reading a table of scores, and the scale that they are on."""

import os
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lsadesk.errors import UsageError
from lsadesk.explore.examples import listing, read_examples
from lsadesk.store.entries import Entry
from lsadesk.store.snapshot import Snapshot

Scores = NDArray[np.float64]

_HEADINGS = ("score", "mark", "grade", "points", "rating", "total", "result", "note")
_SCORE = re.compile(
    r"'?([-+]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[-+]?\d\d?)?) ?(%|(?:/|(?:out )?of) ?\d+|points?|pts?\.?|marks?)?"
)
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
_STEPS = (10, 5, 1, 0.5, 0.25, 0.1, 0.05, 0.01)
_SEEN_FOR_WIDE_STEPS = 20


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


@dataclass(frozen=True)
class ScoreTable:
    scores: dict[Entry, float]
    notices: tuple[str, ...]
    path: str
    """In the library's folder; empty if it is elsewhere."""


def _parsed(cell: str) -> re.Match[str] | None:
    return _SCORE.fullmatch(unicodedata.normalize("NFKC", cell).replace("−", "-").lower())


def read_scores(snapshot: Snapshot, path: str | os.PathLike[str]) -> ScoreTable:
    """A score may be written 7, 7.5, 7,5, 7/10 or 75%."""
    name, found = Path(path).name, read_examples(snapshot, path, _HEADINGS, lambda cell: bool(_parsed(cell)))
    numbers = {each.entry: parsed for each in found.examples if (parsed := _parsed(each.value))}
    others = [each for each in found.examples if each.entry not in numbers]
    for each in others:
        # A word such as "absent" is no score. But a date is 7/10 as a spreadsheet mangles it, and B+ is a grade.
        if len(others) > len(numbers) or any(map(str.isdigit, each.value)):
            raise UsageError(f"{name} gives {each.entry.id} the score “{each.value}”. Write it as a plain number.")
    units = {re.sub(r"[^\d%]", "", parsed[2] or "") for parsed in numbers.values()} - {""}
    if len(units) > 1:
        raise UsageError(f"The scores in {name} are out of different totals: {listing(sorted(units))}. Use one scale.")
    written = [parsed[1] for parsed in numbers.values()]
    marked = [number for number in written if re.search("[.,]", number)]
    whole = [abs(float(number)) for number in written if number not in marked]
    if marked and all(map(_THOUSANDS.fullmatch, marked)) and max(whole, default=0) > 100:
        raise UsageError(f"In {name}, “{marked[0]}” could be thousands or a fraction. Write thousands without a mark.")
    scores = {entry: float(parsed[1].replace(",", ".")) for entry, parsed in numbers.items()}
    unscored = listing([f"{each.entry.id}: {each.value}" for each in others])
    notices = (f"These have no number for a score, so they count as not yet scored: {unscored}.",) if others else ()
    return ScoreTable(scores, found.notices + notices, found.table)

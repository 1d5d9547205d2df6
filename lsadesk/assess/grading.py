"""Grading: scores for a library's other documents, from a table of those already scored."""

import csv
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.special import ndtr

from lsadesk.assess import flags
from lsadesk.assess.features import build_measures, count_matrix, letter_runs, word_pairs
from lsadesk.assess.lens import Words, language_of, lens_for
from lsadesk.assess.likeness import shared_profile
from lsadesk.assess.prose import read_prose
from lsadesk.assess.regression import Estimates, cosines, estimate_scores, nearest_scored, quadratic_kappa
from lsadesk.assess.scores import Essay, Scale, Scores, ScoreTable
from lsadesk.errors import UsageError
from lsadesk.explore.examples import listing
from lsadesk.explore.export import spreadsheet_cell
from lsadesk.explore.finding import find_subfolder
from lsadesk.store.entries import NO_TEXT
from lsadesk.store.home import Home
from lsadesk.store.snapshot import Snapshot
from lsadesk.text.terms import read_words
from lsadesk.text.words import displayable

FEWEST_SCORED = 5
_ENOUGH_SCORED = 30
_MOST_SCORED, _MOST_GRADED = 3000, 10_000
_CHARACTERS_READ = 100_000
_NEIGHBOURS_SHOWN = 5


@dataclass(frozen=True, slots=True)
class Neighbour:
    essay: Essay
    score: float
    similarity: float


@dataclass(frozen=True, slots=True)
class Grade:
    essay: Essay
    score: float
    confidence: float
    """The chance that the marker's score is within the scale's margin of this one; 0 if the essay is flagged."""
    flags: tuple[flags.Flag, ...]
    copy_of: str
    neighbours: tuple[Neighbour, ...]


@dataclass(frozen=True, slots=True)
class Agreement:
    """With the marker, when each scored essay is graded from the others."""

    essays: int
    kappa: float
    exact: float
    within_margin: float
    mean_error: float


@dataclass(frozen=True)
class Grading:
    grades: list[Grade]
    agreement: Agreement
    scale: Scale
    notices: tuple[str, ...]
    own_space: bool
    table: Path
    home: Home

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the grades as CSV. A flagged essay has its flags in place of a score."""
        if Path(path).exists() and self.table.exists() and self.table.samefile(path):
            raise UsageError(f"{self.table.name} holds your own scores. Save the grades under another name.")
        with self.home.export_target(path).open("w", newline="", encoding="utf-8-sig") as out:
            writer = csv.writer(out)
            writer.writerow(("essay", "score", "confidence", "flags", "copy of"))
            for each in self.grades:
                figures = ("", "") if each.flags else (each.score, round(each.confidence, 2))
                cells = displayable(each.essay.name), *figures, list(each.flags), displayable(each.copy_of)
                writer.writerow(map(spreadsheet_cell, cells))


def _usable(table: ScoreTable) -> tuple[list[Essay], list[str]]:
    """The scored essays to learn from, in an order that does not depend on the table's; and what to tell the user."""
    unread = {essay for essay in table.scores if essay.entry and essay.entry.text == NO_TEXT}
    scored, notices = sorted(table.scores.keys() - unread, key=_name), []
    if unread:
        notices.append(f"These scored files have no text to learn from: {listing(sorted(map(_name, unread)))}.")
    if len(scored) < FEWEST_SCORED:
        found = f"Grading takes at least {FEWEST_SCORED} scored essays, and the table gives {len(scored)}."
        raise UsageError(" ".join([found, *table.notices, *notices]))
    if len(scored) > _MOST_SCORED:
        notices.append(f"An even sample of {_MOST_SCORED:,} of the {len(scored):,} scored essays was used.")
        scored = [scored[place] for place in np.linspace(0, len(scored) - 1, _MOST_SCORED).astype(int)]
    if len({table.scores[entry] for entry in scored}) == 1:
        raise UsageError("Every essay in the table has the same score. Add some better ones and some worse.")
    if len(scored) < _ENOUGH_SCORED:
        notices.append(f"With only {len(scored)} scored essays, the scores and the agreement are rough. Aim for 30.")
    return scored, notices


def _agreement(estimated: Scores, scores: Scores, scale: Scale) -> Agreement:
    errors = np.abs(estimated - scores)
    exact, near = (float((errors < most + scale.step / 2).mean()) for most in (0, scale.margin))
    return Agreement(len(scores), quadratic_kappa(estimated, scores), exact, near, float(errors.mean()))


def _confidences(estimates: Estimates, given: Scores, scale: Scale) -> Scores:
    reach, centres = scale.margin + scale.step / 2, estimates.scores.clip(scale.lowest, scale.highest)
    above = np.where(given + reach > scale.highest, np.inf, given + reach)
    below = np.where(given - reach < scale.lowest, -np.inf, given - reach)
    return np.asarray(ndtr((above - centres) / estimates.deviations) - ndtr((below - centres) / estimates.deviations))


def _flags(texts: Sequence[str], words: Sequence[Words], language: str, scored: int) -> dict[flags.Flag, flags.Marks]:
    empty = np.array([not own for own in words])
    foreign, prose = flags.off_topic(words, scored), [read_prose(text, language) for text in texts]
    shuffled = flags.shuffled_words(words, scored) | flags.shuffled_sentences(prose, scored)
    return {
        "empty": empty,
        "off-topic": foreign & ~empty,
        "repetitive": flags.repetitive(words, scored),
        "shuffled": shuffled & ~foreign & ~empty,  # The scored essays say nothing of how another subject is worded.
    }


def _others(snapshot: Snapshot, table: ScoreTable, within: str) -> list[Essay]:
    others = table.unscored
    if others is None:
        prefix = f"{find_subfolder(snapshot, within)}/" if within else ""
        entries = (each for each in snapshot.catalog.all_entries() if each.path.startswith(prefix))
        essays = {Essay(entry.id, entry) for entry in entries if snapshot.home.folder / entry.path != table.file}
        others = sorted(essays - table.scores.keys(), key=_name)
    if len(others) > _MOST_GRADED:
        raise UsageError(
            f"That would grade {len(others):,} texts. Grade {_MOST_GRADED:,} at most, such as a subfolder."
        )
    return others


def _name(essay: Essay) -> str:
    return essay.name


def grade_essays(snapshot: Snapshot, table: ScoreTable, supplied: Mapping[str, str], within: str = "") -> Grading:
    """Grades the `supplied` texts if there are any, and else the answers or the documents that have no score."""
    scored, notices = _usable(table)
    essays = scored + ([Essay(name, text=text) for name, text in supplied.items()] or _others(snapshot, table, within))
    texts = [
        snapshot.catalog.text(each.entry.text, 0, _CHARACTERS_READ) if each.entry else each.text for each in essays
    ]
    count = len(scored)
    scores, language = np.array([table.scores[essay] for essay in scored]), language_of(snapshot, texts[:count])
    words: list[Words] = [read_words(text, language) for text in texts]

    lens = lens_for(snapshot, words[:count])
    vectors = lens.vectors(words)
    in_space = vectors @ vectors[:count].T
    by_words = cosines(shared_profile(count_matrix(map(word_pairs, words))), count)
    wording = 0.55 * cosines(shared_profile(letter_runs(texts)), count) + 0.3 * by_words + 0.15 * in_space
    nearest, likeness = nearest_scored(np.add(in_space, by_words) / np.float32(2))
    by_neighbours = np.average(scores[nearest], axis=1, weights=likeness**2 + 1e-9)
    estimates, scale = estimate_scores(build_measures(texts, words), wording, by_neighbours, scores), Scale.of(scores)
    given = scale.nearest(estimates.scores)
    confidences = _confidences(estimates, given, scale)

    marks, copies = _flags(texts, words, language, count), flags.originals(words, count)
    marks["near-copy"] = np.isin(np.arange(len(texts)), list(copies))
    grades = []
    for row in range(count, len(texts)):
        raised = tuple(flag for flag, marked in marks.items() if marked[row])
        shown = zip(nearest[row, :_NEIGHBOURS_SHOWN], likeness[row].tolist(), strict=False)
        grades.append(
            Grade(
                essays[row],
                float(given[row]) if words[row] else scale.lowest,
                0.0 if raised else float(confidences[row]),
                raised,
                essays[copies[row]].name if row in copies else "",
                tuple(Neighbour(scored[near], float(scores[near]), alike) for near, alike in shown if alike > 0),
            )
        )
    agreement = _agreement(given[:count], scores, scale)
    return Grading(grades, agreement, scale, (*table.notices, *notices), lens.is_own, table.file, snapshot.home)

"""Putting one group's label together from its headings and phrases."""

import re
from collections.abc import Sequence

import numpy as np

from lsadesk.explore.label_phrases import Candidate
from lsadesk.explore.outline import Heading
from lsadesk.space.arrays import Floats
from lsadesk.text.phrases import is_vague, tokens

_SUBTITLE = re.compile(r"(?:\s?: | [—–-] |：).*")
"""Only a label's first heading has room for one."""
_LEAST_WORTH = (0, 0.004, 0.022)
"""For each part of a label, as a share of the first's."""
LONGEST_LABEL = 58
_FULLER_USERS, _FULLER_MERIT = 0.2, 0.12
"""The shares of a word's users and of its merit that a phrase must have to take its place."""
_COVERS = 0.8
"""Less than 1, so that a group with one subject can have a second phrase for it."""
_HEADED_FROM, _WHOLLY_HEADED_FROM = 0.33, 0.6
_TYPICAL_FROM, _FEWEST_TYPICAL = 0.33, 4
"""After a heading that is over the whole group, a phrase that fewer texts use would seem to narrow it."""


def stems_of(text: str, language: str) -> list[str]:
    return [token.stem for token in tokens(text, language) if token.stem]


def joined(parts: Sequence[str]) -> str:
    label = " & ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))
    return label[0].upper() + label[1:] if label.partition(" ")[0].islower() else label


def _overlap(stems: Sequence[str], others: Sequence[str]) -> bool:
    return bool({stem[:5] for stem in stems} & {stem[:5] for stem in others})


def fitting(parts: Sequence[str], language: str) -> list[str]:
    """As many as a label has room for, leaving out each one whose words an earlier one has, or that has all of its."""
    kept: dict[str, set[str]] = {}
    for part in parts:
        stems = set(stems_of(part, language)) or {part}
        has_room = len(kept) < len(_LEAST_WORTH) and len(", ".join([*kept, part])) <= LONGEST_LABEL
        if has_room and not any(stems <= said or said <= stems for said in kept.values()):
            kept[part] = stems
    return list(kept)


def _fuller(word: Candidate, free: list[Candidate]) -> Candidate:
    """A word gives way to a phrase in which it often stands: "interest rates" says more than "rates"."""
    for each in free if len(word.stems) == 1 else ():
        is_common = each.users >= max(_FULLER_USERS * word.users, 3) and each.merit >= _FULLER_MERIT * word.merit
        if is_common and len(each.stems) == 2 and word.stems[0] in each.stems and not is_vague(each.text.split()[-1]):
            return each
    return word


def _covering(free: list[Candidate], said: Sequence[str], covered: Floats) -> list[str]:
    """After the parts `said`, each time the phrase that best speaks for the texts that are still left out."""
    parts, best = [*said], free[0].worth() if free else 0
    for least in _LEAST_WORTH[len(said) :]:
        room = LONGEST_LABEL - sum(len(part) + 2 for part in parts)
        is_one_word = len(" ".join(parts).split()) == 1  # Which seldom says enough.
        fits = [each for each in free if not parts or len(each.text) <= room]
        free = [each for each in fits if not parts or each.is_telling]
        free = free or (fits if is_one_word else [])
        found = max(free, key=lambda each: each.worth(covered), default=None)
        if found is None or (found.worth(covered) < least * best and not is_one_word):
            break
        chosen = _fuller(found, free)
        parts.append(chosen.text)
        covered = np.maximum(covered, _COVERS * np.maximum(found.reach, chosen.reach))
        free = [each for each in free if not _overlap(each.stems, chosen.stems)]
    return parts


def worded(headings: Sequence[Heading], free: list[Candidate], language: str, samples: int) -> tuple[str, list[str]]:
    """A label and its parts. The author's own headings come first, if they are over enough of the texts."""
    headings = [*headings[:1], *(each._replace(title=_SUBTITLE.sub("", each.title)) for each in headings[1:])]
    by_title = {each.title: each for each in reversed(headings)}
    titles = fitting([each.title for each in headings], language)
    held = np.array([by_title[title].holds for title in titles] or [[False]], np.float32).sum(axis=0)
    if held.mean() < _HEADED_FROM:
        parts = _covering(free, [], np.zeros(1, np.float32))
        return joined(parts), parts
    said = stems_of(" ".join(titles), language)
    free = [each for each in free if not _overlap(each.stems, said) and (each.is_titled or len(each.stems) > 1)]
    is_whole = len(titles) == 1 and held.mean() >= _WHOLLY_HEADED_FROM
    if is_whole and len(said) != 1:
        fewest = max(_TYPICAL_FROM * samples, _FEWEST_TYPICAL)
        typical = [each.text for each in free if each.users >= fewest and each.is_telling]
        parts = titles + typical[:1] if len(titles[0].split()) <= 2 else titles
        return ": ".join([joined(titles), *parts[1:]]), parts
    parts = _covering(free, titles, held * (not is_whole)) if len(titles) == 1 else titles
    return joined(parts), parts

"""Naming groups of texts with phrases that they use and their siblings do not."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

import numpy as np

from lsadesk.explore.grouping import by_typicality, evenly
from lsadesk.explore.label_phrases import Candidate, Sampled, candidates_of
from lsadesk.explore.usage import Sample, without_boilerplate
from lsadesk.store.catalog import Catalog
from lsadesk.store.concepts import ConceptIndex, Rows
from lsadesk.text.phrases import is_vague, phrases, tokens

_TEXTS_READ = 560
_FEWEST_EACH, _MOST_EACH = 12, 100
_OPENING, _LONGEST_OPENING = 750, 2000
_MOST_COMPARED = 200
_FULLER_USERS, _FULLER_MERIT = 0.2, 0.12
"""The shares of a word's users and of its merit that a phrase must have to take its place."""
_LEAST_WORTH = (0, 0.004, 0.022)
"""For each part of a label, as a share of the first's."""
_COVERS = 0.8
"""Less than 1, so that a group with one subject can have a second phrase for it."""
_FOLDER_FROM = 0.8
_LONGEST_LABEL = 52
_KEY_TERMS = 8


@dataclass(frozen=True)
class Name:
    label: str
    terms: tuple[str, ...]
    """Its key words and phrases, best first."""


def _is_said(phrase: Candidate, taken: list[set[str]]) -> bool:
    return any(said.issuperset(phrase.stems) for said in taken)


def _overlap(one: Candidate, other: Candidate) -> bool:
    return bool({stem[:5] for stem in one.stems} & {stem[:5] for stem in other.stems})


def _fuller(word: Candidate, free: list[Candidate]) -> Candidate:
    """A word gives way to a phrase in which it often stands: "interest rates" says more than "rates"."""
    for each in free if len(word.stems) == 1 else ():
        is_common = each.users >= max(_FULLER_USERS * word.users, 3) and each.merit >= _FULLER_MERIT * word.merit
        if is_common and len(each.stems) == 2 and word.stems[0] in each.stems and not is_vague(each.text.split()[-1]):
            return each
    return word


def _covering(free: list[Candidate]) -> list[Candidate]:
    """The best phrase, then each time the one that best speaks for the texts that are still left out."""
    chosen: list[Candidate] = []
    covered, best = np.zeros_like(free[0].reach), free[0].worth()
    for least in _LEAST_WORTH:
        found = max(free, key=lambda each: each.worth(covered), default=None)
        is_one_word = sum(len(part.stems) for part in chosen) == 1  # Which seldom says enough.
        if found is None or (found.worth(covered) < least * best and not is_one_word):
            break
        chosen.append(_fuller(found, free))
        covered = np.maximum(covered, _COVERS * np.maximum(found.reach, chosen[-1].reach))
        room = _LONGEST_LABEL - sum(len(part.text) + 2 for part in chosen)
        free = [each for each in free if each.is_telling and len(each.text) <= room and not _overlap(each, chosen[-1])]
    return chosen


def _joined(parts: list[str]) -> str:
    label = " & ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))
    return label[0].upper() + label[1:] if label.split()[0].islower() else label


def _own_folder(group: Sampled, everywhere: Counter[str], total: int) -> str:
    """The name of the folder that the group all but is, if a person gave it: "Cooking", but not "2019" or "html"."""
    for name, count in group.folders.most_common():
        if _FOLDER_FROM * max(len(group.samples), everywhere[name]) <= count < _FOLDER_FROM * total:
            words = name.split()
            is_phrase = [len(run) for run in phrases(name, group.language)] == [len(words)]
            if is_phrase and name[0].isupper() and not name.isupper() and not all(map(is_vague, words)):
                return name
    return ""


def name_samples(concepts: ConceptIndex, groups: Sequence[Sampled], avoid: Collection[str] = ()) -> list[Name]:
    """A name for each group, none of them using a phrase of another or of `avoid`."""
    if not groups:
        return []
    folders: Counter[str] = sum((group.folders for group in groups), Counter())
    total, names = sum(len(group.samples) for group in groups), []
    taken = [
        {token.stem for token in tokens(phrase, language)}
        for language in {group.language for group in groups}
        for label in avoid
        for phrase in re.split(", | & ", label)
    ]
    for group, candidates in zip(groups, candidates_of(concepts, groups), strict=True):
        free = [each for each in candidates if not _is_said(each, taken)] or candidates
        label = _own_folder(group, folders, total)
        if free and (not label or label in avoid):
            chosen = _covering(free)
            taken += [set(each.stems) for each in chosen]
            label = _joined([each.text for each in chosen])
        terms = tuple(each.text for each in candidates[:_KEY_TERMS])
        names.append(Name(label or next((each.title for each in group.samples if each.title), "Other"), terms))
    return names


def _samples(catalog: Catalog, texts: list[int], length: int) -> list[Sample]:
    samples, wholes = [], {text: terms.counts for text, terms in catalog.many_terms(texts)}
    for text, (entry, *_) in catalog.entries_of_texts(texts).items():
        about = entry.description
        body = catalog.text(text, 0, length)
        body = body.rpartition(" ")[0] or body if len(body) == length else body
        folders = PurePosixPath(entry.path).parent.parts
        samples.append(Sample(about.title or about.opening, body, entry.language, folders, wholes.get(text)))
    return without_boilerplate(samples)


def name_groups(
    concepts: ConceptIndex, catalog: Catalog, groups: Sequence[Rows], avoid: Collection[str] = ()
) -> list[Name]:
    """Names from the titles and openings of each group's more typical texts."""
    if not groups:
        return []
    each = min(max(_TEXTS_READ // len(groups), _FEWEST_EACH), _MOST_EACH)
    # The fewer the texts, the more of each is read.
    length = min(_TEXTS_READ * _OPENING // sum(min(len(rows), each) for rows in groups), _LONGEST_OPENING)
    sampled = []
    for rows in groups:
        ranked = by_typicality(concepts, evenly(rows, 1000))
        read = evenly(ranked[: max(each, len(ranked) * 9 // 10)], each)
        samples = _samples(catalog, concepts.texts[read].tolist(), length)
        sampled.append(Sampled(samples, concepts.vectors(evenly(rows, _MOST_COMPARED)), len(rows)))
    return name_samples(concepts, sampled, avoid)

"""Naming groups of texts with phrases that they use and their siblings do not."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest
from pathlib import PurePosixPath

import numpy as np

from lsadesk.explore.grouping import by_typicality, evenly, halves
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
_PARTS = re.compile(", | & ")


@dataclass(frozen=True)
class Name:
    label: str
    terms: tuple[str, ...]
    """Its key words and phrases, best first."""

    @property
    def lead(self) -> str:
        """The label's first part, with a capital only if it has one of its own."""
        first = _PARTS.split(self.label)[0]
        return next((term for term in self.terms if term.lower() == first.lower()), first)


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


def _folder_census(groups: Sequence[Sampled]) -> tuple[Counter[str], int]:
    """How many of the samples each folder holds, and how many there are."""
    return sum((group.folders for group in groups), Counter()), sum(len(group.samples) for group in groups)


def _own_folder(group: Sampled, everywhere: Counter[str], total: int) -> str:
    """The name of the folder that the group all but is, if a person gave it: "Cooking", but not "2019" or "html"."""
    for name, count in group.folders.most_common():
        if _FOLDER_FROM * max(len(group.samples), everywhere[name]) <= count < _FOLDER_FROM * total:
            words = name.split()
            is_phrase = [len(run) for run in phrases(name, group.language)] == [len(words)]
            if is_phrase and name[0].isupper() and not name.isupper() and not all(map(is_vague, words)):
                return name
    return ""


def _phrases_of(labels: Collection[str], groups: Sequence[Sampled]) -> list[set[str]]:
    return [
        {token.stem for token in tokens(phrase, language)}
        for language in {group.language for group in groups}
        for label in labels
        for phrase in _PARTS.split(label)
    ]


def name_samples(
    concepts: ConceptIndex, groups: Sequence[Sampled], avoid: Collection[str] = (), above: Collection[str] = ()
) -> list[Name]:
    """A name for each group, none of them using a phrase of another or of `avoid`.

    A phrase of the labels `above` is used again only if it is the best name of one group and of no other, as each word
    of "Athletics & tennis" is.
    """
    if not groups:
        return []
    census, names = _folder_census(groups), []
    taken, inherited = _phrases_of(avoid, groups), _phrases_of(above, groups)
    offered, wholes = list(candidates_of(concepts, groups)), {label.lower() for label in (*avoid, *above)}
    leading = Counter(each.stems for candidates in offered for each in candidates[:_KEY_TERMS])
    for group, candidates in zip(groups, offered, strict=True):
        own = {each.stems for each in candidates[:1] if leading[each.stems] == 1 and each.text.lower() not in wholes}
        free = [each for each in candidates if not _is_said(each, taken if each.stems in own else taken + inherited)]
        free = free or candidates
        label = _own_folder(group, *census)
        if free and (not label or label.lower() in wholes):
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


def _sampled(concepts: ConceptIndex, catalog: Catalog, groups: Sequence[Rows]) -> list[Sampled]:
    """The titles and openings of each group's more typical texts."""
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
        sampled.append(Sampled(samples, concepts.vectors(evenly(ranked, _MOST_COMPARED)), len(rows)))
    return sampled


def name_groups(
    concepts: ConceptIndex, catalog: Catalog, groups: Sequence[Rows], above: Collection[str] = ()
) -> list[Name]:
    return name_samples(concepts, _sampled(concepts, catalog, groups), above=above)


def name_subjects(concepts: ConceptIndex, catalog: Catalog, groups: Sequence[Rows]) -> list[Name]:
    """As `name_groups`, but a group that is two subjects is named for both."""
    pieces = [halves(concepts, rows) or [rows] for rows in groups]
    sampled = _sampled(concepts, catalog, [rows for own in pieces for rows in own])
    named, census = zip(sampled, name_samples(concepts, sampled), strict=True), _folder_census(sampled)
    names = []
    for own in pieces:
        group, name = next(named)
        if len(own) == 2:
            other, its_name = next(named)
            folder = _own_folder(group._replace(samples=[*group.samples, *other.samples]), *census)
            terms = dict.fromkeys(filter(None, chain(*zip_longest(name.terms, its_name.terms))))
            name = Name(folder or _joined([*dict.fromkeys([name.lead, its_name.lead])]), tuple(terms)[:_KEY_TERMS])
        names.append(name)
    return names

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
from lsadesk.explore.outline import Heading, headings_of, places_of
from lsadesk.explore.usage import Sample, without_boilerplate
from lsadesk.space.arrays import Floats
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
_HEADED_FROM, _WHOLLY_HEADED_FROM = 0.33, 0.6
_TYPICAL_FROM = 0.18
_LONGEST_LABEL = 58
_KEY_TERMS = 8
_PARTS = re.compile("[,:] | & ")


@dataclass(frozen=True)
class Name:
    label: str
    terms: tuple[str, ...]
    """Its key words and phrases, best first."""
    lead: str
    """The label's first part, with a capital only if it has one of its own."""


def _is_said(phrase: Candidate, taken: list[set[str]]) -> bool:
    return any(said.issuperset(phrase.stems) for said in taken)


def _overlap(stems: Sequence[str], others: Sequence[str]) -> bool:
    return bool({stem[:5] for stem in stems} & {stem[:5] for stem in others})


def _fuller(word: Candidate, free: list[Candidate]) -> Candidate:
    """A word gives way to a phrase in which it often stands: "interest rates" says more than "rates"."""
    for each in free if len(word.stems) == 1 else ():
        is_common = each.users >= max(_FULLER_USERS * word.users, 3) and each.merit >= _FULLER_MERIT * word.merit
        if is_common and len(each.stems) == 2 and word.stems[0] in each.stems and not is_vague(each.text.split()[-1]):
            return each
    return word


def _covering(free: list[Candidate], said: Sequence[str] = (), spoken_for: Floats | float = 0) -> list[Candidate]:
    """The best phrase, then each time the one that best speaks for the texts that are still left out.

    The label already has the parts `said`, which reach each text from 0 to 1.
    """
    chosen: list[Candidate] = []
    covered, best = np.zeros_like(free[0].reach) + spoken_for, free[0].worth()
    for least in _LEAST_WORTH[len(said) :]:
        parts = [*said, *(each.text for each in chosen)]
        room = _LONGEST_LABEL - sum(len(part) + 2 for part in parts)
        free = [each for each in free if not parts or (each.is_telling and len(each.text) <= room)]
        found = max(free, key=lambda each: each.worth(covered), default=None)
        is_one_word = len(" ".join(parts).split()) == 1  # Which seldom says enough.
        if found is None or (found.worth(covered) < least * best and not is_one_word):
            break
        chosen.append(_fuller(found, free))
        covered = np.maximum(covered, _COVERS * np.maximum(found.reach, chosen[-1].reach))
        free = [each for each in free if not _overlap(each.stems, chosen[-1].stems)]
    return chosen


def _worded(group: Sampled, free: list[Candidate], used: Collection[str]) -> tuple[str, list[str]]:
    """A label and its parts. The author's own headings come first, if they are over enough of the texts."""
    headings: list[Heading] = []
    said: list[str] = []
    for heading in group.headings[: len(_LEAST_WORTH)]:
        stems, titles = _stems(heading.title, group.language), [each.title for each in headings]
        is_said = heading.title.lower() in used or (heading.share < .8 and any(heading.title.lower() in label for label in used)) or set(stems) <= set(said) or (said and set(said) <= set(stems))
        if not is_said and len(", ".join([*titles, heading.title])) <= _LONGEST_LABEL:
            headings.append(heading)
            said += stems
    titles, held = [each.title for each in headings], np.sum([each.holds for each in headings], axis=0)
    if not headings or held.mean() < _HEADED_FROM:
        titles, held, said = [], 0, []
    if titles:
        free = [each for each in free if not _overlap(each.stems, said) and (each.is_titled or len(each.stems) > 1)]
    if is_whole := len(titles) == 1 and np.mean(held) >= _WHOLLY_HEADED_FROM:
        free = [each for each in free if each.users >= _TYPICAL_FROM * len(titles[0].split()) * len(group.samples)]
    phrases = [each.text for each in _covering(free, titles, 0 if is_whole else held)] if free else []
    if is_whole and phrases:
        return f"{_joined(titles)}: {_listed(phrases)}", titles + phrases
    return _joined(titles + phrases), titles + phrases


def _stems(text: str, language: str) -> list[str]:
    return [token.stem for token in tokens(text, language) if token.stem]


def _listed(parts: list[str]) -> str:
    return " & ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def _joined(parts: list[str]) -> str:
    label = _listed(parts)
    return label[0].upper() + label[1:] if label.partition(" ")[0].islower() else label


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
        set(_stems(phrase, language))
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
    offered = list(candidates_of(concepts, groups))
    wholes = {form.lower() for label in (*avoid, *above) for form in (label, label.rpartition(": ")[0], label.partition(": ")[2])} - {''}
    leading = Counter(each.stems for candidates in offered for each in candidates[:_KEY_TERMS])
    for group, candidates in zip(groups, offered, strict=True):
        own = {each.stems for each in candidates[:1] if leading[each.stems] == 1 and each.text.lower() not in wholes}
        free = [each for each in candidates if not _is_said(each, taken if each.stems in own else taken + inherited)]
        free = free or candidates
        label = _own_folder(group, *census)
        parts = [label]
        if not label or label.lower() in wholes:
            label, parts = _worded(group, free, wholes | {name.lead.lower() for name in names})
            taken += [set(_stems(part, group.language)) for part in parts]
        label = label or next((each.title for each in group.samples if each.title), "Other")
        names.append(Name(label, tuple(each.text for each in candidates[:_KEY_TERMS]), (*parts, label)[0]))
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
    sampled, places = [], []
    for rows in groups:
        ranked = by_typicality(concepts, evenly(rows, 1000))
        read = evenly(ranked[: max(each, len(ranked) * 9 // 10)], each)
        samples = _samples(catalog, concepts.texts[read].tolist(), length)
        compared = evenly(ranked, _MOST_COMPARED)
        places.append(places_of(concepts, catalog, compared))
        sampled.append(Sampled(samples, concepts.vectors(compared), len(rows)))
    headings = headings_of(catalog, places, [group.size for group in sampled])
    return [group._replace(headings=own) for group, own in zip(sampled, headings, strict=True)]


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
            label = folder or _joined([*dict.fromkeys([name.lead, its_name.lead])])
            name = Name(label, tuple(terms)[:_KEY_TERMS], folder or name.lead)
        names.append(name)
    return names

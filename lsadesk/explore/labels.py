"""Naming groups of texts with phrases that they use and their siblings do not."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import PurePosixPath

import numpy as np

from lsadesk.explore.acronyms import spelled_out
from lsadesk.explore.grouping import by_typicality, evenly, two_sides
from lsadesk.explore.label_phrases import Candidate, Sampled, candidates_of
from lsadesk.explore.outline import Heading, Outline, places_of
from lsadesk.explore.usage import Sample, without_boilerplate
from lsadesk.explore.wording import LONGEST_LABEL, fitting, joined, stems_of, worded
from lsadesk.store.catalog import Catalog
from lsadesk.store.concepts import ConceptIndex, Rows
from lsadesk.text.counts import locate
from lsadesk.text.detection import language_name
from lsadesk.text.phrases import is_vague, phrases
from lsadesk.text.terms import read_words

_TEXTS_READ, _READ_FOR_LANGUAGES, _READ_BELOW = 560, 100, 1400
"""In all. The top level holds up the build, and the levels below it have more groups."""
_FEWEST_EACH, _MOST_EACH = 12, 100
_OPENING, _LONGEST_OPENING = 750, 2000
_MOST_COMPARED = 200
_FOLDER_FROM = 0.8
"""Of a group and of a folder, for the two to be the same."""
_KEY_TERMS = 8
_SAME_TEXT = 0.98
"""A cosine."""
_FEWEST_USERS, _TYPICAL = 3, 0.15
"""The texts that must use a word of a heading, and the share of a half that must use its phrase."""
_PARTS = re.compile("[,:] | & ")


@dataclass(frozen=True)
class Name:
    label: str
    terms: tuple[str, ...]
    """Its key words and phrases, best first."""
    parts: tuple[str, ...]
    """Of the label, each with a capital only if it has one of its own."""

    @property
    def lead(self) -> str:
        return self.parts[0]


def _is_said(phrase: Candidate, taken: list[set[str]]) -> bool:
    return any(said.issuperset(phrase.stems) for said in taken)


def _is_new(heading: Heading, wholes: Collection[str], names: list[Name]) -> bool:
    """A heading that a label above has in it may name only the group that has nearly all that is under it."""
    title = heading.title.lower()
    is_inherited = heading.share < _FOLDER_FROM and any(title in label for label in wholes)
    return not is_inherited and title not in wholes and all(heading.title not in name.parts for name in names)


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
        set(stems_of(phrase, language))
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
    census, names = _folder_census(groups), list[Name]()
    taken, inherited = _phrases_of(avoid, groups), _phrases_of(above, groups)
    offered = list(candidates_of(concepts, groups))
    wholes = {label.lower() for label in (*avoid, *above)}
    leading = Counter(each.stems for candidates in offered for each in candidates[:_KEY_TERMS])
    for group, candidates in zip(groups, offered, strict=True):
        own = {each.stems for each in candidates[:1] if leading[each.stems] == 1 and each.text.lower() not in wholes}
        free = [each for each in candidates if not _is_said(each, taken if each.stems in own else taken + inherited)]
        free = free or candidates
        label = _own_folder(group, *census)
        parts = [label]
        if not label or label.lower() in wholes:
            headings = [each for each in group.headings if _is_new(each, wholes, names)]
            label, parts = worded(headings, free, group.language, len(group.samples))
            taken += [set(stems_of(part, group.language)) for part in parts]
        label = spelled_out(label, (f"{each.title}. {each.body}" for each in group.samples), LONGEST_LABEL)
        label = label or next((each.title for each in group.samples if each.title), "Other")
        names.append(Name(label, tuple(each.text for each in candidates[:_KEY_TERMS]), tuple(parts or [label])))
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


def _without_versions(concepts: ConceptIndex, rows: Rows) -> Rows:
    """Two versions of one text would make its wording seem shared. Texts that are nearly all alike are kept."""
    vectors = concepts.vectors(rows)
    is_repeat = np.triu(vectors @ vectors.T > _SAME_TEXT, 1).any(axis=0)
    kept: Rows = rows[~is_repeat]
    return kept if 2 * len(kept) >= len(rows) else rows


def _sampled(
    concepts: ConceptIndex, catalog: Catalog, groups: Sequence[Rows], most: int = _TEXTS_READ
) -> list[Sampled]:
    """The titles and openings of each group's more typical texts."""
    if not groups:
        return []
    each = min(max(most // len(groups), _FEWEST_EACH), _MOST_EACH)
    # The fewer the texts, the more of each is read.
    length = min(most * _OPENING // sum(min(len(rows), each) for rows in groups), _LONGEST_OPENING)
    sampled, places = [], []
    for rows in groups:
        ranked = by_typicality(concepts, evenly(rows, 1000))
        read = evenly(ranked[: max(each, len(ranked) * 9 // 10)], each)
        samples = _samples(catalog, concepts.texts[_without_versions(concepts, read)].tolist(), length)
        compared = evenly(ranked, _MOST_COMPARED)
        places.append(places_of(concepts, catalog, compared))
        sampled.append(Sampled(samples, concepts.vectors(compared), len(rows)))
    outline = Outline(catalog, places)
    return [
        group._replace(headings=[each for each in outline.headings(own, group.size) if _is_apt(each, group)])
        for group, own in zip(sampled, places, strict=True)
    ]


def _is_apt(heading: Heading, group: Sampled) -> bool:
    """A front page may be headed anything, such as "TODO", so other texts must have one of its words."""
    if heading.chapter:
        return True
    keys = np.array([word.key for word in read_words(heading.title, group.language) if word.key], np.uint64)
    users = sum(len(locate(sample.counts.keys, keys)[0]) > 0 for sample in group.samples if sample.counts)
    return users >= _FEWEST_USERS


def name_groups(
    concepts: ConceptIndex, catalog: Catalog, groups: Sequence[Rows], above: Collection[str] = ()
) -> list[Name]:
    sampled = _sampled(concepts, catalog, groups, _READ_BELOW if above else _TEXTS_READ)
    return name_samples(concepts, sampled, above=above)


def name_languages(concepts: ConceptIndex, catalog: Catalog, groups: dict[str, Rows]) -> list[Name]:
    """Each language, and a hint of what is written in it."""
    names = name_samples(concepts, _sampled(concepts, catalog, [*groups.values()], _READ_FOR_LANGUAGES))
    return [
        replace(name, label=f"In {language_name(language)}: {name.lead if ': ' in name.label else name.label}")
        for language, name in zip(groups, names, strict=True)
    ]


def name_subjects(concepts: ConceptIndex, catalog: Catalog, groups: Sequence[Rows]) -> list[Name]:
    """As `name_groups`, but a group that has two sides is named for both, since one would drown the other."""
    sampled = _sampled(concepts, catalog, groups)
    names, census = name_samples(concepts, sampled), _folder_census(sampled)
    sides = {
        number: found
        for number, (group, name) in enumerate(zip(sampled, names, strict=True))
        if name.lead not in (_own_folder(group, *census), *(each.title for each in group.headings))
        and (found := two_sides(concepts, groups[number]))
    }
    halves = _sampled(concepts, catalog, [half for own in sides.values() for half in own.halves])
    others = [group for number, group in enumerate(sampled) if number not in sides]
    offers = zip(halves, candidates_of(concepts, halves + others), strict=False)
    for number, own in sides.items():
        whole, both = names[number], [*filter(None, (_lead(*each, own.are_apart) for each in islice(offers, 2)))]
        offered = both if own.are_apart and len(both) == 2 else [whole.lead, *both, *whole.parts]
        parts = fitting(offered, sampled[number].language) or [whole.label]
        names[number] = Name(joined(parts), whole.terms, tuple(parts))
    return names


def _lead(half: Sampled, candidates: list[Candidate], is_one_subject: bool) -> str:
    """The best phrase of a half that is several subjects may be the name of just one of them."""
    fewest = 0 if is_one_subject else _TYPICAL * len(half.samples)
    return next((each.text for each in candidates[:_KEY_TERMS] if each.users >= fewest), "")

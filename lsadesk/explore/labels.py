"""Naming groups of texts with phrases that they use and their siblings do not."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import NamedTuple

import numpy as np

from lsadesk.explore.grouping import by_typicality, centre_of, evenly
from lsadesk.explore.usage import Sample, Stems, Usage, without_boilerplate
from lsadesk.space.arrays import Floats, unit_rows
from lsadesk.store.catalog import Catalog
from lsadesk.store.concepts import ConceptIndex, Rows
from lsadesk.text.phrases import is_vague, phrases, tokens

_TEXTS_READ = 560
_FEWEST_EACH, _MOST_EACH = 12, 100
_OPENING, _LONGEST_OPENING = 900, 2500
_CONSIDERED, _CANDIDATES = 160, 48
_LENGTH_BONUS = (0, 1.0, 2.8, 2.8)
_BROAD_FROM = 0.2
_SUPPORT, _CONTRAST, _RARITY = 0.75, 1.8, 0.4
"""Powers. More support makes labels bland; more contrast or rarity lets the wording of a few texts win."""
_FULLER_FROM, _FULLER_SHARE = 0.2, 0.12
"""The share of a word's users, and of the whole group, that must use a phrase for it to take the word's place."""
_SAME_TEXTS = 0.5
_SECOND_FROM = 0.1
_FOLDER_FROM = 0.8
_LONGEST_LABEL = 44
_KEY_TERMS = 8


@dataclass(frozen=True)
class Name:
    label: str
    terms: tuple[str, ...]
    """Its key words and phrases, best first."""


class _Candidate(NamedTuple):
    score: float
    stems: Stems
    text: str = ""


def _against(inside: float, outside: Sequence[float]) -> float:
    """From 0 to 1: how much of a phrase's use is here, against its strongest and its mean use among the siblings."""
    return inside / (inside + (max(outside) + sum(outside) / len(outside)) / 2) if outside else 1


def _recurring(own: Usage, others: list[Usage]) -> list[_Candidate]:
    """The phrases that are commonest in this group's titles and openings, and rare in the others'."""
    fewest = 2 if own.size > 2 else 1
    common = [stems for stems, users in own.users.items() if len(users) >= fewest] or list(own.users)
    common.sort(key=lambda stems: -own.share(stems) * _LENGTH_BONUS[len(stems)])
    found = []
    for stems in common[:_CONSIDERED]:
        inside = own.share(stems)
        # One use is taken off, since among so many phrases some recur by chance.
        support = max(inside - 0.9 / own.size, 1e-4) ** _SUPPORT
        support *= _against(inside, [other.share(stems) for other in others]) ** 2
        # A longer phrase says more, unless it is the wording of only a few texts.
        breadth = min(len(own.users[stems]) / own.size / _BROAD_FROM, 1)
        found.append(_Candidate(support * _LENGTH_BONUS[len(stems)] ** breadth, stems))
    return [each._replace(text=own.spelling(each.stems)) for each in sorted(found, reverse=True)[:_CANDIDATES]]


def _keys(usage: Usage, stems: Stems) -> list[int]:
    return [key for token in usage.forms[stems][0] for key in token.keys]


def _candidates(concepts: ConceptIndex, usages: list[Usage], directions: Floats) -> list[list[_Candidate]]:
    """Each group's recurring phrases, best first, once the whole texts and the space have had their say."""
    found = [_recurring(own, [other for other in usages if other is not own]) for own in usages]
    every_key = [
        key for own, some in zip(usages, found, strict=True) for each in some for key in _keys(own, each.stems)
    ]
    asked = np.unique(np.array(every_key, np.uint64))
    prominences = np.array([usage.prominence(asked) for usage in usages]) + 0.01
    rarities = np.log((concepts.size + 2) / (concepts.frequencies(asked) + 1))
    ranked = []
    for number, (usage, direction) in enumerate(zip(usages, directions, strict=True)):
        scored, rivals = [], np.delete(prominences, number, axis=0)
        for each in found[number]:
            keys = np.array(_keys(usage, each.stems), np.uint64)
            terms = asked.searchsorted(keys)
            contrast = max(_against(prominences[number, term], rivals[:, term].tolist()) for term in terms)
            in_wholes = prominences[number, terms].min() * contrast**_CONTRAST
            on_subject = max(float(concepts.fold(keys, np.ones(len(keys))) @ direction), 0) + 0.1
            score = (
                each.score
                * in_wholes
                * on_subject
                * rarities[terms].max() ** _RARITY
                * _clarity(usage, each.stems, each.text)
            )
            scored.append(each._replace(score=float(score)))
        ranked.append(_whole(usage, sorted(scored, reverse=True)))
    return ranked


def _clarity(usage: Usage, stems: Stems, phrase: str) -> float:
    """How much a phrase tells someone who has not read the texts, from 0 to 1."""
    words, is_german = phrase.split(), usage.language == "de"
    telling = [word for word in words if not is_vague(word)]
    if not telling or (len(telling) == 1 < len(words) and telling[0].isupper()):  # As in "Part VII".
        return 0.02
    if stems in usage.as_folder:
        return 1
    # German gives every noun a capital.
    is_noun = not words[-1].islower() or (not is_german and usage.is_often_a_noun(stems[-1]))
    clarity = 1 if is_noun else 0.3
    if phrase.isascii() and len(words) == 1:
        is_code = len(phrase) < 3 or not phrase.isalpha() or not set(phrase) & set("aeiouyAEIOUY")
        clarity *= 0.4 if is_code or not (phrase[1:].islower() or phrase.isupper()) else 0.6 if len(phrase) == 3 else 1
    if not is_german and words[-1].istitle():  # Often a person or a place.
        clarity *= 0.6 if len(words) == 1 else 0.25 if not words[-2].isupper() else 1
    return clarity


def _is_in(stems: Stems, longer: Stems) -> bool:
    return len(longer) > len(stems) and stems in (longer[: len(stems)], longer[-len(stems) :])


def _whole(usage: Usage, candidates: list[_Candidate]) -> list[_Candidate]:
    """Without the phrases that are mostly a piece of a longer one, such as "Nations" of "Six Nations"."""

    def is_piece(stems: Stems) -> bool:
        most = 0.7 * len(usage.users[stems])
        return any(_is_in(stems, other.stems) and len(usage.users[other.stems]) >= most for other in candidates)

    return [candidate for candidate in candidates if not is_piece(candidate.stems)]


def _fuller(usage: Usage, word: _Candidate, taken: list[set[str]]) -> _Candidate:
    """A word gives way to a phrase in which it often stands: "interest rates" says more than "rates"."""
    if len(word.stems) > 1:
        return word
    fewest = max(_FULLER_FROM * len(usage.users[word.stems]), _FULLER_SHARE * usage.size, 3)
    pairs = [stems for stems in usage.users if len(stems) == 2 and word.stems[0] in stems]
    for stems in sorted(pairs, key=usage.share, reverse=True):
        if len(usage.users[stems]) >= fewest and not _is_said(stems, taken):
            text = usage.spelling(stems)
            if _clarity(usage, stems, text) == 1 and not is_vague(text.split()[-1]):
                return word._replace(stems=stems, text=text)
    return word


def _is_said(stems: Stems, taken: list[set[str]]) -> bool:
    return any(said.issuperset(stems) for said in taken)


def _overlap(one: _Candidate, other: _Candidate) -> bool:
    return bool({stem[:5] for stem in one.stems} & {stem[:5] for stem in other.stems})


def _label(usage: Usage, free: list[_Candidate], taken: list[set[str]]) -> list[_Candidate]:
    """The best phrase, and a second that speaks for the texts that the first leaves out."""
    first, covered = _fuller(usage, free[0], taken), usage.users[free[0].stems].keys()

    def worth(each: _Candidate) -> float:
        users = usage.users[each.stems].keys()
        return each.score * (1 - _SAME_TEXTS * len(users & covered) / len(users))

    fitting = [each for each in free if not _overlap(each, first) and len(first.text + each.text) <= _LONGEST_LABEL]
    second = max(fitting, key=worth, default=None)
    if second is None or worth(second) < (0.01 if len(first.stems) == 1 else _SECOND_FROM) * first.score:
        return [first]
    fuller = _fuller(usage, second, taken)
    return [first, second if _overlap(fuller, first) else fuller]


def _own_folder(usage: Usage, usages: list[Usage]) -> str:
    """The name of the folder that the group all but is, if a person gave it: "Cooking", but not "2019" or "html"."""
    for name, count in usage.folders.most_common():
        everywhere, words = sum(each.folders[name] for each in usages), name.split()
        if (
            count >= _FOLDER_FROM * max(usage.size, everywhere)
            and count < sum(each.size for each in usages) * _FOLDER_FROM
        ):
            is_phrase = [len(run) for run in phrases(name, usage.language)] == [len(words)]
            if is_phrase and name[0].isupper() and not name.isupper() and not all(map(is_vague, words)):
                return name
    return ""


def name_samples(
    concepts: ConceptIndex, groups: Sequence[Sequence[Sample]], centres: Floats, avoid: Collection[str] = ()
) -> list[Name]:
    """A name for each group, none of them using a phrase of another or of `avoid`. `centres` is groups x dimensions."""
    usages, names = [Usage(samples) for samples in groups], []
    directions = unit_rows(centres - np.float32(0.5) * centres.mean(axis=0))
    taken = [
        {token.stem for token in tokens(phrase, language)}
        for language in {usage.language for usage in usages}
        for label in avoid
        for phrase in label.split(" & ")
    ]
    for usage, candidates, samples in zip(usages, _candidates(concepts, usages, directions), groups, strict=True):
        free = [each for each in candidates if not _is_said(each.stems, taken)] or candidates
        label = _own_folder(usage, usages)
        if free and (not label or label in avoid):
            chosen = _label(usage, free, taken)
            taken += [set(each.stems) for each in chosen]
            label = " & ".join(each.text for each in chosen)
            label = label[0].upper() + label[1:] if label.split()[0].islower() else label
        terms = tuple(each.text for each in candidates[:_KEY_TERMS])
        names.append(Name(label or next((each.title for each in samples if each.title), "Other"), terms))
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
    samples = []
    for rows in groups:
        ranked = by_typicality(concepts, evenly(rows, 1000))
        read = evenly(ranked[: max(each, len(ranked) * 4 // 5)], each)
        samples.append(_samples(catalog, concepts.texts[read].tolist(), length))
    return name_samples(concepts, samples, np.array([centre_of(concepts, rows) for rows in groups]), avoid)

"""Naming groups of texts with phrases that they use and their siblings do not."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lsadesk.explore.grouping import by_typicality, centre_of, evenly
from lsadesk.space.arrays import Floats, unit_rows
from lsadesk.store.catalog import Catalog
from lsadesk.store.concepts import ConceptIndex, Rows
from lsadesk.text.counts import TermCounts, locate
from lsadesk.text.phrases import Phrase, is_vague, phrases, tokens, written

_TEXTS_READ = 560
_FEWEST_EACH, _MOST_EACH = 12, 100
_OPENING, _LONGEST_OPENING = 1000, 2500
_LONGEST_PHRASE = 3
_CANDIDATES = 40
_LENGTH_BONUS = (0, 1.0, 2.4, 2.4)
_TITLE_WEIGHT, _HEAD_WEIGHT, _MODIFIER_WEIGHT = 2.0, 1.0, 0.5
_FOLDER_WEIGHT = 1.0
_BROAD_FROM = 0.16
_PROMINENCE = 0.4
"""More than this makes labels bland; less lets the wording of a few openings win."""
_LONGEST_LABEL = 44
_KEY_TERMS = 8
_MARKUP = ("..", ":", "<", "|", "$", ">>>")

Stems = tuple[str, ...]


class Sample(NamedTuple):
    title: str
    body: str
    language: str
    folder: str = ""
    counts: TermCounts | None = None
    """Of the whole text, where the body is only its opening."""


@dataclass(frozen=True)
class Name:
    label: str
    terms: tuple[str, ...]
    """Its key words and phrases, best first."""


class _Usage:
    """Which of a group's samples use each phrase, how prominently, and in what spelling."""

    def __init__(self, samples: Sequence[Sample]) -> None:
        self.size = max(len(samples), 1)
        self.wholes = [sample.counts for sample in samples if sample.counts]
        self.users: dict[Stems, dict[int, float]] = defaultdict(dict)
        self.forms: dict[Stems, list[Phrase]] = defaultdict(list)
        for number, sample in enumerate(samples):
            self._read(number, sample.body, sample.language, 1.0)
            self._read(number, sample.title, sample.language, _TITLE_WEIGHT)
        # A folder's name speaks for its texts, if some of them use it too.
        folders = [tuple(token.stem for token in tokens(sample.folder, sample.language))[:-1] for sample in samples]
        known = {stems for stems in folders if len(self.users.get(stems, ())) > max(self.size / 10, 1)}
        for number, stems in enumerate(folders):
            if stems in known:
                self.users[stems].setdefault(number, _FOLDER_WEIGHT)
        self.shares = {stems: sum(users.values()) / self.size for stems, users in self.users.items()}

    def prominence(self, keys: NDArray[np.uint64]) -> Floats:
        """Each term's mean weight in the whole texts, where a text's commonest term has 1."""
        total = np.zeros(len(keys), np.float32)
        for counts in self.wholes:
            asked, held = locate(counts.keys, keys)
            total[asked] += np.log1p(counts.totals[held]) / np.log1p(counts.totals.max(initial=1))
        return total / np.float32(max(len(self.wholes), 1))

    def _read(self, number: int, text: str, language: str, prominence: float) -> None:
        for run in phrases(text, language):
            run_stems = tuple([token.stem for token in run])
            for end in range(1, len(run) + 1):
                if run[end - 1].weak:
                    continue
                weight = prominence * (_HEAD_WEIGHT if end == len(run) else _MODIFIER_WEIGHT)
                for start in range(max(end - _LONGEST_PHRASE, 0), end):
                    users = self.users[stems := run_stems[start:end]]
                    if weight > users.get(number, 0):
                        users[number] = weight
                        self.forms[stems].append(run[start:end])

    def spelling(self, stems: Stems) -> str:
        """Capitals are kept only where nearly every use has them. A plural names a group better than a singular."""
        forms = Counter(map(written, self.forms[stems]))
        return max(forms, key=lambda form: forms[form] * (3 if form.islower() else 1) * (3 if form[-1] == "s" else 1))


class _Candidate(NamedTuple):
    score: float
    stems: Stems


def _candidates(concepts: ConceptIndex, own: _Usage, others: list[_Usage], direction: Floats) -> list[_Candidate]:
    fewest = 2 if own.size > 2 else 1
    common = [stems for stems, users in own.users.items() if len(users) >= fewest] or list(own.users)
    common.sort(key=lambda stems: -own.shares[stems] * _LENGTH_BONUS[len(stems)])
    found = []
    for stems in common[: 4 * _CANDIDATES]:
        inside, outside = own.shares[stems], [other.shares.get(stems, 0) for other in others] or [0]
        rival = (max(outside) + sum(outside) / len(outside)) / 2
        # One use is taken off, since among so many phrases some recur by chance.
        support = (inside - 0.9 / own.size) * (inside / (inside + rival)) ** 2
        # A longer phrase says more, unless it is the wording of only a few texts.
        breadth = min(len(own.users[stems]) / own.size / _BROAD_FROM, 1)
        found.append(_Candidate(max(support, 1e-4) * _LENGTH_BONUS[len(stems)] ** breadth, stems))
    scored, found = [], sorted(found, reverse=True)[:_CANDIDATES]
    terms = [np.array([key for token in own.forms[stems][0] for key in token.keys], np.uint64) for _, stems in found]
    asked = np.unique(np.concatenate([np.zeros(0, np.uint64), *terms]))
    prominence = own.prominence(asked) + 0.01
    for (score, stems), keys in zip(found, terms, strict=True):
        score *= float(prominence[asked.searchsorted(keys)].min()) ** _PROMINENCE
        on_subject = max(float(concepts.fold(keys, np.ones(len(keys))) @ direction), 0)
        scored.append(_Candidate(score * (0.1 + on_subject) * _clarity(own.spelling(stems)), stems))
    return sorted(scored, reverse=True)


def _clarity(phrase: str) -> float:
    """How much a phrase tells someone who has not read the texts."""
    words = phrase.split()
    if all(map(is_vague, words)):
        return 0.1
    if len(words) == 1:
        is_code = len(phrase) < 3 or not phrase.isalpha() or not set(phrase) & set("aeiouyAEIOUY")
        return 0.4 if is_code and phrase.isascii() else 1
    return 0.45 if all(word.istitle() for word in words) else 1  # Often a person.


def _whole(usage: _Usage, candidates: list[_Candidate]) -> list[_Candidate]:
    """Without the phrases that are mostly a piece of a longer one, such as "Nations" of "Six Nations"."""

    def is_piece(stems: Stems) -> bool:
        return any(
            len(longer) > len(stems)
            and stems in (longer[: len(stems)], longer[-len(stems) :])
            and len(usage.users[longer]) >= 0.7 * len(usage.users[stems])
            for _, longer in candidates
        )

    return [candidate for candidate in candidates if not is_piece(candidate.stems)]


def _name(usage: _Usage, candidates: list[_Candidate], taken: set[str]) -> Name:
    """The best phrase, and a second that speaks for the texts that the first leaves out."""
    terms = tuple(usage.spelling(stems) for _, stems in candidates[:_KEY_TERMS])
    free = [each for each in candidates if usage.spelling(each.stems).lower() not in taken] or candidates
    if not free:
        return Name("", ())
    best, covered = free[0], usage.users[free[0].stems].keys()
    chosen = [usage.spelling(best.stems)]
    seconds = [
        _Candidate(score * (1 - 0.75 * len(usage.users[stems].keys() & covered) / len(usage.users[stems])), stems)
        for score, stems in free[1:]
        if not {stem[:5] for stem in stems} & {stem[:5] for stem in best.stems}
        and len(chosen[0]) + len(usage.spelling(stems)) <= _LONGEST_LABEL
    ]
    if seconds and max(seconds).score > 0.02 * best.score:
        chosen.append(usage.spelling(max(seconds).stems))
    taken.update(phrase.lower() for phrase in chosen)
    label = " & ".join(chosen)
    return Name(label[0].upper() + label[1:] if label.split()[0].islower() else label, terms)


def name_samples(
    concepts: ConceptIndex, groups: Sequence[Sequence[Sample]], centres: Floats, avoid: Collection[str] = ()
) -> list[Name]:
    """A name for each group, none of them using a phrase of another or of `avoid`. `centres` is groups x dimensions."""
    usages, names = [_Usage(samples) for samples in groups], []
    taken = {phrase.lower() for label in avoid for phrase in label.split(" & ")}
    directions = unit_rows(centres - np.float32(0.5) * centres.mean(axis=0))
    for usage, direction, samples in zip(usages, directions, groups, strict=True):
        others = [other for other in usages if other is not usage]
        name = _name(usage, _whole(usage, _candidates(concepts, usage, others, direction)), taken)
        names.append(name if name.label else Name(next((each.title for each in samples if each.title), "Other"), ()))
    return names


def without_boilerplate(samples: list[Sample]) -> list[Sample]:
    """A line that several texts have word for word is a licence, a menu or a signature."""
    lines = [[line.strip() for line in sample.body.split("\n")] for sample in samples]
    uses = Counter(line for own in lines for line in set(own))
    return [
        sample._replace(body="\n".join("" if uses[line] > 2 or line.startswith(_MARKUP) else line for line in own))
        for sample, own in zip(samples, lines, strict=True)
    ]


def _samples(catalog: Catalog, texts: list[int], length: int) -> list[Sample]:
    samples, wholes = [], {text: terms.counts for text, terms in catalog.many_terms(texts)}
    for text, (entry, *_) in catalog.entries_of_texts(texts).items():
        about = entry.description
        body = catalog.text(text, 0, length)
        body = body.rpartition(" ")[0] or body if len(body) == length else body
        folder = PurePosixPath(entry.path).parent.name
        samples.append(Sample(about.title or about.opening, body, entry.language, folder, wholes.get(text)))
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

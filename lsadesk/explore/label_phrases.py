"""The phrases that could name each of some sibling groups, and which of its texts each one speaks for."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lsadesk.explore.outline import Heading
from lsadesk.explore.phrase_table import Numbers, PhraseTable
from lsadesk.explore.usage import Sample
from lsadesk.space.arrays import Floats
from lsadesk.store.concepts import ConceptIndex
from lsadesk.text.counts import locate
from lsadesk.text.languages import ENGLISH
from lsadesk.text.phrases import Phrase, is_plural, is_vague, tokens

Scores = NDArray[np.floating]

_CONSIDERED, _CANDIDATES = 80, 45
_SUPPORT, _CONTRAST, _PRECISION, _REACH, _GAIN = 0.8, 1.2, 0.65, 0.6, 1.15
"""Powers. More support makes labels bland; more of the others lets the wording of a few texts win."""
_LONGER, _BROAD_FROM, _FEW = 3, 0.2, 20
"""A group smaller than the last is measured as if it had so many texts: two of six are still only two."""
_SHARED_FROM, _A_FORM_FROM = 0.1, 0.6
"""Of a group's texts, for a phrase to be a later part; of the siblings' titles, for it to be a form's wording."""
_IN_TITLES = 3
_EVERYWHERE, _OUTNUMBERED = 0.25, 5
_LEAST_CLARITY, _FEWEST_TITLES = 0.1, 3
_PARTICLE = re.compile("[a-z]{1,2}")
_ADJECTIVE = re.compile("[A-Za-z]{3,}(?:ical|ional|tual|ous|olic|onic|istic)")
_MIXED_CASE = re.compile("[a-z][A-Z][a-z]")


class Sampled(NamedTuple):
    """What is known of a group that is to be named."""

    samples: Sequence[Sample]
    vectors: Floats
    """Texts x dimensions. They need not be the samples'."""
    size: int = 0
    """How many of the library's texts the samples stand for, where they are whole texts."""
    headings: Sequence[Heading] = ()
    """Of the parts of the library that it holds. Their places are the vectors'."""

    @property
    def language(self) -> str:
        return Counter(sample.language for sample in self.samples).most_common(1)[0][0] if self.samples else ""

    @property
    def folders(self) -> Counter[str]:
        return Counter(name for sample in self.samples for name in dict.fromkeys(sample.folders))


class Candidate(NamedTuple):
    merit: float
    """How good a name it is, whichever texts it stands for."""
    text: str
    stems: tuple[str, ...]
    users: float
    reach: Floats
    """For each of the group's vectors, how much nearer the phrase is to it than to the siblings."""
    is_titled: bool
    """Whether several of the titles have it."""
    is_telling: bool
    """False for what only puzzles as a later part of a label: code, a verb, or a word that few of the texts use."""

    def worth(self, covered: Floats | float = 0) -> float:
        """What it adds to a label that already reaches the texts so well."""
        return self.merit * math.pow(np.maximum(self.reach - covered, 0).sum() / len(self.reach), _GAIN)


def _contrast(uses: Scores, group: int) -> Scores:
    """From 0 to 1: how much of each column is in this row, against the strongest and the mean of the others."""
    others = np.delete(uses, group, axis=0)
    rivals = (others.max(axis=0) + others.mean(axis=0)) / 2 if len(others) else 0
    contrast: Scores = uses[group] / (uses[group] + rivals)
    return contrast


def _considered(table: PhraseTable, sizes: Scores, group: int) -> Numbers:
    """The phrases that are commonest in this group's openings and rare in the others'."""
    users = table.users[group]
    found = np.flatnonzero(users >= (2 if sizes[group] > 2 and users.max(initial=0) > 1 else 1))
    shares = table.weights[:, found] / sizes[:, None]
    scores = shares[group] * _contrast(shares, group) ** 1.5 * np.minimum(table.lengths[found], 2)
    return found[np.argsort(-scores, kind="stable")[:_CONSIDERED]]


def _prominences(group: Sampled, keys: NDArray[np.uint64]) -> Floats:
    """Texts x sorted terms: the weight of each in each whole text, where the text's commonest term has 1."""
    wholes = [sample.counts for sample in group.samples if sample.counts]
    weights = np.zeros((max(len(wholes), 1), len(keys)), np.float32)
    for row, counts in zip(weights, wholes, strict=False):
        asked, held = locate(counts.keys, keys)
        row[asked] = np.log1p(counts.totals[held]) / np.log1p(counts.totals.max(initial=1))
    return weights


def _scores(concepts: ConceptIndex, table: PhraseTable, groups: Sequence[Sampled]) -> Iterator[tuple[Numbers, Scores]]:
    """For each group, phrases and how well its texts bear them out."""
    sizes = np.array([max(len(group.samples), 1) for group in groups], np.float64)
    considered = [_considered(table, sizes, number) for number in range(len(groups))]
    phrases = np.unique(np.concatenate(considered))
    # Three terms stand for each phrase: a shorter one repeats its own.
    three = [(_keys(table.words(phrase)) * 3)[:3] for phrase in phrases.tolist()]
    keys, terms = np.unique(np.array(three, np.uint64), return_inverse=True)
    terms, frequencies = terms.reshape(-1, 3), concepts.frequencies(keys)
    by_term = [_prominences(group, keys) for group in groups]
    prominences = np.array([weights[:, terms].min(axis=2).mean(axis=0) for weights in by_term]) + 0.01
    for number, (group, found) in enumerate(zip(groups, considered, strict=True)):
        size, own, lengths = sizes[number], phrases.searchsorted(found), table.lengths[found]
        shares = table.weights[:, found] / sizes[:, None]
        # One use is taken off, since among so many phrases some recur by chance.
        support = np.maximum(shares[number] - 0.9 / size, 1e-4)
        breadth = (table.users[number, found] - 1) / max(size, _FEW)
        scores = support**_SUPPORT * _contrast(shares, number)
        # A longer phrase says more, unless it is the wording of only a few texts.
        scores *= np.where(lengths > 1, _LONGER, 1) ** np.minimum(breadth / _BROAD_FROM, 1)
        scores *= prominences[number, own] * _contrast(prominences[:, own], number) ** _CONTRAST
        # Nearly every text with "tennis" is about tennis, which cannot be said of "match".
        precisions = np.minimum(((by_term[number] > 0).mean(axis=0) * group.size + 1) / (frequencies + 2), 1)
        scores *= precisions[terms[own]].max(axis=1) ** (_PRECISION / lengths)
        # What is all over the library, as "driver" is in a kernel's manual, names none of its small parts.
        everywhere = max(_EVERYWHERE * concepts.size, _OUTNUMBERED * (group.size or concepts.size))
        scores[frequencies[terms[own]].min(axis=1) > everywhere] *= 0.15
        # Nor does what nearly all the siblings' titles say too.
        in_other_titles = table.in_titles[:, found].sum(axis=0) - table.in_titles[number, found]
        scores[in_other_titles > _A_FORM_FROM * (sizes.sum() - size)] *= 0.001
        best = np.argsort(-scores, kind="stable")[:_CANDIDATES]
        yield found[best], scores[best]


def _keys(words: Phrase) -> list[int]:
    return [key for word in words for key in word.keys]


def _clarity(table: PhraseTable, group: int, phrase: Phrase, text: str, language: str, is_from_titles: bool) -> float:
    """How much a phrase tells someone who has not read the texts. A plain noun has 1."""
    words, is_german = text.split(), language == "de"
    telling = [word for word in words if not is_vague(word)]
    if not telling or (len(telling) == 1 < len(words) and telling[0].isupper()):  # As in "Part VII".
        return 0.01
    if any(map(_PARTICLE.fullmatch, words)):  # Another language's "de" or "la".
        return 0.01
    if len(words) > 1 and words[-2].istitle() and words[-1].islower() and is_vague(words[-1]):  # "Acme website"
        return 0.05
    if len({word.stem for word in phrase}) < len(words):  # As in "COLLATE collation".
        return 0.01
    if language == ENGLISH and _ADJECTIVE.fullmatch(words[-1]):  # Titles give a capital, which hides it.
        return 0.05
    # German gives every noun a capital.
    is_noun = not words[-1].islower() or (not is_german and table.is_often_a_noun(phrase[-1]))
    clarity = 1 if is_noun else 0.2
    is_field = len(words) == 1 and text.islower() and not is_plural(text) and table.needs_no_article(phrase[0])
    if is_field:
        clarity = 2.5
    if text.isascii() and len(words) == 1:
        is_code = len(text) < 3 or not text.isalpha() or not set(text) & set("aeiouyAEIOUY")
        clarity *= 0.4 if is_code or not (text[1:].islower() or text.isupper()) else 0.6 if len(text) == 3 else 1
    if not is_german and words[-1].istitle() and not is_from_titles:  # Often a person or a place.
        clarity *= 0.4 if len(words) == 1 else 0.1 if not words[-2].isupper() else 1
    if len(words) > 1 and any(_MIXED_CASE.search(word) for word in words):
        clarity *= 0.3
    # What no title mentions is seldom a subject, unless it is a field's name, which goes without saying.
    untitled = 0.6 if is_field else 0.15 if len(words) == 1 else 0.35
    return clarity * untitled ** table.missing_from_titles(group, phrase)


def _whole(candidates: list[Candidate]) -> list[Candidate]:
    """Without the phrases that are mostly a piece of a longer one, such as "Nations" of "Six Nations"."""
    within: dict[tuple[str, ...], float] = {}
    for each in candidates:
        for cut in range(1, len(each.stems)):
            for piece in (each.stems[:cut], each.stems[cut:]):
                within[piece] = max(within.get(piece, 0), each.users)
    return [each for each in candidates if within.get(each.stems, 0) < 0.7 * each.users]


def candidates_of(concepts: ConceptIndex, groups: Sequence[Sampled]) -> Iterator[list[Candidate]]:
    """Each group's, best first."""
    table = PhraseTable([group.samples for group in groups])
    centres = np.array([group.vectors.mean(axis=0) for group in groups])
    for number, (group, (phrases, scores)) in enumerate(zip(groups, _scores(concepts, table, groups), strict=True)):
        language, found = group.language, []
        in_folder = {
            tuple(token.stem for token in tokens(name, language))[:-1]: count / len(group.samples)
            for name, count in group.folders.items()
        }
        from_siblings = group.vectors - (centres.sum(axis=0) - centres[number]) / max(len(groups) - 1, 1)
        for phrase, score in zip(phrases.tolist(), scores.tolist(), strict=True):
            words, text, users = table.words(phrase), table.spelling(number, phrase), table.users[number, phrase]
            stems, keys = tuple(word.stem for word in words), np.array(_keys(words), np.uint64)
            clarity = _clarity(table, number, words, text, language, 2 * table.in_titles[number, phrase] >= users)
            titles, size = table.titles_with(number, words), len(group.samples)
            is_titled, is_broad = titles >= _FEWEST_TITLES, users >= _BROAD_FROM * size
            is_shared = users >= max(_SHARED_FROM * size, min(3, size / 2)) if len(words) > 1 else is_titled
            is_common = is_shared or (is_broad and (titles > 0 or clarity >= 1))
            # Without titles, as in source code, what would take such a word's place is mostly a name from a licence.
            is_telling = (is_common and clarity >= _LEAST_CLARITY) or not table.has_titles
            if stems in in_folder and not is_vague(text):  # A folder's name speaks for the texts in it.
                clarity = max(clarity, min(3 * in_folder[stems], 1)) * (1 + in_folder[stems])
            reach = (from_siblings @ concepts.fold(keys, np.ones(len(keys)))).clip(0) ** _REACH + 0.01
            merit = score * clarity * (1 + _IN_TITLES * titles / size)
            found.append(Candidate(merit, text, stems, users, reach, is_titled, is_telling))
        yield _whole(sorted(found, key=Candidate.worth, reverse=True))

"""What a group of texts says: the phrases in their titles and openings, and the terms of the whole."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lsadesk.space.arrays import Floats
from lsadesk.text.counts import TermCounts, locate
from lsadesk.text.phrases import Phrase, placed_phrases, tokens, written

_LONGEST_PHRASE = 3
_TITLE_WEIGHT, _HEAD_WEIGHT, _MODIFIER_WEIGHT = 2.0, 1.0, 0.5
_FOLDER_WEIGHT = 1.0
_NOUN_FROM = 0.25
_MARKUP = (".", ":", "<", "|", "$", ">>>")
_FIELD = re.compile(r"\W{0,4}\w+(?:[ -]\w+){0,2}:")

Stems = tuple[str, ...]


class Sample(NamedTuple):
    title: str
    body: str
    language: str
    folders: tuple[str, ...] = ()
    """Those that hold it, from the top down."""
    counts: TermCounts | None = None
    """Of the whole text, where the body is only its opening."""


def without_boilerplate(samples: list[Sample]) -> list[Sample]:
    """A line that several texts have word for word is a licence, a menu or a signature. So is a form's "Author:"."""
    lines = [[line.strip() for line in sample.body.split("\n")] for sample in samples]
    heads = [[field[0] if ":" in line and (field := _FIELD.match(line)) else line for line in own] for own in lines]
    uses = Counter(head for own in heads for head in set(own))
    titles, cleaned = Counter(sample.title for sample in samples), []
    for sample, own, own_heads in zip(samples, lines, heads, strict=True):
        kept = (
            "" if line.startswith(_MARKUP) else line[len(head) :] if uses[head] > 2 else line
            for line, head in zip(own, own_heads, strict=True)
        )
        title = "" if titles[sample.title] > 2 else sample.title
        cleaned.append(sample._replace(title=title, body="\n".join(kept)))
    return cleaned


class Usage:
    """Which of a group's samples use each phrase, how prominently, and in what spelling."""

    def __init__(self, samples: Sequence[Sample]) -> None:
        self.size = max(len(samples), 1)
        self.language = Counter(sample.language for sample in samples).most_common(1)[0][0] if samples else ""
        self.folders = Counter(name for sample in samples for name in dict.fromkeys(sample.folders))
        self.users: dict[Stems, dict[int, float]] = defaultdict(dict)
        self.forms: dict[Stems, list[Phrase]] = defaultdict(list)
        self._as_noun: dict[str, set[int]] = defaultdict(set)
        """The samples in which a stem ends a phrase that follows an article or a preposition."""
        self._wholes = [sample.counts for sample in samples if sample.counts]
        for number, sample in enumerate(samples):
            self._read(number, sample.body, sample.language, 1.0)
            self._read(number, sample.title, sample.language, _TITLE_WEIGHT)
        # A folder's name speaks for its texts, if some of them use it too.
        named = {name: tuple(token.stem for token in tokens(name, self.language))[:-1] for name in self.folders}
        self.as_folder = {stems for stems in named.values() if len(self.users.get(stems, ())) > max(self.size / 10, 1)}
        for number, sample in enumerate(samples):
            for stems in self.as_folder.intersection(map(named.get, sample.folders)):
                self.users[stems].setdefault(number, _FOLDER_WEIGHT)

    def share(self, stems: Stems) -> float:
        return sum(users.values()) / self.size if (users := self.users.get(stems)) else 0

    def is_often_a_noun(self, stem: str) -> bool:
        return len(self._as_noun.get(stem, ())) >= _NOUN_FROM * len(self.users.get((stem,), ()))

    def prominence(self, keys: NDArray[np.uint64]) -> Floats:
        """The mean weight of each of the sorted terms in the whole texts, where a text's commonest term has 1."""
        total = np.zeros(len(keys), np.float32)
        for counts in self._wholes:
            asked, held = locate(counts.keys, keys)
            total[asked] += np.log1p(counts.totals[held]) / np.log1p(counts.totals.max(initial=1))
        return total / np.float32(max(len(self._wholes), 1))

    def _read(self, number: int, text: str, language: str, prominence: float) -> None:
        for run, ends_in_noun in placed_phrases(text, language):
            run_stems = tuple([token.stem for token in run])
            if ends_in_noun:
                self._as_noun[run_stems[-1]].add(number)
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

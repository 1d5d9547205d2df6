"""Which texts of some sibling groups use which phrases in their titles and openings, counted in arrays."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from lsadesk.explore.usage import Sample
from lsadesk.text.phrases import Phrase, Token, placed_phrases, written

Numbers = NDArray[np.int64]

_LONGEST_PHRASE = 3
_TITLE_WEIGHT, _MODIFIER_WEIGHT = 2, 0.5
_PREPOSITIONS = frozenset(["of", "in", "for", "on", "about", "with", "from"])


class PhraseTable:
    """Phrases are numbered, and two with the same stems are one. A text counts once for each, at its best use."""

    def __init__(self, groups: Sequence[Sequence[Sample]]) -> None:
        self._words: list[Token] = []
        every_sample = [sample for samples in groups for sample in samples]
        self.has_titles = 2 * sum(bool(sample.title) for sample in every_sample) > len(every_sample)
        lengths, owners, settings, *openers = self._read(every_sample)
        stems = [word.stem for word in self._words]
        self._stem_numbers = {stem: number for number, stem in enumerate(dict.fromkeys(stems), 1)}
        self._stems = np.fromiter(map(self._stem_numbers.__getitem__, stems), np.int64, len(stems))
        self._owners, run, lasts = owners.repeat(lengths), np.arange(len(lengths)).repeat(lengths), lengths.cumsum() - 1
        following = lasts[run] - np.arange(len(run))
        group_of = np.arange(len(groups)).repeat([len(samples) for samples in groups])
        titled = settings[run].nonzero()[0]
        self._titles = np.array(
            [self._texts_using(titled[group_of[self._owners[titled]] == n]) for n in range(len(groups))]
        )
        self._find_nouns(lasts, *openers)

        codes, ends, spans = self._uses(lengths[run] - following)
        texts, setting = self._owners[ends], settings[run[ends]]
        weights = np.where(setting, _TITLE_WEIGHT, 1) * np.where(following[ends], _MODIFIER_WEIGHT, 1)
        order = np.lexsort((-setting, -weights, texts, codes))
        is_new = np.diff(codes[order], prepend=0) != 0
        is_best = is_new | (np.diff(texts[order], prepend=-1) != 0)
        kept, is_first = order[is_best], is_new[is_best]
        self._starts, self._ends = np.append(is_first.nonzero()[0], len(kept)), ends[kept]
        self._groups = group_of[texts[kept]]
        self.lengths: Numbers = spans[kept[is_first]]
        """Of each phrase, in words."""
        cells, shape = self._groups * len(self.lengths) + is_first.cumsum() - 1, (len(groups), len(self.lengths))

        def summed(values: NDArray[np.generic]) -> NDArray[np.float64]:
            return np.bincount(cells, values[kept], shape[0] * shape[1]).astype(np.float64, copy=False).reshape(shape)

        self.users = summed(np.ones(len(ends)))
        """Groups x phrases, like the two below: how many texts use it."""
        self.weights = summed(weights)
        """The same, where a title counts for more and a modifier for less."""
        self.in_titles = summed(setting)

    def _read(self, samples: list[Sample]) -> Numbers:
        """Of each run: its length and text, and whether it is in a title, is placed as a noun, and has no article."""
        facts: list[int] = []
        for number, sample in enumerate(samples):
            for is_title, text in enumerate((sample.body, sample.title)):
                for run, opener in placed_phrases(text, sample.language):
                    self._words += run
                    facts += len(run), number, is_title, opener.announces_noun, opener.written in _PREPOSITIONS
        return np.array(facts, np.int64).reshape(-1, 5).T

    def _texts_using(self, places: Numbers) -> Numbers:
        """For each stem, how many texts have it at one of these places."""
        stems = len(self._stem_numbers) + 1
        pairs = np.sort(self._owners[places] * stems + self._stems[places])
        return np.bincount(pairs[np.diff(pairs, prepend=-1) != 0] % stems, minlength=stems)

    def _find_nouns(self, lasts: Numbers, announced: Numbers, bare: Numbers) -> None:
        """Words with capitals are left out, since names and titles follow other rules."""
        is_lower = np.array([word.written.islower() for word in self._words], bool)
        ends_run, as_noun, as_bare = (
            self._texts_using(lasts[is_lower[lasts] & (chosen > 0)]) for chosen in (1 + bare, announced, bare)
        )
        self._is_noun = as_noun >= np.maximum(0.25 * ends_run, 0.15 * self._texts_using(is_lower.nonzero()[0]))
        self._is_bare = as_bare >= np.maximum(2, 0.5 * as_noun)

    def _uses(self, places: Numbers) -> Numbers:
        """Of each stretch of a run: a code for its stems, its last word, and its length. `places` count from 1."""
        ends = np.flatnonzero([not word.weak for word in self._words])
        codes, found = np.zeros(len(ends), np.int64), []
        for length in range(1, _LONGEST_PHRASE + 1):
            fits = places[ends] >= length
            ends = ends[fits]
            codes = codes[fits] * (len(self._stem_numbers) + 1) + self._stems[ends - length + 1]
            found.append([codes, ends, np.full(len(ends), length)])
        return np.concatenate(found, axis=1)

    def words(self, phrase: int) -> Phrase:
        """One use of it."""
        end = self._ends[self._starts[phrase]] + 1
        return tuple(self._words[end - self.lengths[phrase] : end])

    def spelling(self, group: int, phrase: int) -> str:
        """Capitals are kept only where nearly every use has them. A plural names a group better than a singular."""
        uses, length = slice(*self._starts[phrase : phrase + 2]), int(self.lengths[phrase])
        ends = self._ends[uses][self._groups[uses] == group] + 1
        forms = Counter([written(tuple(self._words[end - length : end])) for end in ends.tolist()])
        return max(forms, key=lambda form: forms[form] * (3 if form.islower() else 1) * (3 if form[-1] == "s" else 1))

    def is_often_a_noun(self, word: Token) -> bool:
        """Whether it often ends a phrase that follows an article or a preposition."""
        return bool(self._is_noun[self._stem_numbers[word.stem]])

    def needs_no_article(self, word: Token) -> bool:
        """Whether such phrases mostly have no article, as with the name of a field: "in tennis", "of security"."""
        return bool(self._is_bare[self._stem_numbers[word.stem]])

    def missing_from_titles(self, group: int, words: Phrase) -> int:
        """How many of the words are in none of the group's titles; 0 where most texts have no title.

        For a word on its own, a sibling's title will do: few reports of a match have "football" in their headline.
        """
        titles = self._titles[group] if len(words) > 1 else self._titles.sum(axis=0)
        return self.has_titles * sum(not titles[self._stem_numbers[word.stem]] for word in words)

    def titles_with(self, group: int, words: Phrase) -> float:
        """How many of the group's titles have each of the words, on average."""
        return sum(int(self._titles[group, self._stem_numbers[word.stem]]) for word in words) / len(words)

"""What a typed word stands for in this library: its terms in each language, its completions, its near misses."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from tantivy import Occur, Query

from lsadesk.store.keyword_schema import STEMS, WORDS, schema
from lsadesk.store.snapshot import Snapshot
from lsadesk.text.languages import ENGLISH, own_stop_words, stop_words
from lsadesk.text.terms import Word, read_words, word_forms
from lsadesk.text.words import fold

_LONGEST_APART, _MOST_INITIALS, _SHORTEST_PHONE = 20, 5, 7
_FEW_VALUES = 64
_CANDIDATES = _MOST_REMEMBERED = 20_000


class Form(NamedTuple):
    """A term that a word can be."""

    stem: str
    key: int
    frequency: int
    languages: tuple[str, ...]
    """Those in which the word has this stem; empty if it has in all."""

    def query(self) -> Query:
        query = term_query(STEMS, self.stem)
        if not self.languages:
            return query
        spoken = Query.const_score_query(one_of("language", self.languages), 0)
        return Query.boolean_query([(Occur.Must, query), (Occur.Must, spoken)])


def term_query(field: str, term: str) -> Query:
    return Query.term_query(schema(), field, term, "freq")


def one_of(field: str, values: Sequence[str] | Sequence[int]) -> Query:
    """A set query first builds an automaton, which for a few values takes longer than the search."""
    if len(values) > _FEW_VALUES:
        return Query.term_set_query(schema(), field, values)
    return Query.boolean_query([(Occur.Should, Query.term_query(schema(), field, each, "basic")) for each in values])


def rarity(frequency: int, documents: int) -> float:
    """BM25's inverse document frequency."""
    return math.log(1 + (max(documents - frequency, 0) + 0.5) / (frequency + 0.5))


class Vocabulary:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot, self._keyword = snapshot, snapshot.keyword
        self.languages = self._keyword.languages or [ENGLISH]
        # An lru_cache of a method would be a cycle, and keep every old snapshot until a full collection.
        self._remembered: dict[str, tuple[Form, ...]] = {}

    def content_words(self, words: list[Word]) -> set[str]:
        """The spellings that are not stop words in the language that these words seem to be in."""
        spellings = {word.spelling for word in words if word.key}
        if len(self.languages) == 1:
            return spellings - stop_words([*spellings], self.languages[0])
        written = [word.spelling for word in words]
        votes = {
            language: sum(map(own_stop_words(written, language).__contains__, written))
            for language in sorted(self.languages, key=lambda language: language != ENGLISH)
        }
        language = max(votes, key=votes.__getitem__)
        return spellings - stop_words([*spellings], language) or spellings

    def forms(self, spelling: str) -> tuple[Form, ...]:
        """Only the forms that some document has."""
        if (forms := self._remembered.get(spelling)) is None:
            if len(self._remembered) > _MOST_REMEMBERED:
                self._remembered.clear()
            forms = self._remembered[spelling] = self._forms(spelling)
        return forms

    def _forms(self, spelling: str) -> tuple[Form, ...]:
        spoken = defaultdict(list)
        for language in self.languages:
            word = word_forms(spelling, language)
            spoken[word.stem, word.key].append(language)
        forms = []
        for (stem, key), languages in spoken.items():
            frequency = self._keyword.frequency(STEMS, stem) if key else 0
            form = Form(stem, key, frequency, tuple(languages) if len(spoken) > 1 else ())
            if frequency and self._keyword.top(form.query(), 1):
                forms.append(form)
        if forms or self.languages == [ENGLISH]:
            return tuple(forms)
        return self._forms_with_accents(spelling)

    def _forms_with_accents(self, spelling: str) -> tuple[Form, ...]:
        """A word typed without its accents may stem otherwise, so ask a document how it spells it."""
        folded = fold(spelling)
        found = self._keyword.top(term_query(WORDS, folded), 1)
        for entry in self._snapshot.catalog.entries(number for _, number in found).values():
            for written in self._snapshot.catalog.terms(entry.text).spellings():
                if written != spelling and fold(written) == folded:
                    word = word_forms(written, entry.language)
                    return (Form(word.stem, word.key, self._keyword.frequency(STEMS, word.stem), ()),)
        return ()

    def keys(self, spelling: str) -> list[int]:
        return [form.key for form in self.forms(spelling)]

    def shares(self, spelling: str) -> dict[int, float]:
        """One use of a word, divided among its terms. A language that only borrows it must not take the query over."""
        forms = self.forms(spelling)
        total = sum(form.frequency for form in forms)
        return {form.key: form.frequency / total if total else 1 for form in forms}

    def is_used(self, folded: str) -> bool:
        """Whether a document that is still there has exactly this word."""
        return bool(self._keyword.top(term_query(WORDS, folded), 1))

    def written_apart(self, folded: str) -> list[str]:
        """Its parts, if as many documents write it so as whole: Wi-Fi, U.S.A., 1,250 or 020 7946 0958."""
        size = len(folded)
        if not 2 < size <= _LONGEST_APART:
            return []
        fewest = max(self._keyword.frequency(WORDS, folded), 1)
        starts = [end for end in range(1, size) if self._keyword.frequency(WORDS, folded[:end]) >= fewest]
        cuts = [[start] for start in starts]
        if folded.isdigit() and size < _SHORTEST_PHONE:  # 125 is not 1.25.
            cuts = [[size - 3]] if size > 3 else []
        elif folded.isdigit():
            cuts += [[start, end] for start in starts for end in range(start + 2, size - 1)]
            cuts += [list(range(size % step or step, size, step)) for step in (2, 3)]
        elif size <= _MOST_INITIALS:
            cuts.append(list(range(1, size)))
        for cut in cuts:
            parts = [folded[start:end] for start, end in pairwise([0, *cut, size])]
            # "alow" is a slip for "allow", and "notable" is not "not able".
            if len(parts) == 2 and {part for part in stop_words(parts, ENGLISH) if len(part) > 1 or part in "ai"}:
                continue
            is_known = all(self._keyword.frequency(WORDS, part) >= fewest for part in parts)
            if is_known and self._keyword.count(Query.phrase_query(schema(), WORDS, [*parts])) >= fewest:
                return parts
        return []

    def is_fragment(self, word: Word, longer: str) -> bool:
        """Whether it is more likely the start of `longer` than a word: "gover" has only the stem of "governess"."""
        uses = sum(form.frequency for form in self.forms(word.spelling))
        return not uses or (uses < self._keyword.frequency(WORDS, longer) and not self.is_used(word.folded))

    def starting_with(self, prefix: str, limit: int, field: str = WORDS) -> list[str]:
        """The commonest folded words. Some may be from deleted documents."""
        return [word for word, _ in self._keyword.terms(field, prefix, limit)]

    def completions(self, typed: str, limit: int) -> list[str]:
        """Of the last word typed, if nothing follows it."""
        last = read_words(typed[-100:], ENGLISH)[-1:] if typed[-1:].isalnum() else []
        if not last or len(prefix := last[0].folded) < 2:
            return []
        words = (word for word in self.starting_with(prefix, 5 * limit) if word != prefix and not word.isdigit())
        return self._shown((word for word in words if not stop_words([word], ENGLISH)), limit)

    def near(self, folded: str, distance: int) -> list[str]:
        """Words within this many slips of the finger, nearest and commonest first."""
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        # The space's words catch a slip in the first letters, and the index's catch rare words.
        start = folded[: 1 if self._keyword.size < 2000 else 2]
        words = self.starting_with(start, _CANDIDATES)
        if self._snapshot.saved_space:
            words += self._snapshot.concepts.spellings
        found = process.extract(folded, words, scorer=OSA.distance, score_cutoff=distance, limit=100)
        ranked = {fold(word): slips for word, slips, _ in found}
        return sorted(ranked, key=lambda word: (ranked[word], -self._keyword.frequency(WORDS, word)))

    def suggestions(self, folded: str, limit: int = 3) -> list[str]:
        if len(folded) < 3 or not folded.isalpha():
            return []
        return self._shown(self.near(folded, 1 if len(folded) < 6 else 2), limit)

    def _shown(self, words: Iterable[str], limit: int) -> list[str]:
        """The first few that are still in use, with their accents where the space knows them."""
        shown: list[str] = []
        for word in words:
            if len(shown) == limit:
                break
            if self.is_used(word):
                known = self.spellings(self.keys(word)) if self._snapshot.saved_space else []
                shown.append(next((each for each in known if fold(each) == word), word))
        return shown

    def spellings(self, keys: list[int]) -> list[str]:
        """The commonest spellings of those terms that the space has."""
        concepts = self._snapshot.concepts
        return [concepts.spellings[column] for column in concepts.columns_of(np.array(keys, np.uint64))]

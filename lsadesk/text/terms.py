"""A word's forms: how it is shown, how it is matched, and the term it counts as."""

from collections.abc import Callable
from functools import cache, partial
from itertools import compress, filterfalse
from typing import AnyStr, Generic, NamedTuple, TypeVar

from xxhash import xxh3_64_intdigest

from lsadesk.machine import courtesy
from lsadesk.text.languages import stems, stop_words
from lsadesk.text.words import fold_all, spell_all, split_words

_LONGEST_TERM = 48
MOST_REMEMBERED = 200_000
"""Words of one language."""

Known = TypeVar("Known")


class Word(NamedTuple):
    spelling: str
    folded: str
    stem: str
    """Empty for a word that is no term: a stop word, a lone letter or digit, or a very long string."""
    key: int
    """The term's identity everywhere: a 64-bit hash of the stem, so that no process needs a shared vocabulary."""


class Forms(NamedTuple):
    """The parts of many `Word`s, each in a list."""

    spellings: list[str]
    folded: list[str]
    stems: list[str]
    keys: list[int]


def forms_of(words: list[bytes], language: str) -> Forms:
    spellings = spell_all(words)
    folded, stopped = fold_all(spellings), stop_words(spellings, language)
    is_term = [
        # One letter can be a word from Thai onward.
        shown not in stopped and len(bare) <= _LONGEST_TERM and (len(bare) > 1 or bare >= "\u0e00")
        for shown, bare in zip(spellings, folded, strict=True)
    ]
    stemmed = iter(stems(list(compress(spellings, is_term)), list(compress(folded, is_term)), language))
    terms = [next(stemmed) if wanted else "" for wanted in is_term]
    return Forms(spellings, folded, terms, [xxh3_64_intdigest(term.encode()) if term else 0 for term in terms])


_word = partial(tuple.__new__, Word)
"""Without the call in Python that `Word._make` costs."""


def _words_of(words: list[bytes], language: str) -> list[Word]:
    return list(map(_word, zip(*forms_of(words, language), strict=True)))


def word_forms(word: str, language: str) -> Word:
    return _words_of([word.encode()], language)[0]


class Lexicon(Generic[AnyStr, Known]):
    """Remembers what is made of each word of one language, so that each is stemmed once, and many at a time."""

    def __init__(self, language: str, make: Callable[[list[AnyStr], str], list[Known]]) -> None:
        self._language = language
        self._make: Callable[[list[AnyStr], str], list[Known]] = make
        self._known: dict[AnyStr, Known] = {}

    def look_up(self, words: list[AnyStr]) -> list[Known]:
        known = self._known
        try:
            return list(map(known.__getitem__, words))
        except KeyError:
            if len(known) > MOST_REMEMBERED:
                known = self._known = {}  # Another thread may be reading the old one.
        new = list(set(filterfalse(known.__contains__, words)))
        known.update(zip(new, self._make(new, self._language), strict=True))
        return list(map(known.__getitem__, words))


@cache
def _lexicon(language: str) -> Lexicon[bytes, Word]:
    return Lexicon(language, _words_of)


def read_words(text: str, language: str) -> list[Word]:
    """Every word of a text in order, stop words included."""
    courtesy.give_way()
    return _lexicon(language).look_up(split_words(text))

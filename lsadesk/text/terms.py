"""A word's forms: how it is shown, how it is matched, and the term it counts as."""

from functools import cache
from typing import NamedTuple

from xxhash import xxh3_64_intdigest

from lsadesk.machine import courtesy
from lsadesk.text.languages import is_stop_word, stem
from lsadesk.text.words import fold, spelling, split_words

_LONGEST_TERM = 48
_MOST_REMEMBERED = 200_000


class Word(NamedTuple):
    spelling: str
    folded: str
    stem: str
    """Empty for a word that is no term: a stop word, a lone letter or digit, or a very long string."""
    key: int
    """The term's identity everywhere: a 64-bit hash of the stem, so that no process needs a shared vocabulary."""


def word_forms(word: str, language: str) -> Word:
    shown = spelling(word)
    folded = fold(shown)
    too_short = len(folded) < 2 and folded < "\u0e00"  # One letter can be a word from Thai onward.
    if too_short or len(folded) > _LONGEST_TERM or is_stop_word(shown, language):
        return Word(shown, folded, "", 0)
    term = stem(shown, language)
    return Word(shown, folded, term, xxh3_64_intdigest(term.encode()))


class Lexicon(dict[bytes, Word]):
    """Remembers the forms of each word of one language, so that each is stemmed once."""

    def __init__(self, language: str) -> None:
        self.language = language

    def __missing__(self, word: bytes) -> Word:
        if len(self) > _MOST_REMEMBERED:
            self.clear()
        forms = self[word] = word_forms(word.decode(), self.language)
        return forms


lexicon = cache(Lexicon)


def read_words(text: str, language: str) -> list[Word]:
    """Every word of a text in order, stop words included. `word_spans` gives their places."""
    courtesy.give_way()
    return list(map(lexicon(language).__getitem__, split_words(text)))

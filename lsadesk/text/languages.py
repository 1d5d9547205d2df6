"""Each language's stop words and stems."""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence, Set
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import Stemmer
import tantivy

import lsadesk_resources
from lsadesk.text.words import fold_all, spelling

Item = TypeVar("Item")
Result = TypeVar("Result")

ENGLISH = "en"

SNOWBALL = {
    "ar": "arabic", "hy": "armenian", "eu": "basque", "ca": "catalan", "cs": "czech", "da": "danish", "nl": "dutch",
    "en": "english", "eo": "esperanto", "et": "estonian", "fi": "finnish", "fr": "french", "de": "german",
    "el": "greek", "hi": "hindi", "hu": "hungarian", "id": "indonesian", "ga": "irish", "it": "italian",
    "lt": "lithuanian", "ne": "nepali", "no": "norwegian", "fa": "persian", "pl": "polish", "pt": "portuguese",
    "ro": "romanian", "ru": "russian", "sr": "serbian", "st": "sesotho", "es": "spanish", "sv": "swedish",
    "ta": "tamil", "tr": "turkish", "yi": "yiddish", "hr": "serbian", "bs": "serbian", "nn": "norwegian",
    "ms": "indonesian",
}  # fmt: skip
# Tantivy carries Snowball's stop lists for these. The other languages have short lists of ours.
WITH_STOP_LIST = {"da", "nl", "fi", "fr", "de", "hu", "it", "no", "pt", "ru", "es", "sv", "nn"}
# An ASCII word in a text of another script is nearly always English.
OTHER_SCRIPT = {"ar", "hy", "el", "hi", "ne", "fa", "ru", "ta", "yi", "zh", "ja", "ko", "th", "he", "uk", "bg"}

_stemmers = threading.local()  # A Snowball stemmer must not be shared between threads.


def in_each_language(
    work: Callable[[list[Item], str], Iterable[Result]], items: Sequence[Item], languages: Sequence[str]
) -> list[Result]:
    """Each item's result, where `work` is given all the items of a language at once."""
    own = defaultdict(list)
    for item, language in zip(items, languages, strict=True):
        own[language].append(item)
    results = {language: iter(work(each, language)) for language, each in own.items()}
    return [next(results[language]) for language in languages]


@cache
def _english_stop_words() -> frozenset[str]:
    listing = Path(lsadesk_resources.__file__).with_name("english_stop_words.txt")
    return frozenset(listing.read_text(encoding="utf-8").split())


@cache
def _stop_filter(language: str) -> tantivy.TextAnalyzer:
    builder = tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.whitespace())
    return builder.filter(tantivy.Filter.stopword(SNOWBALL[language])).build()


@cache
def _short_stop_lists() -> dict[str, frozenset[str]]:
    """By the stemmer's name, so that languages which share one share the list."""
    lines = Path(lsadesk_resources.__file__).with_name("stop_words.txt").read_text(encoding="utf-8").splitlines()
    return {SNOWBALL[code]: frozenset(map(spelling, words)) for code, *words in map(str.split, lines)}


def own_stop_words(words: list[str], language: str) -> Set[str]:
    """Those of these spellings that are on the language's own list."""
    if language == ENGLISH:
        return _english_stop_words().intersection(words)
    if language in WITH_STOP_LIST:
        return set(words).difference(_stop_filter(language).analyze(" ".join(words)), [""])
    return _short_stop_lists().get(SNOWBALL.get(language, ""), frozenset()).intersection(words)


def stop_words(words: list[str], language: str) -> Set[str]:
    """English stop words count in every language, since English turns up inside texts of all of them."""
    english = own_stop_words(words, ENGLISH)
    return english if language == ENGLISH else english | own_stop_words(words, language)


def _stemmed(words: list[str], language: str) -> list[str]:
    if language not in SNOWBALL:
        return words
    made: dict[str, Any] = _stemmers.__dict__
    if language not in made:
        made[language] = Stemmer.Stemmer(SNOWBALL[language], 0)
    stemmed: list[str] = made[language].stemWords(words)
    return stemmed


def stems(spellings: list[str], folded: list[str], language: str) -> list[str]:
    """The folded stem of each word. Accents go last, since most stemmers need them to see an ending."""
    if language == ENGLISH:
        found = _stemmed(folded, ENGLISH)
    else:
        found = _stemmed(spellings, language)
        if language in OTHER_SCRIPT:
            english = iter(_stemmed(list(filter(str.isascii, spellings)), ENGLISH))
            found = [next(english) if word.isascii() else own for word, own in zip(spellings, found, strict=True)]
    return [stem or word for stem, word in zip(fold_all(found), folded, strict=True)]

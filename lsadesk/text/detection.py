"""Which language a text is in."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache

import pycld2

from lsadesk.text.languages import ENGLISH, OTHER_SCRIPT, SNOWBALL, WITH_STOP_LIST, own_stop_words
from lsadesk.text.words import spelling, split_words

_MODERN_CODES = {"iw": "he", "zh-Hant": "zh"}
# ISO 639-2, as MARC uses it, for the languages that are stemmed or have a script of their own.
_THREE_LETTERS = {
    "ar": "ara", "hy": "arm hye", "eu": "baq eus", "ca": "cat", "cs": "cze ces", "da": "dan", "nl": "dut nld",
    "en": "eng", "eo": "epo", "et": "est", "fi": "fin", "fr": "fre fra", "de": "ger deu", "el": "gre ell", "hi": "hin",
    "hu": "hun", "id": "ind", "ga": "gle", "it": "ita", "lt": "lit", "ne": "nep", "no": "nor nob", "fa": "per fas",
    "pl": "pol", "pt": "por", "ro": "rum ron", "ru": "rus", "sr": "srp", "st": "sot", "es": "spa", "sv": "swe",
    "ta": "tam", "tr": "tur", "yi": "yid", "hr": "hrv", "bs": "bos", "nn": "nno", "ms": "may msa", "zh": "chi zho",
    "ja": "jpn", "ko": "kor", "th": "tha", "he": "heb", "uk": "ukr", "bg": "bul",
}  # fmt: skip
_ONLY_ENGLISH = frozenset(
    ["the", "The", "and", "with", "that", "this", "This", "from", "which", "are", "not", "can", "when", "its", "their"]
)
_SAMPLE = 700
_SHORT = 300


def settled_languages(texts: Sequence[str], stated: Sequence[str], usual: str) -> list[str]:
    """A text too short to show its language takes the one that is stated for it.

    Failing that it takes the library's, or that of the texts beside it: in a new library, or for another alphabet.
    """
    known = [
        (len(text) < _SHORT and code) or detect_language(text) or code
        for text, code in zip(texts, map(_stated_code, stated), strict=True)
    ]
    commonest = Counter(filter(None, known)).most_common(1)
    usual = usual or (commonest[0][0] if commonest else ENGLISH)
    written = Counter((_script(text), code) for text, code in zip(texts, known, strict=True) if code in OTHER_SCRIPT)
    by_script = {script: code for (script, code), _ in reversed(written.most_common()) if script}
    if usual in OTHER_SCRIPT or not by_script:
        return [code or usual for code in known]
    return [code or by_script.get(_script(text), usual) for text, code in zip(texts, known, strict=True)]


def _script(text: str) -> str:
    """Of its first letter; empty for Latin."""
    letter = next(filter(str.isalpha, text[:_SHORT]), "a")
    return "" if letter < "\u0370" else unicodedata.name(letter, "").partition(" ")[0].removeprefix("LATIN")


@lru_cache(maxsize=256)
def _stated_code(stated: str) -> str:
    """From "French", "fre" or "fr-CA"; of several, the first. Empty for what is no known language."""
    first = re.split(r"[\W_]", stated.strip().lower())[0]
    code = next((code for code, longer in _THREE_LETTERS.items() if first in longer.split()), language_code(first))
    return code if len(code) == 2 and code in _names() and code != "un" else ""


def detect_language(text: str) -> str:
    """The ISO 639-1 code of the text's language, or "" where the text gives too little to go on."""
    if len(text) > 3 * _SAMPLE:
        text = " ".join(text[start : start + _SAMPLE] for start in range(len(text) // 9, len(text), len(text) // 3))
    words = text.split()
    if len(text) < _SHORT and text.isascii() and len(_ONLY_ENGLISH.intersection(words)) > 1:
        return ENGLISH  # A surer sign than cld2 has in so few words, and far quicker.
    # cld2 raises on control characters and unassigned code points.
    reliable, _, guesses = pycld2.detect(" ".join(filter(str.isprintable, words)), isPlainText=True)
    # Translations often keep English passages and commands, which lose little under another stemmer.
    code = next((code for _, code, share, _ in guesses if code not in (ENGLISH, "un") and share >= 30), guesses[0][1])
    code = _MODERN_CODES.get(code, code)
    if code == ENGLISH or code in OTHER_SCRIPT:
        return str(code)
    if not reliable or len(code) != 2 or code == "un":
        return ""
    if text.isascii() or len(text) < _SHORT:  # Names and jargon mislead cld2, so ask for a second sign.
        if code in WITH_STOP_LIST:
            written = [spelling(word.decode()) for word in set(split_words(text))]
            return str(code) if sum(map(own_stop_words(written, code).__contains__, written)) >= 2 else ""
        return str(code) if code in SNOWBALL and (len(text) >= _SHORT or not text.isascii()) else ""
    return str(code)


@cache
def _names() -> dict[str, str]:
    return {_MODERN_CODES.get(code, code): name.title() for name, code in reversed(pycld2.LANGUAGES)}


def language_name(code: str) -> str:
    return _names().get(code, code)


def language_code(name: str) -> str:
    """The code of a language given by its English name, or by its code."""
    return next((code for code, known in _names().items() if known.lower() == name.lower()), name.lower())

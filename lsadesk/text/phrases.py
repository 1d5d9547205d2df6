"""Runs of words that could name something. Punctuation, stop words, common verbs and code all end a run.

No tagger is needed, so it works in any language that has a stop list, and best in English.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import filterfalse
from pathlib import Path
from typing import NamedTuple

import lsadesk_resources
from lsadesk.machine import courtesy
from lsadesk.text.languages import ENGLISH
from lsadesk.text.terms import Lexicon, read_words
from lsadesk.text.words import is_unspaced

_OPENERS, _CLOSERS = "\"'“‘«„([*¿¡", "\"'”’»)]*.,;:!?…"
_JOINERS = re.compile(r"[-‐'’/&]|\+\+$|#$")
_CODE = re.compile(r"[_=(),.:;<>`\"\[\]{}]")
"""Signs that no word has inside it. Most of what is new in a technical text is turned away by these."""
_ELISION = re.compile(r"^(?:[cdjlmnst]|qu|dell|all|un)['’](?=\w)", re.IGNORECASE)
# A line break ends a phrase unless the sentence plainly goes on. Hiragana are the particles of Japanese.
_BREAK = re.compile(r"\n(?![^\S\n]*[a-zà-ÿа-я])|[—–\t。，、；：！？（）「」『』《》،؛।]|--+|[\u3041-\u3096]+")
_BEFORE_VERB = frozenset(
    ["to", "we", "i", "you", "they", "he", "she", "it", "who", "can", "cannot", "could", "may", "might", "must",
     "shall", "should", "will", "would", "which", "not"]
)  # fmt: skip
_NOT_ADVERBS = ("family", "supply", "assembly", "anomaly", "monopoly", "italy", "july", "fly", "rally", "elly")
_NOT_PLURALS = ("ss", "us", "is", "ics", "as", "os", "series", "news", "sales", "sports")
_CONTRACTIONS = tuple(mark + ending for mark in "'’" for ending in ("t", "ll", "ve", "re", "d", "m"))
_LONGEST_WORD, _LONGEST_UNSPACED = 28, 8


class Token(NamedTuple):
    """What stands between two spaces."""

    written: str
    """Without the punctuation around it."""
    stem: str
    """Empty where the token can be no part of a phrase."""
    keys: tuple[int, ...] = ()
    """Its terms: several for a hyphenated word."""
    opens: bool = False
    closes: bool = False
    weak: bool = False
    """A participle, which may describe the word after it but names nothing itself."""
    announces_verb: bool = False
    announces_noun: bool = False


Phrase = tuple[Token, ...]


def _verb_forms(verb: str) -> list[str]:
    if verb.endswith("y") and verb[-2] not in "aeiou":
        return [verb, f"{verb[:-1]}ies", f"{verb[:-1]}ied", f"{verb}ing"]
    roots = [verb.removesuffix("e"), verb + verb[-1]]
    return [verb, f"{verb}s", f"{verb}es", *(root + ending for root in roots for ending in ("ed", "ing"))]


@cache
def _listed(mark: str) -> frozenset[str]:
    lines = Path(lsadesk_resources.__file__).with_name("phrase_words.txt").read_text("utf-8").splitlines()
    return frozenset(word for line in lines if line.startswith(mark) for word in line.split()[1:])


@cache
def _breaks() -> frozenset[str]:
    return _listed("-") | {form for verb in _listed("+") for form in _verb_forms(verb)}


def is_vague(word: str) -> bool:
    return word.lower() in _listed("~") or word.lower().removesuffix("s") in _listed("~")


def is_plural(word: str) -> bool:
    return word.endswith("s") and not word.endswith(_NOT_PLURALS)


def _is_wordlike(written: str) -> bool:
    if written.isascii() and written.isalpha():
        return len(written) <= _LONGEST_WORD
    letters = _JOINERS.sub("", written)
    if len(written) > (_LONGEST_UNSPACED if is_unspaced(written) else _LONGEST_WORD) or not written[:1].isalnum():
        return False
    if letters.isascii():
        figures = sum(map(str.isdigit, letters))
        return letters.isalnum() and 2 * figures <= len(letters) and (not written[0].isdigit() or not letters.islower())
    return len(letters) > 1 and all(unicodedata.category(letter)[0] in "LM" for letter in letters)


def _token(piece: str, language: str) -> Token:
    opened = piece.lstrip(_OPENERS)
    written = opened.rstrip(_CLOSERS).removesuffix("'s").removesuffix("’s")
    if language != ENGLISH:
        written = _ELISION.sub("", written)
    if _CODE.search(written):
        return Token(written, "")
    lower, closes = written.lower(), not opened.endswith(written)
    is_english = language == ENGLISH
    is_adverb = is_english and written.endswith("ly") and not lower.endswith(_NOT_ADVERBS)
    is_command = written.isupper() and lower in _listed("+")  # As CREATE is in SQL.
    is_listed = lower in _breaks() and not is_command
    is_break = is_adverb or is_listed or lower.endswith(_CONTRACTIONS) or not _is_wordlike(written)
    words = [] if is_break else read_words(written, language)
    keys = tuple([word.key for word in words if word.key])
    if not keys:
        verb, noun = is_english and lower in _BEFORE_VERB, lower in _listed("^")
        return Token(written, "", announces_verb=verb and not closes, announces_noun=noun and not closes)
    stem = " ".join([word.stem or word.folded for word in words])
    # A plural ends a compound, and so does a verb in -s.
    closes |= is_english and written.islower() and is_plural(lower)
    weak = is_english and lower.endswith("ed") and not lower.endswith("eed") and len(lower) > 4
    return Token(written, stem, keys, opened != piece, closes, weak)


def _tokens_of(pieces: list[str], language: str) -> list[Token]:
    bare = [piece.strip(_OPENERS + _CLOSERS) for piece in pieces]
    read_words(" ".join(filterfalse(_CODE.search, bare)), language)  # Stemming them together is quicker.
    return [_token(piece, language) for piece in pieces]


@cache
def _known_tokens(language: str) -> Lexicon[str, Token]:
    return Lexicon(language, _tokens_of)


def tokens(text: str, language: str) -> list[Token]:
    courtesy.give_way()
    return _known_tokens(language).look_up([*_BREAK.sub(" . ", text).split(), "."])


def phrases(text: str, language: str) -> Iterator[Phrase]:
    """Each longest run, in the order of the text."""
    return (run for run, _ in placed_phrases(text, language))


def placed_phrases(text: str, language: str) -> Iterator[tuple[Phrase, Token]]:
    """With each run, the token before it."""
    run: list[Token] = []
    before = opener = Token("", "")
    for token in tokens(text, language):
        if run and (not token.stem or token.opens or run[-1].closes or token.weak):
            if not run[-1].weak:
                yield tuple(run), opener
            run = []
            if token.weak and not token.opens and "-" not in token.written:
                continue  # After a noun, it is the sentence's verb.
        if token.stem and not (before.announces_verb and _could_be_verb(token.written)):
            opener = opener if run else before
            run.append(token)
        before = token


def _could_be_verb(word: str) -> bool:
    return word.islower() and word.isalpha() and not word.endswith(("al", "ic", "ion", "ity", "ous", "ing", "ive"))


def stems(phrase: Phrase) -> str:
    """What two spellings of one phrase have in common."""
    return " ".join([token.stem for token in phrase])


def written(phrase: Phrase) -> str:
    return " ".join([token.written for token in phrase])

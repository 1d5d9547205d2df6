"""Where words begin and end, and the folded form they are matched in.

Scripts written without spaces are cut into overlapping pairs of characters, which needs no dictionary.
"""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

_UNSPACED = r"[[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]&&[\p{L}\p{Nl}]]"
_MARKS = r"[\p{M}\uff9e\uff9f\u1160-\u11ff]"
_SPACED = rf"[[\p{{L}}\p{{N}}\p{{M}}\xad\u200c\u200d\u2060]--{_UNSPACED}]"
# Chinese and Japanese lines wrap anywhere, so a line break before these letters does not end a word.
_WRAP = r"\n(?=[\u3041-\u3096\u30a1-\u30fa\u4e00-\u9fff])"
# Anything but ASCII and the common Latin and Cyrillic letters, which are parts of words wherever they stand.
_OTHER = r"[^\x00-\x7f\xc0-\xd6\xd8-\xf6\xf8-\u024f\u0400-\u0481]"
_OTHERS = re.compile(rf"{_OTHER}{_OTHER}*(?:{_WRAP}{_OTHER}+)*")

# C++ and C# keep their signs, carried through the split as two bytes that UTF-8 never uses.
_SIGNED = re.compile(
    rb"(?:\+\+(?<=[cC]\+\+)(?<![\w\x80-\xff]...)|#(?<=[cCfF]#)(?<![\w\x80-\xff]..))(?![\w+#\x80-\xff])", re.DOTALL
)
_SIGNED_WORDS = b"c++", b"C++", b"c#", b"C#", b"f#", b"F#"
_PLUS, _SHARP = b"+#"  # A number is found in bytes far sooner than other bytes are.
_HIDE_SIGNS = bytes.maketrans(b"+#", b"\xfe\xff")
_SEPARATE = bytes(
    {0xFE: ord("+"), 0xFF: ord("#")}.get(byte, byte)
    if byte > 127
    else ord(chr(byte).lower() if chr(byte).isalnum() else " ")
    for byte in range(256)
)
_CONTINUATIONS = bytes(range(0x80, 0xC0))
# Accents and optional vowel points. Marks that make a different letter (kana, Thai, Indic scripts) stay.
_ACCENTS = re.compile(
    r"[\u0300-\u036f\u0591-\u05c7\u0610-\u061a\u0640\u064b-\u065f\u0670\ufe00-\ufe0f"
    r"\u02b9-\u02bc\u02be\u02bf\ufe20-\ufe2f]"  # The primes and ties with which catalogues romanise names.
)
_PLAIN_LETTERS = {"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe"}
_UNPLAIN = re.compile(f"[{''.join(_PLAIN_LETTERS)}]")


@dataclass(frozen=True, slots=True)
class _Patterns:
    piece: Any
    letter: Any
    not_word: Any


@cache
def _patterns() -> _Patterns:
    import regex  # Slow to import, and plain ASCII never needs it.

    letter = f"{_UNSPACED}{_MARKS}*"
    return _Patterns(
        piece=regex.compile(rf"({letter}(?:(?:{_WRAP})?{letter})*)|({_SPACED}+)|(?s:.)", regex.V1),
        letter=regex.compile(letter, regex.V1),
        not_word=regex.compile(r"[^\p{L}\p{N}\p{M}+#]"),
    )


def _pairs(run: str) -> list[tuple[int, int]]:
    letters = [letter.span() for letter in _patterns().letter.finditer(run)]
    return [(first[0], second[1]) for first, second in pairwise(letters)] or letters


@lru_cache(maxsize=1 << 16)
def _spaced(run: str) -> str:
    """A run of `_OTHERS`, with spaces wherever a word ends."""
    pieces = []
    for unspaced, word in _patterns().piece.findall(run):
        if unspaced:
            letters = _patterns().letter.findall(unspaced)
            pieces.append(f" {' '.join(map(''.join, pairwise(letters))) or unspaced} ")
        else:
            pieces.append(word or " ")
    return "".join(pieces)


def _separate_ascii(data: bytes) -> bytes:
    if (_PLUS in data or _SHARP in data) and max(map(data.find, _SIGNED_WORDS)) >= 0:
        data = _SIGNED.sub(lambda signs: signs[0].translate(_HIDE_SIGNS), data)
    return data.translate(_SEPARATE)


def separated(text: str) -> bytes:
    """The text in UTF-8 with nothing but spaces between its words."""
    if not text.isascii():
        text = _OTHERS.sub(lambda run: _spaced(run[0]), text)
    return _separate_ascii(text.encode())


def split_words(text: str) -> list[bytes]:
    """The words in UTF-8. Only ASCII letters are lowered: `spelling` does the rest, once for each distinct word."""
    return separated(text).split()


@lru_cache(maxsize=1 << 12)
def _twin(run: str) -> tuple[str, list[tuple[int, int]]]:
    """For a run of `_OTHERS`: ASCII of the same length with its spaced words, and where its pairs are."""
    pieces = list(_patterns().piece.finditer(run))
    pairs = [(piece.start() + a, piece.start() + b) for piece in pieces if piece[1] for a, b in _pairs(piece[1])]
    return "".join(("x" if piece[2] else " ") * len(piece[0]) for piece in pieces), pairs


def spans_between_spaces(spaced: bytes) -> NDArray[np.int64]:
    """Words x (start, end)."""
    is_gap = np.frombuffer(b" " + spaced + b" ", np.uint8) == ord(" ")
    spans: NDArray[np.int64] = (is_gap[1:] != is_gap[:-1]).nonzero()[0].reshape(-1, 2)
    return spans


def word_spans(text: str, spaced: bytes) -> NDArray[np.int64]:
    """Words x (start, end), in characters. `spaced` is the text `separated`."""
    twin = spaced if spaced.isascii() else spaced.translate(None, _CONTINUATIONS)
    if len(twin) == len(text):  # Only cutting into pairs adds characters.
        return spans_between_spaces(twin)
    pairs: list[tuple[int, int]] = []

    def stand_in(run: re.Match[str]) -> str:
        plain, own = _twin(run[0])
        pairs.extend([(run.start() + start, run.start() + end) for start, end in own])
        return plain

    spans = spans_between_spaces(_separate_ascii(_OTHERS.sub(stand_in, text).encode()).translate(None, _CONTINUATIONS))
    spans = np.concatenate([spans, pairs])
    return spans[spans[:, 0].argsort()]


def spelling(word: str) -> str:
    """The word as it is shown: lower case, with its accents, without ligatures or soft hyphens."""
    if word.isascii():
        return word.lower()
    shown = unicodedata.normalize("NFKC", word).replace("İ", "i").lower()
    return shown if shown.isalnum() else str(_patterns().not_word.sub("", shown))


def spell_all(words: list[bytes]) -> list[str]:
    """The `spelling` of each word in UTF-8. None may hold a line break."""
    joined = b"\n".join(words).decode()
    if joined.isascii():
        return joined.lower().split("\n")[: len(words)]
    shown = unicodedata.normalize("NFKC", joined).replace("İ", "i").lower().split("\n")
    return [own if own.isalnum() else spelling(word.decode()) for own, word in zip(shown, words, strict=True)]


def fold(word: str) -> str:
    """A spelling as it is matched: without accents."""
    if word.isascii():
        return word
    bare = _ACCENTS.sub("", unicodedata.normalize("NFD", word.casefold()))
    return _UNPLAIN.sub(lambda letter: _PLAIN_LETTERS[letter[0]], unicodedata.normalize("NFC", bare))


def fold_all(words: list[str]) -> list[str]:
    """None may hold a space."""
    joined = " ".join(words)
    return words if joined.isascii() else fold(joined).split(" ")


def folded_words(text: str) -> str:
    """The text's words as they are matched, with spaces between them."""
    spaced = separated(text)
    return spaced.decode() if spaced.isascii() else fold(" ".join(spell_all(spaced.split())))


def is_unspaced(word: str) -> bool:
    """Whether the word is in a script that is cut into pairs."""
    return not word.isascii() and _patterns().letter.match(word) is not None


def displayable(name: str) -> str:
    """A file name fit to show, reading any bytes that are not UTF-8 as Latin-1."""
    if name.isascii():
        return name
    return re.sub(r"[\ud800-\udfff]", lambda byte: chr(ord(byte[0]) & 0xFF), name)

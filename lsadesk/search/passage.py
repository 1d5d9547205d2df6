"""A piece of a text, split into words once for all that is asked of it."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

from lsadesk.machine import courtesy
from lsadesk.text.languages import Item, in_each_language
from lsadesk.text.numbering import Numbering, with_room
from lsadesk.text.terms import MOST_REMEMBERED, Word, forms_of, read_words
from lsadesk.text.words import separated, spelling, word_spans

_PAIR = np.dtype([("key", np.uint64), ("form", np.uint64)])
_AT_ONCE = 20


def form_code(folded: str) -> int:
    """Stands for one folded form, as a key does for all the forms of a term. No stem starts with a space."""
    return xxh3_64_intdigest(f" {folded}".encode())


class _Codes:
    """Each word's key and `form_code`, in one language, for any thread."""

    def __init__(self, language: str) -> None:
        self._language, self._lock = language, threading.Lock()
        self._numbering, self._codes, self._size = Numbering(), np.zeros(0, _PAIR), 0

    def of(self, spaced: bytes) -> NDArray[np.uint64]:
        with self._lock:
            if self._size > MOST_REMEMBERED:
                self._numbering, self._size = Numbering(), 0
            numbers, _ = self._numbering.number(spaced)
            if new := self._numbering.words[(known := self._size) :]:
                forms = forms_of(new, self._language)
                self._codes = with_room(self._codes, known + len(new))
                added = self._codes[known : known + len(new)]
                added["key"], added["form"] = forms.keys, list(map(form_code, forms.folded))
                self._size += len(new)  # Last, so that an interrupted search leaves no word without its codes.
            return self._codes.take(numbers).view(np.uint64)


_lexicon = cache(_Codes)


class Passage(NamedTuple):
    """A word's *place* is its number among the passage's words, stop words included."""

    text: str
    language: str
    start: int
    codes: NDArray[np.uint64]
    """Each word's key and then its `form_code`."""
    edges: NDArray[np.int64]

    def words(self) -> list[Word]:
        return read_words(self.text, self.language)

    def term_keys(self) -> list[int]:
        """Each word's; 0 for one that is no term."""
        keys: list[int] = self.codes[::2].tolist()
        return keys

    def find(self, codes: Iterable[int]) -> list[tuple[int, int]]:
        """Which key or `form_code`, and the place, for each word that has one; in the order of `codes`."""
        met = (np.fromiter(codes, np.uint64)[:, None] == self.codes).ravel().nonzero()[0]
        size = len(self.edges)
        return [divmod(at >> 1, size) for at in met.tolist()]

    def spans(self, places: list[int] | None = None) -> list[list[int]]:
        """The start and end in `text` of each word, or of those at these places."""
        listed: list[list[int]] = (self.edges if places is None else self.edges.take(places, axis=0)).tolist()
        return listed

    def spellings(self, places: list[int]) -> list[str]:
        return [spelling(self.text[start:end]) for start, end in self.spans(places)]


def in_batches(items: Sequence[Item]) -> Iterator[Sequence[Item]]:
    """Enough to share the work, and few enough to bound its memory and how long Python's lock is held."""
    return (items[start : start + _AT_ONCE] for start in range(0, len(items), _AT_ONCE))


def split_passages(pieces: Sequence[tuple[str, str, int]]) -> list[Passage]:
    """Each is a text, its language and its start. Many are split for much less than each alone."""
    passages = []
    for batch in in_batches(pieces):
        courtesy.give_way()
        passages += in_each_language(_split, batch, [language for _, language, _ in batch])
    return passages


def _split(pieces: list[tuple[str, str, int]], language: str) -> Iterator[Passage]:
    spaced = [separated(text) for text, _, _ in pieces]
    codes = _lexicon(language).of(b" ".join(spaced))
    for piece, own in zip(pieces, spaced, strict=True):
        edges = word_spans(piece[0], own)
        yield Passage(*piece, codes[: edges.size], edges)
        codes = codes[edges.size :]


def split_passage(text: str, language: str, start: int = 0) -> Passage:
    return split_passages([(text, language, start)])[0]

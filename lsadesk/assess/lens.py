"""The space in which supplied texts are judged: the library's, or one of their own if it knows too little of them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from lsadesk.space.arrays import Floats
from lsadesk.space.fitting import SpaceSettings, fit_space
from lsadesk.space.model import Space
from lsadesk.store.snapshot import Snapshot
from lsadesk.text.counts import locate
from lsadesk.text.detection import detect_language
from lsadesk.text.languages import ENGLISH
from lsadesk.text.terms import Word, read_words

Words = Sequence[Word]

LEAST_COVERAGE = 0.6
"""The share of the texts' terms that the library's space must know."""
_SAMPLED_TEXTS = 40


def term_keys(words: Words) -> NDArray[np.uint64]:
    return np.array([word.key for word in words if word.key], np.uint64)


def term_counts(keys: NDArray[np.uint64], texts: Sequence[Words]) -> csr_array:
    """Texts x `keys`, which are sorted."""
    found = [term_keys(words) for words in texts]
    known, columns = locate(keys, np.concatenate([keys[:0], *found]))
    rows = np.arange(len(texts)).repeat(np.array([len(own) for own in found], int))[known]
    return csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape=(len(texts), len(keys)))


@dataclass(frozen=True, eq=False)
class Lens:
    space: Space
    keys: NDArray[np.uint64]
    """The space's terms, sorted. The next two go with them."""
    spellings: Sequence[str]
    frequencies: NDArray[np.int64]
    is_own: bool
    """It was built from the texts supplied."""

    def vectors(self, texts: Sequence[Words]) -> Floats:
        """A unit vector for each text; zero for one with no known term."""
        return self.space.fold(term_counts(self.keys, texts))

    def columns(self, words: Words) -> NDArray[np.int64]:
        return locate(self.keys, term_keys(words))[1]

    @cached_property
    def term_vectors(self) -> Floats:
        return self.space.term_vectors()


def language_of(snapshot: Snapshot, texts: Sequence[str]) -> str:
    """The language that most of the texts are in. A few words are in whichever of the library's knows them best."""
    sample = texts[:: 1 + len(texts) // _SAMPLED_TEXTS]
    if votes := Counter(filter(None, map(detect_language, sample))):
        return votes.most_common(1)[0][0]
    main = snapshot.catalog.main_language() or ENGLISH
    if snapshot.saved_space is None:
        return main
    text, concepts = " ".join(sample)[:2000], snapshot.concepts
    languages = [main, *snapshot.keyword.languages]
    return max(languages, key=lambda language: len(concepts.columns_of(term_keys(read_words(text, language)))))


def library_lens(snapshot: Snapshot) -> Lens:
    concepts = snapshot.concepts
    return Lens(concepts.space, concepts.term_keys, concepts.spellings, concepts.term_frequencies, is_own=False)


def own_lens(pieces: Sequence[Words]) -> Lens:
    """A space fitted to these pieces. Their order makes no difference to it."""
    spelled = Counter((word.key, word.spelling) for words in pieces for word in words if word.key)
    commonest = dict(pair for pair, _ in reversed(spelled.most_common())) or {0: ""}
    keys = np.array(sorted(commonest), np.uint64)
    counts = term_counts(keys, sorted(pieces, key=tuple))
    space = fit_space(counts, np.arange(len(pieces)), SpaceSettings()).space
    spellings = [commonest[key] for key in keys.tolist()]
    return Lens(space, keys, spellings, np.bincount(counts.indices, minlength=len(keys)), is_own=True)


def covers(snapshot: Snapshot, pieces: Sequence[Words]) -> bool:
    if snapshot.saved_space is None:
        return False
    keys = np.concatenate([term_keys(words) for words in pieces])
    return len(snapshot.concepts.columns_of(keys)) >= LEAST_COVERAGE * len(keys)


def lens_for(snapshot: Snapshot, pieces: Sequence[Words]) -> Lens:
    return library_lens(snapshot) if covers(snapshot, pieces) else own_lens(pieces)

"""Words for an idea: the few words whose vectors sum closest to a passage's."""

from dataclasses import dataclass

import numpy as np

from lsadesk.assess.lens import language_of, lens_for
from lsadesk.assess.prose import read_prose
from lsadesk.errors import UsageError
from lsadesk.space.arrays import Floats, unit_rows
from lsadesk.store.snapshot import Snapshot

_CANDIDATES = 2000
_ROUNDS = 3
_OWN_WORDS = 0.04
"""Of two words that do equally well, the passage's own is the easier to recognise."""
_DOUBT = 0.15
"""A word seen in few texts has a chancy vector, and loses this share of its worth, over the root of their number."""


@dataclass(frozen=True, slots=True)
class IdeaWord:
    word: str
    closeness: float
    """The cosine between the passage and the sum of the words up to this one."""
    in_passage: bool


@dataclass(frozen=True)
class Idea:
    words: list[IdeaWord]
    own_space: bool


def closest_sum(vectors: Floats, target: Floats, trust: Floats, count: int) -> list[int]:
    """Up to `count` unit rows whose sum points closest to `target`: added greedily, then exchanged while that helps."""

    def cosine(rows: list[int]) -> float:
        return float(unit_rows(vectors[rows].sum(axis=0)) @ target)

    def best_beside(others: list[int], among: list[int] | None = None) -> int:
        total = vectors[others].sum(axis=0)
        cosines = (total @ target + vectors @ target) / np.sqrt((total @ total + 2 * vectors @ total + 1).clip(1e-9))
        worth = cosines - (1 - trust) / (len(others) + 1)
        worth[others] = -np.inf
        return int(worth.argmax()) if among is None else max(among, key=worth.__getitem__)

    chosen: list[int] = []
    while len(chosen) < min(count, len(vectors)) and cosine([*chosen, best := best_beside(chosen)]) > cosine(chosen):
        chosen.append(best)
    for place in list(range(len(chosen))) * _ROUNDS:
        chosen[place] = best_beside(chosen[:place] + chosen[place + 1 :])
    ordered: list[int] = []
    while rest := [row for row in chosen if row not in ordered]:
        ordered.append(best_beside(ordered, rest))
    return ordered


def words_for_idea(snapshot: Snapshot, text: str, count: int, new_words: bool) -> Idea:
    prose = read_prose(text, language_of(snapshot, [text]))
    words = [word for sentence in prose.words for word in sentence]
    if not any(word.key for word in words):
        raise UsageError("Give a sentence or a passage that says what the idea is.")
    lens = lens_for(snapshot, prose.words)
    target, used = lens.vectors([words])[0], lens.columns(words)
    # A word's vector here is that of a text made of the word alone.
    vectors = unit_rows(lens.space.basis * lens.space.dimension_weights)
    nearness = vectors @ target
    if new_words:
        nearness[used] = 0
    columns = np.array(
        [
            column
            for column in np.argsort(-nearness, kind="stable")[:_CANDIDATES]
            if nearness[column] > 0
            and not any(map(str.isdigit, lens.spellings[column]))
            and (lens.is_own or snapshot.concepts.is_in_use(column))
        ],
        int,
    )
    trust = (1 - _DOUBT / lens.frequencies[columns].clip(1) ** 0.5).astype(np.float32)
    trust[np.isin(columns, used)] += _OWN_WORDS
    chosen = columns[closest_sum(vectors[columns], target, trust, count)]
    closenesses = (unit_rows(vectors[chosen].cumsum(axis=0)) @ target).tolist()
    found = zip(chosen.tolist(), closenesses, strict=True)
    return Idea([IdeaWord(lens.spellings[each], near, each in used) for each, near in found], lens.is_own)

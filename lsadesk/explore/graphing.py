"""Making a concept graph from a document, a chapter, or several documents."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lsadesk.explore.graph import ConceptGraph, Edge, Node, Use, link_matrix
from lsadesk.search.excerpts import excerpt_of
from lsadesk.search.intent import rarities
from lsadesk.search.marking import Highlight, merged
from lsadesk.search.passage import Passage, split_passage
from lsadesk.space.arrays import Floats
from lsadesk.space.springs import page_ranks
from lsadesk.store.concepts import ConceptIndex
from lsadesk.store.entries import Entry
from lsadesk.store.snapshot import Snapshot
from lsadesk.text.phrases import is_vague, tokens
from lsadesk.text.terms import Word
from lsadesk.text.words import is_unspaced

MOST_DOCUMENTS = 60
_MOST_READ, _PIECE = 240_000, 4000
_NODES = 50
_REACH = 8
"""Words further apart than this, or in different sentences, are not near each other."""
_USES_KEPT = 5
_SENTENCE_END = re.compile(r"[.!?;。！？]\S?\s|[。！？]|\n\s*\n")


class Stretch(NamedTuple):
    entry: Entry
    start: int = 0
    end: int | None = None


class _Occurrence(NamedTuple):
    key: int
    place: int
    span: tuple[int, int]


class _Piece(NamedTuple):
    entry: Entry
    passage: Passage
    words: list[Word]
    occurrences: list[_Occurrence]


def _pieces(snapshot: Snapshot, stretches: Sequence[Stretch]) -> list[_Piece]:
    """Each stretch has an equal share of what is read, taken from all through it."""
    pieces, each = [], max(_MOST_READ // _PIECE // max(len(stretches), 1), 1)
    for entry, start, end in stretches:
        end = int(snapshot.catalog.terms(entry.text).counts.bounds[-1]) if end is None else end
        step = max((end - start) // each + 1, _PIECE)
        for first in range(start, end, step):
            text = snapshot.catalog.text(entry.text, first, min(first + _PIECE, end))
            passage = split_passage(text, entry.language, first)
            found = _occurrences(passage, words := passage.words())
            # A word at a cut may be broken.
            pieces.append(_Piece(entry, passage, words, found[first > start : len(found) - (first + _PIECE < end)]))
    return pieces


def _occurrences(passage: Passage, words: list[Word]) -> list[_Occurrence]:
    named = {key for token in tokens(passage.text, passage.language) for key in token.keys}
    spans = passage.spans()
    ends = [found.start() for found in _SENTENCE_END.finditer(passage.text)]
    sentences = np.searchsorted(ends, [start for start, _ in spans]).tolist()
    return [
        _Occurrence(word.key, place + _REACH * sentences[place], (spans[place][0], spans[place][1]))
        for place, word in enumerate(words)
        if word.key in named or (word.key and is_unspaced(word.spelling))
    ]


def _key_concepts(concepts: ConceptIndex, pieces: list[_Piece]) -> tuple[dict[int, str], Counter[int]]:
    """The base form of each, which is its shortest spelling in use; and how often every term is used."""
    counts = Counter(each.key for piece in pieces for each in piece.occurrences)
    spellings: dict[int, Counter[str]] = defaultdict(Counter)
    for used, count in Counter(word for piece in pieces for word in piece.words).items():
        spellings[used.key][used.spelling] += count
    keys = np.fromiter(counts, np.uint64)
    spread = Counter(key for piece in pieces for key in {each.key for each in piece.occurrences})
    prominence = np.sqrt([(count - 0.75) * spread[key] for key, count in counts.items()])
    worth = prominence * np.minimum(rarities(concepts, keys), 4)
    chosen: dict[int, str] = {}
    for key in keys[np.argsort(-worth, kind="stable")].tolist():
        usual = [form for form, count in spellings[key].items() if 10 * count >= counts[key]] or list(spellings[key])
        word = min(usual, key=len)
        if (len(word) > 2 or not word.isascii()) and not is_vague(word) and word not in chosen.values():
            chosen[key] = word
        if len(chosen) == _NODES:
            break
    return chosen, counts


def _pair_rarities(concepts: ConceptIndex, keys: list[int]) -> Floats:
    """From how many of the library's texts hold both terms."""
    holders = concepts.holders(np.array(keys, np.uint64))
    together = np.zeros((len(keys), len(keys)), np.float32)
    for start in range(0, concepts.size, block := 1 << 16):
        held, inside = (
            np.zeros((min(block, concepts.size), len(keys)), np.float32),
            holders.rows // block == start // block,
        )
        held[holders.rows[inside] - start, holders.terms[inside]] = 1
        together += held.T @ held
    return np.log1p(concepts.size / np.maximum(together, 1))


def _edges(concepts: ConceptIndex, pieces: list[_Piece], words: dict[int, str]) -> tuple[Edge, ...]:
    places, names = {key: place for place, key in enumerate(words)}, list(words.values())
    nearness = np.zeros((len(words), len(words)))
    evidence: dict[frozenset[int], list[tuple[_Piece, _Occurrence, _Occurrence]]] = defaultdict(list)
    for piece in pieces:
        found = [each for each in piece.occurrences if each.key in places]
        for number, first in enumerate(found):
            for second in found[number + 1 : number + 1 + _REACH]:
                if (distance := second.place - first.place) <= _REACH and first.key != second.key:
                    nearness[places[first.key], places[second.key]] += 1 / distance
                    evidence[frozenset((places[first.key], places[second.key]))].append((piece, first, second))
    weights = (nearness + nearness.T) * _pair_rarities(concepts, list(words))
    edges = []
    for pair, seen in evidence.items():
        a, b = sorted(pair)
        source, target = (a, b) if nearness[a, b] >= nearness[b, a] else (b, a)
        edges.append(Edge(names[source], names[target], float(weights[a, b] / weights.max()), _uses(seen)))
    return tuple(sorted(edges, key=lambda edge: -edge.weight))


def _uses(seen: list[tuple[_Piece, _Occurrence, _Occurrence]]) -> tuple[Use, ...]:
    """The closest meetings of a pair, no two in the same few lines."""
    uses: dict[tuple[int, int], Use] = {}
    for piece, first, second in sorted(seen, key=lambda meeting: meeting[2].place - meeting[1].place):
        if len(uses) < _USES_KEPT and (spot := (id(piece), first.span[0] // 300)) not in uses:
            marks = merged([Highlight(*first.span), Highlight(*second.span)])
            uses[spot] = Use(piece.entry, excerpt_of(piece.entry, piece.passage, marks))
    return tuple(uses.values())


def make_graph(snapshot: Snapshot, stretches: Sequence[Stretch]) -> ConceptGraph:
    concepts, pieces = snapshot.concepts, _pieces(snapshot, stretches)
    words, counts = _key_concepts(concepts, pieces)
    edges = _edges(concepts, pieces, words)
    whole = concepts.fold(np.fromiter(counts, np.uint64), np.fromiter(counts.values(), np.float32))
    nodes = [
        Node(word, counts[key], rank, float(concepts.fold(np.array([key], np.uint64), np.ones(1)) @ whole))
        for (key, word), rank in zip(
            words.items(), page_ranks(link_matrix(list(words.values()), edges)).tolist(), strict=True
        )
    ]
    return ConceptGraph(tuple(sorted(nodes, key=lambda node: -node.rank)), edges)

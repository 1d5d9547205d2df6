"""A word's senses: the passages that use it, grouped by the words around it."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from lsadesk.explore.graph import Use
from lsadesk.explore.grouping import centre_of, parts
from lsadesk.explore.label_phrases import Sampled
from lsadesk.explore.labels import name_samples
from lsadesk.explore.result_groups import group_vectors
from lsadesk.explore.usage import Sample, without_boilerplate
from lsadesk.search.excerpts import excerpt_of
from lsadesk.search.intent import text_counts
from lsadesk.search.marking import Targets, WeightedTerms, highlights
from lsadesk.search.passage import Passage
from lsadesk.search.request import Request
from lsadesk.search.searcher import Searcher
from lsadesk.space.arrays import Floats, unit_rows
from lsadesk.space.division import Labels
from lsadesk.store.entries import Entry

_MOST_PASSAGES = 300
_MOST_SENSES = 5
_ONE_SENSE_FROM = 0.45
"""Groups whose centres have this cosine are one sense."""
_CONTEXT_WORDS = 30


@dataclass(frozen=True)
class Sense:
    word: str
    label: str
    share: float
    """Of the passages that were read."""
    terms: tuple[str, ...]
    uses: tuple[Use, ...]
    """Most typical first."""
    context: str
    """The words that most often stand around it in this sense."""

    def steer(self, request: Request | None = None) -> Request:
        """The request (by default, one for the word) with its concept moved towards this sense."""
        request = request or Request(self.word)
        return replace(request, like_texts=(*request.like_texts, self.context))


def _passages(searcher: Searcher, sought: WeightedTerms) -> list[tuple[Entry, Passage]]:
    """Drawn evenly from the texts that use the word, since the best matches would all be of its main sense."""
    concepts, catalog = searcher.snapshot.concepts, searcher.snapshot.catalog
    rows = np.unique(concepts.holders(sought.keys).rows)
    rows = np.random.default_rng(0).permutation(rows[concepts.alive[rows]])[:_MOST_PASSAGES]
    entries = [first for first, *_ in catalog.entries_of_texts(concepts.texts[rows].tolist()).values()]
    best = searcher.passages.best(entries, sought, None, _MOST_PASSAGES // max(len(entries), 1))
    return [(entry, passage) for entry, own in zip(entries, best, strict=True) for passage in own]


def _merged(vectors: Floats, labels: Labels) -> Labels:
    """Join the groups that are alike, and hand those too small to be a sense to their nearest."""
    while len(groups := np.unique(labels)) > 1:
        centres = unit_rows(np.array([vectors[labels == group].sum(axis=0) for group in groups]))
        likeness = centres @ centres.T - 3 * np.eye(len(groups))
        likeness[np.bincount(labels)[groups] < max(2, 0.03 * len(labels))] += 2
        if likeness.max() < _ONE_SENSE_FROM:
            break
        gone, kept = divmod(int(likeness.argmax()), len(groups))
        labels = np.where(labels == groups[gone], groups[kept], labels)
    return labels


def _use(entry: Entry, passage: Passage, keys: set[int]) -> Use:
    return Use(entry, excerpt_of(entry, passage, highlights(passage, Targets(keys))))


def senses_of(searcher: Searcher, word: str) -> list[Sense]:
    """Commonest first. A word with one meaning in this library has one; an unknown word has none."""
    concepts, own = searcher.snapshot.concepts, set(text_counts(searcher.vocabulary, word)[0].tolist())
    found = _passages(searcher, WeightedTerms.of(dict.fromkeys(own, 1.0)))
    if not found:
        return []
    contexts = [Counter(key for key in passage.term_keys() if key not in own) for _, passage in found]
    vectors = np.array([concepts.fold(np.fromiter(each, np.uint64), np.array([*each.values()])) for each in contexts])
    # What all the library's texts have in common would make any two senses look alike.
    usual = centre_of(concepts, np.arange(concepts.size))
    vectors = unit_rows(vectors - np.outer(vectors @ usual, usual))
    groups = parts(np.arange(len(found)), _merged(vectors, group_vectors(vectors, _MOST_SENSES, 8)))
    centres = unit_rows(np.array([vectors[group].sum(axis=0) for group in groups]))
    read = without_boilerplate([Sample("", passage.text, entry.language) for entry, passage in found])
    sampled = [Sampled([read[at] for at in group], vectors[group]) for group in groups]
    spellings = {each for _, passage in found for each in passage.spellings([at for _, at in passage.find(own)])}
    senses = []
    for group, centre, name in zip(groups, centres, name_samples(concepts, sampled, spellings), strict=True):
        typical = [found[at] for at in group[np.argsort(-(vectors[group] @ centre), kind="stable")]]
        around = Counter(each for _, passage in typical for each in dict.fromkeys(passage.words()) if each.key)
        common = [each.spelling for each, _ in around.most_common(_CONTEXT_WORDS) if each.key not in own]
        terms = tuple(term for term in name.terms if term.lower() not in spellings)
        uses = tuple(_use(entry, passage, own) for entry, passage in typical)
        senses.append(Sense(word, name.label, len(group) / len(found), terms, uses, " ".join([*terms, *common])))
    return senses

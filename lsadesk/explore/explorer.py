"""`library.explore`: what is in a library, and what goes with what."""

from __future__ import annotations

import threading
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from lsadesk.explore.chapters import Chapter, chapters_of
from lsadesk.explore.clusters import Cluster, ClusterTree
from lsadesk.explore.comparing import Comparison, compare
from lsadesk.explore.duplicates import Difference, Duplicates, differences, find_duplicates
from lsadesk.explore.graph import ConceptGraph
from lsadesk.explore.graphing import MOST_DOCUMENTS, Stretch, make_graph
from lsadesk.explore.grouping import evenly
from lsadesk.explore.keyphrases import keyphrases_of
from lsadesk.explore.labels import name_groups
from lsadesk.explore.map import DocumentMap, LayOut, make_map
from lsadesk.explore.related import RelatedTerms, Term, nearest_terms, related_terms
from lsadesk.explore.result_groups import Group, group_hits
from lsadesk.explore.senses import Sense, senses_of
from lsadesk.search.request import Hit
from lsadesk.search.searcher import Searcher
from lsadesk.store.entries import Entry
from lsadesk.store.snapshot import Snapshot

if TYPE_CHECKING:
    from lsadesk.explore.topics import Dimension, Topic, Topics


class Explorer:
    """Everything here raises NotReadyError while the library has no concepts."""

    def __init__(self, searcher: Callable[[], Searcher], lay_out: LayOut) -> None:
        self._searcher, self._lay_out, self._mapping = searcher, lay_out, threading.Lock()
        self._kept_topics: tuple[Snapshot, int | None, Topics] | None = None
        self._kept: tuple[Snapshot, ClusterTree] | None = None

    def terms(self, word: str, limit: int = 10) -> list[Term]:
        """The terms nearest to a word or a few words."""
        return nearest_terms(self._searcher(), word, limit)

    def related(self, document: str, limit: int = 8) -> RelatedTerms:
        searcher = self._searcher()
        return related_terms(searcher, searcher.snapshot.entry(document), limit)

    # Clusters

    def _tree(self) -> ClusterTree:
        snapshot, kept = self._searcher().snapshot, self._kept
        if kept is None or kept[0] is not snapshot:
            kept = self._kept = snapshot, ClusterTree(snapshot)
        return kept[1]

    def clusters(self, k: int | None = None) -> list[Cluster]:
        """The top level: `k` clusters, or as many as the library shows."""
        return self._tree().top(k)

    def subclusters(self, cluster: Cluster) -> list[Cluster]:
        return self._tree().below(cluster)

    def clusters_of(self, document: str) -> list[Cluster]:
        """From the top level to the leaf; empty for a document that is in none."""
        return self._tree().path_to(self._searcher().snapshot.entry(document).text)

    def members(self, cluster: Cluster, limit: int | None = None) -> list[Entry]:
        """Most typical first."""
        return self._tree().members(cluster, limit)

    def texts(self, cluster: Cluster) -> frozenset[int]:
        """For `Request.within`."""
        return frozenset(cluster.texts.tolist())

    def rename(self, cluster: Cluster, name: str) -> Cluster:
        """The name is kept in the notes, and follows the cluster through rebuilds. An empty one removes it."""
        return self._tree().rename(cluster, name)

    def key_terms(self, texts: Collection[int] | NDArray[np.int64]) -> tuple[str, ...]:
        """The words and phrases that set any selection apart from the library as a whole."""
        snapshot = self._searcher().snapshot
        rows, everything = snapshot.concepts.rows_of(texts), np.flatnonzero(snapshot.concepts.alive)
        groups = [own for own in (rows, np.setdiff1d(everything, rows)) if len(own)]
        return name_groups(snapshot.concepts, snapshot.catalog, groups)[0].terms if len(rows) else ()

    def result_clusters(self, hits: Iterable[Hit]) -> list[Group]:
        return group_hits(self._searcher().snapshot, hits)

    def keyphrases(self, document: str, limit: int = 10) -> list[str]:
        snapshot = self._searcher().snapshot
        return keyphrases_of(snapshot, snapshot.entry(document), limit)

    def all_keyphrases(self, limit: int = 10, only: str | None = None) -> Iterator[tuple[Entry, list[str]]]:
        snapshot = self._searcher().snapshot
        for entry in snapshot.catalog.all_entries() if only is None else [snapshot.entry(only)]:
            yield entry, keyphrases_of(snapshot, entry, limit)

    # The map

    def map(self) -> DocumentMap:
        """The first call after a rebuild takes some seconds, in another process."""
        with self._mapping:
            return make_map(self._searcher().snapshot.concepts, self._lay_out)

    def entries(self, texts: Iterable[int]) -> list[Entry]:
        """The documents that have these text numbers, in that order."""
        texts = list(texts)
        found = self._searcher().snapshot.catalog.entries_of_texts(texts)
        return [entry for text in texts for entry in found.get(text, ())]

    # The concept graph

    def chapters(self, document: str) -> list[Chapter]:
        snapshot = self._searcher().snapshot
        return chapters_of(snapshot.catalog.text(snapshot.entry(document).text))

    def graph(self, document: str, chapter: Chapter | None = None) -> ConceptGraph:
        """The unfiltered graph; `pruned` filters it."""
        snapshot = self._searcher().snapshot
        entry = snapshot.entry(document)
        return make_graph(snapshot, [Stretch(entry, chapter.start, chapter.end) if chapter else Stretch(entry)])

    def graph_of_texts(self, texts: Collection[int]) -> ConceptGraph:
        """The graph of a cluster, a selection or the results, from an even sample if they are many."""
        snapshot = self._searcher().snapshot
        sample = evenly(np.array(sorted(texts), np.int64), MOST_DOCUMENTS).tolist()
        return make_graph(snapshot, [Stretch(own[0]) for own in snapshot.catalog.entries_of_texts(sample).values()])

    # Words

    def senses(self, word: str) -> list[Sense]:
        return senses_of(self._searcher(), word)

    def compare(self, first: str, second: str) -> Comparison:
        """Each side is a word, a text, or a document's id or path."""
        return compare(self._searcher(), first, second)

    # Topics

    def _topics(self, count: int | None) -> Topics:
        from lsadesk.explore.topics import Topics  # It needs SciPy, which is slow to import.

        snapshot, kept = self._searcher().snapshot, self._kept_topics
        if kept is None or kept[:2] != (snapshot, count):
            kept = self._kept_topics = snapshot, count, Topics(snapshot, count)
        return kept[2]

    def topics(self, count: int | None = None) -> list[Topic]:
        return self._topics(count).topics

    def mixture(self, document: str, count: int | None = None) -> list[Topic]:
        """The document's topics, each with its share of the document."""
        text = self._searcher().snapshot.entry(document).text
        return self._topics(count).mixture(text)

    def dimensions(self, limit: int | None = None) -> list[Dimension]:
        from lsadesk.explore.topics import dimensions_of

        return dimensions_of(self._searcher().snapshot.concepts, limit)

    # Duplicates, which need no concepts

    def duplicates(self) -> list[Duplicates]:
        return find_duplicates(self._searcher().snapshot.catalog)

    def differences(self, first: str, second: str, limit: int = 50) -> list[Difference]:
        snapshot = self._searcher().snapshot
        old, new = (snapshot.catalog.text(snapshot.entry(document).text) for document in (first, second))
        return differences(old, new, limit)

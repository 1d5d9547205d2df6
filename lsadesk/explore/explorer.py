"""`library.explore`: what is in a library, and what goes with what."""

from collections.abc import Callable, Iterable, Iterator

from lsadesk.explore.clusters import Cluster, ClusterTree
from lsadesk.explore.keyphrases import keyphrases_of
from lsadesk.explore.related import RelatedTerms, Term, nearest_terms, related_terms
from lsadesk.explore.result_groups import Group, group_hits
from lsadesk.search.request import Hit
from lsadesk.search.searcher import Searcher
from lsadesk.store.entries import Entry
from lsadesk.store.snapshot import Snapshot


class Explorer:
    """Everything here raises NotReadyError while the library has no concepts."""

    def __init__(self, searcher: Callable[[], Searcher]) -> None:
        self._searcher = searcher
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

    def result_clusters(self, hits: Iterable[Hit]) -> list[Group]:
        return group_hits(self._searcher().snapshot, hits)

    def keyphrases(self, document: str, limit: int = 10) -> list[str]:
        snapshot = self._searcher().snapshot
        return keyphrases_of(snapshot, snapshot.entry(document), limit)

    def all_keyphrases(self, limit: int = 10, only: str | None = None) -> Iterator[tuple[Entry, list[str]]]:
        snapshot = self._searcher().snapshot
        for entry in snapshot.catalog.all_entries() if only is None else [snapshot.entry(only)]:
            yield entry, keyphrases_of(snapshot, entry, limit)

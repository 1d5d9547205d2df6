"""The cluster tree. Its top is stored with the space; a cluster is divided and named when first asked for."""

import json
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

from lsadesk.errors import UsageError
from lsadesk.explore.grouping import by_typicality, evenly
from lsadesk.explore.labels import name_groups
from lsadesk.explore.subjects import subjects_of
from lsadesk.explore.top_level import TopLevel, current_top_level, make_top_level
from lsadesk.store.census import extra_copies
from lsadesk.store.concepts import Rows
from lsadesk.store.entries import Entry
from lsadesk.store.snapshot import Snapshot
from lsadesk.text.counts import locate

SMALLEST_DIVIDED = 20
MOST_CLUSTERS = 200
_NAMES = "cluster name"
_WITNESSES = 40
"""A given name follows this many of the cluster's documents, so that it outlives the index."""


@dataclass(frozen=True)
class Cluster:
    id: int
    label: str
    size: int
    """Documents, counting every copy."""
    colour: int
    """A place in a palette, shared with all the clusters below it."""
    terms: tuple[str, ...] = ()
    above: tuple[str, ...] = ()
    """The labels that were found for the clusters that hold it, from the top down."""
    found_label: str = ""
    """The label before any renaming."""
    texts: NDArray[np.int64] = field(default_factory=lambda: np.zeros(0, np.int64), repr=False, compare=False)
    """Sorted."""

    @property
    def is_divisible(self) -> bool:
        """Whether it may have clusters below it."""
        return len(self.texts) >= SMALLEST_DIVIDED * max(len(self.above), 1)


class ClusterTree:
    """The clusters of one snapshot."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot, self._concepts, self._catalog = snapshot, snapshot.concepts, snapshot.catalog
        self._tops: dict[int | None, list[Cluster]] = {}
        self._below: dict[tuple[int, int], list[Cluster]] = {}

    @cached_property
    def _stored(self) -> TopLevel:
        return current_top_level(self._concepts, self._catalog)

    @cached_property
    def _copies(self) -> NDArray[np.int64]:
        """Each text that has several documents, and how many more than one."""
        return np.array(extra_copies(self._catalog), np.int64).reshape(-1, 2).T.copy()

    def _rows(self, texts: NDArray[np.int64]) -> Rows:
        rows = locate(self._concepts.texts, texts)[1]
        living: Rows = rows[self._concepts.alive[rows]]
        return living

    def _filled(self, cluster: Cluster, rows: Rows) -> Cluster:
        texts = self._concepts.texts[rows]
        size = len(texts) + int(self._copies[1][locate(texts, self._copies[0])[0]].sum())
        return replace(cluster, size=size, found_label=cluster.label, texts=texts)

    def top(self, k: int | None = None) -> list[Cluster]:
        if k is not None and not 1 <= k <= MOST_CLUSTERS:
            raise UsageError(f"The number of clusters must be from 1 to {MOST_CLUSTERS}.")
        if k not in self._tops:
            top = self._stored
            if k is not None and k != len(top.headings):
                top = make_top_level(self._concepts, self._catalog, k, top)
            clusters = [
                self._filled(Cluster(heading.id, heading.label, 0, heading.colour, heading.terms), self._rows(texts))
                for heading, texts in zip(top.headings, top.texts, strict=True)
            ]
            self._tops[k] = [cluster for cluster in clusters if cluster.size]
        return self._named(self._tops[k])

    def below(self, parent: Cluster) -> list[Cluster]:
        key = parent.id, xxh3_64_intdigest(parent.texts.tobytes())
        if key not in self._below:
            rows = self._rows(parent.texts)
            groups = subjects_of(self._concepts, self._catalog, rows, finely=True) if parent.is_divisible else []
            groups, above = groups if len(groups) > 1 else [], (*parent.above, parent.found_label)
            children: list[Cluster] = []
            for own, name in zip(groups, name_groups(self._concepts, self._catalog, groups, above), strict=True):
                namesakes = sum(child.label == name.label for child in children)
                lasting_id = xxh3_64_intdigest(json.dumps([parent.id, name.label, namesakes]).encode()) >> 16
                children.append(self._filled(Cluster(lasting_id, name.label, 0, parent.colour, name.terms, above), own))
            self._below[key] = children
        return self._named(self._below[key])

    def path_to(self, text: int) -> list[Cluster]:
        path, level = [], self.top()
        while holder := next((each for each in level if len(locate(each.texts, np.array([text]))[0])), None):
            path.append(holder)
            level = self.below(holder)
        return path

    def members(self, cluster: Cluster, limit: int | None = None) -> list[Entry]:
        texts = self._concepts.texts[by_typicality(self._concepts, self._rows(cluster.texts))[:limit]].tolist()
        entries = self._catalog.entries_of_texts(texts)
        return [entry for text in texts for entry in entries.get(text, ())][:limit]

    def rename(self, cluster: Cluster, name: str) -> Cluster:
        """An empty name brings back the one that was found."""
        name, notes = " ".join(name.split()), self._snapshot.notes
        changes: dict[str, object] = dict.fromkeys(self._names_of([cluster]).get(0, {}))
        if name and name != cluster.found_label:
            entries = self._catalog.entries_of_texts(evenly(cluster.texts, _WITNESSES).tolist())
            witnesses = sorted(own[0].id for own in entries.values())
            note = {"name": name, "depth": len(cluster.above), "share": self._share(cluster), "documents": witnesses}
            changes[f"{xxh3_64_intdigest(json.dumps(note).encode()):x}"] = note
        notes.put(_NAMES, changes)
        return replace(cluster, label=name or cluster.found_label)

    def _share(self, cluster: Cluster) -> float:
        return len(cluster.texts) / int(self._concepts.alive.sum())

    def _names_of(self, siblings: list[Cluster]) -> dict[int, dict[str, str]]:
        """By place, the notes that name a sibling: it has most of their documents, and has not swallowed others."""
        found: dict[int, dict[str, str]] = {}
        for key, note in self._snapshot.notes.items(_NAMES).items():
            if not siblings or note["depth"] != len(siblings[0].above):
                continue
            texts = np.array([entry.text for entry in map(self._catalog.find, note["documents"]) if entry], np.int64)
            for place, cluster in enumerate(siblings):
                if 2 * len(locate(cluster.texts, texts)[0]) > len(texts) and self._share(cluster) < 1.9 * note["share"]:
                    found.setdefault(place, {})[key] = note["name"]
        return found

    def _named(self, siblings: list[Cluster]) -> list[Cluster]:
        names = self._names_of(siblings)
        return [
            replace(cluster, label=min(names[place].values())) if place in names else cluster
            for place, cluster in enumerate(siblings)
        ]

"""A graph of the key concepts of some text, and what is left of it above a threshold."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from xml.etree import ElementTree

import numpy as np

from lsadesk.search.request import Excerpt
from lsadesk.space.arrays import Floats
from lsadesk.store.entries import Entry

SMALLEST_COMPONENT = 3
_FEWEST_EDGES, _MOST_EDGES = 14, 44
_READABLE = 8
"""A component of more words no longer reads as one concept."""


@dataclass(frozen=True)
class Use:
    """A place in a document."""

    entry: Entry
    excerpt: Excerpt


@dataclass(frozen=True)
class Node:
    word: str
    count: int
    centrality: float
    """PageRank in the whole graph, with 1 for the highest."""
    cosine: float
    """To the text as a whole, in the space."""

    @property
    def rank(self) -> float:
        return (self.centrality + max(self.cosine, 0)) / 2


@dataclass(frozen=True)
class Edge:
    source: str
    """The word that tends to come first."""
    target: str
    weight: float
    """1 for the strongest."""
    uses: tuple[Use, ...] = field(default=(), repr=False, compare=False)


@dataclass(frozen=True)
class ConceptGraph:
    nodes: tuple[Node, ...]
    """Highest rank first."""
    edges: tuple[Edge, ...]
    """Strongest first."""

    @cached_property
    def usual_threshold(self) -> float:
        """Of those that leave no more edges than a glance takes in, the one that shows most in readable components."""

        def readable(threshold: float) -> float:
            return sum(min(len(words), 2 * _READABLE - len(words)) for words in self.pruned(threshold).components())

        return max((edge.weight for edge in self.edges[:_MOST_EDGES][_FEWEST_EDGES::2]), key=readable, default=0.0)

    def pruned(self, threshold: float | None = None) -> "ConceptGraph":
        """Without the edges below the threshold, and without the small components that this leaves."""
        least = self.usual_threshold if threshold is None else threshold
        strong = ConceptGraph(self.nodes, tuple(edge for edge in self.edges if edge.weight >= least))
        kept = {word for component in strong.components() if len(component) >= SMALLEST_COMPONENT for word in component}
        nodes = tuple(node for node in self.nodes if node.word in kept)
        return ConceptGraph(nodes, tuple(edge for edge in strong.edges if edge.source in kept))

    def components(self) -> list[tuple[str, ...]]:
        """Each is one larger concept, with its words in the order of its arrows. In a loop, the weakest yields."""
        later: dict[str, set[str]] = {node.word: {node.word} for node in self.nodes}
        joined = {node.word: frozenset([node.word]) for node in self.nodes}
        following = defaultdict(list)
        for edge in self.edges:
            whole = joined[edge.source] | joined[edge.target]
            joined |= dict.fromkeys(whole, whole)
            if edge.source not in later[edge.target]:
                following[edge.source].append(edge.target)
                for reached in later.values():
                    if edge.source in reached:
                        reached |= later[edge.target]
        order: dict[str, None] = {}

        def visit(word: str) -> None:
            if word not in order:
                for target in reversed(following[word]):
                    visit(target)
                order[word] = None

        for node in reversed(self.nodes):
            visit(node.word)
        return [tuple(word for word in reversed(order) if word in whole) for whole in dict.fromkeys(joined.values())]

    def positions(self) -> dict[str, tuple[float, float]]:
        """A drawing in the unit square."""
        from lsadesk.space.springs import spring_layout

        points = spring_layout(link_matrix([node.word for node in self.nodes], self.edges))
        return {node.word: (x, y) for node, (x, y) in zip(self.nodes, points.tolist(), strict=True)}

    def graphml(self) -> str:
        root = ElementTree.Element("graphml", xmlns="http://graphml.graphdrawing.org/xmlns")
        kinds = [("node", "label", "string"), ("node", "count", "int"), ("node", "centrality", "double")]
        for owner, name, kind in [*kinds, ("node", "cosine", "double"), ("edge", "weight", "double")]:
            ElementTree.SubElement(root, "key", {"id": name, "for": owner, "attr.name": name, "attr.type": kind})
        graph = ElementTree.SubElement(root, "graph", edgedefault="directed")

        def add(tag: str, attributes: dict[str, str], **values: object) -> None:
            element = ElementTree.SubElement(graph, tag, attributes)
            for key, value in values.items():
                ElementTree.SubElement(element, "data", key=key).text = str(value)

        ids = {node.word: f"n{number}" for number, node in enumerate(self.nodes)}
        for node in self.nodes:
            figures = {"count": node.count, "centrality": round(node.centrality, 4), "cosine": round(node.cosine, 4)}
            add("node", {"id": ids[node.word]}, label=node.word, **figures)
        for edge in self.edges:
            add("edge", {"source": ids[edge.source], "target": ids[edge.target]}, weight=round(edge.weight, 4))
        ElementTree.indent(root)
        # Anything beyond ASCII is escaped, so the file is right in whatever encoding it is saved.
        return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root).decode()}\n'


def link_matrix(words: list[str], edges: tuple[Edge, ...]) -> Floats:
    """Words x words, symmetric."""
    places, links = {word: place for place, word in enumerate(words)}, np.zeros((len(words), len(words)), np.float32)
    for edge in edges:
        links[places[edge.source], places[edge.target]] = edge.weight
    return links + links.T

from xml.etree import ElementTree

import pytest

from lsadesk.explore.graph import ConceptGraph, Edge, Node

BOOK = "# Rivers\n\n" + "Willow roots hold mud. " * 40 + "\n\n# Kitchens\n\n" + "Butter browns onions. " * 40


def graph_of(*edges):
    words = dict.fromkeys(word for edge in edges for word in edge[:2])
    return ConceptGraph(tuple(Node(word, 1, 1, 0) for word in words), tuple(Edge(*edge) for edge in edges))


@pytest.fixture
def with_book(sample_copy, write):
    write({"book.md": BOOK})
    sample_copy.update()
    return sample_copy


def test_arrows_follow_word_order_and_components_read_along_them(with_book):
    graph = with_book.explore.graph("book.md").pruned(0.2)
    assert {("willow", "roots", "hold", "mud"), ("butter", "browns", "onions")} == set(graph.components())
    weights = {(edge.source, edge.target): edge.weight for edge in graph.edges}
    assert weights["willow", "roots"] > weights["willow", "mud"]


def test_an_edge_shows_its_passages_with_both_words_marked(with_book):
    for edge in with_book.explore.graph("book.md").edges:
        excerpt = edge.uses[0].excerpt
        assert {excerpt.text[start:end].lower() for start, end, _ in excerpt.highlights} == {edge.source, edge.target}


def test_a_chapter_has_a_graph_of_its_own(with_book):
    chapters = with_book.explore.chapters("book.md")
    assert [chapter.title for chapter in chapters] == ["Rivers", "Kitchens"]
    words = {node.word for node in with_book.explore.graph("book.md", chapters[1]).nodes}
    assert "butter" in words
    assert "willow" not in words


def test_a_pair_that_is_rare_in_the_library_outweighs_a_common_one(sample_copy, write):
    write({"pairs.txt": "River bank. River butter. " * 5})
    sample_copy.update()
    weights = {edge.target: edge.weight for edge in sample_copy.explore.graph("pairs.txt").edges}
    assert weights["butter"] > weights["bank"]


def test_pruning_drops_weak_edges_and_then_small_components():
    graph = graph_of(("a", "b", 1), ("b", "c", 0.8), ("x", "y", 0.7), ("c", "a", 0.6), ("y", "z", 0.1))
    assert graph.pruned(0.5).components() == [("a", "b", "c")]
    assert len(graph.pruned(0).nodes) == 6
    assert all(0 <= value <= 1 for point in graph.positions().values() for value in point)


def test_nothing_has_an_empty_graph(sample_library):
    graph = sample_library.explore.graph_of_texts([]).pruned()
    assert (graph.nodes, graph.components(), graph.positions()) == ((), [], {})


def test_graphml_keeps_any_word_as_text():
    root = ElementTree.fromstring(graph_of(("<b>&", "séance", 0.5)).graphml().encode("ascii"))
    assert [data.text for data in root.findall(".//{*}data[@key='label']")] == ["<b>&", "séance"]
    assert root.find(".//{*}edge").attrib == {"source": "n0", "target": "n1"}

import re

import numpy as np
import pytest

from lsadesk.indexing import building
from lsadesk.search import concept, matching
from lsadesk.search.knowledge import Knowledge, Opinion
from lsadesk.search.marking import WeightedTerms
from lsadesk.search.passage_scores import K1, score_passages
from lsadesk.text.analysis import analyse
from lsadesk.text.terms import word_forms
from tests.pdfs import pdf

STEW = "Cooking/A slow winter stew.txt"


def subjects(hits):
    return [hit.path.split("/")[0] for hit in hits]


@pytest.mark.parametrize(("word", "subject"), [("automobile", "Motoring"), ("physician", "Health")])
def test_concept_search_finds_relevant_documents_without_the_word(sample_library, word, subject):
    results = sample_library.search(word, 120, cut_off=False)
    lacking = [hit for hit in results.concept if word not in (sample_library.text(hit.id) + hit.path).lower()]
    assert subjects(lacking[:5]) == [subject] * 5
    assert all(hit.concept_only for hit in lacking)
    assert not {hit.id for hit in lacking} & {hit.id for hit in results.keyword}


def test_every_hit_says_why_in_its_own_words(sample_library):
    for hit in sample_library.search("automobile").concept:
        words = set(re.findall(r"\w+", sample_library.text(hit.id).lower()))
        assert hit.why
        assert set(hit.why) <= words
        if hit.concept_only:
            assert {related for *_, related in hit.excerpt.highlights} == {True}
            assert any(mark.related for mark in sample_library.reading(hit).highlights)


def test_list_ends_where_relevance_does_unless_asked_to_go_on(sample_library):
    assert set(subjects(sample_library.search("automobile", 100).concept)) == {"Motoring"}
    assert len(sample_library.search("automobile", 40, cut_off=False).concept) == 40


def test_nonsense_gets_no_hits_and_a_slip_gets_a_suggestion(sample_library):
    assert not sample_library.search("xqzzy blorfl", cut_off=False).concept
    ((word, suggestions),) = sample_library.search("automobil3 gardn").unknown[1:]
    assert (word, suggestions[0]) == ("gardn", "garden")


@pytest.mark.parametrize(
    ("query", "subject"), [("fly -aircraft", "Insects"), ("bank -money", "Rivers"), ("bank -river", "Money")]
)
def test_minus_word_steers_to_the_other_sense(sample_library, query, subject):
    assert subjects(sample_library.search(query).concept[:4]) == [subject] * 4


def test_examples_refine_a_query(sample_library):
    river = ("Rivers/A walk along the bank.txt",)
    assert subjects(sample_library.search("bank", like=river).concept[:4]) == ["Rivers"] * 4
    assert subjects(sample_library.search("bank", unlike=river).concept[:4]) == ["Money"] * 4


def test_question_and_pasted_page_are_queries(sample_library):
    assert subjects(sample_library.search("Why do my brakes squeal?").concept[:1]) == ["Motoring"]
    hits = sample_library.search(sample_library.text(STEW)).concept
    assert (hits[0].id, subjects(hits[:4])) == (STEW, ["Cooking"] * 4)


def test_similar_documents_share_the_subject_and_leave_out_the_one_asked_about(sample_library):
    hits = sample_library.similar(STEW, 5)
    assert subjects(hits) == ["Cooking"] * 5
    assert STEW not in [hit.id for hit in hits]


def test_new_subject_and_lone_surname_are_found_before_any_rebuild(sample_copy, write):
    space = sample_copy.searcher().snapshot.saved_space.directory
    write({"new.txt": "Quasars and pulsars emit radio waves.", "memo.txt": "The car was sold to Zbigniewski."})
    sample_copy.update()
    assert sample_copy.searcher().snapshot.saved_space.directory == space
    assert sample_copy.search("pulsar").concept[0].path == "new.txt"
    assert sample_copy.search("zbigniewski").concept[0].path == "memo.txt"


def test_book_wins_by_one_passage_and_not_by_scattered_words(sample_copy, write):
    texts = [
        re.sub(r"[^\w .]", " ", sample_copy.text(hit.id)).split() for hit in sample_copy.search("type:txt", 60).keyword
    ]
    pages = [[" ".join(words[at : at + 12]) for at in range(0, len(words), 12)] for words in texts]
    pages[41] = [*pages[41][:3], "The lighthouse keeper trimmed the wick of his paraffin lantern.", *pages[41][3:]]
    for page, word in ((5, "glacier"), (25, "moraine"), (50, "crevasse")):
        pages[page].append(f"A {word} was seen.")
    notes = {"ice.txt": "A glacier leaves a moraine, and hides a crevasse.", "lamp.txt": "A paraffin stove is warm."}
    write({"book.pdf": pdf(*pages), **notes})
    sample_copy.update()
    best = sample_copy.search("lighthouse keeper paraffin wick").concept[0]
    assert (best.path, best.page, sample_copy.passages(best)[0].page) == ("book.pdf", 42, 42)
    assert [len(sample_copy.passages(best, limit)) for limit in (0, 1)] == [0, 1]
    assert sample_copy.search("glacier moraine crevasse").concept[0].path == "ice.txt"


def test_dimensions_can_be_overridden_without_reading_files(sample_copy):
    status = sample_copy.status()
    assert status.dimensions in dict(status.curve)
    sample_copy.configure(dimensions=12, weighting="tf-idf", solver="network")
    report = sample_copy.update()
    assert (report.read, report.status.dimensions) == (0, 12)


@pytest.mark.parametrize("seed", range(5))
def test_borrowing_equals_the_formula_on_the_whole_matrix(sample_library, seed):
    concepts, random = sample_library.searcher().snapshot.concepts, np.random.default_rng(seed)
    terms = WeightedTerms(random.choice(concepts.term_keys, 9, replace=False), random.random(9).astype("f4"))
    found, everyone = matching.match(concepts, terms), np.arange(concepts.size)
    counts, graph = np.zeros((concepts.size, 9)), np.zeros((concepts.size,) * 2)
    counts[found.holders.rows, found.holders.terms] = found.holders.counts
    neighbours, weights = concepts.neighbours(everyone)
    np.add.at(graph, (everyone[:, None], neighbours), weights)
    lengths = concepts.lengths[:, None]
    graph *= matching.BORROWED * matching.HALF_LENGTH / (matching.HALF_LENGTH + lengths)
    mixed = (1 - graph.sum(axis=1, keepdims=True)) * counts + lengths * (graph @ (counts / lengths))
    damping = matching.K1 * (1 - matching.B + matching.B * lengths / lengths.mean())
    rows = random.choice(everyone, 20, replace=False)
    assert found.with_borrowed(rows) == pytest.approx(((mixed / (mixed + damping)) @ terms.weights)[rows], abs=1e-5)


@pytest.mark.parametrize("seed", range(5))
def test_scoring_texts_together_gives_each_passage_its_own_score(seed):
    random, words = np.random.default_rng(seed), [f"word{number}" for number in range(400)]
    texts = [" ".join(random.choice(words[:size], size * 3)) for size in random.integers(1, 400, 12)]
    counts = [each.counts.unpack() for each in analyse(["", *texts, ""], ["en"] * 14)]
    keys = [word_forms(word, "en").key for word in random.choice([*words, "absent"], 4 * seed, replace=False)]
    sought = WeightedTerms(np.array(keys, np.uint64), random.random(len(keys)).astype("f4"))
    scores, weights = score_passages(counts, sought), dict(zip(keys, sought.weights, strict=True))
    for each, own, best in zip(counts, scores.by_text(), scores.best(), strict=True):
        expected = np.zeros(each.passages)
        for passage, term, count in zip(*each.occurrences(), strict=True):
            expected[passage] += weights.get(int(each.keys[term]), 0) * count / (count + K1)
        assert own == pytest.approx(expected, abs=1e-5) and best == own.max(initial=0)


@pytest.mark.parametrize("seed", range(20))
def test_texts_that_the_model_has_not_read_keep_their_ranks(seed):
    random = np.random.default_rng(seed)
    scores, is_read = random.random(50).astype("f4") * (random.random(50) < 0.8), random.random(50) < 0.5
    vectors = (random.random((50, 4)) * is_read[:, None]).astype("f4")
    opinion = Opinion(Knowledge(None, vectors, is_read, False), np.array([1, 0, 0, 0], "f4"))
    blended = opinion.blended(scores, np.ones(50, "f4"))
    before, after = (np.argsort(-each)[: np.count_nonzero(each)] for each in (scores, blended))
    assert list(np.where(is_read[before], -1, before)) == list(np.where(is_read[after], -1, after))
    assert list(before) != list(after)


def test_pruned_scan_keeps_the_top_results(sample_copy, monkeypatch):
    def tops():
        return [[hit.id for hit in sample_copy.search(query, 5).concept] for query in ("automobile", "fly", "bank")]

    exact = tops()
    for module in (building, concept):
        monkeypatch.setattr(module, "EXACT_SCAN_UP_TO", 50)
    monkeypatch.setattr("lsadesk.store.concepts.SCANNED_WHEN_PRUNED", 30)
    sample_copy.updater().renew_space(always=True)
    concepts = sample_copy.searcher().snapshot.concepts
    assert np.count_nonzero(concepts.cosines(concepts.vectors(np.arange(1))[0])) < 60
    assert list(map(set, tops())) == list(map(set, exact))

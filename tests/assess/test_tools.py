import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lsadesk.assess.idea import closest_sum
from lsadesk.assess.prose import read_prose
from lsadesk.assess.questions import read_questions
from lsadesk.errors import NotReadyError, UsageError
from lsadesk.space.arrays import unit_rows
from lsadesk.text.sentences import paragraph_spans, sentence_spans, sentences
from tests.assess.examples import EXAMPLES

GERMAN = """Die Katze schläft am Tag auf dem Sofa. In der Nacht jagt die Katze Mäuse im Garten.

Der Zug fährt um acht Uhr vom Bahnhof ab. Am Bahnhof warten viele Reisende auf den Zug."""
ODD_TEXTS = ["", "?!", "the. Of the. And so.", "Word. Word. Word.", "😀 a. 😀 b.", "河水上涨。河水很深。", "1. 2. 3."]


def test_sentences_end_where_a_reader_would_say():
    text = "# Title\nDr. Lee came, e.g. late. “Why?” she asked. “Go home.” He left!\n\n1. One\n2. Two\n\n你好。再见！"
    expected = "# Title|Dr. Lee came, e.g. late.|“Why?” she asked.|“Go home.”|He left!|1. One|2. Two|你好。|再见！"
    assert sentences(text) == expected.split("|")
    assert len(paragraph_spans("Pasted from a word processor.\nIt has no blank\nlines at all.")) == 2


@given(st.text("ab A.!?\n”#1-。é", max_size=60))
def test_sentences_are_in_order_and_lose_nothing(text):
    spans = sentence_spans(text)
    assert [edge for span in spans for edge in span] == sorted(edge for span in spans for edge in span)
    assert "".join("".join(sentences(text)).split()) == "".join(text.split())


def test_summary_feedback_finds_the_missed_section_and_each_kind_of_fault(sample_library):
    found = sample_library.assess.summary(EXAMPLES / "bees.md", EXAMPLES / "bees-summary.txt")
    assert [(each.title, each.covered) for each in found.sections] == [
        ("The colony", True),
        ("Finding food", True),
        ("Swarming", True),
        ("Winter", False),
    ]
    assert [each.faults for each in found.sentences] == [(), (), ("redundant",), ("copied",), ("irrelevant",)]
    assert found.sentences[2].repeats == 1 and not found.own_space


def test_a_subject_that_the_library_lacks_gets_a_space_of_its_own(sample_library):
    found = sample_library.assess.summary(GERMAN, "Nachts jagen Katzen gern die Mäuse.")
    assert found.own_space and [each.covered for each in found.sections] == [True, False]


def test_coherence_marks_the_change_of_subject(sample_library):
    found = sample_library.assess.coherence(EXAMPLES / "draft.txt")
    for links in (found.sentences, found.paragraphs):
        assert [found.text[slice(*link.after)][:13] for link in links if link.is_break] == ["A sponge cake"]


def test_coherence_prefers_the_real_order(sample_library):
    own = sentences((EXAMPLES / "draft.txt").read_text() + (EXAMPLES / "known.txt").read_text())
    orders = [own, *(random.Random(seed).sample(own, len(own)) for seed in range(5))]
    real, *mixed = (sample_library.assess.coherence(" ".join(order)).order for order in orders)
    assert real > max(mixed)


def test_what_to_read_next_is_on_the_subject_and_not_already_known(sample_library):
    known = sample_library.text("Gardening/Making compost.txt")
    suggestions = sample_library.assess.read_next(known, limit=50).suggestions
    assert suggestions[0].name.startswith("Gardening/") and suggestions[0].verdict == "good fit"
    assert {each.name: each.verdict for each in suggestions}["Gardening/Making compost.txt"] == "too familiar"
    elsewhere = sample_library.assess.read_next(known, "mortgage loan").suggestions[0]
    assert elsewhere.name.startswith("Money/") and elsewhere.verdict == "too far"


def test_a_text_on_the_subject_can_be_too_hard(sample_library):
    hard = (
        "Horticultural practitioners cultivating seedlings in compost should systematically anticipate considerable"
        " depredation by slugs, particularly throughout unseasonably humid springtime conditions, notwithstanding"
        " conscientious watering, meticulous transplantation and comprehensive eradication of weeds from the garden."
    )
    texts = {"hard": hard, "plain": sample_library.text("Gardening/Know your soil.txt")}
    found = sample_library.assess.read_next(EXAMPLES / "known.txt", texts=texts).suggestions
    assert [(each.name, each.verdict) for each in found] == [("plain", "good fit"), ("hard", "too hard")]


def test_the_nearest_option_is_chosen_and_unknown_words_are_not_guessed(sample_library):
    assert sample_library.assess.choose("automobile", ["oven", "car", "river"]).chosen == "car"
    for question, options in (("zeppelin", ["plane", "oven"]), ("plane", ["zeppelin", "oven"])):
        answer = sample_library.assess.choose(question, options)
        assert answer.chosen is None and answer.unknown == ("zeppelin",)
    assert [each.is_right for each in sample_library.assess.choose_all(EXAMPLES / "synonyms.csv")] == [
        *[True] * 5,
        None,
    ]


def test_questions_on_a_set_text_need_no_library(library):
    library.update()
    assert library.assess.choose("Bahnhof", ["Katze", "Zug"], source=GERMAN).chosen == "Zug"
    with pytest.raises(NotReadyError):
        library.assess.choose("Bahnhof", ["Katze", "Zug"])


@pytest.mark.parametrize(
    ("content", "key"),
    [
        ("car,oven,automobile\n", None),
        ("No.;Question;Option 1;Option 2;Correct\n1;car;oven;automobile;2\n", 1),
        ("word,wrong one,other one,answer\ncar,oven,automobile,Automobile\n", 1),
        ("question,a,b,c,answer\ncar,oven,,automobile,c\n", 1),
        ("Questions,Option1,Option2,Answers\ncar,oven,automobile,b\n", 1),
        ("question,a,b,answer\ncar,oven,automobile,b,check this\n", 1),
        ("No.,Question text,A,B,Answer key\n1,car,oven,automobile,B\n", 1),
        ("#,Vocabulary,A,B,Correct option\n1,car,oven,automobile,B\n", 1),
        ("Question,A,B,Answer,Term\ncar,oven,automobile,b,Autumn\n", 1),
        ("Sentence,Topic,A,B,Answer\ncar,Travel,oven,automobile,b\n", 1),
        ("Question,Distractor 1,Correct answer\ncar,oven,automobile\n", 1),
    ],
)
def test_tables_of_questions_are_read_with_or_without_a_header(tmp_path, content, key):
    (tmp_path / "q.csv").write_text(content)
    assert [(q.text, q.options, q.key) for q in read_questions(tmp_path / "q.csv")] == [
        ("car", ("oven", "automobile"), key)
    ]


def test_a_first_question_with_fewer_options_is_kept_and_a_sign_tells_answers_apart(tmp_path):
    (tmp_path / "q.csv").write_text("car,oven,automobile\ndebt,loan,correct,wrong\nstream,river,soil,plane")
    assert [each.text for each in read_questions(tmp_path / "q.csv")] == ["car", "debt", "stream"]
    (tmp_path / "q.csv").write_text("question,a,b,answer\ncolder,18,-18,-18")
    assert read_questions(tmp_path / "q.csv")[0].key == 1


@pytest.mark.parametrize("heading", ["# Swarms\n", "Swarms\n------\n", "**Swarms**\n", "Swarms\n\n"])
def test_headings_are_no_sentences_but_a_last_line_without_a_full_stop_is(heading):
    prose = read_prose(f"Bees fly (2019, p. 4). They hum.\n\n{heading}Half leave.\n\nIn winter they cluster", "en")
    assert (prose.headings, len(prose.spans)) == ({2: "Swarms"}, 4)


def test_words_for_an_idea_name_both_of_its_subjects(sample_library):
    passage = "The pilot landed the plane on the runway. Then she baked bread and a cake in the oven."
    for new in (False, True):
        words = sample_library.assess.words_for(passage, 4, new).words
        subjects = {sample_library.search(each.word).concept[0].path.split("/")[0] for each in words}
        assert subjects >= {"Aviation", "Cooking"} and words[-1].closeness > max(words[0].closeness, 0.9)
    assert not any(each.in_passage for each in words)


@pytest.mark.parametrize("seed", range(5))
def test_a_sum_of_vectors_is_taken_apart_again(seed):
    vectors = unit_rows(np.random.default_rng(seed).normal(size=(300, 80)).astype(np.float32))
    target = unit_rows(vectors[[3, 50, 200]].sum(axis=0))
    assert sorted(closest_sum(vectors, target, np.ones(300, np.float32), 5)) == [3, 50, 200]


@pytest.mark.parametrize("text", ODD_TEXTS)
def test_odd_texts_get_an_answer_or_a_reason(sample_library, text):
    assess = sample_library.assess
    for figures in (
        lambda: [(found := assess.coherence(text)).order, found.mean],
        lambda: [each.coverage for each in assess.summary(text, text).sections],
        lambda: [each.closeness for each in assess.words_for(text).words],
        lambda: [each.fit for each in assess.read_next(EXAMPLES / "known.txt", texts={"odd": text}).suggestions],
    ):
        try:
            assert np.isfinite(figures()).all()
        except UsageError as error:
            assert str(error).endswith(".")


def test_a_file_that_cannot_be_read_is_named(sample_library, tmp_path):
    (tmp_path / "broken.pdf").write_bytes(b"%PDF-1.4 cut short")
    for name in ("broken.pdf", "missing.txt"):
        with pytest.raises(UsageError, match=name):
            sample_library.assess.coherence(tmp_path / name)


def test_a_byline_does_not_divide_a_source_into_two_sections(sample_library):
    first, rest = (EXAMPLES / "draft.txt").read_text().split(". ", 1)
    found = sample_library.assess.summary(f"{first}.\n\nFrom our reporter\n\n{rest}", "Rivers bend.")
    assert len(found.sections) == 4

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lsadesk.explore.usage import Sample, without_boilerplate
from lsadesk.text.phrases import phrases, written


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("We propose a sliding mode controller, and tune it.", "en", ["sliding mode controller", "tune"]),
        ("The distributed system crashed quickly.", "en", ["distributed system"]),
        ("Call `foo_bar()` or see http://a.example/b on page 12", "en", ["Call", "page"]),
        ("Ann's real-time C++ compiler isn't here", "en", ["Ann", "real-time C++ compiler"]),
        ("Annual Report\nRiver levels", "en", ["Annual Report", "River levels"]),
        ("a long\nwrapped line", "en", ["long", "line"]),
        ("L'installation du serveur web est simple", "fr", ["installation", "serveur web", "simple"]),
        ("検索エンジンの設定", "ja", ["検索エンジン", "設定"]),
    ],
)
def test_phrases_end_where_a_name_would(text, language, expected):
    assert [written(phrase) for phrase in phrases(text, language)] == expected


@given(st.text(), st.sampled_from(["en", "fr", "zh", ""]))
def test_every_word_of_a_phrase_stands_in_the_text(text, language):
    assert all(token.written in text and token.keys for phrase in phrases(text, language) for token in phrase)


def test_lines_that_many_texts_share_are_left_out_of_labels():
    samples = [Sample("", f"All rights reserved\n{word}", "en") for word in ("otters", "herons", "trout")]
    assert [sample.body.strip() for sample in without_boilerplate(samples)] == ["otters", "herons", "trout"]


def test_a_forms_field_names_are_left_out_of_labels_and_its_answers_kept():
    samples = [Sample("Record", f"Species seen: {word}", "en") for word in ("otters", "herons", "trout")]
    kept = [(sample.title, sample.body.strip()) for sample in without_boilerplate(samples)]
    assert kept == [("", "otters"), ("", "herons"), ("", "trout")]


def test_key_phrases_are_the_documents_subject_even_before_there_are_concepts(library, write):
    write({"a.txt": "Heat pumps\n\nA heat pump takes warmth from the air. Heat pumps are quiet.", "empty.txt": ""})
    library.update()
    assert library.explore.keyphrases("a.txt", 1) == ["heat pump"]
    assert library.explore.keyphrases("empty.txt") == []


def test_key_phrases_come_from_all_through_a_long_document(library, write):
    write({"book.txt": "The mill wheel is here. " * 3000 + "The salmon ladder is there. " * 3000})
    library.update()
    assert set(library.explore.keyphrases("book.txt", 2)) == {"mill wheel", "salmon ladder"}

import random
from collections import Counter
from itertools import pairwise
from unittest.mock import Mock

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lsadesk.text.analysis import analyse
from lsadesk.text.numbering import Numbering
from lsadesk.text.passages import LONGEST, passage_bounds
from lsadesk.text.terms import forms_of, read_words, word_forms
from lsadesk.text.words import separated, spelling, split_words, word_spans

PIECES = ["cat", "Cats", "running", "the", "C++", "é", "e\u0301", "ﬁ", "\xad", "件文", "ห้อง", "😀", "İ", "ß", "42"]
PIECES += [" ", " ", ". ", "\n", "\n\n", "-", "'", "_", "long words fill a passage " * 20]
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=40).map("".join)


@given(texts)
def test_each_word_has_a_place_and_places_advance(text):
    spans = word_spans(text, separated(text)).tolist()
    assert [text[start:end].replace("\n", "").encode().lower() for start, end in spans] == split_words(text)
    assert all(0 <= start < end <= len(text) for start, end in spans)
    assert spans == sorted(spans)


@given(texts, st.sampled_from(["en", "de", "ru", "zh", "tr", "vi"]))
def test_words_have_the_same_forms_together_as_alone(text, language):
    words = split_words(f"{text} der Häuser книги")
    together = list(zip(*forms_of(words, language), strict=True))
    assert together == [word_forms(word.decode(), language) for word in words]
    assert [forms[0] for forms in together] == [spelling(word.decode()) for word in words]


@given(texts)
def test_passages_cover_the_text(text):
    bounds = passage_bounds(text)
    assert (bounds[0], bounds[-1]) == (0, len(text))
    assert all(0 < end - start <= LONGEST for start, end in pairwise(bounds))


@given(st.lists(texts, min_size=1, max_size=4))
def test_batch_counts_equal_counting_word_by_word(batch):
    for text, analysis in zip(batch, analyse(batch, ["en"] * len(batch)), strict=True):
        counts, expected = analysis.counts.unpack(), Counter()
        for passage, (start, end) in enumerate(pairwise(passage_bounds(text))):
            expected.update((passage, word.key) for word in read_words(text[start:end], "en") if word.key)
        found = counts.occurrences()
        places = zip(found.passages.tolist(), counts.keys[found.terms].tolist(), strict=True)
        assert dict(zip(places, found.counts.tolist(), strict=True)) == expected


LONG = "abcdefghijklmnopqrs"


def assert_numbered(numbering, spaced):
    numbers, starts = numbering.number(spaced)
    assert [numbering.words[number] for number in numbers] == spaced.split()
    assert len(set(numbering.words)) == len(numbering.words)
    assert all(spaced.startswith(word, start) for word, start in zip(spaced.split(), starts.tolist(), strict=True))


WORDS = [LONG[:size] for size in (0, 1, 7, 8, 9, 15, 16, 17, 18)] + ["é", LONG[:16] + "z"]


@given(st.lists(st.lists(st.sampled_from(WORDS)), max_size=3))
def test_numbered_words_spell_each_text_again(batches):
    numbering = Numbering()
    for words in batches:
        assert_numbered(numbering, " ".join(words).encode())


def test_an_interrupted_numbering_goes_on_rightly(monkeypatch):
    numbering, text = Numbering(), b"reed sedge rush reed moss"
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Numbering, "_enter", Mock(side_effect=KeyboardInterrupt))
        numbering.number(text)
    assert_numbered(numbering, text)


def test_words_that_share_a_slot_keep_their_own_numbers():
    draw, numbering = random.Random(0), Numbering()
    words = [draw.randbytes(draw.randint(1, 10)).hex() for _ in range(60_000)]
    for _ in range(2):
        assert_numbered(numbering, " ".join(draw.choices(words, k=100_000)).encode())


@given(st.lists(st.tuples(texts, texts), min_size=1, max_size=4))
def test_a_heading_marks_the_terms_that_it_shares_with_its_text(batch):
    bodies, headings = zip(*batch, strict=True)
    for heading, found in zip(headings, analyse(bodies, ["en"] * len(batch), headings), strict=True):
        keys, wanted = found.counts.unpack().keys.tolist(), {word.key for word in read_words(heading, "en")}
        assert np.frombuffer(found.heading, "<u4").tolist() == [at for at, key in enumerate(keys) if key in wanted]


def test_a_term_is_shown_by_its_commonest_spelling_and_of_equals_the_shortest():
    batch = ["running runs running", "running runs", "runs running", "run running runs runs"]
    assert [each.spellings for each in analyse(batch, ["en"] * 4)] == ["running", "runs", "runs", "runs"]


def test_a_string_too_long_to_be_a_word_is_no_term():
    assert [word.stem for word in read_words(f"{'ä' * 49} Häuser und", "de")] == ["", "haus", ""]


def test_each_text_of_a_batch_is_stemmed_in_its_own_language():
    found = analyse(["Häuser", "houses", "Häuser"], ["de", "en", "en"])
    assert [each.stems.strip() for each in found] == ["haus", "hous", "hauser"]

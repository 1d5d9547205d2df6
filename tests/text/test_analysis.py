from collections import Counter
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from lsadesk.text.analysis import analyse
from lsadesk.text.numbering import number_words
from lsadesk.text.passages import LONGEST, passage_bounds
from lsadesk.text.terms import forms_of, read_words, word_forms
from lsadesk.text.words import separated, split_words, word_spans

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
    assert forms_of(words, language) == [word_forms(word.decode(), language) for word in words]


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


@given(st.lists(st.sampled_from([LONG[:size] for size in (0, 1, 7, 8, 9, 15, 16, 17, 18)] + ["é", LONG[:16] + "z"])))
def test_numbered_words_spell_the_text_again(words):
    spaced = " ".join(words).encode()
    distinct, numbers, starts = number_words(spaced)
    assert [distinct[number] for number in numbers] == spaced.split()
    assert len(set(distinct)) == len(distinct)
    assert all(spaced.startswith(distinct[number], start) for number, start in zip(numbers, starts, strict=True))


def test_a_string_too_long_to_be_a_word_is_no_term():
    assert [word.stem for word in read_words(f"{'ä' * 49} Häuser und", "de")] == ["", "haus", ""]


def test_each_text_of_a_batch_is_stemmed_in_its_own_language():
    found = analyse(["Häuser", "houses", "Häuser"], ["de", "en", "en"])
    assert [each.stems.strip() for each in found] == ["haus", "hous", "hauser"]

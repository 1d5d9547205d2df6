from collections import Counter
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from lsadesk.text.analysis import Analyser
from lsadesk.text.passages import LONGEST, passage_bounds
from lsadesk.text.terms import read_words
from lsadesk.text.words import split_words, word_spans

PIECES = ["cat", "Cats", "running", "the", "C++", "é", "e\u0301", "ﬁ", "\xad", "件文", "ห้อง", "😀", "İ", "ß", "42"]
PIECES += [" ", " ", ". ", "\n", "\n\n", "-", "'", "_", "long words fill a passage " * 20]
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=40).map("".join)


@given(texts)
def test_each_word_has_a_place_and_places_advance(text):
    spans = word_spans(text)
    assert len(spans) == len(split_words(text))
    assert all(0 <= start < end <= len(text) for start, end in spans)
    assert spans == sorted(spans)


@given(texts)
def test_passages_cover_the_text(text):
    bounds = passage_bounds(text)
    assert (bounds[0], bounds[-1]) == (0, len(text))
    assert all(0 < end - start <= LONGEST for start, end in pairwise(bounds))


@given(st.lists(texts, min_size=1, max_size=4))
def test_batch_counts_equal_counting_word_by_word(batch):
    for text, analysis in zip(batch, Analyser().analyse(batch, ["en"] * len(batch)), strict=True):
        counts, expected = analysis.counts.unpack(), Counter()
        for passage, (start, end) in enumerate(pairwise(passage_bounds(text))):
            expected.update((passage, word.key) for word in read_words(text[start:end], "en") if word.key)
        found = counts.occurrences()
        places = zip(found.passages.tolist(), counts.keys[found.terms].tolist(), strict=True)
        assert dict(zip(places, found.counts.tolist(), strict=True)) == expected

"""The sample library shows what it is there to show."""

from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.sparse import csr_array

import lsadesk_resources
from lsadesk.space.arrays import unit_rows
from lsadesk.space.fitting import SpaceSettings, fit_space
from lsadesk.text.terms import read_words


def terms_of(text):
    return Counter(word.stem for word in read_words(text, "en") if word.stem)


@pytest.fixture(scope="module")
def sample():
    paths = sorted(Path(lsadesk_resources.__file__).with_name("sample").glob("*/*"))
    texts = [terms_of(path.read_text(encoding="utf-8")) for path in paths]
    terms = [term for term, holders in Counter(term for text in texts for term in text).items() if holders > 1]
    counts = csr_array(np.array([[text[term] for term in terms] for text in texts], np.float32))
    space = fit_space(counts, np.arange(len(texts)), SpaceSettings()).space

    def columns(query):
        return np.array([terms.index(term) for term in terms_of(query)])

    def best(query, count):
        cosines = space.fold(counts) @ space.fold_one(columns(query), np.ones(len(columns(query))))
        return np.argsort(-cosines)[:count]

    subjects = np.array([path.parent.name for path in paths])
    return SimpleNamespace(space=space, counts=counts, subjects=subjects, columns=columns, best=best)


@pytest.mark.parametrize(("words", "subject"), [("car automobile", "Motoring"), ("doctor physician", "Health")])
def test_synonyms_that_never_meet_are_learnt_from_their_contexts(sample, words, subject):
    assert (sample.counts[:, sample.columns(words)] > 0).sum(axis=1).max() == 1
    # The finer dimensions tell the two apart, which is why nearest terms also compare the broad ones alone.
    one, other = unit_rows(sample.space.term_vectors()[sample.columns(words), :8])
    assert one @ other > 0.8
    for word in words.split():
        assert set(sample.subjects[sample.best(word, 12)]) == {subject}


@pytest.mark.parametrize(
    ("query", "subject"),
    [("fly eggs", "Insects"), ("fly pilot", "Aviation"), ("bank loan", "Money"), ("bank reeds", "Rivers")],
)
def test_a_second_word_picks_the_sense(sample, query, subject):
    assert set(sample.subjects[sample.best(query, 8)]) == {subject}

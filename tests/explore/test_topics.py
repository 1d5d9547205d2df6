import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array

from lsadesk.errors import UsageError
from lsadesk.space.plsa import fit_plsa, fold_mixture


@settings(max_examples=15)
@given(st.integers(0, 1000))
def test_em_recovers_planted_topics_from_a_rough_start(seed):
    random = np.random.default_rng(seed)
    terms, mixtures = np.eye(3).repeat(10, axis=1) / 10, random.dirichlet([0.2] * 3, 60)
    counts = random.poisson(400 * mixtures @ terms)
    counts[0] = 0
    model = fit_plsa(csr_array(counts), (mixtures + random.random(mixtures.shape)).astype(np.float32))
    assert np.abs(model.terms.T - terms).sum(axis=1).max() < 0.25
    assert model.mixtures.sum(axis=1) == pytest.approx([0] + [1] * 59, abs=1e-4)
    assert fold_mixture(model.terms, counts[1].astype(np.float32)) == pytest.approx(model.mixtures[1], abs=0.05)


def test_a_document_on_two_subjects_is_a_mixture_of_their_topics(sample_copy, folder, write):
    halves = ["Cooking/How to chop an onion.txt", "Aviation/Learning to fly.txt"]
    write({"both.txt": " ".join((folder / half).read_text() for half in halves)})
    sample_copy.update()
    explore = sample_copy.explore
    assert sum(topic.share for topic in explore.topics(8)) == pytest.approx(1, abs=1e-3)
    mixture = explore.mixture("both.txt", 8)[:2]
    assert {topic.number for topic in mixture} == {explore.mixture(half, 8)[0].number for half in halves}
    assert {"onion", "aircraft"} <= {word.term for topic in mixture for word in topic.words}
    with pytest.raises(UsageError):
        explore.topics(0)


def test_the_inspector_shows_both_ends_of_each_dimension(sample_library):
    dimensions = sample_library.explore.dimensions()
    values = [dimension.singular_value for dimension in dimensions]
    assert len(values) == sample_library.status().dimensions
    assert values == sorted(values, reverse=True)
    assert dimensions[1].positive[0].score > 0 > dimensions[1].negative[0].score

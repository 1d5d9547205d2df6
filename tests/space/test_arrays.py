import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from lsadesk.space.arrays import top_places


@given(st.lists(st.integers(-2, 9), max_size=300), st.integers(0, 12), st.sampled_from([1, 80]))
def test_top_places_are_the_start_of_a_stable_sort_of_the_positive_scores(values, count, repeats):
    values *= repeats
    ordered = sorted((place for place, value in enumerate(values) if value > 0), key=lambda place: -values[place])
    assert top_places(np.array(values, np.float32), count).tolist() == ordered[:count]

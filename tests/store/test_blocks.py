from hypothesis import given
from hypothesis import strategies as st

from lsadesk.store.blocks import BLOCK, PackedText, compress

TEXT = "".join(f"é{number}😀" for number in range(7000))
places = st.none() | st.builds(lambda block, by: max(block * BLOCK + by, 0), st.integers(0, 4), st.integers(-2, 2))


@given(places, places)
def test_packed_text_slices_as_the_text_does(start, end):
    assert PackedText(compress(TEXT), len(TEXT))[start:end] == TEXT[start:end]

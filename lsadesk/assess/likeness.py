"""How alike short texts are. A space alone blurs sentences, so their shared words and word forms count too."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack

from lsadesk.assess.features import count_matrix
from lsadesk.assess.lens import Words
from lsadesk.space.arrays import Floats, Integers
from lsadesk.space.products import row_blocks
from lsadesk.space.weighting import fit_weighting


def profile(counts: csr_array) -> csr_array:
    """Unit rows, in which what is rare among these texts weighs most."""
    counts = counts.copy()
    counts.data = np.log1p(counts.data)
    return fit_weighting(counts, "tf-idf").apply(counts)


def shared_profile(counts: csr_array) -> csr_array:
    """The profile over those items that at least two texts have."""
    return profile(counts[:, np.flatnonzero(np.bincount(counts.indices, minlength=counts.shape[1]) > 1)])


def term_profile(texts: Sequence[Words]) -> csr_array:
    return profile(count_matrix([word.key for word in words if word.key] for words in texts))


def blended(*parts: tuple[float, Floats | csr_array]) -> csr_array:
    """Rows whose dot product is the mean of the parts' cosines, with these weights."""
    return hstack([csr_array(rows) * np.float32(np.sqrt(weight)) for weight, rows in parts], format="csr")


def pair_similarities(rows: csr_array, first: Integers, second: Integers) -> NDArray[np.float64]:
    """The dot product of each row in `first` with the row at the same place in `second`."""
    blocks = [rows[first[part]].multiply(rows[second[part]]).sum(axis=1) for part in row_blocks(len(first))]
    return np.concatenate([np.zeros(0), *blocks])


def runs_of(words: Words, length: int) -> list[int]:
    """A hash of each run of this many words."""
    forms = [word.folded for word in words]
    return [hash(tuple(forms[start : start + length])) for start in range(len(forms) - length + 1)]


def joined(texts: Sequence[Words], bounds: Sequence[int]) -> list[Words]:
    """The texts from each bound up to the next, as one."""
    return [[word for words in texts[start:stop] for word in words] for start, stop in pairwise(bounds)]

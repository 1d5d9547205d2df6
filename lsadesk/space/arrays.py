"""The array types of this package, and scaling to unit length."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Integers = NDArray[np.integer]

_WORTH_A_SAMPLE = 10_000


def reciprocal(values: NDArray[np.floating]) -> Floats:
    """1 / values, with 0 where a value is 0, so that empty rows stay empty."""
    result = np.zeros(values.shape, np.float32)
    np.divide(1, values, out=result, where=values > 1e-20)
    return result


def unit_rows(vectors: Floats) -> Floats:
    """Scale each row (or a single vector) to length 1; a zero row stays zero."""
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))
    return vectors * reciprocal(lengths[..., None])


def half_precision(values: Floats) -> NDArray[np.float16]:
    """NumPy is five times slower where it must itself round a tiny value to float16's finest step, 2⁻²⁴."""
    halves = np.empty(values.shape, np.float16)
    for start in range(0, len(values), 256):  # A block stays in the cache.
        steps = np.rint(values[start : start + 256] * np.float32(2**24))
        halves[start : start + 256] = steps * np.float32(2**-24)
    return halves


def highest(scores: Floats) -> float:
    """Never 0, so that it can divide."""
    return max(float(scores.max(initial=0)), 1e-9)


def top_places(scores: Floats, count: int) -> NDArray[np.int64]:
    """`best_places`, largest first, and the earlier first among equals."""
    places = best_places(scores, count)
    return places[(-scores[places]).argsort(kind="stable")]


def best_places(scores: Floats, count: int) -> NDArray[np.int64]:
    """Where the `count` largest positive scores are, in rising order. Of equals, the earlier are taken."""
    least = 0
    if len(scores) > _WORTH_A_SAMPLE:
        # The count-th largest of a sample is no larger than that of the whole, so it rules out most at one look.
        sample = scores[:: max(int((len(scores) / max(count, 1)) ** 0.5), 1)]
        sample = sample[sample > 0] if len(sample) < len(scores) else sample[:0]  # Partitioning is slow among zeros.
        least = np.partition(sample, -count)[-count] if len(sample) > count > 0 else 0
    places = (scores >= least if least > 0 else scores > 0).nonzero()[0]
    if len(places) > count > 0:
        values = scores[places]
        kept = values >= (last := np.partition(values, -count)[-count])
        if surplus := np.count_nonzero(kept) - count:
            kept[(values == last).nonzero()[0][-surplus:]] = False
        places = places[kept]
    return places[:count]

"""Finding sets that are nearly the same without comparing every pair: MinHash, in bands."""

import numpy as np
from numpy.typing import NDArray

BANDS, _HASHES_IN_A_BAND = 10, 5
"""Sets that share 85% of their members meet in some band 99.7% of the time; those that share 30%, 2% of the time."""
_MULTIPLIERS = np.random.default_rng(0).integers(1 << 62, size=(BANDS, _HASHES_IN_A_BAND), dtype=np.uint64) * 2 + 1


def sketches(members: NDArray[np.uint64], starts: NDArray[np.int64]) -> NDArray[np.uint64]:
    """Sets x bands. `members` holds the hashed members of each set in turn, from its start; no set is empty."""
    bands = np.zeros((len(starts), BANDS), np.uint64)
    for band, multipliers in enumerate(_MULTIPLIERS):
        for multiplier in multipliers:
            bands[:, band] = bands[:, band] * multiplier + np.minimum.reduceat(members * multiplier, starts)
    return bands


def likely_pairs(bands: NDArray[np.uint64]) -> NDArray[np.int64]:
    """Pairs (later, earlier), sorted. Of the sets that meet, each is paired with the first and the previous only."""
    size, pairs = len(bands), []
    for band in bands.T:
        order = band.argsort(kind="stable")
        ordered = band[order]
        met = np.flatnonzero(ordered[1:] == ordered[:-1]) + 1
        pairs += [order[met] * size + order[met - 1], order[met] * size + order[ordered.searchsorted(ordered[met])]]
    return np.column_stack(np.divmod(np.unique(np.concatenate(pairs)), max(size, 1)))

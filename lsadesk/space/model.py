"""A fitted space, and how text is folded into it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from lsadesk.space.arrays import Floats, Integers, unit_rows
from lsadesk.space.weighting import Weighting

if TYPE_CHECKING:
    from scipy.sparse import csr_array


@dataclass(frozen=True, eq=False)
class Space:
    """With the weighted matrix A ≈ UΣVᵀ, `basis` is V (terms x k) and `singular_values` is Σ, largest first.

    A text x maps to xV, with each dimension then scaled by its entry in `dimension_weights`.
    """

    weighting: Weighting
    basis: Floats
    singular_values: Floats
    dimension_weights: Floats

    @property
    def dimensions(self) -> int:
        return len(self.singular_values)

    def fold(self, counts: csr_array) -> Floats:
        """A unit vector for each row of `counts` (texts x terms); zero for a text with no known term."""
        from lsadesk.space.products import stacked  # Searching needs no threads, and starts sooner without them.

        basis = np.ascontiguousarray(self.basis, dtype=np.float32)
        return stacked(
            lambda part: self._directions(self.weighting.apply(counts[part]) @ basis), counts.shape[0], self.dimensions
        )

    def fold_one(self, columns: Integers, counts: NDArray[np.number]) -> Floats:
        """The unit vector of one text, which holds the term of each of `columns` `counts` times."""
        columns = np.asarray(columns, dtype=np.intp)
        weights = unit_rows(self.weighting.local(counts) * self.weighting.term_weights[columns])
        return self._directions(weights @ self.basis[columns])

    def term_vectors(self) -> Floats:
        """The rows of VΣ, at unit length."""
        return _unit_or_zero(self.basis * self.singular_values)

    def _directions(self, projections: Floats) -> Floats:
        return _unit_or_zero(projections * self.dimension_weights)


def _unit_or_zero(vectors: Floats) -> Floats:
    """What lies outside the space projects to rounding error, which must not be blown up into a direction."""
    vectors[np.einsum("...i,...i->...", vectors, vectors) < 1e-10] = 0
    return unit_rows(vectors)


def tapered_weights(dimensions: int) -> Floats:
    """Weights under which one cosine acts like the mean of the cosines at every smaller number of dimensions.

    Dimension i takes part in k - i of those k cosines. The root is taken because both vectors are scaled.
    """
    return np.sqrt(1 - np.arange(dimensions, dtype=np.float32) / max(dimensions, 1))

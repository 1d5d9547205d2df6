"""Fit a space to a library's passages: weigh, factor, and choose how many dimensions to keep."""

from dataclasses import dataclass
from typing import Literal

from scipy.sparse import csr_array

from lsadesk.space.arrays import Integers
from lsadesk.space.dimensions import Curve, best_dimensions, held_out_curve, most_dimensions
from lsadesk.space.model import Space, tapered_weights
from lsadesk.space.network import network_svd
from lsadesk.space.svd import truncated_svd
from lsadesk.space.weighting import Scheme, fit_weighting

Solver = Literal["heavy-terms", "network"]

SOLVERS = {"heavy-terms": truncated_svd, "network": network_svd}


@dataclass(frozen=True)
class SpaceSettings:
    """How to fit a space. With `dimensions` of None, the number is chosen from the text."""

    scheme: Scheme = "log-entropy"
    solver: Solver = "heavy-terms"
    dimensions: int | None = None
    seed: int = 0


@dataclass(frozen=True)
class FittedSpace:
    """A space, and the (dimensions, score) pairs behind an automatic choice of its size."""

    space: Space
    curve: Curve


def fit_space(counts: csr_array, owners: Integers, settings: SpaceSettings) -> FittedSpace:
    """Fit a space to `counts` (passages x terms); `owners` numbers each passage's document."""
    weighting = fit_weighting(counts, settings.scheme)
    weighted = weighting.apply(counts)
    factors = SOLVERS[settings.solver](weighted, settings.dimensions or most_dimensions(counts.shape[0]), settings.seed)
    curve = () if settings.dimensions else held_out_curve(weighted, owners, factors, settings.seed)
    if curve:
        factors = factors.truncated(best_dimensions(curve))
    weights = tapered_weights(len(factors.singular_values))
    return FittedSpace(Space(weighting, factors.basis, factors.singular_values, weights), curve)

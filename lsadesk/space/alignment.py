"""A bridge between two languages: one space, in which a text lies near its translation.

Every matrix is texts x terms, over the terms of both languages. Row i of `first` translates row i of `second`.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.sparse import csr_array, vstack

from lsadesk.space.arrays import Floats, reciprocal
from lsadesk.space.dimensions import MOST_DIMENSIONS
from lsadesk.space.model import Space
from lsadesk.space.svd import truncated_svd
from lsadesk.space.weighting import Weighting, fit_weighting

Method = Literal["joined", "rotated"]
METHODS: tuple[Method, ...] = ("joined", "rotated")

_MOST_HELD_OUT = 400
_FOLDS = 5
_ENOUGH_TRIALS = 50


@dataclass(frozen=True, eq=False)
class FittedBridge:
    space: Space
    method: Method
    found: dict[Method, float]
    """For each method, the share of held-out passages whose nearest held-out passage was their translation."""


def _space(counts: csr_array, dimensions: int) -> Space:
    """All dimensions weigh the same: it is the fine ones that tell a translation from its neighbours."""
    weighting = fit_weighting(counts, "log-entropy")
    factors = truncated_svd(weighting.apply(counts), dimensions)
    return Space(weighting, factors.basis, factors.singular_values, np.ones_like(factors.singular_values))


def joined_space(first: csr_array, second: csr_array) -> Space:
    """Each pair is one text, so a word and its counterpart keep the same company (Dumais and others, 1997)."""
    return _space(first + second, MOST_DIMENSIONS)


def procrustes(source: Floats, target: Floats) -> Floats:
    """The orthogonal R that brings `source` @ R nearest to `target` (Schönemann, 1966)."""
    left, _, right = np.linalg.svd(source.T @ target, full_matrices=False)
    rotation: Floats = left @ right
    return rotation


def rotated_space(one: Space, other: Space, first: csr_array, second: csr_array, shares: Floats) -> Space:
    """Turn the first language's space onto the second's. `shares` is how much of each term's use is in the first."""
    turned = one.basis @ procrustes(one.fold(first), other.fold(second))
    basis = shares[:, None] * turned + (1 - shares[:, None]) * other.basis
    weights = shares * one.weighting.term_weights + (1 - shares) * other.weighting.term_weights
    return Space(Weighting("log-entropy", weights), basis, other.singular_values, other.dimension_weights)


def first_shares(first: csr_array, second: csr_array) -> Floats:
    """From 1 for a term of the first language alone, through 0.5 for a shared one, to 0."""
    one, other = (each.sum(axis=0) / max(each.sum(), 1) for each in (first, second))
    return np.where(one + other > 0, one * reciprocal(one + other), 0.5).astype(np.float32)


def _translation_ranks(space: Space, first: csr_array, second: csr_array) -> Floats:
    cosines = space.fold(first) @ space.fold(second).T
    own = cosines.diagonal() - np.float32(1e-6)  # A tie counts against.
    return np.concatenate([(cosines >= own[:, None]).sum(axis=1), (cosines >= own).sum(axis=0)]).astype(np.float32)


def fit_bridge(
    first: csr_array, second: csr_array, untranslated: tuple[csr_array, csr_array], method: Method | None
) -> FittedBridge:
    """Without a `method`, the one that better finds the translations of pairs that were held out of its fitting.

    Joining learns from the pairs alone. Rotating also learns from each language's `untranslated` passages.
    """
    count = first.shape[0]
    languages = [vstack(parts, format="csr") for parts in zip((first, second), untranslated, strict=True)]
    one, other = (_space(counts, min(MOST_DIMENSIONS, count // 2)) for counts in languages)
    shares = first_shares(*languages)

    def fitted(chosen: Method, rows: slice | np.ndarray) -> Space:
        pair = first[rows], second[rows]
        return joined_space(*pair) if chosen == "joined" else rotated_space(one, other, *pair, shares)

    order = np.random.default_rng(0).permutation(count)
    folds = [fold[:_MOST_HELD_OUT] for fold in np.array_split(order, min(_FOLDS, count // 5))]
    folds = folds[: -(-_ENOUGH_TRIALS // len(folds[0]))]
    ranks = {
        each: np.concatenate(
            [_translation_ranks(fitted(each, np.setdiff1d(order, held)), first[held], second[held]) for held in folds]
        )
        for each in METHODS
    }
    method = method or max(METHODS, key=lambda each: float(np.mean(1 / ranks[each])))
    return FittedBridge(
        fitted(method, slice(None)), method, {each: float(np.mean(ranks[each] == 1)) for each in METHODS}
    )

"""From scored essays to the scores of others: arrays in, arrays out. The scored essays are the first rows."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import eigh
from scipy.sparse import csr_array

from lsadesk.assess.scores import Scores
from lsadesk.space.arrays import Floats
from lsadesk.space.products import row_blocks

NEIGHBOURS = 10
_WORDING_SHARES = (0.15, 0.6, 4.0)
"""How much what an essay says may count beside how it is built. Short answers tend to choose the last."""
_NOISES = np.geomspace(0.2, 20, 12)
_NEIGHBOUR_SHARES = (0.1, 0.25, 0.5)
_MOST_STRETCH = 1.5
_DENSE_FROM = 0.03


@dataclass(frozen=True, eq=False)
class Estimates:
    scores: Scores
    """For a scored essay, what the others would have given it."""
    deviations: Scores
    """The standard deviation of each one's error."""


def cosines(rows: csr_array, scored: int) -> Floats:
    """All essays x scored essays. Columns that many essays have are far faster multiplied as dense blocks."""
    holders = np.bincount(rows.indices, minlength=rows.shape[1])
    common = holders > _DENSE_FROM * rows.shape[0]
    rare, by_column = rows[:, np.flatnonzero(~common)], rows[:, np.flatnonzero(common)].tocsc()
    result: Floats = (rare @ rare[:scored].T).toarray()
    for part in row_blocks(by_column.shape[1]):
        block = by_column[:, part].toarray()
        result += block @ block[:scored].T
    return result


def build_kernel(measures: NDArray[np.float64], scored: int) -> tuple[Floats, Floats]:
    """Likeness in length and build, part linear and part local: all x scored, and each essay's with itself."""
    known = measures[:scored]
    standard = ((measures - known.mean(axis=0)) / known.std(axis=0).clip(1e-3)).clip(-4, 4).astype(np.float32)
    standard /= np.float32(np.sqrt(measures.shape[1]))
    linear, squares = standard @ standard[:scored].T, np.square(standard).sum(axis=1)
    return 0.3 * linear + np.exp((2 * linear - squares[:, None] - squares[:scored]) / 4), 0.3 * squares + 1


def nearest_scored(likeness: Floats) -> tuple[NDArray[np.int64], Floats]:
    """Each essay's nearest scored essays other than itself, nearest first, and how alike they are."""
    others = likeness.copy()
    np.fill_diagonal(others, -np.inf)
    places = np.argsort(-others, axis=1, kind="stable")[:, : min(NEIGHBOURS, likeness.shape[1] - 1)]
    return places, np.take_along_axis(others, places, axis=1).clip(0, 1)


def _gaussian_process(build: Floats, own_build: Floats, wording: Floats, scores: Scores) -> tuple[Scores, Scores]:
    """Kernel ridge regression, with the settings under which the scores are likeliest: means, and relative variances.

    Leaving one essay out has a closed form (Rasmussen and Williams, section 5.4.2), so nothing is fitted twice.
    """
    count, centred, best = len(scores), scores - scores.mean(), None
    for share in _WORDING_SHARES:
        values, vectors = eigh(build[:count] + np.float32(share) * wording[:count] + 1, driver="evd")
        spectra = values.clip(0) + _NOISES[:, None]
        costs = count * np.log((np.square(centred @ vectors) / spectra).mean(axis=1)) + np.log(spectra).sum(axis=1)
        if best is None or costs.min() < best[0]:
            best = costs.min(), share, _NOISES[costs.argmin()], vectors / np.sqrt(spectra[costs.argmin()])
    assert best is not None
    _, share, noise, root = best
    weights, precisions = root @ (centred @ root), np.square(root).sum(axis=1)
    across = build[count:] + share * wording[count:] + 1
    unexplained = (own_build[count:] + share + 1 - np.square(across @ root).sum(axis=1)).clip(0)
    means = np.concatenate([scores - weights / precisions, scores.mean() + across @ weights])
    return means, np.concatenate([1 / precisions, unexplained + noise])


def estimate_scores(measures: NDArray[np.float64], wording: Floats, by_neighbours: Scores, scores: Scores) -> Estimates:
    count = len(scores)
    regressed, variances = _gaussian_process(*build_kernel(measures, count), wording, scores)
    blends = [(1 - share) * regressed + share * by_neighbours for share in _NEIGHBOUR_SHARES]
    # Averages huddle round the mean, and a marker uses the whole scale.
    stretched = [
        scores.mean()
        + (blend - blend[:count].mean()) * min(scores.std() / max(blend[:count].std(), 1e-9), _MOST_STRETCH)
        for blend in blends
    ]
    errors = [float(np.square(each[:count].clip(scores.min(), scores.max()) - scores).mean()) for each in stretched]
    # A handful of essays can agree by luck, so the scores' own spread counts as two more errors.
    error = (count * min(errors) + 2 * scores.var()) / (count + 2)
    return Estimates(stretched[int(np.argmin(errors))], np.sqrt(error * variances / variances[:count].mean()))


def quadratic_kappa(one: Scores, other: Scores) -> float:
    """Cohen's kappa with quadratic weights: 1 for full agreement, 0 for chance."""
    by_chance = one.var() + other.var() + (one.mean() - other.mean()) ** 2
    return float(1 - np.square(one - other).mean() / by_chance) if by_chance else 1.0

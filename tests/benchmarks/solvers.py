"""Time both solvers beside scikit-learn's, on the passages of a folder of text files.

Run as `python -m tests.benchmarks.solvers FOLDER`, with the `benchmark` extra installed.
"""

import argparse
import time
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.linalg import svds
from sklearn.decomposition import TruncatedSVD

from lsadesk.space.fitting import SpaceSettings, fit_space
from lsadesk.space.neighbours import nearest_neighbours
from lsadesk.space.network import network_svd
from lsadesk.space.svd import truncated_svd
from lsadesk.space.weighting import fit_weighting
from lsadesk.text.analysis import analyse

DIMENSIONS = 300


def passage_counts(folder):
    """Passages x terms, for the terms of at least two passages, and each passage's document."""
    paths = sorted(path for path in folder.rglob("*") if path.suffix in (".txt", ".md", ".rst"))
    texts = [path.read_text(encoding="utf-8", errors="replace") for path in paths]
    documents = [analysis.counts.unpack() for analysis in analyse(texts, ["en"] * len(texts))]
    sizes = [document.passages for document in documents]
    rows, keys, values = [], [], []
    for document, first in zip(documents, np.cumsum([0, *sizes[:-1]]), strict=True):
        found = document.occurrences()
        rows.append(first + found.passages)
        keys.append(document.keys[found.terms])
        values.append(found.counts)
    _, columns, holders = np.unique(np.concatenate(keys), return_inverse=True, return_counts=True)
    places = np.concatenate(rows).astype(np.int32), columns.astype(np.int32)
    counts = csr_array((np.concatenate(values), places), shape=(sum(sizes), len(holders)))
    return counts[:, np.flatnonzero(holders > 1)], np.arange(len(sizes)).repeat(sizes)


def timed(work, repeats):
    """The median seconds that `work` takes, and its result."""
    seconds = []
    for _ in range(repeats):
        start = time.perf_counter()
        result = work()
        seconds.append(time.perf_counter() - start)
    return float(np.median(seconds)), result


def whole_space(counts, owners):
    membership = csr_array((np.ones(len(owners), np.float32), (owners, np.arange(len(owners)))))
    documents = membership @ counts
    space = fit_space(counts, owners, SpaceSettings()).space
    return nearest_neighbours(space.fold(documents), space.weighting.apply(documents))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--repeats", type=int, default=5)
    arguments = parser.parse_args()
    counts, owners = passage_counts(arguments.folder)
    matrix = fit_weighting(counts, "log-entropy").apply(counts)
    print(f"{matrix.shape[0]:,} passages x {matrix.shape[1]:,} terms, {DIMENSIONS} dimensions")

    solvers = {
        "heavy terms": lambda: truncated_svd(matrix, DIMENSIONS).basis,
        "scikit-learn": lambda: TruncatedSVD(DIMENSIONS, random_state=0).fit(matrix).components_.T,
        "network": lambda: network_svd(matrix, DIMENSIONS).basis,
        "exact": lambda: svds(matrix, DIMENSIONS, rng=0)[2].T,
    }
    times, energy = {name: [] for name in solvers}, {}
    # The two that are compared take turns, since the machine's speed drifts.
    for name in [*["heavy terms", "scikit-learn"] * arguments.repeats, "network", "exact"]:
        taken, basis = timed(solvers[name], 1)
        times[name].append(taken)
        energy[name] = np.square(matrix @ basis, dtype=np.float64).sum()
    seconds = {name: np.median(own) for name, own in times.items()}
    for name in solvers:
        print(f"{name:14}{seconds[name]:7.2f} s   energy {energy[name]:,.0f}", flush=True)

    for measure, value, target in (
        ("speed, times scikit-learn's", seconds["scikit-learn"] / seconds["heavy terms"], 8),
        ("energy, times scikit-learn's", energy["heavy terms"] / energy["scikit-learn"], 1),
        ("network's share of the exact energy", energy["network"] / energy["exact"], 0.97),
    ):
        print(f"{measure:38}{value:7.3f}   target {target}   {'met' if value >= target else 'MISSED'}")
    print(f"fit, fold and neighbours: {timed(lambda: whole_space(counts, owners), arguments.repeats)[0]:.2f} s")


if __name__ == "__main__":
    main()

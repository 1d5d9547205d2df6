"""Clustering against scikit-learn's KMeans, and PLSA against its KL-divergence NMF.

usage: python tests/benchmarks/browse.py FOLDER_OR_JSONL [CLUSTERS]

A JSON Lines file has a `title`, a `text` and perhaps a `label` on each line. Each side starts from its own input, made
beforehand: the space for ours, and the TF-IDF or count matrix for scikit-learn's. Times are the median of five runs.
"""

import json
import os
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import numpy as np
from sklearn.cluster import KMeans
from sklearn.decomposition import NMF
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import adjusted_rand_score

from lsadesk import Library
from lsadesk.explore.grouping import evenly, group_rows
from lsadesk.explore.top_level import make_top_level
from lsadesk.explore.topics import fit_topics, term_counts
from lsadesk.space.products import single_threaded_blas

RUNS = 5
TOPICS = 20


def timed(work, runs=RUNS):
    """The median time, and every run's result. `work` is given the run's number as a seed."""
    seconds, results = [], []
    for seed in range(runs):
        started = time.perf_counter()
        results.append(work(seed))
        seconds.append(time.perf_counter() - started)
    return median(seconds), results


def unpacked(source, folder):
    """Write each line as a file, and return the files' labels."""
    folder.mkdir()
    labels = {}
    for number, row in enumerate(map(json.loads, source.read_text(encoding="utf-8").splitlines())):
        (folder / f"{number}.txt").write_text(f"{row.get('title', '')}\n\n{row['text']}", encoding="utf-8")
        labels[f"{number}.txt"] = row.get("label")
    return labels


def divergence(counts, left, right):
    """The generalised KL divergence of left @ right from the counts, for each word."""
    cells = counts.tocoo()
    predicted = np.einsum("ij,ji->i", left[cells.row], right[:, cells.col], dtype=np.float64).clip(1e-12)
    total = cells.data.sum(dtype=np.float64)
    return (cells.data @ np.log(cells.data / predicted) - total + left.sum(axis=0) @ right.sum(axis=1)) / total


def compare_clustering(snapshot, labels, k):
    concepts, catalog, rows = snapshot.concepts, snapshot.catalog, np.arange(snapshot.concepts.size)
    texts = concepts.texts.tolist()
    matrix = TfidfVectorizer(stop_words="english", sublinear_tf=True, min_df=2).fit_transform(map(catalog.text, texts))
    theirs, their_groups = timed(lambda seed: KMeans(k, random_state=seed).fit_predict(matrix))
    with single_threaded_blas():
        ours, our_groups = timed(lambda _: group_rows(concepts, rows, k))
        named, _ = timed(lambda _: make_top_level(concepts, catalog, k, None))
    print(f"Clustering {len(rows):,} texts into {k}")
    print(f"  KMeans on TF-IDF {theirs:.3f} s; ours {ours:.3f} s; {theirs / ours:.1f}x as fast")
    print(f"  ours with labels, which KMeans does not give, {named:.3f} s")
    if any(labels.values()):
        entries = catalog.entries_of_texts(texts)
        truth = [labels[entries[text][0].path] for text in texts]
        scores = [np.mean([adjusted_rand_score(truth, run) for run in runs]) for runs in (their_groups, our_groups)]
        print(f"  adjusted Rand index: KMeans {scores[0]:.3f}; ours {scores[1]:.3f}")


def compare_topics(snapshot):
    concepts = snapshot.concepts
    rows = evenly(np.arange(concepts.size), 4000)
    counts = term_counts(snapshot.catalog, concepts.texts[rows], concepts.term_keys)

    def factorise(seed):
        model = NMF(TOPICS, beta_loss="kullback-leibler", solver="mu", random_state=seed)
        return model.fit_transform(counts), model.components_

    theirs, factors = timed(factorise, 3)
    ours, (model, *_) = timed(lambda _: fit_topics(concepts, rows, counts, TOPICS), 3)
    our_fit = divergence(counts, model.mixtures * counts.sum(axis=1)[:, None], model.terms.T)
    print(f"{TOPICS} topics of {counts.shape[0]:,} texts x {counts.shape[1]:,} terms")
    print(f"  NMF {theirs:.2f} s; ours {ours:.2f} s; {theirs / ours:.1f}x as fast")
    print(f"  divergence, lower is better: NMF {min(divergence(counts, *f) for f in factors):.4f}; ours {our_fit:.4f}")


def main(source, k=5):
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["LSADESK_HOME"] = str(Path(scratch, "home"))
        folder = Path(source) if Path(source).is_dir() else Path(scratch, "documents")
        labels = {} if folder.exists() else unpacked(Path(source), folder)
        with Library.open(folder) as library:
            library.update()
            compare_clustering(library.searcher().snapshot, labels, int(k))
            compare_topics(library.searcher().snapshot)


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) > 1 else sys.exit(__doc__)

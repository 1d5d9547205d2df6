"""Seeded count matrices with the look of text."""

import numpy as np
from scipy.sparse import csr_array

from lsadesk.space.weighting import fit_weighting


def topical_counts(passages, terms, subjects, *, length=40, seed=0):
    """Counts in which passage i draws mostly on the words of subject i % subjects, and otherwise on common ones."""
    random = np.random.default_rng(seed)
    own_terms = terms // subjects
    zipf = 1 / np.arange(1, own_terms + 1)
    rows = np.arange(passages).repeat(length)
    subject = np.where(random.random(len(rows)) < 0.7, rows % subjects, random.integers(subjects, size=len(rows)))
    columns = subject * own_terms + random.choice(own_terms, len(rows), p=zipf / zipf.sum())
    return csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape=(passages, terms))


def weighted(counts):
    return fit_weighting(counts, "log-entropy").apply(counts)


def sparse(rows):
    return csr_array(np.array(rows, np.float32))


def blobs(count, groups, dimensions=24, spread=0.1, seed=0):
    """Unit vectors, of which vector i lies near centre i % groups."""
    random = np.random.default_rng(seed)
    centres = random.standard_normal((groups, dimensions))
    centres /= np.linalg.norm(centres, axis=1, keepdims=True)
    points = centres[np.arange(count) % groups] + spread * random.standard_normal((count, dimensions))
    return (points / np.linalg.norm(points, axis=1, keepdims=True)).astype(np.float32)


def energy(factors):
    return np.square(factors.singular_values, dtype=np.float64).sum()

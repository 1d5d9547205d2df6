"""Scoring a long text by its best passage as well as its whole, so that a book neither swamps nor loses to a note."""

import numpy as np

from lsadesk.search.excerpts import passage_scores
from lsadesk.search.matching import Matching
from lsadesk.space.arrays import Floats, top_places
from lsadesk.store.catalog import Catalog
from lsadesk.store.concepts import Rows

SHORT = 4
"""A text of up to this many passages is scored as a whole."""
PASSAGE_SHARE = 0.85
"""The best passage's share of the score approaches this as a text grows."""
OPENED = 20
SCATTERED = 0.7
"""The best passage of a text that is not opened is taken to score this much of its whole."""


def with_best_passages(catalog: Catalog, matching: Matching, whole: Floats, allowed: Floats) -> Floats:
    """`whole` is every row's score as a whole. Only the most promising long texts are opened."""
    passages = matching.concepts.passages
    shares = (PASSAGE_SHARE * np.maximum(1 - SHORT / passages, 0)).astype(np.float32)
    if not shares.any():
        return whole
    opened = top_places((matching.ceilings() + whole) * allowed * (shares > 0), OPENED)
    best = whole * np.float32(SCATTERED)
    best[opened] = _best_passages(catalog, matching, opened)
    return whole + shares * (best - whole)


def _best_passages(catalog: Catalog, matching: Matching, rows: Rows) -> list[float]:
    texts = matching.concepts.texts[rows].tolist()
    return [passage_scores(catalog.terms(text).counts, matching.terms).max(initial=0) for text in texts]

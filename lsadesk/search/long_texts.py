"""Scoring a long text by its best passage as well as its whole, so that a book neither swamps nor loses to a note."""

import numpy as np

from lsadesk.search.excerpts import passage_scores
from lsadesk.search.matching import Matching
from lsadesk.space.arrays import Floats, top_places
from lsadesk.store.catalog import Catalog
from lsadesk.store.concepts import Rows

SHORT = 3
"""A text of up to this many passages is scored as a whole."""
PASSAGE_SHARE = 0.7
OPENED = 40


def with_best_passages(catalog: Catalog, matching: Matching, whole: Floats, allowed: Floats) -> Floats:
    """`whole` is every row's score as a whole. Only the most promising long texts are opened."""
    concepts = matching.concepts
    is_long = concepts.passages > SHORT
    if not is_long.any():
        return whole
    # Words that are rare in a text seldom meet in one passage.
    promise = (matching.ceilings() + whole) * allowed * is_long
    opened = top_places(promise, OPENED)
    best = np.where(is_long, whole * UNOPENED, whole)
    best[opened] = _best_passages(catalog, matching, opened)
    return (1 - PASSAGE_SHARE) * whole + PASSAGE_SHARE * best


UNOPENED = 0.7


def _best_passages(catalog: Catalog, matching: Matching, rows: Rows) -> list[float]:
    texts = matching.concepts.texts[rows].tolist()
    return [passage_scores(catalog.terms(text).counts, matching.terms).max(initial=0) for text in texts]

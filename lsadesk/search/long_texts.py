"""Scoring a long text by its best passage as well as its whole, so that a book neither swamps nor loses to a note."""

import numpy as np

from lsadesk.search.matching import Matching
from lsadesk.search.passage_scores import score_passages
from lsadesk.space.arrays import Floats, best_places
from lsadesk.store.catalog import Catalog
from lsadesk.store.concepts import Rows

SHORT = 4
"""A text of up to this many passages is scored as a whole."""
PASSAGE_SHARE = 0.85
"""The best passage's share of the score approaches this as a text grows."""
OPENED = 40
"""Long texts opened for a query, times the library's `breadth`."""
MEETING = 0.3
"""The best passage of a text that is not opened is taken to lie this far from its least to its most."""


def with_best_passages(catalog: Catalog, matching: Matching, whole: Floats, allowed: Floats) -> Floats:
    """`whole` is every row's score as a whole. Of the long texts whose best passage is in doubt, the most promising
    are opened.
    """
    if matching.concepts.most_passages <= SHORT:
        return whole
    shares = (PASSAGE_SHARE * np.maximum(1 - SHORT / matching.concepts.passages, 0)).astype(np.float32)
    floors, ceilings = matching.floors(), matching.ceilings()
    in_doubt = (shares > 0) & (ceilings > floors + 1e-6)
    best = floors + np.float32(MEETING) * (ceilings - floors)
    opened = best_places(
        (whole + shares * (ceilings - whole)) * allowed * in_doubt, int(OPENED * matching.concepts.breadth)
    )
    best[opened] = _best_passages(catalog, matching, opened)
    return whole + shares * (best - whole)


def _best_passages(catalog: Catalog, matching: Matching, rows: Rows) -> Floats:
    texts = matching.concepts.texts[rows].tolist()
    return score_passages([terms.counts for terms in catalog.terms_of(texts)], matching.terms).best()

"""When the space is built again, and when deleted text is cleaned off the disk."""

import time
from typing import Any

from lsadesk.store.catalog import Catalog
from lsadesk.store.concepts import FEWEST_PASSAGES, MOST_FOLDED_IN
from lsadesk.store.home import Home
from lsadesk.store.notes import Notes
from lsadesk.store.saved_space import published_space

MOST_DRIFT = 0.15
"""The share of texts that may come or go before the space is built again."""
_CLEANED_AT_ONCE_UP_TO = 2_000_000
_SECONDS_PER_CHARACTER = 600 / 30e6
_SHORTEST_WAIT, _LONGEST_WAIT = 300, 24 * 3600


def space_settings(notes: Notes) -> dict[str, Any]:
    """All that the user has chosen which shapes the space."""
    settings = notes.settings()
    chosen = {"weighting": settings.weighting, "solver": settings.solver, "dimensions": settings.dimensions}
    return chosen | {"alignment": alignment} if (alignment := notes.items("alignment")) else chosen


def needs_space(home: Home, catalog: Catalog, notes: Notes) -> bool:
    saved = published_space(home.spaces, catalog.identity)
    if saved is None:
        return catalog.count_concept_texts()[1] >= FEWEST_PASSAGES
    if saved.facts["settings"] != space_settings(notes):
        return True
    last, built = saved.facts["last_text"], len(saved.arrays["texts"])
    drift = catalog.count_concept_texts(last)[0] + len(catalog.dropped_texts())
    return bool(drift > MOST_DRIFT * built or catalog.last_text() - last > MOST_FOLDED_IN)


def seconds_until_clean_up(catalog: Catalog) -> float | None:
    """None if nothing has been removed. A clean-up costs about as much as a build, so a large library waits longer."""
    removed_at = catalog.fact("removed_at")
    if removed_at is None:
        return None
    characters = catalog.fact("totals", [0, 0, 0])[2]
    if characters <= _CLEANED_AT_ONCE_UP_TO:
        return 0.0
    wait = min(max(characters * _SECONDS_PER_CHARACTER, _SHORTEST_WAIT), _LONGEST_WAIT)
    return float(max(removed_at + wait - time.time(), 0))

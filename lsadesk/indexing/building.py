"""Building a library's space from the catalog's counts, without reading any file."""

from collections.abc import Callable
from typing import cast

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from lsadesk.explore.top_level import save_top_level
from lsadesk.indexing.bridging import save_bridge
from lsadesk.indexing.progress import Monitor, Stage
from lsadesk.indexing.sampling import TextsGoneError, sample_passages
from lsadesk.indexing.upkeep import space_settings
from lsadesk.space.arrays import half_precision
from lsadesk.space.fitting import Solver, SpaceSettings, fit_space
from lsadesk.space.kmeans import Grouping
from lsadesk.space.model import Space
from lsadesk.space.neighbours import MOST_TERMS, cells_of, heaviest_terms, nearest_neighbours
from lsadesk.space.products import row_blocks, single_threaded_blas
from lsadesk.store.catalog import Catalog
from lsadesk.store.concepts import EXACT_SCAN_UP_TO, FEWEST_PASSAGES, quantised
from lsadesk.store.home import Home
from lsadesk.store.notes import Notes
from lsadesk.store.postings import TextTable, read_table
from lsadesk.store.saved_space import SpaceDraft, published_space, remove_spaces

_FOLDED_AT_ONCE = 16_384


def build_space(home: Home, catalog: Catalog, notes: Notes, monitor: Monitor) -> None:
    """Build and publish a space; or withdraw the old one, if there is now too little text for any."""

    def reached(percent: int) -> None:
        monitor.report(Stage.LEARNING, percent, 100)

    reached(0)
    dropped, last_text = catalog.dropped_texts(), catalog.last_text()
    table = read_table(catalog.concept_totals(0, last_text))
    if table.passages.sum() < FEWEST_PASSAGES:
        remove_spaces(home.spaces)
    else:
        draft = SpaceDraft(home.spaces)
        try:
            draft.facts |= {"catalog": catalog.identity, "last_text": last_text, "settings": space_settings(notes)}
            _fill(draft, table, catalog, notes, reached)
            draft.publish()
        except TextsGoneError:
            draft.discard()
            build_space(home, catalog, notes, monitor)
        except BaseException:
            draft.discard()
            raise
    catalog.forget_dropped(dropped)


def _fill(draft: SpaceDraft, table: TextTable, catalog: Catalog, notes: Notes, reached: Callable[[int], None]) -> None:
    counts = csr_array(
        (table.counts, table.columns, table.starts.astype(np.int32)), (len(table.texts), len(table.keys))
    )
    _save_postings(draft, table, counts)
    reached(10)
    space, terms = _fit(draft, table, catalog, notes)
    reached(60)
    vectors, heaviest = _fold(space, counts, terms)
    draft.save(vectors=vectors)
    reached(70)
    cells = cells_of(vectors) if len(vectors) > EXACT_SCAN_UP_TO else None
    neighbours, weights = nearest_neighbours(vectors, heaviest, cells=cells)
    draft.save(neighbours=neighbours, neighbour_weights=weights)
    reached(90)
    if cells:
        _save_cells(draft, cells)
    with single_threaded_blas():
        save_top_level(draft, catalog, published_space(draft.directory.parent, catalog.identity))
    if "alignment" in draft.facts["settings"]:
        save_bridge(draft, table, counts, catalog, notes)
    reached(100)


def _save_postings(draft: SpaceDraft, table: TextTable, counts: csr_array) -> None:
    by_term = counts.tocsc()
    draft.save(texts=table.texts, lengths=table.lengths, passages=table.passages.astype(np.int32), keys=table.keys)
    draft.save(starts=by_term.indptr.astype(np.int64), rows=by_term.indices, counts=by_term.data)
    draft.save(peaks=csr_array((table.peaks, counts.indices, counts.indptr), counts.shape).tocsc().data)


def _fit(draft: SpaceDraft, table: TextTable, catalog: Catalog, notes: Notes) -> tuple[Space, NDArray[np.int64]]:
    """The space, and the table's columns that are its terms."""
    sample, chosen = sample_passages(catalog, table), draft.facts["settings"]
    settings = SpaceSettings(chosen["weighting"], cast(Solver, chosen["solver"]), chosen["dimensions"] or None)
    fitted = fit_space(sample.counts, sample.owners, settings)
    space = fitted.space
    draft.facts["curve"] = fitted.curve
    draft.save(
        term_keys=table.keys[sample.terms],
        spellings=np.frombuffer(" ".join(sample.spellings).encode(), np.uint8),
        term_weights=space.weighting.term_weights,
        basis=half_precision(space.basis),
        singular_values=space.singular_values,
        dimension_weights=space.dimension_weights,
    )
    return space, sample.terms


def _fold(space: Space, counts: csr_array, terms: NDArray[np.int64]) -> tuple[NDArray[np.int8], csr_array]:
    """Every text's vector and heaviest terms, a block at a time, so that only the compact forms are ever whole."""
    vectors, heaviest = np.empty((counts.shape[0], space.dimensions), np.int8), []
    with single_threaded_blas():
        for part in row_blocks(counts.shape[0], _FOLDED_AT_ONCE):
            block = counts[part][:, terms].astype(np.float32)
            vectors[part] = quantised(space.fold(block))
            heaviest.append(heaviest_terms(space.weighting.apply(block), MOST_TERMS))
    return vectors, vstack(heaviest, format="csr")


def _save_cells(draft: SpaceDraft, cells: Grouping) -> None:
    """A query then scans only the cells near it."""
    draft.save(
        cell_centres=cells.centres,
        cell_rows=cells.labels.argsort(kind="stable").astype(np.int32),
        cell_starts=np.concatenate([[0], np.bincount(cells.labels).cumsum()]),
    )

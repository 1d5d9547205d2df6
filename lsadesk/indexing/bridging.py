"""Building the bridge between two languages, as a last stage of building the space."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from lsadesk.indexing.sampling import MOST_TERMS, sample_passages
from lsadesk.space.alignment import first_shares, fit_bridge
from lsadesk.space.arrays import half_precision, reciprocal
from lsadesk.space.products import row_blocks
from lsadesk.store.bridge import CLEAR_LEAN
from lsadesk.store.catalog import Catalog
from lsadesk.store.census import languages_of
from lsadesk.store.concepts import quantised
from lsadesk.store.notes import Notes
from lsadesk.store.postings import TextTable
from lsadesk.store.saved_space import SpaceDraft
from lsadesk.store.translations import Pair, current_pairs
from lsadesk.text.counts import TermCounts, locate

FEWEST_PIECES = 10
_MOST_PIECES, _MOST_FROM_A_PAIR = 30_000, 150
_PASSAGES_IN_A_PIECE = 2
"""Translations run on or fall behind, so pieces cut at the same share of two texts must be long enough to overlap."""
_KNOWN_SHARE = 0.4


def piece_counts(catalog: Catalog, pairs: Sequence[Pair]) -> list[int]:
    """Into how many matching pieces each pair is cut."""
    passages = (min(catalog.terms(entry.text).counts.passages for entry in pair) for pair in pairs)
    return [min(max(count // _PASSAGES_IN_A_PIECE, 1), _MOST_FROM_A_PAIR) for count in passages]


def _pieces(keys: NDArray[np.uint64], texts: Sequence[TermCounts], counts: Sequence[int]) -> csr_array:
    """Pieces x `keys`: each text cut into its count of equal lengths."""
    rows, columns, values, taken = [], [], [], 0
    for text, count in zip(texts, counts, strict=True):
        known, places = locate(keys, text.keys)
        found, bounds = text.occurrences(known), text.bounds.astype(np.int64)
        piece = (bounds[:-1] + bounds[1:]) * count // (2 * max(bounds[-1], 1))
        rows.append(taken + piece[found.passages])
        columns.append(places[found.terms])
        values.append(found.counts)
        taken += count
    return csr_array((np.concatenate(values), (np.concatenate(rows), np.concatenate(columns))), (taken, len(keys)))


def _sides(
    catalog: Catalog, table: TextTable, counts: csr_array, pieces: list[csr_array], languages: list[str]
) -> NDArray[np.int8]:
    """Each text's side: by its words where the pairs have enough of them, and otherwise by its detected language."""
    known = counts @ (
        np.bincount(np.concatenate([each.indices for each in pieces]), minlength=counts.shape[1]) > 0
    ).astype(np.float32)
    leans = counts @ (2 * first_shares(*pieces) - 1) * reciprocal(known)
    spoken = languages_of(catalog, table.texts.tolist())
    detected = [(each == languages[0]) - (each == languages[1]) for each in spoken]
    telling = (known >= _KNOWN_SHARE * table.lengths) & (np.abs(leans) >= CLEAR_LEAN)
    return np.where(telling, np.sign(leans), detected).astype(np.int8)


def save_bridge(draft: SpaceDraft, table: TextTable, counts: csr_array, catalog: Catalog, notes: Notes) -> None:
    """`counts` is the table's texts x terms. If too few pairs are left, only their number is saved."""
    pairs = current_pairs(notes, catalog)
    sizes = piece_counts(catalog, pairs)
    facts = draft.facts["alignment"] = {"pairs": len(pairs), "pieces": sum(sizes)}
    if sum(sizes) < FEWEST_PIECES:
        return
    stride = -(-sum(sizes) // _MOST_PIECES)
    sides = list(zip(*pairs[::stride], strict=True))
    languages = [Counter(entry.language for entry in side).most_common(1)[0][0] for side in sides]
    pieces = [
        _pieces(table.keys, [catalog.terms(each.text).counts for each in side], sizes[::stride]) for side in sides
    ]
    text_sides = _sides(catalog, table, counts, pieces, languages)
    paired = [locate(table.texts, np.array([entry.text for entry in side]))[1] for side in sides]

    # A word that one pair alone has is still worth keeping here: that pair says what it means.
    sample, holders = sample_passages(catalog, table), (pieces[0] + pieces[1] > 0).sum(axis=0)
    terms = np.union1d(sample.terms, np.argsort(-holders, kind="stable")[: min(MOST_TERMS, (holders > 0).sum())])
    passages = csr_array(
        (sample.counts.data, terms.searchsorted(sample.terms)[sample.counts.indices], sample.counts.indptr),
        shape=(len(sample.owners), len(terms)),
    )
    alone = np.where(np.isin(sample.owners, np.concatenate(paired)), 0, text_sides[sample.owners])
    first, second = (each[:, terms] for each in pieces)
    if not (first.nnz and second.nnz):
        return
    method = draft.facts["settings"]["alignment"]["method"] or None
    fitted = fit_bridge(first, second, (passages[alone == 1], passages[alone == -1]), method)

    space, kept = fitted.space, np.flatnonzero(fitted.space.basis.any(axis=1))
    blocks = (counts[part][:, terms].astype(np.float32) for part in row_blocks(counts.shape[0], 16_384))
    leans = 2 * first_shares(counts[text_sides == 1], counts[text_sides == -1])[terms] - 1
    draft.save(
        bridge_keys=table.keys[terms[kept]],
        bridge_weights=space.weighting.term_weights[kept],
        bridge_basis=half_precision(space.basis[kept]),
        bridge_values=space.singular_values,
        bridge_leans=leans[kept],
        bridge_vectors=np.vstack([quantised(space.fold(block)) for block in blocks]),
        bridge_sides=text_sides,
    )
    draft.facts["alignment"] = facts | {"method": fitted.method, "found": fitted.found, "languages": languages}

"""Dividing texts by subject. Contents pages and other stubs are alike only in form, so they make no group."""

from pathlib import PurePosixPath

import numpy as np
from numpy.typing import NDArray

from lsadesk.explore.grouping import blocks, centre_of, evenly, group_rows, parts
from lsadesk.space.arrays import unit_rows
from lsadesk.store.catalog import Catalog
from lsadesk.store.concepts import ConceptIndex, Rows

_STUB_BELOW, _STUB_SHARE = 80, 0.2
"""A stub has fewer terms than this, and than this share of the median text's."""
_STUBS_LOOKED_UP, _FEWEST_FOLDERS, _FOLDERS_FOR_A_STUB = 60, 8, 0.4


def _stubs(concepts: ConceptIndex, catalog: Catalog, rows: Rows) -> NDArray[np.bool_]:
    """Very short texts count if they are strewn over the folders. Those kept together may be notes on one subject."""
    lengths = concepts.lengths[rows]
    is_short = lengths < min(_STUB_BELOW, _STUB_SHARE * float(np.median(lengths)))
    asked = concepts.texts[evenly(rows[is_short], _STUBS_LOOKED_UP)].tolist()
    folders = {PurePosixPath(own[0].path).parent for own in catalog.entries_of_texts(asked).values()}
    return is_short & (len(folders) >= max(_FOLDERS_FOR_A_STUB * len(asked), _FEWEST_FOLDERS))


def subjects_of(
    concepts: ConceptIndex, catalog: Catalog, rows: Rows, groups: int | None = None, *, finely: bool = False
) -> list[Rows]:
    """The sorted `rows` in groups, largest first."""
    if not len(rows):
        return []
    is_stub = _stubs(concepts, catalog, rows)
    full, stubs = rows[~is_stub], rows[is_stub]
    if not len(stubs) or len(full) < (groups or 0):
        return parts(rows, group_rows(concepts, rows, groups, finely=finely))
    found = parts(full, group_rows(concepts, full, groups, finely=finely))
    # Each stub joins the nearest group, leaving aside what all stubs have in common.
    centres, form = np.array([centre_of(concepts, own) for own in found]), centre_of(concepts, stubs)
    centres -= centres.mean(axis=0)
    centres = unit_rows(centres - np.outer(centres @ form, form))
    nearest = np.concatenate([(concepts.vectors(part) @ centres.T).argmax(axis=1) for part in blocks(stubs)])
    return sorted((np.union1d(own, stubs[nearest == place]) for place, own in enumerate(found)), key=len, reverse=True)

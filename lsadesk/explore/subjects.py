"""Dividing texts by subject. Contents pages and other stubs are alike only in form, so they make no group."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from lsadesk.explore.grouping import blocks, centre_of, evenly, group_rows, parts
from lsadesk.space.arrays import unit_rows
from lsadesk.store.catalog import Catalog
from lsadesk.store.concepts import ConceptIndex, Rows
from lsadesk.store.database import AMONG, listed

_STUB_BELOW, _STUB_SHARE = 80, 0.2
"""A stub has fewer terms than this, and than this share of the median text's."""
_STUBS_LOOKED_UP, _FEWEST_FOLDERS, _FOLDERS_FOR_A_STUB = 60, 8, 0.4
_MOST_LOOKED_UP = 6000


def _folders(concepts: ConceptIndex, catalog: Catalog, rows: Rows) -> list[bytes]:
    texts = concepts.texts[rows].tolist()
    query = f"SELECT text, min(path) FROM documents JOIN files ON files.id = file WHERE text IN {AMONG} GROUP BY text"
    paths = dict(catalog.database.rows(query, listed(texts)))
    return [paths.get(text, b"").rpartition(b"/")[0] for text in texts]


def _stubs(concepts: ConceptIndex, catalog: Catalog, rows: Rows) -> NDArray[np.bool_]:
    """Very short texts count if they are strewn over the folders. Those kept together may be notes on one subject."""
    lengths = concepts.lengths[rows]
    is_short = lengths < min(_STUB_BELOW, _STUB_SHARE * float(np.median(lengths)))
    folders = _folders(concepts, catalog, evenly(rows[is_short], _STUBS_LOOKED_UP))
    return is_short & (len(set(folders)) >= max(_FOLDERS_FOR_A_STUB * len(folders), _FEWEST_FOLDERS))


def _homes(concepts: ConceptIndex, catalog: Catalog, stubs: Rows, groups: list[Rows]) -> Rows:
    """Each stub's group: by its words, leaving aside what all stubs have in common, and by the texts in its folder."""
    centres, form = np.array([centre_of(concepts, own) for own in groups]), centre_of(concepts, stubs)
    centres -= centres.mean(axis=0)
    centres = unit_rows(centres - np.outer(centres @ form, form))
    scores = np.concatenate([concepts.vectors(part) @ centres.T for part in blocks(stubs)])
    held: dict[bytes, list[int]] = defaultdict(lambda: [0] * len(groups))
    step = sum(map(len, groups)) // _MOST_LOOKED_UP + 1
    for number, own in enumerate(groups):
        for folder in _folders(concepts, catalog, own[::step]):
            held[folder][number] += 1
    beside = np.array(
        [
            held.get(folder) or held.get(folder.rpartition(b"/")[0], [0] * len(groups))
            for folder in _folders(concepts, catalog, stubs)
        ]
    )
    homes: Rows = (scores + beside / (beside.sum(axis=1, keepdims=True) + 2)).argmax(axis=1)
    return homes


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
    homes = _homes(concepts, catalog, stubs, found)
    return sorted((np.union1d(own, stubs[homes == place]) for place, own in enumerate(found)), key=len, reverse=True)

"""Dividing texts by subject. Contents pages and other stubs are alike only in form, so they make no group."""

import re
from collections import Counter, defaultdict
from functools import partial

import numpy as np
from numpy.typing import NDArray

from lsadesk.explore.grouping import SAMPLE, blocks, centre_of, evenly, group_by_links, group_rows, parts, two_sides
from lsadesk.explore.outline import Outline, Place, places_of
from lsadesk.space.arrays import unit_rows
from lsadesk.space.division import Labels
from lsadesk.store.catalog import Catalog
from lsadesk.store.concepts import ConceptIndex, Rows

_STUB_BELOW, _STUB_SHARE = 80, 0.2
"""A stub has fewer terms than this, and than this share of the median text's."""
_STUBS_LOOKED_UP, _FEWEST_FOLDERS, _FOLDERS_FOR_A_STUB = 60, 8, 0.15
_MOST_LOOKED_UP = 6000
_PREFIX = re.compile(r"[^\W_]+_(?=[^\W\d])")
_TITLES_READ, _LARGEST_FAMILY = 40, 200
"""A larger family is too long a list to read, so any division of it helps."""
_WHOLE_FROM = 0.8
"""A cluster of which one family is this share is not divided."""


def _folders(concepts: ConceptIndex, catalog: Catalog, rows: Rows) -> list[str]:
    return [place.folder[:-1] for place in places_of(concepts, catalog, rows)]


def _parts_of(concepts: ConceptIndex, catalog: Catalog, rows: Rows) -> Labels:
    return np.unique(
        [place.folder + place.chapter for place in places_of(concepts, catalog, rows)], return_inverse=True
    )[1]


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
    held: dict[str, list[int]] = defaultdict(lambda: [0] * len(groups))
    step = sum(map(len, groups)) // _MOST_LOOKED_UP + 1
    for number, own in enumerate(groups):
        for folder in _folders(concepts, catalog, own[::step]):
            held[folder][number] += 1
    beside = np.array(
        [
            held.get(folder) or held.get(folder.rpartition("/")[0], [0] * len(groups))
            for folder in _folders(concepts, catalog, stubs)
        ]
    )
    homes: Rows = (scores + beside / (beside.sum(axis=1, keepdims=True) + 2)).argmax(axis=1)
    return homes


def _prefix(places: list[Place]) -> str:
    """That of most of the titles, as in "SPI_connect", where they are not numbered."""
    prefixes = Counter(found[0] for place in places if not place.chapter and (found := _PREFIX.search(place.title)))
    return next((prefix for prefix, count in prefixes.items() if 2 * count > len(places)), "")


def _families(concepts: ConceptIndex, catalog: Catalog, groups: list[Rows]) -> list[Rows]:
    """Groups of pages with one prefix, or of one chapter's sections, differ only in wording, so they are joined."""
    families: dict[str | int, list[Rows]] = defaultdict(list)
    places = [places_of(concepts, catalog, evenly(own, _TITLES_READ)) for own in groups]
    outline = Outline(catalog, places)
    for number, own in enumerate(groups):
        chapters = (each.chapter for each in outline.chapters(places[number], len(own)) if each.is_whole_chapter)
        families[_prefix(places[number]) or next(chapters, number)].append(own)
    joined: list[Rows] = []
    for family in families.values():
        joined += [np.sort(np.concatenate(family))] if sum(map(len, family)) <= _LARGEST_FAMILY else family
    rows = np.sort(np.concatenate(groups))
    is_one_family = len(joined) < len(groups) and max(map(len, joined)) > _WHOLE_FROM * len(rows)
    return [rows] if is_one_family else joined


def subjects_of(
    concepts: ConceptIndex, catalog: Catalog, rows: Rows, groups: int | None = None, *, finely: bool = False
) -> list[Rows]:
    """The sorted `rows` in groups, largest first."""
    if not len(rows):
        return []
    is_stub = _stubs(concepts, catalog, rows)
    full, stubs = (rows[~is_stub], rows[is_stub]) if (~is_stub).sum() >= (groups or 0) else (rows, rows[:0])
    parts_of = partial(_parts_of, concepts, catalog)
    if finely and len(full) <= SAMPLE:
        sides = two_sides(concepts, full)
        found = (
            sides.halves if sides and sides.are_apart else parts(full, group_by_links(concepts, full, parts_of(full)))
        )
        found = _families(concepts, catalog, found)
    else:
        found = parts(full, group_rows(concepts, full, groups, parts_of))
    if len(stubs):
        homes = _homes(concepts, catalog, stubs, found)
        found = [np.union1d(own, stubs[homes == place]) for place, own in enumerate(found)]
    return sorted(found, key=len, reverse=True)

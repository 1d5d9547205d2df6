"""The top of the cluster tree, which is made with the space and stored in it."""

from dataclasses import asdict, dataclass, replace
from itertools import count

import numpy as np
from numpy.typing import NDArray

from lsadesk.explore.grouping import blocks, centre_of
from lsadesk.explore.labels import name_languages, name_subjects
from lsadesk.explore.subjects import subjects_of
from lsadesk.store.catalog import Catalog
from lsadesk.store.census import language_sizes, languages_of, texts_in_language
from lsadesk.store.concepts import ConceptIndex, Rows
from lsadesk.store.saved_space import SavedSpace, SpaceDraft
from lsadesk.text.counts import locate

_FEWEST_IN_A_LANGUAGE, _SMALLEST_LANGUAGE_SHARE = 5, 0.005
_SAME_FROM = 0.3
"""Two clusters are the same one if this share of the texts in either is in both."""


@dataclass(frozen=True)
class Heading:
    """What is stored about a top-level cluster."""

    label: str
    terms: tuple[str, ...]
    language: str = ""
    id: int = 0
    colour: int = 0


@dataclass(frozen=True, eq=False)
class TopLevel:
    headings: list[Heading]
    texts: list[NDArray[np.int64]]
    """Each cluster's text numbers, sorted."""


def _placed_rows(concepts: ConceptIndex, rows: Rows) -> Rows:
    """A text with no word that the space knows is in no cluster."""
    return np.concatenate([part[concepts.vectors(part).any(axis=1)] for part in blocks(rows)])


def _by_language(concepts: ConceptIndex, catalog: Catalog, rows: Rows) -> dict[str, Rows]:
    """The rows of each sizeable language, but for one that has the majority."""
    sizes = language_sizes(catalog)
    fewest, found = max(_FEWEST_IN_A_LANGUAGE, _SMALLEST_LANGUAGE_SHARE * len(rows)), {}
    for language, size in sizes.most_common():
        if language and fewest <= size <= sizes.total() / 2:
            own = concepts.rows_of(texts_in_language(catalog, language))
            if len(own := np.intersect1d(own, rows, assume_unique=True)):
                found[language] = own
    return found


def make_top_level(concepts: ConceptIndex, catalog: Catalog, groups: int | None, before: TopLevel | None) -> TopLevel:
    """The main language's subjects, then a cluster for each other language."""
    rows = _placed_rows(concepts, np.flatnonzero(concepts.alive))
    languages = _by_language(concepts, catalog, rows)
    rest = np.setdiff1d(rows, np.concatenate([rows[:0], *languages.values()]), assume_unique=True)
    if groups and not len(languages) < groups <= len(languages) + len(rest):
        languages, rest = {}, rows
    wanted = groups - len(languages) if groups else None
    subjects = subjects_of(concepts, catalog, rest, wanted)
    headings = [Heading(name.label, name.terms) for name in name_subjects(concepts, catalog, subjects)]
    for language, name in zip(languages, name_languages(concepts, catalog, languages), strict=True):
        headings.append(Heading(name.label, name.terms, language))
    texts = [concepts.texts[own] for own in [*subjects, *languages.values()]]
    return TopLevel(_identified(headings, texts, before or TopLevel([], [])), texts)


def _identified(headings: list[Heading], texts: list[NDArray[np.int64]], before: TopLevel) -> list[Heading]:
    """Each cluster takes the id and colour of the earlier one that it most overlaps, or else fresh ones."""
    shared = np.array([[len(locate(old, new)[0]) for old in before.texts] for new in texts], np.float64)
    shared = shared.reshape(len(texts), len(before.texts))
    # Texts that only one of the two has ever seen say nothing either way.
    overlap = shared / np.maximum(shared.sum(axis=1, keepdims=True) + shared.sum(axis=0) - shared, 1)
    heirs: dict[int, Heading] = {}
    while overlap.size and overlap.max() >= _SAME_FROM:
        new, old = divmod(int(overlap.argmax()), overlap.shape[1])
        heirs[new], overlap[new], overlap[:, old] = before.headings[old], 0, 0
    ids = count(max((heading.id for heading in before.headings), default=0) + 1)
    colours = (colour for colour in count() if all(colour != heir.colour for heir in heirs.values()))
    return [
        replace(heading, id=heirs[place].id, colour=heirs[place].colour)
        if place in heirs
        else replace(heading, id=next(ids), colour=next(colours))
        for place, heading in enumerate(headings)
    ]


def save_top_level(draft: SpaceDraft, catalog: Catalog, previous: SavedSpace | None) -> None:
    concepts = ConceptIndex(draft.opened(), catalog)
    top = make_top_level(concepts, catalog, None, stored_top_level(previous) if previous else None)
    cluster_of = np.full(concepts.size, -1, np.int16)
    for number, texts in enumerate(top.texts):
        cluster_of[concepts.texts.searchsorted(texts)] = number
    draft.save(cluster_of=cluster_of[: concepts.built])
    draft.facts["clusters"] = [asdict(heading) for heading in top.headings]


def stored_top_level(saved: SavedSpace) -> TopLevel | None:
    if "clusters" not in saved.facts:
        return None
    headings = [Heading(**fact | {"terms": tuple(fact["terms"])}) for fact in saved.facts["clusters"]]
    texts, cluster_of = saved.arrays["texts"], saved.arrays["cluster_of"]
    return TopLevel(headings, [texts[cluster_of == number] for number in range(len(headings))])


def current_top_level(concepts: ConceptIndex, catalog: Catalog) -> TopLevel:
    """The stored clusters, each joined by the newer texts that are in its language or else nearest to it."""
    top = stored_top_level(concepts.saved)
    if top is None or not all(map(len, top.texts)) or not top.texts:
        return make_top_level(concepts, catalog, None, None)
    recent = _placed_rows(concepts, np.arange(concepts.built, concepts.size))
    if not len(recent):
        return top
    centres = np.array([centre_of(concepts, concepts.texts.searchsorted(texts)) for texts in top.texts])
    languages = np.array([heading.language for heading in top.headings])
    own = np.array(languages_of(catalog, concepts.texts[recent].tolist()))
    fits = np.where(languages == "", 0, np.where(own[:, None] == languages, 2, -2))
    nearest = (concepts.vectors(recent) @ centres.T + fits).argmax(axis=1)
    joined = [np.concatenate([old, concepts.texts[recent[nearest == number]]]) for number, old in enumerate(top.texts)]
    return TopLevel(top.headings, joined)

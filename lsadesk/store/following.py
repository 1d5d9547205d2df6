"""Keeping marks on their documents, as files are renamed and catalogues are corrected or exported again."""

import sys
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from lsadesk.store.catalog import Catalog
from lsadesk.store.entries import Entry, document_id
from lsadesk.store.marks import Card, Mark, Place, all_marks, anchors, apply_marks, cards, current_cards, joined_notes
from lsadesk.store.notes import Notes
from lsadesk.store.same_record import Candidates
from lsadesk.text.counts import locate

_SAME_DRAFT = 0.5
"""Of the shorter text's terms, for two texts to be versions of one."""


class _Before(NamedTuple):
    """The catalog's last numbers when marks last followed. Whatever is above them has come since."""

    text: int
    document: int


def follow_documents(notes: Notes, catalog: Catalog, revised: Mapping[str, str]) -> None:
    """After an update. `revised` has the files that were both renamed and added to. Marks with nowhere to go wait."""
    known, marks, remembered = anchors(notes), all_marks(notes), cards(notes)
    before = _Before(*catalog.fact("followed", (0, 0)))
    homes = _homes(catalog, (mark[:2] for mark in marks), known, remembered, before, revised)
    now, seen = current_cards(catalog, homes.values()), {}
    for place, home in homes.items():
        card = now.get(home) or remembered.get(document_id(*place))
        if card and card != remembered.get(document_id(*home)):
            seen[home] = card
    current = {path: catalog.digest_of(path) for path in {path for path, _ in homes.values()}}
    digests = {path: digest for path, digest in current.items() if digest and digest != known.get(path)}
    if (changes := _moves(marks, homes)) or digests or seen:
        apply_marks(notes, changes, digests, seen)
    catalog.set_fact("followed", _Before(catalog.last_text(), catalog.last_document()))


def imported_homes(
    catalog: Catalog, marks: list[Mark], digests: dict[str, bytes], known: dict[str, Card]
) -> dict[Place, Place]:
    """Where another library's marks belong in this one."""
    return _homes(catalog, (mark[:2] for mark in marks), digests, known, _Before(sys.maxsize, 0), {})


def _homes(
    catalog: Catalog,
    places: Iterable[Place],
    digests: dict[str, bytes],
    known: dict[str, Card],
    before: _Before,
    revised: Mapping[str, str],
) -> dict[Place, Place]:
    files = {path: _file_now(catalog, path, digest, before) for path, digest in digests.items()} | dict(revised)
    homes = {(path, part): (files.get(path, path), part) for path, part in places}
    now = current_cards(catalog, homes.values())
    was = {place: card for place in homes if (card := known.get(document_id(*place)))}
    if unsettled := {place: card for place, card in was.items() if now.get(homes[place]) != card}:
        parts = {part for _, part in unsettled}
        titles, authors = {card.title for card in unsettled.values()}, {card.authors for card in unsettled.values()}
        taken = {home for place, home in homes.items() if place not in unsettled}
        # A new export may have come before the old one went.
        after = before.document if all(map(catalog.digest_of, {homes[place][0] for place in unsettled})) else 0
        found = Candidates(catalog.records_with(parts, titles, authors, after), before.text, taken)
        homes |= found.homes({place: (homes[place], card) for place, card in unsettled.items()})
    return homes


def _moves(marks: list[Mark], homes: dict[Place, Place]) -> list[Mark]:
    """All leave before any arrives, since two may swap places. Notes that meet on one document are both kept."""
    leaving = [mark for mark in marks if homes[mark[:2]] != mark[:2]]
    values = {mark[:4]: mark.value for mark in marks if homes[mark[:2]] == mark[:2]}
    changes = [mark._replace(value=None) for mark in leaving]
    for mark in leaving:
        key = (*homes[mark[:2]], mark.kind, mark.name)
        values[key] = joined_notes(values.get(key), mark.value) if mark.kind == "note" else mark.value
        changes.append(Mark(*key, values[key]))
    return changes


def _file_now(catalog: Catalog, path: str, digest: bytes, before: _Before) -> str:
    """Marks stay with a path that was saved again, and otherwise go where its content went."""
    if catalog.digest_of(path) == digest or not (places := catalog.paths_with_digest(digest)):
        return path
    # One of the same name if there is one, or else the newest.
    place = next((each for each in places if each.rpartition("/")[2] == path.rpartition("/")[2]), places[0])
    here, there = catalog.entries_of_file(path, limit=1), catalog.entries_of_file(place, limit=1)
    if not here:
        return place
    has_just_moved = bool(there) and there[0].number > before.document
    return place if has_just_moved and _is_another(catalog, here[0], there[0], before) else path


def _is_another(catalog: Catalog, new: Entry, old: Entry, before: _Before) -> bool:
    """Whether another document took the old one's name. The other cause is an edit that kept a backup."""
    if new.text != old.text and 0 < new.text <= before.text:
        return True
    keys, others = (terms.counts.keys for terms in catalog.terms_of([new.text, old.text]))
    return len(locate(keys, others)[0]) < _SAME_DRAFT * max(min(len(keys), len(others)), 1)


def anchor_of(catalog: Catalog, entry: Entry) -> list[str]:
    """A document that has no marks is remembered by its path and by its content, so that it may be edited or moved."""
    return [entry.path, entry.description.part, (catalog.digest_of(entry.path) or b"").hex()]


def anchored(catalog: Catalog, path: str, part: str, digest: str) -> Entry | None:
    places = [path] if catalog.digest_of(path) else [path, *catalog.paths_with_digest(bytes.fromhex(digest))]
    return next(filter(None, (catalog.find(document_id(place, part)) for place in places)), None)

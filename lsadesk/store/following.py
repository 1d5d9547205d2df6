"""Keeping marks on their documents, as files are renamed and catalogues are corrected or exported again."""

import re
import sys
from collections import defaultdict
from typing import NamedTuple

from lsadesk.store.catalog import Catalog
from lsadesk.store.entries import Entry, document_id
from lsadesk.store.marks import Card, Mark, Place, all_marks, anchors, apply_marks, cards, current_cards
from lsadesk.store.notes import Notes
from lsadesk.text.counts import locate
from lsadesk.text.words import folded_words

_SAME_DRAFT = 0.5
"""Of the shorter text's terms, for two texts to be versions of one."""
_CORRECTED, _RELATED = 85, 60
"""How alike two titles or names are, in per cent."""
_NUMERALS = re.compile(r"\d+|\b[ivx]+\b")
_MAY_BE_A_POSITION = re.compile(r"(?:.*/)?\d{1,6}|.* \(\d+\)")
"""An identifier that may just count the rows, or that several records share."""


class Before(NamedTuple):
    """The catalog's last numbers before an update. Whatever is above them came with it."""

    text: int = 0
    document: int = sys.maxsize


_NO_UPDATE = Before()


def follow_documents(notes: Notes, catalog: Catalog, before: Before = _NO_UPDATE) -> None:
    """Marks with nowhere to go wait."""
    known, marks = anchors(notes), all_marks(notes)
    files = {path: _file_now(catalog, path, digest, before) for path, digest in known.items()}
    homes = {mark[:2]: (files.get(mark.path, mark.path), mark.part) for mark in marks}
    remembered = cards(notes)
    was = {place: card for place in homes if (card := remembered.get(document_id(*place)))}
    now = current_cards(catalog, homes.values())
    if unsettled := {place: card for place, card in was.items() if now.get(homes[place]) != card}:
        found = _Records(catalog, {homes[place][1] for place in unsettled}, set(unsettled.values()))
        homes |= {place: found.home_of(homes[place], card) for place, card in unsettled.items()}
        now = current_cards(catalog, homes.values())
    seen = {home: card for place, home in homes.items() if (card := now.get(home) or was.get(place))}
    seen = {home: card for home, card in seen.items() if was.get(home) != card}
    current = {path: catalog.digest_of(path) for path in {path for path, _ in homes.values()}}
    digests = {path: digest for path, digest in current.items() if digest and digest != known.get(path)}
    if (changes := _moves(marks, homes)) or digests or seen:
        apply_marks(notes, changes, digests, seen)


def _moves(marks: list[Mark], homes: dict[Place, Place]) -> list[Mark]:
    """All leave before any arrives, since two may swap places. Two notes on what is now one document are both kept."""
    leaving = [mark for mark in marks if homes[mark[:2]] != mark[:2]]
    values = {mark[:4]: mark.value for mark in marks if homes[mark[:2]] == mark[:2]}
    changes = [mark._replace(value=None) for mark in leaving]
    for mark in leaving:
        key = (*homes[mark[:2]], mark.kind, mark.name)
        both = "\n\n".join(dict.fromkeys(filter(None, [values.get(key), mark.value])))
        values[key] = both if mark.kind == "note" else mark.value
        changes.append(Mark(*key, values[key]))
    return changes


def _file_now(catalog: Catalog, path: str, digest: bytes, before: Before) -> str:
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


def _is_another(catalog: Catalog, new: Entry, old: Entry, before: Before) -> bool:
    """Whether another document took the old one's name. The other cause is an edit that kept a backup."""
    if new.text != old.text and 0 < new.text <= before.text:
        return True
    keys, others = (terms.counts.keys for terms in catalog.terms_of([new.text, old.text]))
    return len(locate(keys, others)[0]) < _SAME_DRAFT * max(min(len(keys), len(others)), 1)


class _Records:
    """The records and messages that could be one of some marked ones."""

    def __init__(self, catalog: Catalog, parts: set[str], wanted: set[Card]) -> None:
        self._sharing: dict[str, list[Entry]] = defaultdict(list)
        for entry in catalog.records_with(parts, {card.title for card in wanted}, {card.authors for card in wanted}):
            for value in {entry.description.part, entry.description.title, entry.description.authors} - {""}:
                self._sharing[value].append(entry)

    def home_of(self, place: Place, card: Card) -> Place:
        """The likeliest, or a place to wait that no other record has."""
        entries = [entry for value in (place[1], card.title, card.authors) for entry in self._sharing.get(value, ())]
        rated = [(rating, entry.number, entry) for entry in entries if (rating := _rating(place, card, entry))]
        if rated:
            entry = max(rated, key=lambda each: each[:2])[2]
            return entry.path, entry.description.part
        is_taken = any((entry.path, entry.description.part) == place for entry in entries)
        return (place[0], f"{place[1]} (formerly {card.title})") if is_taken else place


def _rating(place: Place, card: Card, entry: Entry) -> tuple[bool, ...] | None:
    """Higher the surer it is that the entry is the marked one; None if it is not."""
    other, has_path, has_part = Card.of(entry.description), entry.path == place[0], entry.description.part == place[1]
    title, authors = _likeness(card.title, other.title), _likeness(card.authors, other.authors)
    shares_isbn = not set(card.isbns.split()).isdisjoint(other.isbns.split())
    is_other_edition = bool(card.date and other.date and card.date != other.date)
    is_other_edition = (is_other_edition or bool(card.isbns and other.isbns)) and not shares_isbn
    may_be_same = entry.kind == "record" and not is_other_edition
    is_same = may_be_same and title == authors == 100
    has_own_id = has_part and has_path and not _MAY_BE_A_POSITION.fullmatch(place[1])
    has_id = has_part and (title >= _RELATED or shares_isbn)
    is_corrected = may_be_same and has_path and title >= _CORRECTED and (authors >= _RELATED or not card.authors)
    if has_own_id or is_same or has_id or is_corrected:
        return has_own_id, is_same, has_path, has_part, card == other
    return None


def _likeness(one: str, other: str) -> float:
    """In per cent. Two volumes of a work are not alike at all."""
    from rapidfuzz.fuzz import partial_ratio, ratio

    one, other = (" ".join(folded_words(each).split()) for each in (one, other))
    if _NUMERALS.findall(one) != _NUMERALS.findall(other):
        return 0
    return max(ratio(one, other), _RELATED * (partial_ratio(one, other) == 100))  # As when a subtitle is added.

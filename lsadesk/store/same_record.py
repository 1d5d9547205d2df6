"""Recognising a marked record or message after its catalogue was corrected, sorted or exported again."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from lsadesk.store.entries import Entry
from lsadesk.store.keyword_schema import label
from lsadesk.store.marks import Card, Place

_CORRECTED, _MISSPELLED, _RELATED = 85, 80, 60
"""How alike two titles or names are, in per cent."""
_NUMERALS = re.compile(r"\d+|\b[ivx]+\b")
_MAY_CHANGE = re.compile(r"(?:.*/)?(?:\d{1,6}|[\da-f]{16})|.* \((?:\d+|formerly .*)\)")
"""A name that may just count the rows, that was made from the content, or that several records share."""

_folded = lru_cache(maxsize=1 << 14)(label)


def _place(entry: Entry) -> Place:
    return entry.path, entry.description.part


class Candidates:
    """Each is given to one marked record at most. Texts above `last_text` are new, and so may be corrections."""

    def __init__(self, entries: Iterable[Entry], last_text: int, taken: set[Place]) -> None:
        self._taken, self._at = set(taken), dict[Place, Entry]()
        self._having: dict[object, list[Entry]] = defaultdict(list)
        for entry in entries:
            about, self._at[_place(entry)] = entry.description, entry
            keys: list[object] = [("part", about.part)]
            if entry.kind == "record":
                keys += [Card.of(about), ("title", _folded(about.title))]
                keys += [(entry.path, "new", about.authors)] if entry.text > last_text > 0 else []
            for key in keys:
                self._having[key].append(entry)

    def homes(self, sought: dict[Place, tuple[Place, Card]]) -> dict[Place, Place]:
        """For each mark's place, given where it would now be and its card. The surer signs are tried first, for all."""
        homes: dict[Place, Place] = {}
        for sign in (self._kept_id, self._same_card, self._same_work, self._retitled, self._with_id, self._corrected):
            for mark, (place, card) in sought.items():
                free = (entry for entry in sign(place, card) if _place(entry) not in self._taken)
                if mark not in homes and (entry := next(free, None)):
                    homes[mark] = _place(entry)
                    self._taken.add(_place(entry))
        for mark, (place, card) in sought.items():
            homes.setdefault(mark, (place[0], f"{place[1]} (formerly {card.title})") if place in self._at else place)
        return homes

    def _nearest_first(self, key: object, place: Place) -> list[Entry]:
        return sorted(
            self._having.get(key, ()), key=lambda entry: (entry.path != place[0], _place(entry)[1] != place[1])
        )

    def _kept_id(self, place: Place, card: Card) -> Iterator[Entry]:
        yield from (entry for entry in self._retitled(place, card) if _likeness(card.title, entry.title) >= _RELATED)

    def _retitled(self, place: Place, card: Card) -> Iterator[Entry]:
        if place in self._at and _is_lasting(place[1], card):
            yield self._at[place]

    def _same_card(self, place: Place, card: Card) -> Iterator[Entry]:
        yield from (entry for entry in self._nearest_first(card, place) if self._may_pass(place, card, entry))

    def _same_work(self, place: Place, card: Card) -> Iterator[Entry]:
        for entry in self._nearest_first(("title", _folded(card.title)), place):
            if not _is_other_edition(card, entry) and self._may_pass(place, card, entry):
                authors = _likeness(card.authors, entry.description.authors)
                if authors == 100 or (entry.path == place[0] and (authors >= _MISSPELLED or not card.authors)):
                    yield entry

    def _with_id(self, place: Place, card: Card) -> Iterator[Entry]:
        for entry in self._nearest_first(("part", place[1]), place):
            least = _CORRECTED if _is_other_edition(card, entry) else _RELATED
            if _likeness(card.title, entry.description.title) >= least or _shares_isbn(card, entry):
                yield entry

    def _corrected(self, place: Place, card: Card) -> Iterator[Entry]:
        for entry in self._having.get((place[0], "new", card.authors), ()):
            may_be = not _is_other_edition(card, entry) and self._may_pass(place, card, entry)
            if may_be and _likeness(card.title, entry.description.title) >= _CORRECTED:
                yield entry

    def _may_pass(self, place: Place, card: Card, entry: Entry) -> bool:
        """In one file, two lasting ids are two records unless they swapped. Elsewhere, a title is too little."""
        about = entry.description
        if entry.path != place[0]:
            return bool(card.authors) or _shares_isbn(card, entry)
        return place in self._at or not (_is_lasting(place[1], card) and _is_lasting(about.part, Card.of(about)))


def _is_lasting(part: str, card: Card) -> bool:
    return not _MAY_CHANGE.fullmatch(part) and part not in card.isbns.split()


def _shares_isbn(card: Card, entry: Entry) -> bool:
    return not set(card.isbns.split()).isdisjoint(entry.isbns)


def _is_other_edition(card: Card, entry: Entry) -> bool:
    about = entry.description
    differs = (card.date and about.date and card.date != about.date) or (card.isbns and about.isbns)
    return bool(differs) and not _shares_isbn(card, entry)


def _likeness(one: str, other: str) -> float:
    """In per cent. Two volumes of a work are not alike at all, though 1914-18 is 1914-1918."""
    from rapidfuzz.fuzz import ratio

    one, other = _folded(one), _folded(other)
    for numerals in zip(_NUMERALS.findall(one), _NUMERALS.findall(other), strict=False):
        short, long = sorted(numerals, key=len)
        if short != long and (len(long) != 4 or long[2:] != short):
            return 0
    is_part = one and other and (f" {one} " in f" {other} " or f" {other} " in f" {one} ")
    return max(ratio(one, other), _RELATED if is_part else 0)

"""Tags, stars, notes and verdicts on documents, each attached to a path and a part."""

import json
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from lsadesk.store.catalog import Catalog
from lsadesk.store.entries import Description, document_id, loaded_path, stored_path
from lsadesk.store.notes import Notes

Kind = Literal["tag", "star", "note", "interest"]


class Mark(NamedTuple):
    path: str
    part: str
    kind: Kind
    name: str = ""
    """The tag, or the interest."""
    value: str | None = ""
    """A note's text, or "wanted" or "unwanted". In a change, None takes the mark away."""

    @property
    def document(self) -> str:
        return document_id(self.path, self.part)


class Card(NamedTuple):
    """What a marked record or message is known by, since its identifier may change or pass to another."""

    title: str
    authors: str
    date: str
    isbns: str

    @classmethod
    def of(cls, about: Description) -> "Card":
        return cls(about.title, about.authors, about.date, about.isbns)


Place = tuple[str, str]
"""A path and a part."""
CARD = "card"
"""The kind of item that holds a marked document's `Card`, by its id."""


def joined_notes(ours: str | None, theirs: str | None) -> str:
    """Both, unless one holds the other."""
    ours, theirs = ours or "", theirs or ""
    return theirs if ours in theirs else ours if theirs in ours else f"{ours}\n\n{theirs}"


def _marks(notes: Notes, condition: str, *values: object) -> list[Mark]:
    query = f"SELECT path, part, kind, name, value FROM marks WHERE {condition} ORDER BY path, part, kind, name"
    return [Mark(loaded_path(row[0]), *row[1:]) for row in notes.database.rows(query, *values)]


def all_marks(notes: Notes, kind: Kind | None = None) -> list[Mark]:
    return _marks(notes, "kind = coalesce(?, kind)", kind)


def marks_on(notes: Notes, path: str, part: str) -> list[Mark]:
    return _marks(notes, "path = ? AND part = ?", stored_path(path), part)


def anchors(notes: Notes) -> dict[str, bytes]:
    """The content hash that each marked file had when last seen."""
    return {loaded_path(path): digest for path, digest in notes.database.rows("SELECT path, digest FROM anchors")}


def cards(notes: Notes) -> dict[str, Card]:
    return {document: Card._make(card) for document, card in notes.items(CARD).items()}


def current_cards(catalog: Catalog, places: Iterable[Place]) -> dict[Place, Card]:
    """Of those that are records or messages, and are there."""
    found = catalog.entries_at(place for place in places if place[1])
    return {place: Card.of(entry.description) for place, entry in found.items() if entry.kind in ("record", "email")}


def apply_marks(
    notes: Notes, changes: Sequence[Mark], digests: dict[str, bytes], seen: dict[Place, Card]
) -> list[Mark]:
    """Make the changes in one transaction, and return those that would undo them."""
    undo = []
    same = "path = ? AND part = ? AND kind = ? AND name = ?"
    with notes.changing() as connection:
        for mark in changes:
            key = (stored_path(mark.path), mark.part, mark.kind, mark.name)
            before = connection.execute(f"SELECT value FROM marks WHERE {same}", key).fetchone()
            undo.append(mark._replace(value=before[0] if before else None))
            if mark.value is None:
                connection.execute(f"DELETE FROM marks WHERE {same}", key)
            else:
                connection.execute("REPLACE INTO marks VALUES (?, ?, ?, ?, ?)", (*key, mark.value))
        rows = [(stored_path(path), digest) for path, digest in digests.items()]
        connection.executemany("REPLACE INTO anchors VALUES (?, ?)", rows)
        connection.execute("DELETE FROM anchors WHERE path NOT IN (SELECT path FROM marks)")
        for path, part in {*seen, *(mark[:2] for mark in changes if mark.part)}:
            name, marked = json.dumps(document_id(path, part)), "SELECT 1 FROM marks WHERE path = ? AND part = ?"
            if not connection.execute(marked, (stored_path(path), part)).fetchone():
                connection.execute("DELETE FROM items WHERE kind = ? AND name = ?", (CARD, name))
            elif card := seen.get((path, part)):
                connection.execute("REPLACE INTO items VALUES (?, ?, ?)", (CARD, name, json.dumps(card)))
    return undo[::-1]

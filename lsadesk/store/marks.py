"""Tags, stars, notes and verdicts on documents. They attach to a path, and follow its content when it moves."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from lsadesk.store.catalog import Catalog
from lsadesk.store.entries import document_id, loaded_path, stored_path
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


def apply_marks(notes: Notes, changes: Iterable[Mark], digests: dict[str, bytes]) -> list[Mark]:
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
    return undo[::-1]


def follow_files(notes: Notes, catalog: Catalog) -> None:
    """After an update: marks stay with a path that is still there, and otherwise go where its content went.

    A record whose file is gone follows its own identifier into a new export. Marks with nowhere to go wait.
    """
    known = anchors(notes)
    current = {path: catalog.digest_of(path) for path in known}
    digests = {path: digest for path, digest in current.items() if digest and digest != known[path]}
    missing = {path for path, digest in current.items() if not digest and not catalog.entries_of_file(path)}
    stranded = [mark for mark in all_marks(notes) if mark.path in missing] if missing else []
    moved = {path: _new_place(catalog, path, known[path]) for path in missing}
    records = catalog.paths_of_records({mark.part for mark in stranded if mark.part and not moved[mark.path]})
    changes = []
    for mark in stranded:
        if place := moved[mark.path] or records.get(mark.part):
            # Two notes on what is now one document are both kept.
            there = [other.value for other in marks_on(notes, place, mark.part) if other[2:4] == mark[2:4]]
            both = "\n\n".join(dict.fromkeys(filter(None, [*there, mark.value])))
            changes += [
                mark._replace(value=None),
                mark._replace(path=place, value=both if mark.kind == "note" else mark.value),
            ]
            digests[place] = catalog.digest_of(place) or b""
    if changes or digests:
        apply_marks(notes, changes, digests)


def _new_place(catalog: Catalog, path: str, digest: bytes) -> str | None:
    """The file with this content: one of the same name if there is one, or else the newest."""
    places = catalog.paths_with_digest(digest)
    named = [place for place in places if place.rpartition("/")[2] == path.rpartition("/")[2]]
    return next(iter(named + places), None)

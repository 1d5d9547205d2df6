"""`library.filing`: the user's tags, stars and notes, with undo."""

import json
import os
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import NamedTuple, get_args

from lsadesk.errors import UsageError
from lsadesk.explore.classify import Suggestion, classify
from lsadesk.explore.examples import Example, read_examples
from lsadesk.search.searcher import Searcher
from lsadesk.store.entries import Entry
from lsadesk.store.following import imported_homes
from lsadesk.store.marks import (
    CARD,
    Card,
    Kind,
    Mark,
    all_marks,
    anchors,
    apply_marks,
    current_cards,
    joined_notes,
    marks_on,
)
from lsadesk.store.snapshot import Snapshot

_EXPORT_FORMAT = 1
_OWN_KINDS = ("setting", "table")
"""Settings suit one folder and machine, so they are not exported."""


@dataclass(frozen=True)
class Filed:
    tags: tuple[str, ...] = ()
    starred: bool = False
    note: str = ""


class _Step(NamedTuple):
    back: list[Mark]
    """The changes that undo it."""
    left: dict[tuple[object, ...], str | None]
    """The value that it gave each mark."""


class Filing:
    """Documents are named by id or path. Each call is one step of undo."""

    def __init__(self, searcher: Callable[[], Searcher]) -> None:
        self._searcher = searcher
        self._undo: list[_Step] = []
        self._redo: list[_Step] = []

    @property
    def _snapshot(self) -> Snapshot:
        return self._searcher().snapshot

    def of(self, document: str) -> Filed:
        entry = self._snapshot.entry(document)
        return _filed(marks_on(self._snapshot.notes, entry.path, entry.description.part))

    def everything(self) -> dict[str, Filed]:
        """By document id, including documents that are missing for now."""
        marks: dict[str, list[Mark]] = {}
        for mark in all_marks(self._snapshot.notes):
            marks.setdefault(mark.document, []).append(mark)
        return {document: filed for document, own in marks.items() if (filed := _filed(own)) != Filed()}

    def tags(self) -> dict[str, int]:
        """How many documents have each tag."""
        counts = Counter(mark.name for mark in all_marks(self._snapshot.notes, "tag"))
        return dict(sorted(counts.items(), key=lambda item: item[0].casefold()))

    def tag(self, documents: Iterable[str], tag: str, on: bool = True) -> None:
        self.mark(documents, "tag", self._spelled(tag), "" if on else None)

    def star(self, documents: Iterable[str], on: bool = True) -> None:
        self.mark(documents, "star", "", "" if on else None)

    def note(self, document: str | Entry, text: str) -> None:
        """An empty text removes the note. Given an entry, the note is kept even if the file has just gone."""
        entry = document if isinstance(document, Entry) else self._snapshot.entry(document)
        entry = self._snapshot.catalog.successor(entry) or entry
        self.change([_mark(entry, "note", "", text if text.strip() else None)])

    def mark(self, documents: Iterable[str], kind: Kind, name: str, value: str | None) -> None:
        entries = map(self._snapshot.entry, [documents] if isinstance(documents, str) else documents)
        self.change([_mark(entry, kind, name, value) for entry in entries])

    def _spelled(self, tag: str) -> str:
        """As the tag was first spelled, so that case never splits one in two."""
        if not (tag := " ".join(tag.replace('"', "'").split())):
            raise UsageError("A tag needs a name.")
        return next((known for known in self.tags() if known.casefold() == tag.casefold()), tag)

    def suggest(
        self, table: str | os.PathLike[str] | None = None, warn: Callable[[str], object] = str
    ) -> list[Suggestion]:
        """Learn from the tagged documents, or from a table of paths and labels; `warn` hears of rows left out."""
        snapshot = self._snapshot
        if table is None:
            tagged = ((snapshot.catalog.find(mark.document), mark.name) for mark in all_marks(snapshot.notes, "tag"))
            return classify(snapshot, [Example(entry, tag) for entry, tag in tagged if entry])
        read = read_examples(snapshot, table)
        for notice in read.notices:
            warn(notice)
        return [each for each in classify(snapshot, read.examples) if each.entry.path != read.table]

    def accept(self, suggestions: Iterable[Suggestion]) -> None:
        accepted = [each for each in suggestions if each.label]
        spelled = {label: self._spelled(label) for label in {each.label for each in accepted}}
        self.change([_mark(each.entry, "tag", spelled[each.label], "") for each in accepted])

    def change(self, marks: list[Mark], digests: dict[str, bytes] | None = None) -> None:
        self._undo.append(self._apply(marks, digests or {}))
        self._redo.clear()

    def _apply(self, marks: list[Mark], digests: dict[str, bytes]) -> _Step:
        snapshot = self._snapshot
        here = {path: digest for path in {mark.path for mark in marks} if (digest := snapshot.catalog.digest_of(path))}
        seen = current_cards(snapshot.catalog, (mark[:2] for mark in marks))
        return _Step(apply_marks(snapshot.notes, marks, digests | here, seen), {mark[:4]: mark.value for mark in marks})

    def undo(self) -> bool:
        """False if there is nothing to undo."""
        return self._replay(self._undo, self._redo)

    def redo(self) -> bool:
        return self._replay(self._redo, self._undo)

    def _replay(self, source: list[_Step], target: list[_Step]) -> bool:
        if not source:
            return False
        # A mark that has since moved with its document may have left its place to another's.
        current, left = {mark[:4]: mark.value for mark in all_marks(self._snapshot.notes)}, source[-1].left
        target.append(self._apply([mark for mark in source[-1].back if current.get(mark[:4]) == left[mark[:4]]], {}))
        source.pop()
        return True

    def export_notes(self, path: str | os.PathLike[str]) -> None:
        """Tags, stars, notes, interests, saved searches and cluster names, as one JSON file."""
        notes = self._snapshot.notes
        stored = {
            "lsadesk_notes": _EXPORT_FORMAT,
            "marks": [mark._asdict() for mark in all_marks(notes)],
            "contents": {path: digest.hex() for path, digest in anchors(notes).items()},
            "items": {kind: notes.items(kind) for kind in notes.kinds() if kind not in _OWN_KINDS},
        }
        self._snapshot.home.export_target(path).write_text(json.dumps(stored, indent=1), encoding="ascii")

    def import_notes(self, path: str | os.PathLike[str]) -> int:
        """Add an export to what is here, losing neither. Returns how many marks it held."""
        notes = self._snapshot.notes
        try:
            stored = json.loads(Path(path).read_bytes())
            if stored["lsadesk_notes"] > _EXPORT_FORMAT:
                raise UsageError(f"{path} was exported by a newer LSA Desk. Upgrade to import it.")
            marks = [Mark(**mark) for mark in stored["marks"]]
            digests = {name: bytes.fromhex(digest) for name, digest in stored["contents"].items()}
            items = {kind: dict(own) for kind, own in stored["items"].items() if kind not in _OWN_KINDS}
            cards = {document: Card(*card) for document, card in items.pop(CARD, {}).items()}
            texts = chain(*marks, *cards.values())
            if not all(mark.kind in get_args(Kind) for mark in marks) or not all(
                isinstance(each, str) for each in texts
            ):
                raise ValueError
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise UsageError(f"{path} is not a file of notes exported by LSA Desk.") from error
        homes = imported_homes(self._snapshot.catalog, marks, digests, cards)
        ours = {mark[:2]: mark.value for mark in all_marks(notes, "note")}
        spelled, changes, known = {tag.casefold(): tag for tag in self.tags()}, [], {}
        for mark in marks:
            home, name, value = homes[mark[:2]], mark.name, mark.value
            if mark.kind == "tag":
                name = spelled.setdefault(name.casefold(), name)
            elif mark.kind == "note":
                value = ours[home] = joined_notes(ours.get(home), value)
            changes.append(Mark(*home, mark.kind, name, value))
            if mark.document in cards:
                known[changes[-1].document] = cards[mark.document]
        self.change(changes, digests)
        notes.put(CARD, known | notes.items(CARD))
        for kind, own in items.items():
            notes.put(kind, own | notes.items(kind))
        return len(marks)


def _mark(entry: Entry, kind: Kind, name: str, value: str | None) -> Mark:
    return Mark(entry.path, entry.description.part, kind, name, value)


def _filed(marks: list[Mark]) -> Filed:
    tags = tuple(mark.name for mark in marks if mark.kind == "tag")
    note = next((mark.value or "" for mark in marks if mark.kind == "note"), "")
    return Filed(tags, any(mark.kind == "star" for mark in marks), note)

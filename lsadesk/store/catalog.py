"""Reading the catalog: the truth about files and their text, from which everything else is derived."""

import json
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lsadesk.store.atomic import change_token
from lsadesk.store.blocks import BLOCK, BLOCK_BITS, PackedText, blocks_holding, expand
from lsadesk.store.database import AMONG, Database, listed
from lsadesk.store.entries import Description, Entry, SkippedFile, Stamp, document_id, loaded_path, stored_path
from lsadesk.store.postings import Chunk
from lsadesk.text.counts import PLACE, PackedCounts, TermCounts

# AUTOINCREMENT never reuses a number, so "all above n" is exactly what a derived index has yet to see.
_SCHEMA = """
CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO facts VALUES ('identity', '"' || lower(hex(randomblob(8))) || '"');
CREATE TABLE files (
    id INTEGER PRIMARY KEY, path BLOB NOT NULL UNIQUE, size INTEGER NOT NULL, modified_ns INTEGER NOT NULL,
    changed_ns INTEGER NOT NULL, digest BLOB, needs_ocr INTEGER NOT NULL DEFAULT 0);
CREATE INDEX files_by_digest ON files (digest);
CREATE TABLE documents (
    number INTEGER PRIMARY KEY AUTOINCREMENT, file INTEGER NOT NULL, text INTEGER NOT NULL,
    part TEXT, kind TEXT, title TEXT, authors TEXT, date TEXT, subjects TEXT, isbns TEXT, margins TEXT, pages BLOB,
    problem TEXT, opening TEXT);
CREATE INDEX documents_by_file ON documents (file, part);
CREATE INDEX documents_by_text ON documents (text);
CREATE INDEX documents_with_problem ON documents (file) WHERE problem != '';
CREATE TABLE texts (
    id INTEGER PRIMARY KEY AUTOINCREMENT, digest BLOB NOT NULL UNIQUE, language TEXT NOT NULL,
    clutter INTEGER NOT NULL, length INTEGER NOT NULL, characters INTEGER NOT NULL, passages INTEGER NOT NULL);
CREATE TABLE counts (
    text INTEGER PRIMARY KEY, heading BLOB, peaks BLOB, keys BLOB, totals BLOB, ends BLOB, places BLOB, bounds BLOB,
    spellings BLOB);
CREATE TABLE blocks (id INTEGER PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE removed_documents (number INTEGER PRIMARY KEY, text INTEGER NOT NULL);
CREATE TABLE dropped_texts (id INTEGER PRIMARY KEY)
"""
DESCRIPTION = ", ".join(Description._fields)
_ENTRIES = f"""
SELECT number, text, path, size, modified_ns, coalesce(language, ''), {DESCRIPTION}
FROM documents JOIN files ON files.id = file LEFT JOIN texts ON texts.id = text"""
_MOST_REMEMBERED, _BYTES_FOR_A_TEXT = 32_000_000, 1000
CONCEPT_TEXTS = "length > 0 AND NOT clutter"
"""The texts that the space holds. The rest are left to keyword search."""

Stretch = tuple[int, int, int]
"""A text's number, and a start and end in it."""


@dataclass(frozen=True, slots=True)
class TextTerms:
    """A text's terms: where they are, and how it spells them."""

    counts: TermCounts
    spelled: bytes

    @property
    def size(self) -> int:
        """In bytes, roughly."""
        return 2 * self.counts.keys.nbytes + self.counts.places.nbytes + len(self.spelled)

    def spellings(self, terms: NDArray[np.int64] | None = None) -> list[str]:
        """The spellings at these positions in `counts.keys`; all by default."""
        if terms is None:
            return self.spelled.decode().split()
        gaps = (np.frombuffer(b" " + self.spelled + b" ", np.uint8) == ord(" ")).nonzero()[0]
        spans = zip(gaps[terms].tolist(), gaps[terms + 1].tolist(), strict=True)
        return [self.spelled[start : end - 1].decode() for start, end in spans]


_NO_TERMS = TextTerms(PackedCounts(b"", b"", bytes(4), b"", bytes(4)).unpack(), b"")


class Totals(NamedTuple):
    documents: int
    passages: int
    characters: int


def _entry(row: Any) -> Entry:
    return Entry(row[0], row[1], loaded_path(row[2]), row[3], row[4], row[5], Description._make(row[6:]))


class Catalog:
    """Rows never change and may vanish at any time, so a reader takes what it finds and needs no transaction."""

    def __init__(self, path: Path) -> None:
        self.database = Database(path, [_SCHEMA])
        self.identity: str = self.fact("identity")
        self._inode = path.stat().st_ino
        self._remembered: dict[int, TextTerms] = {}
        self._remembered_bytes = 0

    def close(self) -> None:
        self._remembered.clear()
        self.database.close()

    def is_replaced(self) -> bool:
        """Whether another process found the file damaged, and made a new one."""
        return self._inode != (change_token(self.database.path) or (0, 0))[0]

    def fact(self, name: str, default: Any = None) -> Any:
        value = self.database.value("SELECT value FROM facts WHERE name = ?", name)
        return default if value is None else json.loads(value)

    def set_fact(self, name: str, value: object) -> None:
        if self.fact(name) != json.loads(json.dumps(value)):
            self.database.rows("REPLACE INTO facts VALUES (?, ?)", name, json.dumps(value))

    def drop_fact(self, name: str) -> None:
        self.database.rows("DELETE FROM facts WHERE name = ?", name)

    def stamps(self) -> dict[str, Stamp]:
        rows = self.database.rows("SELECT path, size, modified_ns, changed_ns FROM files")
        return {loaded_path(path): Stamp(size, modified, changed) for path, size, modified, changed in rows}

    def digests(self, sizes: Iterable[int]) -> list[tuple[str, int, bytes]]:
        """The path, size and content hash of each wholly read file of one of these sizes."""
        query = f"SELECT path, size, digest FROM files WHERE size IN {AMONG} AND digest NOT NULL"
        rows = self.database.rows(query, listed(sizes))
        return [(loaded_path(path), size, digest) for path, size, digest in rows]

    def digest_of(self, path: str) -> bytes | None:
        digest: bytes | None = self.database.value("SELECT digest FROM files WHERE path = ?", stored_path(path))
        return digest

    def paths_with_digest(self, digest: bytes) -> list[str]:
        query = "SELECT path FROM files WHERE digest = ? ORDER BY id DESC"
        return list(map(loaded_path, self.database.column(query, digest)))

    def records_with(self, parts: set[str], titles: set[str], authors: set[str], after: int) -> list[Entry]:
        """The records and messages that have one of these, and are numbered above `after`."""
        having = f"part IN {AMONG} OR (kind = 'record' AND (title IN {AMONG} OR authors IN {AMONG}))"
        query = f"{_ENTRIES} WHERE number > ? AND kind IN ('record', 'email') AND ({having})"
        return list(
            map(_entry, self.database.rows(query, after, *(listed(each - {""}) for each in (parts, titles, authors))))
        )

    def awaiting_ocr(self) -> list[tuple[str, Stamp, bytes]]:
        """The path, stamp and content hash of each such file, smallest first."""
        query = "SELECT path, size, modified_ns, changed_ns, digest FROM files WHERE needs_ocr AND digest NOT NULL"
        return [(loaded_path(row[0]), Stamp(*row[1:4]), row[4]) for row in self.database.rows(f"{query} ORDER BY size")]

    def entries(self, numbers: Iterable[int]) -> dict[int, Entry]:
        rows = self.database.rows(f"{_ENTRIES} WHERE number IN {AMONG}", listed(numbers))
        return {row[0]: _entry(row) for row in rows}

    def entries_of_texts(self, texts: Iterable[int]) -> dict[int, list[Entry]]:
        """Each text's documents, in the order of their paths. A text that has none left is absent."""
        found = defaultdict(list)
        for row in self.database.rows(f"{_ENTRIES} WHERE text IN {AMONG} ORDER BY path, part", listed(texts)):
            found[row[1]].append(_entry(row))
        return dict(found)

    def entries_of_file(self, path: str, limit: int = -1) -> list[Entry]:
        query = f"{_ENTRIES} WHERE path = ? ORDER BY number LIMIT ?"
        return list(map(_entry, self.database.rows(query, stored_path(path), limit)))

    def entries_at(self, places: Iterable[tuple[str, str]]) -> dict[tuple[str, str], Entry]:
        """By path and part."""
        parts, query = defaultdict(set), f"{_ENTRIES} WHERE path = ? AND part IN {AMONG}"
        for path, part in places:
            parts[path].add(part)
        rows = (row for path, own in parts.items() for row in self.database.rows(query, stored_path(path), listed(own)))
        return {(entry.path, entry.description.part): entry for entry in map(_entry, rows)}

    def all_entries(self, after: int = 0) -> Iterator[Entry]:
        while rows := self.database.rows(f"{_ENTRIES} WHERE number > ? ORDER BY number LIMIT 2000", after):
            yield from map(_entry, rows)
            after = rows[-1][0]

    def successor(self, entry: Entry) -> Entry | None:
        """The document as it is now, though its file was edited or moved. None if it has gone."""
        if same := self.find(entry.id):
            return same
        marks = entry.size, entry.modified_ns, entry.description.part
        newer = [each for each in self.entries_of_texts([entry.text]).get(entry.text, ()) if each.number > entry.number]
        return next((each for each in newer if (each.size, each.modified_ns, each.description.part) == marks), None)

    def find(self, document: str) -> Entry | None:
        """The document with this id, however its accents are composed."""
        for form in dict.fromkeys([document, *(unicodedata.normalize(form, document) for form in ("NFC", "NFD"))]):
            for cut in [len(form), *(place for place, letter in enumerate(form) if letter == "#")]:
                part = stored_path(form[cut + 1 :]).decode(errors="replace")
                if rows := self.database.rows(f"{_ENTRIES} WHERE path = ? AND part = ?", stored_path(form[:cut]), part):
                    return _entry(rows[0])
        return None

    def text(self, text: int, start: int = 0, end: int = BLOCK << BLOCK_BITS) -> str:
        """The characters of a text from `start` up to `end`; empty if it is gone."""
        return expand(self._blocks(text, blocks_holding(start, end)), start, end)

    def stretches(self, wanted: Sequence[Stretch]) -> list[str]:
        """The `text` of many short stretches, for little more than one."""
        parts = [(text << BLOCK_BITS, blocks_holding(start, end)) for text, start, end in wanted]
        ids = [range(first + part.start, first + part.stop) for first, part in parts]
        blocks = dict(self.database.rows(f"SELECT id, data FROM blocks WHERE id IN {AMONG}", listed(chain(*ids))))
        return [expand(filter(None, map(blocks.get, own)), *each[1:]) for own, each in zip(ids, wanted, strict=True)]

    def packed_text(self, text: int) -> PackedText:
        return PackedText(self._blocks(text, slice(0, 1 << BLOCK_BITS)), self.characters(text))

    def _blocks(self, text: int, part: slice) -> list[bytes]:
        query = "SELECT data FROM blocks WHERE id >= ? AND id < ? ORDER BY id"
        return self.database.column(query, (text << BLOCK_BITS) + part.start, (text << BLOCK_BITS) + part.stop)

    def characters(self, text: int) -> int:
        return self.database.value("SELECT characters FROM texts WHERE id = ?", text) or 0

    def terms(self, text: int) -> TextTerms:
        return self.terms_of([text])[0]

    def terms_of(self, texts: Sequence[int]) -> list[TextTerms]:
        """Remembered, since the same long texts come up for one query after another. One that is gone has none."""
        if self._remembered_bytes > _MOST_REMEMBERED:
            self._remembered, self._remembered_bytes = {}, 0
        remembered = self._remembered
        if new := [text for text in texts if text not in remembered]:
            for text, terms in self.many_terms(new):
                remembered[text] = terms
                self._remembered_bytes += terms.size + _BYTES_FOR_A_TEXT
        return [remembered.get(text, _NO_TERMS) for text in texts]

    def many_terms(self, texts: Iterable[int]) -> Iterator[tuple[int, TextTerms]]:
        """The terms of those texts that are still there, in the order of their numbers."""
        query = f"SELECT text, keys, totals, ends, places, bounds, spellings FROM counts WHERE text IN {AMONG}"
        with self.database.connection() as connection:
            for row in connection.execute(f"{query} ORDER BY text", (listed(texts),)):
                yield row[0], TextTerms(PackedCounts._make(row[1:6]).unpack(), row[6])

    def concept_totals(self, after: int, last: int) -> Iterator[Chunk]:
        """For the texts of the space."""
        figures = f"id, length, passages, length(peaks), length(heading) / {PLACE.itemsize}"
        query = f"""SELECT {figures}, keys, totals, heading, peaks FROM texts JOIN counts ON text = id
            WHERE id > ? AND id <= ? AND {CONCEPT_TEXTS} ORDER BY id LIMIT 4000"""
        while rows := self.database.rows(query, after, last):
            columns = list(zip(*rows, strict=True))
            yield Chunk(np.array(columns[:5], np.int64).T, *map(b"".join, columns[5:]))
            after = rows[-1][0]

    def count_concept_texts(self, after: int = 0) -> tuple[int, int]:
        """How many texts, and passages in them, the space should hold beyond this text number."""
        query = f"SELECT count(*), total(passages) FROM texts WHERE id > ? AND {CONCEPT_TEXTS}"
        ((texts, passages),) = self.database.rows(query, after)
        return texts, int(passages)

    def count_documents(self, after: int) -> int:
        return int(self.database.value("SELECT count(*) FROM documents WHERE number > ?", after))

    def last_text(self) -> int:
        return self.database.value("SELECT seq FROM sqlite_sequence WHERE name = 'texts'") or 0

    def last_document(self) -> int:
        return self.database.value("SELECT max(number) FROM documents") or 0

    def dropped_texts(self) -> list[int]:
        """Texts that have gone since the space was last built."""
        return self.database.column("SELECT id FROM dropped_texts")

    def forget_dropped(self, texts: list[int]) -> None:
        self.database.rows(f"DELETE FROM dropped_texts WHERE id IN {AMONG}", listed(texts))

    def removed_documents(self) -> list[int]:
        """Documents that have gone, and may still be in the keyword index."""
        return self.database.column("SELECT number FROM removed_documents")

    def main_language(self) -> str:
        recent = "SELECT language FROM texts ORDER BY id DESC LIMIT 5000"
        return self.database.value(f"SELECT language FROM ({recent}) GROUP BY 1 ORDER BY count(*) DESC, 1") or ""

    def totals(self) -> Totals:
        documents = self.database.value("SELECT count(*) FROM documents")
        unread = self.database.value("SELECT count(*) FROM documents WHERE problem != ''")
        ((passages, characters),) = self.database.rows("SELECT total(passages), total(characters) FROM texts")
        return Totals(documents - unread, int(passages), int(characters))

    def skipped(self) -> list[SkippedFile]:
        """What could not be read, and why. A part of a file is named in the reason."""
        query = "SELECT path, part, problem FROM documents JOIN files ON files.id = file WHERE problem != ''"
        unread = [
            SkippedFile(loaded_path(path), f"{part}: {problem}" if part else problem)
            for path, part, problem in self.database.rows(query)
        ]
        return sorted(unread + [SkippedFile(*passed) for passed in self.fact("passed_over", [])])

    def ids(self) -> Iterator[tuple[int, str, str]]:
        """The text number, path and id of every document, in the order of their paths."""
        query = "SELECT text, path, part FROM documents JOIN files ON files.id = file ORDER BY path, part"
        for text, path, part in self.database.rows(query):
            yield text, loaded_path(path), document_id(loaded_path(path), part)

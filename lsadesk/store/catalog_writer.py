"""Changing the catalog. Only the process that holds the library's lock does."""

import sqlite3
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, count

from lsadesk.store.blocks import BLOCK_BITS
from lsadesk.store.catalog import DESCRIPTION
from lsadesk.store.entries import NO_TEXT, UNSETTLED, Stamp, stored_path
from lsadesk.store.rows import Row, StoredText

THINNED_FACT = "'thinned ' || hex({})"
_ROWS_AT_ONCE = 50


class CatalogWriter:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._run = connection.execute
        self._run("PRAGMA cache_size = -48000")
        self._run("PRAGMA wal_autocheckpoint = 0")
        self._run("BEGIN IMMEDIATE")

    def commit(self, meanwhile: Callable[[], object] = bool) -> None:
        """`meanwhile` runs once the changes are safe, while SQLite copies them from its log into the file."""
        self._run("COMMIT")
        try:
            with ThreadPoolExecutor(1) as thread:
                # If the disk is too full for the copy, the changes are safe in the log and wait for the next.
                thread.submit(lambda: self._run("PRAGMA wal_checkpoint").fetchall())
                meanwhile()
        finally:  # A connection that is left in a transaction is closed, and its settings go with it.
            self._run("BEGIN IMMEDIATE")

    def finish(self) -> None:
        # SQLite's defaults: the connection goes back among the idle ones.
        self._run("PRAGMA wal_autocheckpoint = 1000")
        self._run("COMMIT")
        self._run("PRAGMA cache_size = -2000")

    def start_file(self, path: str, stamp: Stamp) -> int:
        """Replace what is known of a file. Until `end_file` it counts as unread, so a crash cannot leave half."""
        self.remove_file(path)
        query = "INSERT INTO files (path, size, modified_ns, changed_ns) VALUES (?, ?, ?, ?)"
        return self._run(query, (stored_path(path), stamp.size, stamp.modified_ns, UNSETTLED)).lastrowid or 0

    def end_file(self, file: int, stamp: Stamp, digest: bytes | None, needs_ocr: bool) -> None:
        query = "UPDATE files SET changed_ns = ?, digest = ?, needs_ocr = ? WHERE id = ?"
        self._run(query, (stamp.changed_ns, digest, needs_ocr, file))

    def note_thinned(self, digest: bytes) -> None:
        """Files with this content have members that were left out."""
        self._run(f"REPLACE INTO facts VALUES ({THINNED_FACT.format('?')}, 'true')", (digest,))

    def restamp(self, path: str, stamp: Stamp, digest: bytes) -> bool:
        """Note a new stamp for a file whose content and date are the same; False if they are not."""
        query = "UPDATE files SET changed_ns = ? WHERE path = ? AND digest = ? AND modified_ns = ?"
        unless_read_since = "AND needs_ocr = (SELECT min(needs_ocr) FROM files WHERE digest = ?3)"
        values = (stamp.changed_ns, stored_path(path), digest, stamp.modified_ns)
        return self._run(f"{query} {unless_read_since}", values).rowcount > 0

    def files_with_digest(self, digest: bytes) -> list[tuple[bytes, bool]]:
        """The stored path of each file with this content, and whether it awaits OCR."""
        return self._run("SELECT path, needs_ocr FROM files WHERE digest = ? ORDER BY needs_ocr", (digest,)).fetchall()

    def forget_reading(self, paths: Iterable[str]) -> None:
        """Have the next update parse these files again."""
        query = "UPDATE files SET changed_ns = ?, digest = NULL WHERE path = ?"
        self._connection.executemany(query, ((UNSETTLED, stored_path(path)) for path in paths))

    def _last(self, table: str) -> int:
        return int(self._run("SELECT total(seq) FROM sqlite_sequence WHERE name = ?", (table,)).fetchone()[0])

    def add_texts(self, texts: Sequence[StoredText | None]) -> list[int]:
        """Each text's number, which is an old one if the catalog has the text already."""
        digests = [text[0][0] if text else None for text in texts]
        query = f"SELECT digest, id FROM texts WHERE digest IN ({', '.join('?' * len(digests))})"
        numbers: dict[bytes | None, int] = dict([(None, NO_TEXT), *self._run(query, digests)])
        unseen = {digest: text for digest, text in zip(digests, texts, strict=True) if text and digest not in numbers}
        numbers |= zip(unseen, count(self._last("texts") + 1), strict=False)
        new = [(numbers[digest], *text) for digest, text in unseen.items()]
        self._insert("texts", [(number, *row) for number, row, _, _ in new])
        self._insert("counts", [(number, *row) for number, _, row, _ in new])
        self._insert("blocks", [block for number, _, _, own in new for block in enumerate(own, number << BLOCK_BITS)])
        return list(map(numbers.__getitem__, digests))

    def add_documents(self, file: int, texts: Sequence[int], descriptions: Sequence[Row]) -> range:
        """Their numbers. Each description has the values of a `Description`."""
        numbers = range(first := self._last("documents") + 1, first + len(texts))
        rows = [(number, file, text, *about) for number, text, about in zip(numbers, texts, descriptions, strict=True)]
        self._insert(f"documents (number, file, text, {DESCRIPTION})", rows)
        return numbers

    def _insert(self, table: str, rows: Sequence[Row]) -> None:
        """Many rows to a statement. OR FAIL spares SQLite a journal of each, and any failure ends the transaction."""
        if not rows:
            return
        width, values = len(rows[0]), list(chain.from_iterable(rows))
        if len(rows) >= _ROWS_AT_ONCE:
            for column in (column for column, value in enumerate(rows[0]) if isinstance(value, bytes)):
                values[column::width] = map(bytearray, values[column::width])  # For bytes, sqlite3 seeks an adapter.
        row, start = f"(?{', ?' * (width - 1)})", 0
        for size in (_ROWS_AT_ONCE, 1):
            starts = range(start, len(values) - size * width + 1, size * width)
            statement = f"INSERT OR FAIL INTO {table} VALUES {', '.join([row] * size)}"
            if starts:
                self._connection.executemany(statement, (values[at : at + size * width] for at in starts))
            start += len(starts) * size * width

    def remove_file(self, path: str) -> None:
        if file := self._run("SELECT id FROM files WHERE path = ?", (stored_path(path),)).fetchone():
            self._run("INSERT INTO removed_documents SELECT number, text FROM documents WHERE file = ?", file)
            self._run("DELETE FROM documents WHERE file = ?", file)
            self._run("DELETE FROM files WHERE id = ?", file)

    def settle(self) -> None:
        """Once the keyword index has let removed documents go, drop the texts that no document has any more.

        Waiting until now lets a moved file, or a mailbox with one more message, keep its place in the space.
        """
        orphans = self._run(
            """SELECT DISTINCT text FROM removed_documents AS gone
            WHERE text != ? AND NOT EXISTS (SELECT 1 FROM documents WHERE text = gone.text)""",
            (NO_TEXT,),
        ).fetchall()
        for statement in (
            "INSERT OR IGNORE INTO dropped_texts VALUES (?1)",
            "DELETE FROM texts WHERE id = ?1",
            "DELETE FROM counts WHERE text = ?1",
            f"DELETE FROM blocks WHERE id >= ?1 << {BLOCK_BITS} AND id < (?1 + 1) << {BLOCK_BITS}",
        ):
            self._connection.executemany(statement, orphans)
        if self._run("DELETE FROM removed_documents").rowcount:
            self._run("INSERT OR IGNORE INTO facts VALUES ('removed_at', strftime('%s'))")
            in_use = f"SELECT {THINNED_FACT.format('digest')} FROM files"
            self._run(f"DELETE FROM facts WHERE name GLOB 'thinned *' AND name NOT IN ({in_use})")

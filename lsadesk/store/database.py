"""A SQLite file that many threads and processes can read while one writes."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from lsadesk.errors import DamagedError, LsaDeskError
from lsadesk.machine import courtesy

AMONG = "(SELECT value FROM json_each(?))"
"""Follows IN, and takes `listed(values)`: there is no limit on their number, as there is on parameters."""

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def listed(values: Iterable[int | str]) -> str:
    return json.dumps(list(values))


class Database:
    """`migrations[n]` is the script that takes the file from format n to n + 1."""

    def __init__(self, path: Path, migrations: Sequence[str]) -> None:
        self.path = path
        self._idle: list[sqlite3.Connection] = []
        self._closed = False
        try:
            self._migrate(migrations)
        except BaseException:
            self.close()
            raise

    def _migrate(self, migrations: Sequence[str]) -> None:
        version = self.value("PRAGMA user_version")
        if version > len(migrations):
            raise LsaDeskError(f"{self.path} was written by a newer LSA Desk. Upgrade to open it.")
        if version == len(migrations):
            return
        from filelock import FileLock

        # Switching to WAL does not wait for other processes, as a transaction would.
        with FileLock(self.path.with_name("creating.lock")), self.connection() as connection:
            connection.executescript("PRAGMA page_size = 16384; PRAGMA journal_mode = WAL")
            for step in range(connection.execute("PRAGMA user_version").fetchone()[0], len(migrations)):
                connection.executescript(f"BEGIN; {migrations[step]}; PRAGMA user_version = {step + 1}; COMMIT")

    @contextmanager
    def connection(self) -> Iterator[sqlite3.Connection]:
        """A connection for this thread alone, until the block ends. An open transaction is then rolled back."""
        courtesy.give_way()
        connection = None
        try:
            try:
                connection = self._idle.pop()
            except IndexError:
                connection = sqlite3.connect(self.path, timeout=60, isolation_level=None, check_same_thread=False)
                connection.executescript("PRAGMA secure_delete = ON; PRAGMA journal_size_limit = 4000000")
            yield connection
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code in _DAMAGE:
                raise DamagedError(f"{self.path} is damaged. Update the library to repair it.") from error
            if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY):
                raise LsaDeskError(f"Cannot write {self.path}: {error}. Free some disk space and try again.") from error
            raise
        finally:
            if connection is not None:
                if connection.in_transaction or self._closed:
                    connection.close()
                else:
                    self._idle.append(connection)

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        with self.connection() as connection:
            connection.execute("BEGIN IMMEDIATE")
            yield connection
            connection.execute("COMMIT")

    def rows(self, query: str, *values: object) -> list[Any]:
        with self.connection() as connection:
            return connection.execute(query, values).fetchall()

    def column(self, query: str, *values: object) -> list[Any]:
        return [row[0] for row in self.rows(query, *values)]

    def value(self, query: str, *values: object) -> Any:
        rows = self.rows(query, *values)
        return rows[0][0] if rows else None

    def scrub(self) -> bool:
        """Rewrite the file without its free pages and empty its log; False if a reader held the log."""
        self.rows("VACUUM")
        return not self.value("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self._closed = True
        while self._idle:
            self._idle.pop().close()

"""The user's own work on a library: the one file that cannot be made again, so it is backed up."""

import json
import os
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from lsadesk.errors import DamagedError
from lsadesk.store.atomic import replace_file
from lsadesk.store.database import Database
from lsadesk.store.home import private_directory
from lsadesk.store.settings import Settings

_SCHEMA = """
CREATE TABLE items (kind TEXT NOT NULL, name TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (kind, name));
CREATE TABLE marks (
    path BLOB NOT NULL, part TEXT NOT NULL, kind TEXT NOT NULL, name TEXT NOT NULL, value TEXT NOT NULL,
    PRIMARY KEY (path, part, kind, name));
CREATE INDEX marks_by_name ON marks (kind, name);
CREATE TABLE anchors (path BLOB PRIMARY KEY, digest BLOB NOT NULL)
"""
_BACKUPS_KEPT = 7


class Notes:
    """`items` are named JSON values, such as settings and saved searches; `marks` attach to documents."""

    def __init__(self, path: Path) -> None:
        self._path = path
        private_directory(path.parent)
        self.database = self._open()

    def _open(self) -> Database:
        """Fall back on the newest sound backup, keeping the damaged file."""
        backups = self._backups()
        while True:
            if backups and not (self._path.exists() and self._path.stat().st_size):
                shutil.copyfile(backups.pop(), self._path)
            database = None
            try:
                database = Database(self._path, [_SCHEMA])
                if database.value("PRAGMA quick_check") == "ok":
                    return database
            except DamagedError:
                pass
            if database:
                database.close()
            for path in self._path.parent.glob(f"{self._path.name}*"):
                path.rename(path.with_name(f"damaged-{time.time_ns()}-{path.name}"))

    def _backups(self) -> list[Path]:
        return sorted(self._path.parent.glob("backup-*.db"))

    def close(self) -> None:
        self.database.close()

    @contextmanager
    def changing(self) -> Iterator[sqlite3.Connection]:
        """A transaction, followed by a copy to today's backup."""
        with self.database.transaction() as connection:
            yield connection
        draft = self._path.with_name(f"{os.urandom(4).hex()}.draft")
        with self.database.connection() as connection, closing(sqlite3.connect(draft)) as copy:
            connection.backup(copy)
        replace_file(draft, self._path.with_name(time.strftime("backup-%Y-%m-%d.db")))
        for old in self._backups()[:-_BACKUPS_KEPT]:
            old.unlink(missing_ok=True)

    def items(self, kind: str) -> dict[str, Any]:
        rows = self.database.rows("SELECT name, value FROM items WHERE kind = ? ORDER BY name", kind)
        return {json.loads(name): json.loads(value) for name, value in rows}

    def kinds(self) -> list[str]:
        return self.database.column("SELECT DISTINCT kind FROM items")

    def put(self, kind: str, values: dict[str, Any]) -> None:
        """Store items of one kind. A value of None removes its item."""
        with self.changing() as connection:
            for name, value in values.items():
                # Names are JSON too, since a path need not be valid Unicode.
                if value is None:
                    connection.execute("DELETE FROM items WHERE kind = ? AND name = ?", (kind, json.dumps(name)))
                else:
                    connection.execute("REPLACE INTO items VALUES (?, ?, ?)", (kind, *map(json.dumps, (name, value))))

    def has_work(self) -> bool:
        """Whether there is more here than settings."""
        return bool(self.database.value("SELECT 1 FROM marks UNION SELECT 1 FROM items WHERE kind != 'setting'"))

    def settings(self) -> Settings:
        return Settings().changed(**self.items("setting"))

    def change_settings(self, **changes: object) -> Settings:
        """Only what differs from the default is stored, so that better defaults reach everyone else."""
        settings, defaults = self.settings().changed(**changes), Settings()
        chosen = {name: getattr(settings, name) for name in changes}
        self.put(
            "setting", {name: None if value == getattr(defaults, name) else value for name, value in chosen.items()}
        )
        return settings

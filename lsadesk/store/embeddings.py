"""The optional model's vector for each text. They are stored as they are made, so the work resumes after a stop."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lsadesk.errors import DamagedError
from lsadesk.store.atomic import change_token, write_json
from lsadesk.store.database import AMONG, Database, listed

_SCHEMA = "CREATE TABLE vectors (text INTEGER PRIMARY KEY, vector BLOB NOT NULL); CREATE TABLE source (name TEXT)"


@dataclass(frozen=True, eq=False)
class Embedded:
    texts: NDArray[np.int64]
    vectors: NDArray[np.int8]


class Embeddings:
    """`source` names the catalog and the model. Vectors from any other source are not used."""

    def __init__(self, path: Path, source: str) -> None:
        self._source = source
        try:
            self.database = Database(path, [_SCHEMA])
            self._is_ours = self.database.value("SELECT name FROM source") == source
        except DamagedError:
            erase_embeddings(path)
            self.database, self._is_ours = Database(path, [_SCHEMA]), False

    def close(self) -> None:
        self.database.close()

    def texts(self) -> set[int]:
        return set(self.database.column("SELECT text FROM vectors")) if self._is_ours else set()

    def load(self) -> Embedded | None:
        rows = self.database.rows("SELECT text, vector FROM vectors ORDER BY text") if self._is_ours else []
        if not rows:
            return None
        vectors = np.frombuffer(b"".join(vector for _, vector in rows), np.int8).reshape(len(rows), -1)
        return Embedded(np.array([text for text, _ in rows]), vectors)

    def add(self, texts: list[int], vectors: NDArray[np.int8]) -> None:
        with self.database.transaction() as connection:
            if not self._is_ours:
                connection.execute("DELETE FROM vectors")
                connection.execute("REPLACE INTO source (rowid, name) VALUES (1, ?)", (self._source,))
            connection.executemany("REPLACE INTO vectors VALUES (?, ?)", zip(texts, map(bytes, vectors), strict=True))
        self._is_ours = True

    def remove(self, texts: set[int]) -> None:
        if texts:
            self.database.rows(f"DELETE FROM vectors WHERE text IN {AMONG}", listed(texts))
            self.database.scrub()


def erase_embeddings(path: Path) -> None:
    for each in path.parent.glob(f"{path.name}*"):
        each.unlink(missing_ok=True)


def embeddings_token(path: Path) -> object:
    """Changes as vectors are added: the writer touches a marker, since readers also change the database's files."""
    return change_token(path.with_name(f"{path.name}-added"))


def announce_embeddings(path: Path) -> None:
    write_json(path.with_name(f"{path.name}-added"), None)

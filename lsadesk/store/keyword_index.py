"""The keyword index on disk. It is derived from the catalog, and its highest document number says how far."""

import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import tantivy
from tantivy import Query

from lsadesk.errors import DamagedError, LsaDeskError
from lsadesk.store.atomic import change_token, is_intact, seal
from lsadesk.store.keyword_schema import schema

_HEAP = 192_000_000
_USUALLY_ENOUGH = 200
_QUICK_TO_FREE = 4_000_000
_SEGMENT_PARTS = (".idx", ".pos", ".term", ".fast", ".fieldnorm", ".store", ".del")


def keyword_token(directory: Path) -> object:
    """Changes with every commit."""
    return change_token(directory / "meta.json")


class Members(NamedTuple):
    numbers: frozenset[int]
    texts: list[int]


class _HeldFiles:
    """The last to let go of a deleted file waits for the disk to free it. Tantivy would wait holding Python's lock."""

    def __init__(self, directory: Path) -> None:
        self._descriptors: list[int] = []
        for path in directory.glob("*.*"):
            with suppress(OSError):  # A merge has just deleted it.
                if path.suffix in _SEGMENT_PARTS and path.stat().st_size > _QUICK_TO_FREE:
                    self._descriptors.append(os.open(path, os.O_RDONLY))

    def __del__(self, close: Callable[[int], None] = os.close) -> None:
        for descriptor in self._descriptors:
            close(descriptor)


class KeywordReader:
    """The index as it was when opened; an empty one if none has been written."""

    def __init__(self, directory: Path) -> None:
        self.everything = Query.all_query()
        self._last_members: tuple[object, Members] = None, Members(frozenset(), [])
        try:
            if not is_intact(directory):
                raise ValueError("a sealed file has changed")
            self.index = tantivy.Index.open(str(directory)) if keyword_token(directory) else tantivy.Index(schema())
            self.index.config_reader("manual")  # The default polls the disk twice a second.
            self._searcher = self.index.searcher()
            self._held = _HeldFiles(directory)  # Set last, so that it is freed last.
        except (ValueError, OSError) as error:
            raise DamagedError("The keyword index is damaged. Update the library to repair it.") from error

    @property
    def size(self) -> int:
        return self._searcher.num_docs

    def last_document(self) -> int:
        hits = self._searcher.search(Query.all_query(), 1, count=False, order_by_field="number").hits
        return int(hits[0][0]) if hits else 0

    def top(self, query: Query, limit: int) -> list[tuple[float, int]]:
        """The score and number of the best matches."""
        hits = self._hits(query, limit)
        return list(zip([score for score, _ in hits], self._values("number", hits), strict=True))

    def values(self, query: Query, field: str) -> list[int]:
        """A numeric field of every match."""
        hits = self._hits(query, _USUALLY_ENOUGH)
        return self._values(field, hits if len(hits) < _USUALLY_ENOUGH else self._hits(query, self.count(query)))

    def members(self, query: Query, name: object) -> Members:
        """The last answer is remembered by `name`, since a filter stays the same while words are typed."""
        last_name, members = self._last_members
        if name != last_name:
            hits = self._hits(query, self.count(query))
            members = Members(frozenset(self._values("number", hits)), self._values("text", hits))
            self._last_members = name, members
        return members

    def _hits(self, query: Query, limit: int) -> list[tuple[Any, tantivy.DocAddress]]:
        limit = min(limit, self.size)
        return self._searcher.search(query, limit, count=False).hits if limit > 0 else []

    def _values(self, field: str, hits: list[tuple[Any, tantivy.DocAddress]]) -> list[Any]:
        return self._searcher.fast_field_values(field, [address for _, address in hits]) if hits else []

    def count(self, query: Query) -> int:
        result: Any = self._searcher.search(query, 1)
        return int(result.count)

    def frequency(self, field: str, term: str) -> int:
        """How many documents hold the term, counting deleted ones until the next clean-up."""
        return self._searcher.doc_freq(field, term)

    def terms(self, field: str, prefix: str, limit: int | None = None) -> list[tuple[str, int]]:
        """The commonest terms with this prefix, and their `frequency`."""
        return self._searcher.terms_with_prefix(field, prefix, limit=limit)

    @cached_property
    def languages(self) -> list[str]:
        """The library's languages, commonest first."""
        return [language for language, _ in self.terms("language", "")]


def is_current(directory: Path, last_document: int) -> bool:
    """Whether the index is whole, and has the catalog's newest document."""
    try:
        return KeywordReader(directory).last_document() == last_document
    except DamagedError:
        return False


@contextmanager
def _explaining_failure() -> Iterator[None]:
    try:
        yield
    except ValueError as error:  # tantivy raises nothing more specific.
        raise LsaDeskError(f"Cannot write the keyword index ({error}). Free some disk space and try again.") from error


class KeywordWriter:
    """Opens tantivy's writer only when there is something to write."""

    def __init__(self, directory: Path, threads: int) -> None:
        self._directory, self._threads = directory, threads
        self._writer: tantivy.IndexWriter | None = None
        try:
            self.last_document = KeywordReader(directory).last_document()
        except DamagedError:
            shutil.rmtree(directory)
            self.last_document = 0

    def _open(self) -> tantivy.IndexWriter:
        if self._writer is None:
            self._directory.mkdir(exist_ok=True)
            with _explaining_failure():
                index = tantivy.Index(schema(), str(self._directory))
                index.config_reader("manual")
                self._writer = index.writer(_HEAP, self._threads)
                self._writer.garbage_collect_files()  # A killed writer's files would clash with our own.
        return self._writer

    def add(self, documents: Iterable[tuple[int, int, bytes]]) -> None:
        """Each is a document's number, its text's, and its `keyword_fields`."""
        with _explaining_failure():
            for number, text, fields in documents:
                self._open().add_json(f'{{"number":{number},"text":{text},{str(memoryview(fields)[1:], "utf-8")}')

    def remove(self, numbers: list[int]) -> None:
        if numbers:
            self._open().delete_documents_by_query(Query.term_set_query(schema(), "number", numbers))

    def clear(self) -> None:
        """Start again. Readers keep the old index until the next commit."""
        self._open().delete_all_documents()

    def commit(self) -> None:
        if self._writer is not None:
            with _explaining_failure():
                self._writer.commit()

    def close(self) -> None:
        """Drop whatever has not been committed."""
        writer, self._writer = self._writer, None
        if writer is not None:
            with _explaining_failure():
                writer.wait_merging_threads()

    def seal(self) -> None:
        """Call after a commit and `close`, when no file is half written."""
        if self._directory.exists():
            seal(self._directory, (path for path in self._directory.iterdir() if path.suffix in _SEGMENT_PARTS))

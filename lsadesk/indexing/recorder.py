"""Storing what was read: first in the catalog, then in the keyword index, so that the index is never ahead."""

import time
from collections.abc import Iterable, Iterator
from itertools import islice

from lsadesk.indexing.jobs import Piece, suffix
from lsadesk.indexing.progress import Monitor, Stage
from lsadesk.store.catalog import Catalog
from lsadesk.store.catalog_writer import CatalogWriter
from lsadesk.store.entries import Entry, Stamp, loaded_path
from lsadesk.store.keyword_fields import Indexed, keyword_fields
from lsadesk.store.keyword_index import KeywordWriter
from lsadesk.text.analysis import analyse
from lsadesk.text.languages import ENGLISH

_FIRST_COMMIT_AFTER = 1.0
_LONGEST_BETWEEN_COMMITS = 20.0
_NEAR_THE_END, _WORTH_COMMITTING = 0.8, 2.0
_ANALYSED_AT_ONCE = 1_000_000


class Recorder:
    def __init__(self, catalog: Catalog, writer: CatalogWriter, keyword: KeywordWriter) -> None:
        self._catalog, self._writer, self._keyword = catalog, writer, keyword
        self._open_files: dict[str, int] = {}
        self._interval = _FIRST_COMMIT_AFTER
        self._committed = time.monotonic()
        self._copies: list[Piece] = []
        self._removed: set[int] = set()
        self.parsed = 0

    def record(self, piece: Piece) -> None:
        if piece.is_known and piece.digest:
            if not self._writer.restamp(piece.path, piece.stamp, piece.digest):
                self._copies.append(piece)
            return
        if piece.path not in self._open_files:
            self._open_files[piece.path] = self._writer.start_file(piece.path, piece.stamp)
        file = self._open_files[piece.path]
        texts = self._writer.add_texts([text for _, text, _ in piece.documents])
        numbers = self._writer.add_documents(file, texts, [about for about, _, _ in piece.documents])
        self._keyword.add(zip(numbers, texts, [fields for _, _, fields in piece.documents], strict=True))
        if piece.last:
            self._writer.end_file(self._open_files.pop(piece.path), piece.stamp, piece.digest, piece.needs_ocr)
            if piece.is_thinned and piece.digest:
                self._writer.note_thinned(piece.digest)
            self.parsed += 1

    def abandon(self, path: str) -> None:
        """The file's reader died, so its next piece starts it again."""
        self._open_files.pop(path, None)

    def make_copies(self, monitor: Monitor) -> list[str]:
        """Give moved and copied files the documents of their twins. Returns those whose twin has since changed."""
        copies, self._copies, orphans = self._copies, [], []
        if copies:
            self.save()
        # Every twin is looked up before any is replaced, since two files may have swapped names.
        twins = [self._twin(piece) for piece in copies]
        added = []
        for piece, twin in zip(copies, twins, strict=True):
            if twin is None:
                orphans.append(piece.path)
                continue
            file = self._writer.start_file(piece.path, piece.stamp)
            entries = twin[0]
            numbers = self._writer.add_documents(
                file, [each.text for each in entries], [each.description for each in entries]
            )
            for number, entry in zip(numbers, entries, strict=True):
                added.append(Entry(number, entry.text, piece.path, *piece.stamp[:2], entry.language, entry.description))
            self._writer.end_file(file, piece.stamp, piece.digest, twin[1])
        self.index_stored(added, len(added), monitor)
        return orphans

    def _twin(self, piece: Piece) -> tuple[list[Entry], bool] | None:
        for path, needs_ocr in self._writer.files_with_digest(piece.digest or b""):
            if suffix(loaded_path(path)) == suffix(piece.path):
                return self._catalog.entries_of_file(loaded_path(path)), needs_ocr
        return None

    def remove(self, paths: Iterable[str]) -> None:
        for path in paths:
            self._writer.remove_file(path)

    def index_stored(self, entries: Iterable[Entry], total: int, monitor: Monitor) -> None:
        """Add documents to the keyword index from the catalog's text, without reading their files."""
        for done, (entry, fields) in enumerate(self._with_fields(iter(entries)), 1):
            self._keyword.add([(entry.number, entry.text, fields)])
            monitor.report(Stage.REINDEXING, done, max(total, done))

    def _with_fields(self, entries: Iterator[Entry]) -> Iterator[tuple[Entry, bytes]]:
        while True:
            chunk, texts, characters = [], [], 0
            for entry in islice(entries, 2000):
                chunk.append(entry)
                texts.append(self._catalog.text(entry.text))
                characters += len(texts[-1])
                if characters > _ANALYSED_AT_ONCE:
                    break
            if not chunk:
                return
            languages = [entry.language or ENGLISH for entry in chunk]
            documents = []
            for entry, language, found in zip(chunk, languages, analyse(texts, languages), strict=True):
                stamp = Stamp(entry.size, entry.modified_ns, 0)
                documents.append(Indexed(entry.path, stamp, entry.description, language, found.words, found.stems))
            yield from zip(chunk, keyword_fields(documents), strict=True)

    def commit_if_due(self, seconds_left: float) -> None:
        """Early commits show the first results soon; later ones are rarer, since each costs a segment.

        One just before the end leaves little for the last, during which the workers' cores stand idle.
        """
        waited = time.monotonic() - self._committed
        if waited > self._interval or (seconds_left < _NEAR_THE_END and waited > _WORTH_COMMITTING):
            self.commit()
            self._interval = min(3 * self._interval, _LONGEST_BETWEEN_COMMITS)

    def save(self) -> None:
        """Commit the catalog alone, so that its readers see what has been recorded."""
        self._writer.commit()

    def commit(self) -> None:
        self._writer.commit(meanwhile=self._commit_keywords)

    def _commit_keywords(self) -> None:
        removed = set(self._catalog.removed_documents())
        self._keyword.remove(list(removed - self._removed))
        self._keyword.commit()
        self._removed, self._committed = removed, time.monotonic()

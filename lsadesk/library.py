"""Library: the one door for the window, the command line and scripts."""

from __future__ import annotations

import math
import os
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from lsadesk.errors import DamagedError
from lsadesk.search.reading import Reading, passages_of, reading_of
from lsadesk.search.request import Excerpt, Hit, Request, Results
from lsadesk.search.saved import SavedSearches
from lsadesk.search.searcher import Searcher
from lsadesk.store.catalog import Catalog, Totals
from lsadesk.store.entries import Entry, SkippedFile
from lsadesk.store.home import Home, home_for, known_homes
from lsadesk.store.notes import Notes
from lsadesk.store.settings import DEFAULT_MODEL, Settings
from lsadesk.store.snapshot import Snapshot, version_of

if TYPE_CHECKING:
    from lsadesk.assess.assessor import Assessor
    from lsadesk.explore.explorer import Explorer
    from lsadesk.explore.filing import Filing
    from lsadesk.explore.interests import Interests
    from lsadesk.indexing.aligning import Aligner
    from lsadesk.indexing.progress import Monitor
    from lsadesk.indexing.table_choices import TableLayout
    from lsadesk.indexing.updater import Updater
    from lsadesk.indexing.watch import Activity, Watch
    from lsadesk.search.facets import Facets


@dataclass(frozen=True)
class Status:
    documents: int
    passages: int
    terms: int
    dimensions: int
    curve: tuple[tuple[int, float], ...]
    """How well each number of dimensions did, if the number was chosen automatically."""
    skipped: list[SkippedFile]
    offline: bool
    """The folder is out of reach. What was indexed is still searched."""


@dataclass(frozen=True)
class Report:
    status: Status
    read: int
    """Files parsed in this update."""
    keyword_seconds: float
    concept_seconds: float


class Library:
    """A folder and all that is kept about it. Any thread may search it, also during an update."""

    def __init__(self, home: Home) -> None:
        self.home = home
        self._lock = threading.Lock()
        self._searcher: Searcher | None = None
        self._notes = Notes(home.notes)
        try:
            self._catalog = Catalog(home.catalog)
        except DamagedError:
            home.erase_derived()
            self._catalog = Catalog(home.catalog)
        except BaseException:
            self._notes.close()
            raise

    @classmethod
    def open(cls, folder: str | os.PathLike[str]) -> Self:
        """Reads no file of the folder: `update` does."""
        return cls(home_for(Path(folder)))

    @staticmethod
    def known() -> list[Home]:
        """Every library on this machine."""
        return known_homes()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._searcher = None
        vars(self).pop("explore", None)  # It keeps a snapshot, and so the index's files, open.
        self._catalog.close()
        self._notes.close()

    @property
    def folder(self) -> Path:
        return self.home.folder

    def start_over(self) -> None:
        """Drop the index, so that the next update reads every file. The user's notes stay."""
        with self._lock:
            self._searcher = None
            self._catalog.close()
            self.home.erase_derived()
            self._catalog = Catalog(self.home.catalog)

    def relocate(self, folder: str | os.PathLike[str]) -> None:
        """Read the folder from its new place. The next update recognises the files, and parses none again."""
        self.home, self._searcher = self.home.relocated(Path(folder)), None

    def has_notes(self) -> bool:
        return self._notes.has_work()

    def forget(self, keep_notes: bool = False) -> None:
        """Remove all that is kept about the folder, and close."""
        with self.updater(wait=5).excluding_others():
            self.close()
            self.home.erase_derived()
        if not keep_notes:
            self.home.erase()

    # Keeping it current

    def updater(self, monitor: Monitor | None = None, wait: float | None = None) -> Updater:
        """The stages of an update, to run one by one."""
        from lsadesk.indexing.progress import Monitor
        from lsadesk.indexing.updater import Updater

        return Updater(self.home, self._catalog, self._notes, monitor or Monitor(), wait)

    def update(
        self, monitor: Monitor | None = None, *, wait: float | None = None, clean: bool = False, hurry: bool = False
    ) -> Report:
        """Read what has changed, and renew the concepts if they have drifted.

        If another process is updating, this waits for it; for `wait` seconds at most, then raises BusyError.
        `clean` rids the disk of deleted files' text now, and not when that is next due.
        `hurry` does not wait for the optional model to read everything.
        """
        started = time.perf_counter()
        try:
            done = self.updater(monitor, wait).run(clean, 0 if hurry else math.inf)
        except DamagedError:
            self.start_over()
            done = self.updater(monitor, wait).run()
        return Report(self.status(), done.read, done.keyword_ready - started, done.concept_ready - started)

    def watch(self, listener: Callable[[Activity], None]) -> Watch:
        """Keep the library current from another process, until the watch is closed.

        `listener` is called from a thread of the watch.
        """
        from lsadesk.indexing.watch import Watch

        return Watch(self.home, listener)

    def status(self) -> Status:
        saved, catalog = self.searcher().snapshot.saved_space, self._catalog
        totals = Totals(*catalog.fact("totals")) if catalog.fact("updated") else catalog.totals()
        terms, dimensions = saved.arrays["basis"].shape if saved else (0, 0)
        curve = tuple(map(tuple, saved.facts["curve"])) if saved else ()
        return Status(*totals[:2], terms, dimensions, curve, catalog.skipped(), catalog.fact("offline", False))

    @property
    def settings(self) -> Settings:
        return self._notes.settings()

    def configure(self, **changes: object) -> Settings:
        """Change settings. They take effect at the next update, which rereads only an archive whose members change."""
        return self._notes.change_settings(**changes)

    def table_layout(self, path: str) -> TableLayout:
        """How a spreadsheet or CSV file is read: as one document or a record to a row, and what its columns mean."""
        from lsadesk.indexing.table_choices import table_layout

        return table_layout(self.home, self._notes, path)

    def correct_table(self, path: str, as_records: bool, columns: dict[str, str]) -> None:
        """The next update reads the file again, in this way."""
        from lsadesk.indexing.table_choices import choose_layout

        choose_layout(self.home, self._notes, path, as_records, columns)
        self.updater().retry([path])

    def use_model(self, folder: str | None = None) -> None:
        """Blend a language model into the concepts from the next update on. Without a folder, one is downloaded."""
        from lsadesk.store.model_files import obtain_model

        self.configure(model=obtain_model(folder or DEFAULT_MODEL))

    # Searching

    def searcher(self) -> Searcher:
        """Searches the newest snapshot."""
        with self._lock:
            if self._searcher is None or self._searcher.snapshot.version != version_of(self.home):
                if self._catalog.is_replaced():
                    self._catalog.close()
                    self._catalog = Catalog(self.home.catalog)
                earlier = self._searcher.snapshot if self._searcher else None
                self._searcher = Searcher(Snapshot(self.home, self._catalog, self._notes, earlier))
            return self._searcher

    def search(self, query: str | Request, limit: int = 50, **options: Any) -> Results:
        """Both panes. `options` are the other fields of `Request`."""
        return self.searcher().search(Request(query, limit, **options) if isinstance(query, str) else query)

    def similar(self, document: str, limit: int = 10, **options: Any) -> list[Hit]:
        """Documents on the same subject as the one with this id or path."""
        return self.searcher().similar(document, Request("", limit, **options))

    def completions(self, typed: str, limit: int = 8) -> list[str]:
        """Words of the library that the last word typed could become."""
        return self.searcher().vocabulary.completions(typed, limit)

    def facets(self, request: Request) -> Facets:
        from lsadesk.search.facets import count_facets

        return count_facets(self.searcher(), request)

    def document(self, document: str) -> Entry:
        return self.searcher().snapshot.entry(document)

    def successor(self, entry: Entry) -> Entry | None:
        """The document as it is now, though its file was edited or moved. None if it has gone."""
        return self._catalog.successor(entry)

    def text(self, document: str) -> str:
        return self._catalog.text(self.document(document).text)

    def original(self, entry: Entry) -> bytes | None:
        """The bytes of a document's file; None if it is out of reach, has changed, or would have to be downloaded."""
        from lsadesk.indexing.scan import unchanged_bytes

        return unchanged_bytes(self.folder / entry.path, entry.size, entry.modified_ns)

    def passages(self, hit: Hit, limit: int = 3) -> list[Excerpt]:
        return passages_of(self._catalog, hit, limit)

    def reading(self, hit: Hit) -> Reading:
        return reading_of(self._catalog, hit)

    def export(self, hits: Sequence[Hit], path: str | os.PathLike[str], heading: str = "Documents") -> None:
        """The file's ending chooses the format: .csv, .json, .ris, .bib or .html."""
        from lsadesk.explore.export import export_hits

        export_hits(self.searcher().snapshot, hits, self.filing.everything(), path, heading)

    def export_vectors(self, path: str | os.PathLike[str]) -> None:
        from lsadesk.explore.export import export_vectors

        export_vectors(self.searcher().snapshot, path)

    # The rest, by subject

    @cached_property
    def filing(self) -> Filing:
        from lsadesk.explore.filing import Filing

        return Filing(self.searcher)

    @cached_property
    def interests(self) -> Interests:
        from lsadesk.explore.interests import Interests

        return Interests(self.searcher, self.filing)

    @cached_property
    def saved_searches(self) -> SavedSearches:
        return SavedSearches(self.searcher)

    @cached_property
    def explore(self) -> Explorer:
        from lsadesk.explore.explorer import Explorer
        from lsadesk.indexing.laying_out import lay_out

        return Explorer(self.searcher, lay_out)

    @cached_property
    def assess(self) -> Assessor:
        from lsadesk.assess.assessor import Assessor

        return Assessor(self.searcher)

    @cached_property
    def languages(self) -> Aligner:
        from lsadesk.indexing.aligning import Aligner

        return Aligner(self.searcher, self.updater)

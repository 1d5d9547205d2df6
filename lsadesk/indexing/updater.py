"""An update, stage by stage. Each stage leaves the library whole, and can be left out or run again."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING

from filelock import FileLock, Timeout

from lsadesk.errors import BusyError, LsaDeskError
from lsadesk.indexing.changes import find_changes
from lsadesk.indexing.members import leave_out, left_out_now
from lsadesk.indexing.progress import Monitor, Stage
from lsadesk.indexing.revisions import Revisions
from lsadesk.indexing.rules import Rules, left_out_inside
from lsadesk.indexing.upkeep import needs_space, seconds_until_clean_up
from lsadesk.store.catalog import Catalog
from lsadesk.store.catalog_writer import CatalogWriter
from lsadesk.store.embeddings import erase_embeddings
from lsadesk.store.following import follow_documents
from lsadesk.store.home import Home
from lsadesk.store.keyword_index import is_current
from lsadesk.store.model_files import model_files
from lsadesk.store.notes import Notes

if TYPE_CHECKING:
    from lsadesk.indexing.ingesting import Ingester

_POLL = 0.05


@dataclass(frozen=True)
class Update:
    read: int
    """How many files were parsed."""
    keyword_ready: float
    """When, by `time.perf_counter`, the whole folder could be searched by keyword."""
    concept_ready: float


class Updater:
    """Files are written under one lock and the space under another, so that a long build holds up no new file."""

    def __init__(self, home: Home, catalog: Catalog, notes: Notes, monitor: Monitor, wait: float | None = None) -> None:
        self._home, self._catalog, self._notes, self._monitor, self._wait = home, catalog, notes, monitor, wait

    def run(self, clean: bool = False, model_seconds: float = math.inf) -> Update:
        read = self.read_changes(None if self._catalog.last_text() else _load_building)
        keyword_ready = time.perf_counter()
        self.renew_space()
        concept_ready = time.perf_counter()
        scans = self.finish(clean, until=lambda: time.perf_counter() - concept_ready > model_seconds)
        return Update(max(read, scans), keyword_ready, concept_ready)

    def finish(self, clean: bool = False, until: Callable[[], bool] = bool) -> int:
        """The slow work that comes after the space. Returns how many scans were read.

        The model's part can take hours, so it gives way as soon as `until` is true.
        """
        if scans := self.read_scans():
            self.renew_space()
        self.clean_up(clean)
        self._add_general_knowledge(until)
        return scans

    def _add_general_knowledge(self, until: Callable[[], bool]) -> None:
        if files := model_files(self._notes.settings().model):
            from lsadesk.indexing.embedding import embed_texts

            with self._holding("model"):
                embed_texts(self._home, self._catalog, files, self._monitor, until)
        else:
            erase_embeddings(self._home.embeddings)

    @contextmanager
    def _holding(self, name: str) -> Iterator[None]:
        lock, started = FileLock(self._home.directory / f"{name}.lock"), time.monotonic()
        try:
            while not _acquired(lock):
                if self._wait is not None and time.monotonic() - started > self._wait:
                    raise BusyError(f"Another LSA Desk is updating {self._home.folder}. Try again when it is done.")
                self._monitor.report(Stage.WAITING)
            yield
        except OSError as error:
            message = f"Cannot write to {self._home.directory}: {error.strerror or error}."
            raise LsaDeskError(f"{message} Free some disk space and try again.") from error
        finally:
            lock.release()

    @contextmanager
    def excluding_others(self) -> Iterator[None]:
        with self._holding("files"), self._holding("space"):
            yield

    def _ingester(self) -> "Ingester":
        from lsadesk.indexing.ingesting import Ingester  # An unchanged folder needs none of this.

        return Ingester(self._home, self._catalog, self._notes, self._monitor)

    def read_changes(self, meanwhile: Callable[[], None] | None = None) -> int:
        with self._holding("files"):
            rules = Rules(settings := self._notes.settings(), self._home.folder)
            leave_out(self._catalog, left_out_inside(settings, self._home.folder), self._forget_reading)
            changes = find_changes(self._home, self._catalog, rules, self._monitor)
            read = 0
            if changes.to_read or changes.gone or not self._is_settled():
                self._catalog.set_fact("updated", False)
                revisions = Revisions(self._notes, self._catalog, changes)
                read = self._ingester().apply(changes, meanwhile)
                self._settle(revisions.new_paths())
            return read

    def _is_settled(self) -> bool:
        return bool(self._catalog.fact("updated")) and is_current(self._home.keyword, self._catalog.last_document())

    def _settle(self, revised: dict[str, str]) -> None:
        follow_documents(self._notes, self._catalog, revised)
        self._catalog.set_fact("totals", self._catalog.totals())
        self._catalog.set_fact("updated", True)

    def renew_space(self, always: bool = False) -> None:
        if always or needs_space(self._home, self._catalog, self._notes):
            from lsadesk.indexing.building import build_space  # SciPy is slow to import.

            with self._holding("space"):
                if always or needs_space(self._home, self._catalog, self._notes):
                    build_space(self._home, self._catalog, self._notes, self._monitor)

    def read_scans(self) -> int:
        """Run OCR on the files that await it. New files are not held up, since only storing takes their lock."""
        if not self._catalog.awaiting_ocr() or self._catalog.fact("offline"):
            return 0
        from lsadesk.indexing.scans import recognised

        read, left_out = 0, left_out_now(self._catalog)
        with self._holding("ocr"):
            for digest, pieces in recognised(self._home, self._catalog, self._notes.settings(), self._monitor):
                with self._holding("files"):
                    if left_out_now(self._catalog) != left_out:  # The pieces may hold what is no longer wanted.
                        break
                    if unchanged := [piece for piece in pieces if self._catalog.digest_of(piece.path) == digest]:
                        self._catalog.set_fact("updated", False)
                        self._ingester().store(unchanged)
                        self._settle({})
                        read += 1
        return read

    def retry(self, paths: list[str]) -> None:
        """Have the next update parse these files again."""
        with self._holding("files"):
            self._forget_reading(paths)

    def _forget_reading(self, paths: list[str]) -> None:
        with self._catalog.database.connection() as connection:
            writer = CatalogWriter(connection)
            writer.forget_reading(paths)
            writer.finish()

    def clean_up_due_in(self) -> float | None:
        return seconds_until_clean_up(self._catalog)

    def clean_up(self, now: bool = False) -> None:
        """Rid every stored file of removed text, if that is due."""
        due_in = self.clean_up_due_in()
        if due_in is None or (due_in > 0 and not now):
            return
        with self._holding("files"):
            self._ingester().renew_keyword_index()
            if self._catalog.dropped_texts():
                self.renew_space(always=True)
            if self._catalog.database.scrub():
                self._catalog.drop_fact("removed_at")


def _load_building() -> None:
    """A new library is about to need SciPy, which is slow to import."""
    import_module("lsadesk.indexing.building")


def _acquired(lock: FileLock) -> bool:
    try:
        lock.acquire(timeout=_POLL, poll_interval=_POLL / 2)
    except Timeout:
        return False
    return True

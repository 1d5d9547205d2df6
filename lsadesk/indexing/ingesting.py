"""Bringing the catalog and the keyword index in line with the folder."""

import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from xxhash import xxh3_64_intdigest

from lsadesk.errors import CancelledError
from lsadesk.formats.document import ReadOptions
from lsadesk.indexing.changes import Changes
from lsadesk.indexing.jobs import Job, Piece, batches, known_digests, suffix
from lsadesk.indexing.members import left_out_now
from lsadesk.indexing.pool import Failure, Pool, workers_for
from lsadesk.indexing.preparing import name_only
from lsadesk.indexing.progress import Monitor, Stage
from lsadesk.indexing.recorder import Recorder
from lsadesk.indexing.scan import IN_THE_CLOUD
from lsadesk.indexing.table_choices import following_tables, table_choices
from lsadesk.machine import usable_cores
from lsadesk.store.catalog import Catalog
from lsadesk.store.catalog_writer import CatalogWriter
from lsadesk.store.home import Home
from lsadesk.store.keyword_index import KeywordWriter
from lsadesk.store.notes import Notes

_WORTH_A_SECOND_ROUND = 1_000_000
_COMPARED = 16_000_000


class Ingester:
    def __init__(self, home: Home, catalog: Catalog, notes: Notes, monitor: Monitor) -> None:
        self._home, self._catalog, self._notes, self._monitor = home, catalog, notes, monitor
        self._choices, self._usual = table_choices(notes), ReadOptions(left_out=left_out_now(catalog))
        self._done = self._total = self._cost = self._total_cost = 0
        self._started = 0.0

    def apply(self, changes: Changes, meanwhile: Callable[[], None] | None) -> int:
        """Returns how many files were parsed. `meanwhile` starts on the core that the last commit leaves idle."""
        sizes = {stamp.size for stamp in changes.to_read.values()}
        perhaps_moved = {path for path, stamp in changes.gone.items() if stamp.size in sizes}
        jobs = [Job(path, stamp, self._options(path)) for path, stamp in changes.to_read.items()]
        with following_tables(self._notes, self._catalog), self._recording() as recorder:
            recorder.remove(changes.gone.keys() - perhaps_moved)
            self._read(jobs, recorder)
            recorder.remove(perhaps_moved)
            if meanwhile:
                threading.Thread(target=meanwhile).start()
        return recorder.parsed

    def store(self, pieces: list[Piece]) -> None:
        """Record files that were read elsewhere."""
        with self._recording() as recorder:
            for piece in pieces:
                recorder.record(piece)
            recorder.make_copies(self._monitor)

    def renew_keyword_index(self) -> None:
        """Write it afresh, which is the only way to be rid of deleted words."""
        with self._recording(afresh=True):
            pass

    def _options(self, path: str) -> ReadOptions:
        return self._choices.get(path, self._usual)

    @contextmanager
    def _recording(self, afresh: bool = False) -> Iterator[Recorder]:
        """Catch up with whatever a crash left undone, let the block record, and publish."""
        keyword = KeywordWriter(self._home.keyword, threads=min(max(usable_cores() // 2, 1), 4))
        with closing(keyword), self._catalog.database.connection() as connection:
            writer = CatalogWriter(connection)
            recorder = Recorder(self._catalog, writer, keyword)
            if afresh:
                keyword.clear()
            last = 0 if afresh else keyword.last_document
            behind = self._catalog.count_documents(last)
            recorder.index_stored(self._catalog.all_entries(last), behind, self._monitor)
            yield recorder
            recorder.commit()
            writer.settle()
            writer.finish()
        keyword.seal()

    def _read(self, jobs: list[Job], recorder: Recorder) -> None:
        if not jobs:
            return
        self._done, self._total, self._cost, self._total_cost = 0, len(jobs), 0, sum(job.cost for job in jobs)
        self._started = time.monotonic()
        first, perhaps_copies = _split_twins(self._home.folder, jobs)
        with closing(Pool(self._home.folder, self._catalog.main_language())) as pool:
            self._run(pool, self._told_what_is_known(first), recorder)
            if perhaps_copies:
                recorder.save()
                self._run(pool, self._told_what_is_known(perhaps_copies), recorder)
            if orphans := set(recorder.make_copies(self._monitor)):
                self._run(pool, [job for job in jobs if job.path in orphans], recorder)

    def _told_what_is_known(self, jobs: list[Job]) -> list[Job]:
        known = known_digests(self._catalog.digests({job.stamp.size for job in jobs}))
        nothing = frozenset[bytes]()
        return [
            job
            if job.path in self._choices
            else job._replace(known=known.get((job.stamp.size, suffix(job.path)), nothing))
            for job in jobs
        ]

    def _run(self, pool: Pool, jobs: list[Job], recorder: Recorder) -> None:
        by_path, workers = {job.path: job for job in jobs}, workers_for(jobs)
        for result in pool.read(batches(jobs, workers), workers):
            for piece in [self._failed(result, recorder)] if isinstance(result, Failure) else result:
                recorder.record(piece)
                self._done += piece.last
                self._cost += by_path[piece.path].cost * piece.last
            if self._monitor.paused:
                recorder.commit()
            recorder.commit_if_due(self._seconds_left())
            try:
                self._report()
            except CancelledError:
                recorder.commit()
                raise

    def _seconds_left(self) -> float:
        return (time.monotonic() - self._started) * (self._total_cost - self._cost) / max(self._cost, 1)

    def _report(self) -> None:
        if self._done:
            done, fraction = min(self._done, self._total), min(self._cost / self._total_cost, 1)
            self._monitor.report(Stage.READING, done, self._total, fraction)
        else:  # One huge catalogue would otherwise stand at 0% throughout.
            self._monitor.report(Stage.READING)

    @staticmethod
    def _failed(failure: Failure, recorder: Recorder) -> Piece:
        path, stamp = failure.job[:2]
        recorder.abandon(path)
        return Piece(path, stamp, [name_only(path, stamp, failure.reason)])


def _split_twins(folder: Path, jobs: list[Job]) -> tuple[list[Job], list[Job]]:
    """A large file that is probably a copy of another waits until that one has been read."""
    large = [job for job in jobs if job.stamp.size > _WORTH_A_SECOND_ROUND and job.stamp.changed_ns != IN_THE_CLOUD]
    sizes, seen, later = Counter(job.stamp.size for job in large), set(), set()
    for job in (job for job in large if sizes[job.stamp.size] > 1):
        if (look := (job.stamp.size, _opening_hash(folder / job.path))) in seen:
            later.add(job.path)
        seen.add(look)
    return [job for job in jobs if job.path not in later], [job for job in jobs if job.path in later]


def _opening_hash(path: Path) -> int:
    with suppress(OSError), path.open("rb") as file:
        return xxh3_64_intdigest(file.read(_COMPARED))
    return 0

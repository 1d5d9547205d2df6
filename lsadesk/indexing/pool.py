"""Worker processes, and the limits that make a reader which hangs, crashes or swells cost only its file."""

import queue
import threading
import time
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from lsadesk.errors import LsaDeskError
from lsadesk.indexing.jobs import Batch, Job, Piece
from lsadesk.indexing.processes import Child
from lsadesk.indexing.starting import WORKER, new_worker
from lsadesk.machine import usable_cores

_MOST_WORKERS = 8
_BYTES_WORTH_A_WORKER = 200_000
_CHECK_EVERY = 0.25


@dataclass(frozen=True)
class Limits:
    """For one file. Its time is counted afresh each time that it yields text."""

    seconds: float = 60
    seconds_per_megabyte: float = 5
    seconds_with_ocr: float = 4 * 3600
    memory: int = 2 << 30
    memory_per_byte: int = 8

    def time_for(self, jobs: list[Job]) -> float:
        if any(job.options.ocr_languages for job in jobs):
            return self.seconds_with_ocr
        return self.seconds + self.seconds_per_megabyte * sum(job.stamp.size for job in jobs) / 1e6

    def memory_for(self, jobs: list[Job]) -> int:
        return self.memory + self.memory_per_byte * max(job.stamp.size for job in jobs)


@dataclass(frozen=True)
class Failure:
    job: Job
    reason: str


def workers_for(jobs: list[Job]) -> int:
    worth = 1 + sum(job.cost for job in jobs) // _BYTES_WORTH_A_WORKER
    return max(1, min(usable_cores(), _MOST_WORKERS, len(jobs), worth))


class _Worker:
    """A process, and what the thread that drives it knows."""

    def __init__(self, module: str) -> None:
        self.module = module
        self.child: Child | None = None
        self.jobs: list[Job] = []
        self.busy_since: float | None = None
        self.killed_for = ""


class Pool:
    module = WORKER
    limits = Limits()

    def __init__(self, folder: Path, language: str) -> None:
        self._folder, self._language = str(folder), language
        self._workers: list[_Worker] = []
        self._threads: list[threading.Thread] = []
        self._waiting: deque[list[Job]] = deque()
        self._results: queue.Queue[list[Piece] | Failure | Exception | None] = queue.Queue(4)
        self._closed = False

    def read(self, batches: list[list[Job]], workers: int) -> Iterator[list[Piece] | Failure]:
        """What the workers send, as it comes. An empty list is yielded while waiting, as a chance to stop."""
        self._waiting.extend(batches)
        self._workers += [_Worker(self.module) for _ in range(workers - len(self._workers))]
        self._threads = [threading.Thread(target=self._drive, args=(each,), daemon=True) for each in self._workers]
        for thread in self._threads:
            thread.start()
        running, checked = len(self._threads), time.monotonic()
        while running:
            try:
                result = self._results.get(timeout=_CHECK_EVERY)
            except queue.Empty:
                result = []
            if isinstance(result, Exception):
                raise result
            if result is None:
                running -= 1
            else:
                yield result
            if time.monotonic() - checked >= _CHECK_EVERY:
                self._enforce_limits()
                checked = time.monotonic()

    def _drive(self, worker: _Worker) -> None:
        try:
            while not self._closed:
                try:
                    jobs = self._waiting.popleft()
                except IndexError:
                    break
                self._run(worker, jobs)
        except Exception as error:
            self._results.put(error)
        self._results.put(None)

    def _run(self, worker: _Worker, jobs: list[Job]) -> None:
        child = worker.child = worker.child or _started(worker.module)
        unfinished = {job.path: job for job in jobs}
        worker.jobs, worker.killed_for, worker.busy_since = jobs, "", time.monotonic()
        child.send(Batch(self._folder, jobs, self._language))
        for pieces in child.messages():
            worker.busy_since = None  # Waiting for the catalog is not the file's fault.
            if pieces is None:
                return
            self._results.put(pieces)
            for piece in pieces:
                if piece.last:
                    del unfinished[piece.path]
            worker.busy_since = time.monotonic()
        worker.busy_since = worker.child = None
        child.close()
        if len(jobs) > 1:  # One at a time, to find the one to blame.
            self._waiting.extendleft([job] for job in unfinished.values())
        elif unfinished and not self._closed:
            self._results.put(Failure(jobs[0], worker.killed_for or "its reader crashed"))

    def _enforce_limits(self) -> None:
        for worker in self._workers:
            child, since = worker.child, worker.busy_since
            if child and since and (busy := time.monotonic() - since) > _CHECK_EVERY:
                if busy > self.limits.time_for(worker.jobs):
                    worker.killed_for = "reading it took too long"
                elif child.memory() > self.limits.memory_for(worker.jobs):
                    worker.killed_for = "reading it took too much memory"
                if worker.killed_for:
                    child.kill(descendants=True)

    def close(self) -> None:
        self._closed = True
        while any(thread.is_alive() for thread in self._threads):
            for worker in self._workers:
                if child := worker.child:
                    child.kill(descendants=worker.busy_since is not None)
            while not self._results.empty():
                self._results.get()
            time.sleep(0.002)
        children = [worker.child for worker in self._workers if worker.child]
        for child in children:  # They end side by side.
            child.kill()
        for child in children:
            child.close()


def _started(module: str) -> Child:
    """A worker that cannot even start must fail the update, and not be blamed on one file after another."""
    child = new_worker(module)
    child.send(Batch("", [], ""))
    if all(message is not None for message in child.messages()):
        child.close()
        raise LsaDeskError("The program that reads files could not start. Reinstall LSA Desk.")
    return child

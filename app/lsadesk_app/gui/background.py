"""Work off the window's thread. A read is superseded by a newer one in its lane; writes run in order."""

from collections.abc import Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from shiboken6 import isValid

from lsadesk.errors import LsaDeskError, NotReadyError, explained
from lsadesk_app.gui.garbage import collect_young, take_over_collecting
from lsadesk_app.gui.right_of_way import give_way, right_of_way

Result = TypeVar("Result")
Lane = tuple[int, str]
_LULL, _COLLECT_EVERY = 110, 50


def ignore(*_: object) -> None:
    """For an answer or a failure that needs nothing done."""


@dataclass(eq=False)
class _Job:
    owner: QObject
    lane: Lane | None
    work: Callable[[], Any]
    done: Callable[[Any], object] | None
    failed: Callable[[str], object] | None
    executor: Executor
    is_due: bool = False


@dataclass(frozen=True)
class _Failure:
    message: str
    is_expected: bool


def _outcome(work: Callable[[], object]) -> object:
    """An exception would carry its frames, and so an old index, to the window's thread, which would have to free it."""
    try:
        return work()
    except (LsaDeskError, OSError) as error:
        return _Failure(explained(error), isinstance(error, NotReadyError))


class Background(QObject):
    """`done` and `failed` are called on the window's thread, and only while their owner exists."""

    failed = Signal(str)
    """A failure that its job did not ask to hear of."""
    _ended = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._readers, self._writer = ThreadPoolExecutor(8, initializer=give_way), ThreadPoolExecutor(1)
        self._aside = ThreadPoolExecutor(1, initializer=give_way)
        self._newest: dict[Lane, _Job] = {}
        self._running: set[_Job] = set()
        self.is_closed = False
        take_over_collecting()
        self._collecting = QTimer(self, interval=_COLLECT_EVERY)
        self._collecting.timeout.connect(collect_young)
        self._ended.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def is_idle(self) -> bool:
        return not (self._running or self._newest)

    def read(
        self,
        owner: QObject,
        lane: str,
        work: Callable[[], Result],
        done: Callable[[Result], object],
        failed: Callable[[str], object] | None = None,
        *,
        executor: Executor | None = None,
        aside: bool = False,
    ) -> None:
        """An owner's lane runs one job at a time, skips those that waited in vain, and reports only the newest.

        What stands `aside` from the results waits for a lull and takes turns, to leave Python to the window.
        """
        key, readers = (id(owner), lane), self._aside if aside else self._readers
        job = self._newest[key] = _Job(owner, key, work, done, failed, executor or readers)

        def start() -> None:
            job.is_due = True
            self._advance(key)

        if aside:
            QTimer.singleShot(_LULL, self, start)
        else:
            start()

    def _advance(self, lane: Lane) -> None:
        job = self._newest.get(lane)
        if job and job.is_due and not any(other.lane == lane for other in self._running):
            self._start(job)

    def drop(self, owner: QObject, lane: str) -> None:
        """Nobody wants this lane's answer any more."""
        self._newest.pop((id(owner), lane), None)

    def write(
        self,
        owner: QObject,
        work: Callable[[], Result],
        done: Callable[[Result], object] | None = None,
        failed: Callable[[str], object] | None = None,
    ) -> None:
        self._start(_Job(owner, None, work, done, failed, self._writer))

    def close(self, last: Callable[[], object]) -> Future[object]:
        """`last` runs once the writes are done. Reads are abandoned."""
        self.is_closed = True
        self._newest.clear()
        for readers in (self._readers, self._aside):
            readers.shutdown(wait=False, cancel_futures=True)
        ended = self._writer.submit(last)
        self._writer.shutdown(wait=False)
        return ended

    def _start(self, job: _Job) -> None:
        def report(future: Future[Any]) -> None:
            with suppress(RuntimeError):  # The window has gone meanwhile.
                self._ended.emit(job, future)

        if not self.is_closed:
            self._running.add(job)
            self._collecting.start()
            job.executor.submit(_outcome, job.work).add_done_callback(report)

    def _deliver(self, job: _Job, future: Future[Any]) -> None:
        self._running.discard(job)
        collect_young()
        if not self._running:
            self._collecting.stop()
        if job.lane is not None:
            if self._newest.get(job.lane) is not job:
                self._advance(job.lane)
                return
            del self._newest[job.lane]
        if self.is_closed:
            return
        result = future.result()
        if not isinstance(result, _Failure):
            if job.done and isValid(job.owner):
                with right_of_way():
                    job.done(result)
        elif job.failed and isValid(job.owner):
            job.failed(result.message)
        elif not result.is_expected:
            self.failed.emit(result.message)

"""Telling how far an update has come, and pausing or cancelling it."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from lsadesk.errors import CancelledError

_REPORT_EVERY = 0.1


class Stage(StrEnum):
    WAITING = "Waiting for another update"
    SCANNING = "Looking for files"
    READING = "Reading files"
    REINDEXING = "Renewing the keyword index"
    LEARNING = "Learning concepts"
    OCR = "Reading scans"
    MODEL = "Adding general knowledge"


@dataclass(frozen=True, slots=True)
class Progress:
    stage: Stage
    done: int
    total: int
    """0 while it is not known."""
    fraction: float | None
    seconds_left: float | None


class Monitor:
    """Shared by an update and whoever started it. Any thread may pause, resume or cancel."""

    def __init__(self, listener: Callable[[Progress], None] | None = None) -> None:
        self._listener = listener
        self._running, self._cancelled = threading.Event(), threading.Event()
        self._running.set()
        self._stage: Stage | None = None
        self._started = self._reported = 0.0

    def pause(self) -> None:
        self._running.clear()

    def resume(self) -> None:
        self._running.set()

    def cancel(self) -> None:
        self._cancelled.set()
        self._running.set()

    @property
    def paused(self) -> bool:
        return not self._running.is_set()

    def checkpoint(self) -> None:
        """Wait here while paused, and raise CancelledError once cancelled."""
        if self.paused:
            paused = time.monotonic()
            self._running.wait()
            self._started += time.monotonic() - paused
        if self._cancelled.is_set():
            raise CancelledError("The update was cancelled. The next one goes on from here.")

    def report(self, stage: Stage, done: int = 0, total: int = 0, fraction: float | None = None) -> None:
        """Also a checkpoint. `fraction` is the share of the work done, where that is not `done` over `total`."""
        self.checkpoint()
        now = time.monotonic()
        if stage != self._stage:
            self._stage, self._started = stage, now
        elif now - self._reported < _REPORT_EVERY and done != total:
            return
        self._reported, spent = now, now - self._started
        if fraction is None and total:
            fraction = done / total
        left = spent * (1 - fraction) / fraction if fraction and spent > 1 else None
        if self._listener:
            self._listener(Progress(stage, done, total, fraction, left))

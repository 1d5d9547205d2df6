"""The program that keeps one library current while its window is open.

One thread reads changed files, so that they show within seconds. Another does the slow work behind it.
"""

import logging
import threading
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from lsadesk.errors import CancelledError, DamagedError, LsaDeskError
from lsadesk.indexing.noticing import notice_changes
from lsadesk.indexing.processes import Parent
from lsadesk.indexing.progress import Monitor, Progress
from lsadesk.indexing.rules import Rules
from lsadesk.indexing.updater import Updater
from lsadesk.indexing.watch import Activity, Command
from lsadesk.library import Library
from lsadesk.log import log_failure, start_log
from lsadesk.machine import release_memory
from lsadesk.store.snapshot import version_of

_FILES, _SLOW = "files", "slow"


class _Keeper:
    def __init__(self, library: Library, send: Callable[[Activity], None]) -> None:
        self._library, self._send = library, send
        self._lock = threading.RLock()
        self._due = {_FILES: threading.Event(), _SLOW: threading.Event()}
        self._progress: dict[str, Progress] = {}
        self._monitors = self._new_monitors()
        self._state, self._sent = Activity(), Activity(version="none yet")
        self._rules = Rules(library.settings, library.folder)
        self._retries: list[str] = []
        self._clean_now = False
        self._rounds = 0
        self._clean_up_in: float | None = None

    def start(self) -> None:
        self._due[_FILES].set()
        watcher = partial(notice_changes, self._library.folder, self._matters, self._due[_FILES].set)
        for work in (partial(self._lane, _FILES, self._read), partial(self._lane, _SLOW, self._learn), watcher):
            threading.Thread(target=work, daemon=True).start()

    def _matters(self, path: str) -> bool:
        return self._rules.reaches(path)

    def _new_monitors(self) -> dict[str, Monitor]:
        return {lane: Monitor(partial(self._progressed, lane)) for lane in self._due}

    def obey(self, command: Command, paths: tuple[str, ...]) -> None:
        with self._lock:
            if command in ("pause", "resume", "cancel"):
                for monitor in self._monitors.values():
                    getattr(monitor, command)()
                cancelled = self._state.cancelled or command == "cancel"
                self._state = replace(self._state, paused=command == "pause", cancelled=cancelled)
            else:
                if self._state.cancelled:
                    self._monitors = self._new_monitors()
                self._state = Activity(paused=self._state.paused)
                self._retries += paths
                self._clean_now |= command == "clean"
                self._due[_FILES].set()
            self._tell()

    def _lane(self, lane: str, work: Callable[[Updater], None]) -> None:
        while True:
            self._due[lane].wait(self._clean_up_in if lane == _SLOW else None)
            self._due[lane].clear()
            if self._state.cancelled:
                self._clean_up_in = None
                continue
            error = self._attempt(work, self._library.updater(self._monitors[lane]))
            release_memory()
            with self._lock:
                self._progress.pop(lane, None)
                self._rounds += 1
                if error or lane == _FILES:
                    self._state = replace(self._state, error=error)
                if error or lane == _SLOW or _SLOW in self._progress:  # Otherwise more is about to start.
                    self._tell()
            if lane == _FILES and not error:
                self._due[_SLOW].set()

    def _attempt(self, work: Callable[[Updater], None], updater: Updater) -> str:
        """What went wrong, if anything."""
        try:
            work(updater)
        except CancelledError:
            self._tell()
        except DamagedError:
            self._library.start_over()
            self._due[_FILES].set()
        except LsaDeskError as error:
            return str(error)
        except Exception as error:
            log_failure(error)
            return f"Indexing failed ({type(error).__name__}). The log file has the details."
        return ""

    def _read(self, updater: Updater) -> None:
        self._rules = Rules(self._library.settings, self._library.folder)
        with self._lock:
            retries, self._retries = self._retries, []
        if retries:
            updater.retry(retries)
        if read := updater.read_changes():
            logging.getLogger("lsadesk").info("Read %d files", read)

    def _learn(self, updater: Updater) -> None:
        self._clean_up_in = None
        clean, self._clean_now = self._clean_now, False
        updater.renew_space()
        updater.finish(clean, until=self._due[_SLOW].is_set)
        due_in = updater.clean_up_due_in()
        self._clean_up_in = None if due_in is None else max(due_in, 30)

    def _progressed(self, lane: str, progress: Progress) -> None:
        with self._lock:
            self._progress[lane] = progress
            self._tell()

    def _tell(self) -> None:
        with self._lock:
            progress = self._progress.get(_FILES) or self._progress.get(_SLOW)
            version = version_of(self._library.home), self._rounds
            activity = replace(self._state, progress=None if self._state.cancelled else progress, version=version)
            if activity != self._sent:
                self._sent = activity
                self._send(activity)


def main() -> None:
    parent = Parent()
    start_log()
    keeper = _Keeper(Library(parent.receive()), parent.send)
    keeper.start()
    while True:
        keeper.obey(*parent.receive())


if __name__ == "__main__":
    main()

"""The handle on the process that keeps a library current."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from lsadesk.indexing.processes import Child
from lsadesk.indexing.progress import Progress
from lsadesk.store.home import Home

Command = Literal["update", "pause", "resume", "cancel", "retry", "clean"]


@dataclass(frozen=True)
class Activity:
    progress: Progress | None = None
    """None when there is nothing to do."""
    version: object = None
    """Differs from the last whenever results, or the library's status, may have changed."""
    paused: bool = False
    cancelled: bool = False
    """Nothing more happens until `update` is called."""
    error: str = ""


class Watch:
    def __init__(self, home: Home, listener: Callable[[Activity], None]) -> None:
        # With a heap for each thread, glibc would keep more after every rebuild.
        self._child, self._closing = Child("lsadesk.service", MALLOC_ARENA_MAX="1"), False
        self._child.send(home)
        self._relay = threading.Thread(target=self._pass_on, args=(listener,), daemon=True)
        self._relay.start()

    def _pass_on(self, listener: Callable[[Activity], None]) -> None:
        for activity in self._child.messages():
            listener(activity)
        if not self._closing:
            listener(Activity(cancelled=True, error="Indexing stopped unexpectedly. What was indexed is kept."))

    @property
    def is_running(self) -> bool:
        return self._relay.is_alive()

    def send(self, command: Command, paths: tuple[str, ...] = ()) -> None:
        """`update` looks for changes and new settings at once; `retry` parses `paths` again."""
        self._child.send((command, paths))

    def close(self) -> None:
        """Ends every process at once. That is safe at any moment, and the next update goes on from there."""
        self._closing = True
        self._child.kill(descendants=True)
        self._relay.join()
        self._child.close()

"""Background reads stand still while the window works.

Painting takes Python's lock hundreds of times, and would wait its turn behind every busy thread at each. The event
dispatcher's signals cannot say when that is: GLib's does all its work between `aboutToBlock` and `awake`.
"""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from lsadesk.machine import courtesy

_SWITCH_INTERVAL = 0.00005
_LONGEST_WAIT = 0.05
_window_is_idle = threading.Event()
_window_is_idle.set()


def take_short_turns() -> None:
    """Until a reading thread next gives way, it must hand Python's lock over at once."""
    sys.setswitchinterval(_SWITCH_INTERVAL)


@contextmanager
def right_of_way() -> Iterator[None]:
    """For the window's thread."""
    was_idle = _window_is_idle.is_set()
    _window_is_idle.clear()
    try:
        yield
    finally:
        if was_idle:
            _window_is_idle.set()


def give_way() -> None:
    """For a reading thread to call as it starts."""
    courtesy.give_way = partial(_window_is_idle.wait, _LONGEST_WAIT)

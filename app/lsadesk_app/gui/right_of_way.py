"""Background reads stand still while the window works.

Painting takes Python's lock hundreds of times, and would wait its turn behind every busy thread at each.
"""

import sys
import threading
from functools import partial

from PySide6.QtCore import QAbstractEventDispatcher

from lsadesk.store.database import courtesy

_SWITCH_INTERVAL = 0.00005
_LONGEST_WAIT = 0.05
_window_is_idle = threading.Event()
_window_is_idle.set()


def claim_right_of_way(events: QAbstractEventDispatcher) -> None:
    sys.setswitchinterval(_SWITCH_INTERVAL)
    events.awake.connect(_window_is_idle.clear)
    events.aboutToBlock.connect(_window_is_idle.set)


def give_way() -> None:
    """For a reading thread to call as it starts."""
    courtesy.give_way = partial(_window_is_idle.wait, _LONGEST_WAIT)

"""Sharing the machine: how many cores there are to use, giving way to a window, and handing freed memory back."""

import os
import sys
import threading
from collections.abc import Callable


class _Courtesy(threading.local):
    """A thread may set `give_way`. Long work calls it every so often: at each query, and each text that it reads."""

    def __init__(self) -> None:
        self.give_way: Callable[[], object] = bool


courtesy = _Courtesy()


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def release_memory() -> None:
    """glibc keeps what each thread has freed, which after a build is hundreds of megabytes."""
    import ctypes

    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)

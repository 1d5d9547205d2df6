"""Sharing the machine: its cores, giving way to a window, and keeping or handing back freed memory."""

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


def reuse_memory() -> None:
    """glibc hands back freed memory beyond twice the largest block it has seen freed (see mallopt's manual page).

    Asking for it again takes a third of each search of a million records, so this shows it a large block, untouched.
    """
    bytes(30_000_000)


def release_memory() -> None:
    """glibc keeps what each thread has freed, which after a build is hundreds of megabytes."""
    import ctypes

    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)

"""Handing freed memory back to the system."""

import ctypes
import sys


def release_memory() -> None:
    """glibc keeps what each thread has freed, which after a build is hundreds of megabytes."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)

"""Noticing that a folder may have changed: by the system's events where there are any, and by the clock."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import psutil
import watchfiles

from lsadesk.store.home import data_home

_RESCAN_WHEN_WATCHED = 900
_RESCAN_OTHERWISE = 60
_LOOK_FOR_FOLDER_EVERY = 2
_REMOTE = ("nfs", "cifs", "smb", "afp", "webdav", "davfs", "fuse.", "9p", "vboxsf", "drvfs")


def _identity(folder: Path) -> tuple[int, int] | None:
    try:
        status = folder.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino


def _is_remote(folder: Path) -> bool:
    """Changes made from another machine raise no events here."""
    mounts = [mount for mount in psutil.disk_partitions(all=True) if folder.is_relative_to(mount.mountpoint)]
    nearest = max(mounts, key=lambda mount: len(mount.mountpoint), default=None)
    return nearest is None or nearest.fstype.startswith(_REMOTE) or "remote" in nearest.opts


def notice_changes(folder: Path, matters: Callable[[str], bool], changed: Callable[[], None]) -> None:
    """Never returns. `matters` is asked about each changed path, relative to the folder."""
    while True:
        identity = _identity(folder)
        if identity:
            with suppress(OSError, RuntimeError):  # Too many folders to watch, or a drive that cannot be watched.
                _watch(folder, matters, changed)
        given_up = time.monotonic()
        while _identity(folder) == identity and time.monotonic() - given_up < _RESCAN_OTHERWISE:
            time.sleep(_LOOK_FOR_FOLDER_EVERY)
        changed()


def _watch(folder: Path, matters: Callable[[str], bool], changed: Callable[[], None]) -> None:
    """Returns when the folder is unplugged or replaced, which leaves the system's watch deaf."""
    identity, own_data = _identity(folder), f"{data_home()}{os.sep}"
    interval, due = _RESCAN_OTHERWISE if _is_remote(folder) else _RESCAN_WHEN_WATCHED, 0.0
    for events in watchfiles.watch(
        folder,
        watch_filter=lambda _, path: not path.startswith(own_data) and matters(_relative(path, folder)),
        debounce=600,
        step=150,
        rust_timeout=1000 * _LOOK_FOR_FOLDER_EVERY // 2,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    ):
        if _identity(folder) != identity:
            return
        # The first rescan is due at once, for what changed while the watch was being set up.
        if events or time.monotonic() > due:
            due = time.monotonic() + interval
            changed()


def _relative(path: str, folder: Path) -> str:
    return path.removeprefix(str(folder)).replace(os.sep, "/").lstrip("/")

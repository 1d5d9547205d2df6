"""Listing a folder's files, and telling what is gone from what is only out of reach."""

import os
import stat
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from lsadesk.indexing.rules import MAILDIR, Rules
from lsadesk.store.entries import SkippedFile, Stamp

IN_THE_CLOUD = -1
"""The `changed_ns` of a placeholder, which opening would download."""

_WINDOWS_PLACEHOLDER = stat.FILE_ATTRIBUTE_OFFLINE | 0x40000 | 0x400000  # RECALL_ON_OPEN, RECALL_ON_DATA_ACCESS
_MACOS_PLACEHOLDER = 0x40000000  # SF_DATALESS


@dataclass
class Listing:
    files: dict[str, Stamp] = field(default_factory=dict)
    passed_over: list[SkippedFile] = field(default_factory=list)
    offline: list[str] = field(default_factory=list)
    """Paths that could not be looked at; "" is the whole folder. What is known under them is kept."""
    mounts: list[str] = field(default_factory=list)
    """Subfolders that are other drives."""

    def is_offline(self, path: str) -> bool:
        return any(not top or path == top or path.startswith(top + "/") for top in self.offline)


def is_placeholder(status: os.stat_result) -> bool:
    windows, macos = getattr(status, "st_file_attributes", 0), getattr(status, "st_flags", 0)
    return bool(windows & _WINDOWS_PLACEHOLDER or macos & _MACOS_PLACEHOLDER)


def stamp_of(status: os.stat_result) -> Stamp:
    # Windows has no time of change that a listing and an open file agree on, so the time of creation stands in.
    changed_ns = (
        getattr(status, "st_birthtime_ns", status.st_ctime_ns) if sys.platform == "win32" else status.st_ctime_ns
    )
    return Stamp(status.st_size, status.st_mtime_ns, IN_THE_CLOUD if is_placeholder(status) else changed_ns)


def unchanged_bytes(path: Path, size: int, modified_ns: int) -> bytes | None:
    try:
        stamp = stamp_of(path.stat())
        return path.read_bytes() if stamp[:2] == (size, modified_ns) and stamp.changed_ns != IN_THE_CLOUD else None
    except OSError:
        return None


def reason_for(error: OSError) -> str:
    return "no permission to read it" if isinstance(error, PermissionError) else (error.strerror or "").lower()


class _Scanner:
    def __init__(self, folder: Path, rules: Rules, own_data: Path) -> None:
        self.folder, self.rules, self.own_data = folder, rules, str(own_data)
        self.listing = Listing()
        self.filled: set[str] = set()

    def walk(self, on_progress: Callable[[int], None]) -> None:
        waiting = [("", self.folder.stat().st_dev)]
        while waiting:
            waiting += self._list(*waiting.pop())
            on_progress(len(self.listing.files))

    def _list(self, top: str, device: int) -> list[tuple[str, int]]:
        """Record one directory's files, and return its subdirectories."""
        try:
            with os.scandir(os.path.join(self.folder, top)) as found:
                entries = list(found)
        except OSError as error:
            self._out_of_reach(top, error)
            return []
        if entries:
            self.filled.add(top)
        below, prefix = [], f"{top}/" if top else ""
        is_maildir = {entry.name for entry in entries} >= MAILDIR
        for entry in entries:
            path = prefix + entry.name
            # A Maildir keeps its folders under names that start with a dot.
            if self.rules.excludes(path, entry.name.lstrip(".") if is_maildir and entry.is_dir() else entry.name):
                continue
            try:
                status = entry.stat(follow_symlinks=False)
            except OSError as error:
                self._out_of_reach(path, error)
                continue
            if stat.S_ISREG(status.st_mode):
                if self.rules.includes(path):
                    self.listing.files[path] = stamp_of(status)
            elif stat.S_ISLNK(status.st_mode) or getattr(status, "st_reparse_tag", 0) == 0xA0000003:  # A junction.
                if not Path(os.path.realpath(entry.path)).is_relative_to(self.folder):
                    self.listing.passed_over.append(SkippedFile(path, "a link that leads out of the folder"))
            elif stat.S_ISDIR(status.st_mode) and entry.path != self.own_data:
                if status.st_dev and status.st_dev != device:  # Windows gives 0 here.
                    self.listing.mounts.append(path)
                below.append((path, status.st_dev))
        return below

    def _out_of_reach(self, path: str, error: OSError) -> None:
        if not (path and isinstance(error, FileNotFoundError)):  # That one was deleted a moment ago.
            self.listing.offline.append(path)
            self.listing.passed_over.append(SkippedFile(path or ".", reason_for(error)))


def scan(folder: Path, rules: Rules, own_data: Path, mounts: list[str], on_progress: Callable[[int], None]) -> Listing:
    """Links are never followed. `mounts` are the subfolders that were drives, or not there, at the last scan."""
    scanner = _Scanner(folder, rules, own_data)
    try:
        scanner.walk(on_progress)
    except OSError:
        return Listing(offline=[""], mounts=mounts)
    listing = scanner.listing
    for mount in mounts:
        if mount not in scanner.filled and mount not in listing.mounts and rules.reaches(mount):
            listing.offline.append(mount)
            listing.mounts.append(mount)
            listing.passed_over.append(SkippedFile(mount, "its drive is not connected"))
    return listing

"""What an update has to do: the difference between the folder and the catalog."""

import os
from dataclasses import dataclass

from lsadesk.indexing.progress import Monitor, Stage
from lsadesk.indexing.rules import Rules
from lsadesk.indexing.scan import IN_THE_CLOUD, Listing, scan
from lsadesk.store.catalog import Catalog
from lsadesk.store.entries import Stamp
from lsadesk.store.home import Home, data_home

_FEW_FILES = 2


@dataclass(frozen=True)
class Changes:
    to_read: dict[str, Stamp]
    gone: dict[str, Stamp]


def find_changes(home: Home, catalog: Catalog, rules: Rules, monitor: Monitor) -> Changes:
    mounts = catalog.fact("mounts", [])
    listing = scan(home.folder, rules, data_home(), mounts, lambda found: monitor.report(Stage.SCANNING, found))
    known = catalog.stamps()
    if known and not listing.files and _looks_unplugged(home, catalog, len(known)):
        listing = Listing(offline=[""], mounts=mounts)
    catalog.set_fact("offline", listing.is_offline(""))
    catalog.set_fact("mounts", sorted(listing.mounts))
    catalog.set_fact("passed_over", sorted(listing.passed_over))
    if listing.files:
        catalog.set_fact("directory", _identity(home))
    to_read = {
        path: stamp
        for path, stamp in listing.files.items()
        if (before := known.get(path)) != stamp and not _only_evicted(before, stamp)
    }
    gone = {
        path: known[path]
        for path in known.keys() - listing.files.keys()
        if not (listing.is_offline(path) and rules.reaches(path) and rules.includes(path))
    }
    return Changes(to_read, gone)


def _only_evicted(before: Stamp | None, now: Stamp) -> bool:
    """A file that went to the cloud unchanged keeps its text."""
    return before is not None and now.changed_ns == IN_THE_CLOUD and before[:2] == now[:2]


def _identity(home: Home) -> list[int]:
    status = home.folder.stat()
    return [status.st_dev, status.st_ino]


def _looks_unplugged(home: Home, catalog: Catalog, known: int) -> bool:
    """An empty folder is taken for a bare mount point, unless it is the same one and its last files were deleted."""
    try:
        is_empty = all(name.startswith(".") for name in os.listdir(home.folder))
        return is_empty and (known > _FEW_FILES or _identity(home) != catalog.fact("directory"))
    except OSError:
        return True

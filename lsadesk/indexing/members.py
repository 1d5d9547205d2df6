"""Which archives and mailboxes to read again, when the names to leave out of them have changed."""

from collections.abc import Callable

from lsadesk.formats.document import ReadOptions
from lsadesk.store.catalog import Catalog
from lsadesk.store.entries import loaded_path

_FACT = "left_out"
_HOLDERS = """SELECT path, part FROM documents JOIN files ON files.id = file
    WHERE kind IN ('zip', 'tar', 'tgz', 'gz', 'bz2', 'xz', 'email') OR (part != '' AND kind != 'record')"""


def left_out_now(catalog: Catalog) -> tuple[str, ...]:
    """What every file in the catalog was read with, or is about to be."""
    return tuple(catalog.fact(_FACT, ()))


def leave_out(catalog: Catalog, names: tuple[str, ...], read_again: Callable[[list[str]], None]) -> None:
    if names != (before := left_out_now(catalog)):
        # What was left out has left no trace, so any file that can hold others may have more to give.
        is_relaxed, options = not set(before) <= set(names), ReadOptions(left_out=names)
        paths = {path for path, part in catalog.database.rows(_HOLDERS) if is_relaxed or options.leaves_out(part)}
        read_again(list(map(loaded_path, paths)))
        catalog.set_fact(_FACT, names)

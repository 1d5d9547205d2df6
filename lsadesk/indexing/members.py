"""Which archives and mailboxes to read again, when the names to leave out of them have changed."""

from collections.abc import Callable

from lsadesk.formats.document import ReadOptions
from lsadesk.store.catalog import Catalog
from lsadesk.store.catalog_writer import THINNED_FACT
from lsadesk.store.entries import loaded_path

_FACT = "left_out"
_MEMBERS = """SELECT path, part FROM documents JOIN files ON files.id = file
    WHERE part != '' AND (kind != 'record' OR instr(part, '/'))"""
_THINNED = f"SELECT path FROM files WHERE {THINNED_FACT.format('digest')} IN (SELECT name FROM facts)"


def left_out_now(catalog: Catalog) -> tuple[str, ...]:
    """What every file in the catalog was read with, or is about to be."""
    return tuple(catalog.fact(_FACT, ()))


def leave_out(catalog: Catalog, names: tuple[str, ...], read_again: Callable[[list[str]], None]) -> None:
    if names != (before := left_out_now(catalog)):
        options, is_relaxed = ReadOptions(left_out=names), not set(before) <= set(names)
        paths = {path for path, part in catalog.database.rows(_MEMBERS) if options.leaves_out(part)}
        paths.update(catalog.database.column(_THINNED) if is_relaxed else ())
        read_again(list(map(loaded_path, paths)))
        catalog.set_fact(_FACT, names)

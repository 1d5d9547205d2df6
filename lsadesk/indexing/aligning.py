"""`library.languages`: teaching a library that some of its documents translate others."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from lsadesk.errors import UsageError
from lsadesk.explore.examples import listing, open_table
from lsadesk.explore.finding import DocumentFinder, find_subfolder, subfolders
from lsadesk.indexing.progress import Monitor
from lsadesk.indexing.updater import Updater
from lsadesk.search.searcher import Searcher
from lsadesk.store.snapshot import Snapshot
from lsadesk.store.translations import Pair, current_folders, forget_pairs, pairs_by_name, remember_pairs, usable
from lsadesk.text.detection import language_name

_RELIABLE_PIECES, _RELIABLY_FOUND = 100, 0.7


@dataclass(frozen=True)
class Alignment:
    pairs: int
    method: str
    """joined or rotated; empty while there are too few pairs to search across the languages."""
    languages: tuple[str, ...] = ()
    folders: tuple[str, ...] = ()
    found: dict[str, float] = field(default_factory=dict)
    """For each method, the share of held-out passages whose translation it found first."""
    notices: tuple[str, ...] = ()


def _pairs_in_table(snapshot: Snapshot, path: str | os.PathLike[str]) -> tuple[list[Pair], list[str]]:
    """The pairs, and the cells that name no document."""
    table, finder = open_table(path), DocumentFinder(snapshot)
    columns = sorted(finder.columns(table)[:2])
    if len(columns) < 2:
        raise UsageError(
            f"{Path(path).name} needs two columns of paths in the library: a document, and its translation."
        )
    pairs, unknown = [], []
    for row in (table.header, *table.rows):
        one, other = (finder.find(row[column]) for column in columns)
        if one and other:
            pairs.append((one, other))
        elif row != table.header:
            unknown.append(row[columns[bool(one)]] or row[columns[not one]])
    return pairs, unknown


def _too_few(pairs: int) -> str:
    from lsadesk.indexing.bridging import FEWEST_PIECES

    return (
        f"Too few pairs of translations: {pairs:,}. It takes at least {FEWEST_PIECES} short documents in both"
        " languages, or a few long ones, and works well from about a hundred."
    )


class Aligner:
    """A library has one alignment, between two languages. Aligning again replaces it."""

    def __init__(self, searcher: Callable[[], Searcher], updater: Callable[[Monitor | None], Updater]) -> None:
        self._searcher, self._updater = searcher, updater

    def subfolders(self) -> list[str]:
        return subfolders(self._searcher().snapshot)

    def align(self, first: str, second: str, method: str = "", monitor: Monitor | None = None) -> Alignment:
        """Files with the same name in these two subfolders are translations. Without a `method`, the better is used."""
        snapshot = self._searcher().snapshot
        folders = [find_subfolder(snapshot, typed) for typed in (first, second)]
        if folders[0] == folders[1]:
            raise UsageError("Choose two different subfolders, one for each language.")
        if not (pairs := pairs_by_name(snapshot.catalog, folders)):
            raise UsageError(f"No file has the same name in {first} and {second}. Pair them in a table instead.")
        return self._learn(pairs, folders, method, monitor, ())

    def align_table(self, table: str | os.PathLike[str], method: str = "", monitor: Monitor | None = None) -> Alignment:
        """Each row of the table names a document and its translation, with one column for each language."""
        pairs, unknown = _pairs_in_table(self._searcher().snapshot, table)
        notices = [f"Rows that do not name two documents were left out: {listing(unknown)}."] if unknown else []
        return self._learn(pairs, (), method, monitor, notices)

    def _learn(
        self, pairs: list[Pair], folders: Sequence[str], method: str, monitor: Monitor | None, notices: Sequence[str]
    ) -> Alignment:
        from lsadesk.indexing.bridging import FEWEST_PIECES, piece_counts  # SciPy is slow to import.
        from lsadesk.space.alignment import METHODS

        if method and method not in METHODS:
            raise UsageError(f"The method must be {' or '.join(METHODS)}, not “{method}”.")
        snapshot, pairs = self._searcher().snapshot, usable(pairs)
        if sum(piece_counts(snapshot.catalog, pairs)) < FEWEST_PIECES:
            raise UsageError(" ".join([_too_few(len(pairs)), *notices]))
        remember_pairs(snapshot.notes, snapshot.catalog, pairs, folders, method)
        self._updater(monitor).renew_space()
        return self._described(notices)

    def remove(self, monitor: Monitor | None = None) -> None:
        forget_pairs(self._searcher().snapshot.notes)
        self._updater(monitor).renew_space()

    def alignment(self) -> Alignment | None:
        """None if the library has not been aligned."""
        return self._described(()) if self._searcher().snapshot.notes.items("alignment") else None

    def _described(self, notices: Sequence[str]) -> Alignment:
        snapshot = self._searcher().snapshot
        folders = tuple(current_folders(snapshot.notes, snapshot.catalog))
        facts = snapshot.saved_space.facts.get("alignment") if snapshot.saved_space else None
        if not facts:
            return Alignment(0, "", folders=folders, notices=("The languages will be linked at the next update.",))
        if "method" not in facts:
            return Alignment(facts["pairs"], "", folders=folders, notices=(_too_few(facts["pairs"]),))
        languages, told = tuple(map(language_name, facts["languages"])), list(notices)
        if languages[0] == languages[1]:
            told.append(f"Both sides seem to be in {languages[0]}.")
        if facts["pieces"] < _RELIABLE_PIECES:
            told.append("With so few pairs, only some words will cross. About a hundred pairs make it reliable.")
        elif facts["found"][facts["method"]] < _RELIABLY_FOUND:
            told.append("The two sides match poorly. Check that the paired files really are translations.")
        return Alignment(facts["pairs"], facts["method"], languages, folders, facts["found"], tuple(told))

"""What every command does first: open the library, and bring it up to date."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lsadesk.errors import BusyError, DamagedError, LsaDeskError, NotReadyError
from lsadesk_app.cli.output import warn

if TYPE_CHECKING:
    from lsadesk.indexing.progress import Monitor, Progress
    from lsadesk.library import Library

Folder = Annotated[Path, typer.Argument(metavar="FOLDER", help="The library's folder.", readable=False)]
DocumentId = Annotated[str, typer.Argument(metavar="PATH", help="A document's path in the folder, or its id.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON Lines.")]
Cached = Annotated[bool, typer.Option("--cached", help="Do not bring the index up to date first.")]
Count = Annotated[int, typer.Option("-n", min=0, help="How many to list.")]

OFFLINE = "The folder is out of reach or empty, so it is searched as it was last seen."
_PATIENCE = 20


@contextmanager
def progress_bars() -> "Iterator[Monitor]":
    """On standard error, if that is a terminal."""
    from lsadesk.indexing.progress import Monitor

    if not sys.stderr.isatty():
        yield Monitor()
        return
    from rich import console, progress

    columns = [progress.TextColumn("{task.description}"), progress.BarColumn(), progress.TaskProgressColumn()]
    terminal = console.Console(stderr=True)
    with progress.Progress(*columns, progress.TimeRemainingColumn(), console=terminal, transient=True) as bars:
        tasks: dict[str, progress.TaskID] = {}

        def show(now: "Progress") -> None:
            if now.stage not in tasks:
                for earlier in tasks.values():
                    bars.remove_task(earlier)
                tasks.clear()
                tasks[now.stage] = bars.add_task(now.stage, total=None)
            bars.update(tasks[now.stage], total=None if now.fraction is None else 1, completed=now.fraction or 0)

        yield Monitor(show)


@contextmanager
def library_at(folder: Path) -> "Iterator[Library]":
    """A new one has files to read, so its workers load while the engine does."""
    from lsadesk.store.home import home_for

    home = home_for(folder)
    with ExitStack() as stack:
        if not home.catalog.exists():
            from lsadesk.indexing.starting import workers_started_ahead

            stack.enter_context(workers_started_ahead())
        from lsadesk.library import Library

        yield stack.enter_context(Library(home))


@contextmanager
def opened(folder: Path, cached: bool) -> "Iterator[Library]":
    """A library with too little text for concepts ends the command with a note, and not as a failure."""
    with library_at(folder) as library:
        if not cached or not _is_searchable(library):
            _update(library)
        try:
            yield library
        except NotReadyError as error:
            warn(str(error))


def _is_searchable(library: "Library") -> bool:
    try:
        library.searcher()
    except DamagedError:
        return False
    return True


def _update(library: "Library") -> None:
    try:
        with progress_bars() as monitor:
            has_index = _is_searchable(library) and library.searcher().snapshot.saved_space is not None
            if library.update(monitor, wait=_PATIENCE if has_index else None, hurry=True).status.offline:
                warn(OFFLINE)
    except BusyError:
        warn("Another LSA Desk is updating this library, so the newest changes may be missing.")
    except LsaDeskError as error:
        if not (_is_searchable(library) and library.searcher().snapshot.keyword.size):
            raise
        warn(f"{error} Until then, the last good index answers.")

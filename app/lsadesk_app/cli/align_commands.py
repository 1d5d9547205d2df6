"""`align`: linking a library's two languages."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal

import typer

from lsadesk.errors import UsageError
from lsadesk_app.cli.opening import AsJson, Cached, Folder, opened, progress_bars
from lsadesk_app.cli.output import emit, say, warn

commands = typer.Typer()


@commands.command()
def align(
    folder: Folder,
    subfolders: Annotated[list[str] | None, typer.Argument(metavar="[SUBFOLDER SUBFOLDER]")] = None,
    pairs: Annotated[Path | None, typer.Option(metavar="CSV", help="A table of documents and translations.")] = None,
    method: Annotated[Literal["joined", "rotated"] | None, typer.Option(help="[default: the better]")] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Stop searching across languages.")] = False,
    as_json: AsJson = False,
    cached: Cached = False,
) -> None:
    """Search across two languages. Files with the same name in the two subfolders are translations.

    With only a FOLDER, show its alignment.
    """
    if sum(map(bool, (subfolders, pairs, remove))) > 1 or (subfolders and len(subfolders) != 2):
        raise UsageError("Give two subfolders, or --pairs CSV, or --remove.")
    with opened(folder, cached) as library:
        with progress_bars() as monitor:
            if remove:
                library.languages.remove(monitor)
            if subfolders:
                found = library.languages.align(subfolders[0], subfolders[1], method or "", monitor)
            elif pairs:
                found = library.languages.align_table(pairs, method or "", monitor)
        alignment = found if subfolders or pairs else library.languages.alignment()
        for notice in alignment.notices if alignment else ():
            warn(notice)
        if as_json:
            emit(asdict(alignment) if alignment else {"pairs": 0})
        elif alignment and alignment.method:
            say(f"{' and '.join(alignment.languages)} are linked by {alignment.pairs:,} pairs of translations.")
            for name, share in alignment.found.items():
                say(f"  {name}: found {share:.0%} of held-out translations" + " (in use)" * (name == alignment.method))
        else:
            say("Concept search does not cross languages in this library.")

"""Commands that build and look after libraries."""

import os
import sys
from contextlib import suppress
from dataclasses import asdict, fields
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lsadesk.errors import UsageError
from lsadesk_app.cli.opening import OFFLINE, AsJson, Folder, library_at, progress_bars
from lsadesk_app.cli.output import counted, emit, heading, say, table, warn

if TYPE_CHECKING:
    from lsadesk.library import Report

commands = typer.Typer()


@commands.command()
def index(
    folder: Folder,
    model: Annotated[bool, typer.Option("--model", help="Download a language model, and blend it in.")] = False,
    retry: Annotated[bool, typer.Option("--retry", help="Try the skipped files again.")] = False,
    clean: Annotated[bool, typer.Option("--clean", help="Rid the disk of deleted files' text now.")] = False,
    as_json: AsJson = False,
    cached: Annotated[bool, typer.Option("--cached", help="Only report on the index as it is.")] = False,
) -> None:
    """Read what has changed in a folder, and learn its concepts."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.nice(5)
    with library_at(folder) as library, progress_bars() as monitor:
        from lsadesk.library import Report

        if model:
            library.use_model(library.settings.model or None)
        if retry:
            library.updater(monitor).retry([skipped.path for skipped in library.status().skipped])
        report = Report(library.status(), 0, 0, 0) if cached else library.update(monitor, clean=clean)
    if report.status.offline:
        warn(OFFLINE)
    if as_json:
        emit(_record(report))
    else:
        _show(report)


def _record(report: "Report") -> dict[str, object]:
    status = report.status
    return {
        **{
            name: getattr(status, name) for name in ("documents", "passages", "terms", "dimensions", "curve", "offline")
        },
        "read": report.read,
        "skipped": [skipped._asdict() for skipped in status.skipped],
        "seconds": {"keyword": round(report.keyword_seconds, 3), "concept": round(report.concept_seconds, 3)},
    }


def _show(report: "Report") -> None:
    status = report.status
    if status.skipped:
        heading(f"Skipped, though still found by name ({len(status.skipped):,})")
        for path, reason in status.skipped:
            say(f"  {path}: {reason}")
    if any(skipped.needs_ocr for skipped in status.skipped):
        from lsadesk.formats.ocr import HOW_TO_INSTALL, installed_languages

        turn_on = "To read scans and pictures, run: lsadesk settings FOLDER ocr=yes ocr_pictures=yes"
        say(turn_on if installed_languages() else HOW_TO_INSTALL)
    size = f"{counted(status.documents, 'document')} in {counted(status.passages, 'passage')}"
    say(f"{size}; read {counted(report.read, 'file')}.")
    say(f"Keywords were ready in {report.keyword_seconds:.1f} s.")
    if status.dimensions:
        say(f"Concepts ({status.terms:,} terms, {status.dimensions} dimensions) in {report.concept_seconds:.1f} s.")


def _names_something(text: str, folder: Path) -> bool:
    """As "Smith, John" may, which is then not a list of two."""
    if os.path.exists(folder / text) or os.path.exists(os.path.expanduser(text)):
        return True
    return any(text.casefold() in map(str.casefold, [*folders, *files]) for _, folders, files in os.walk(folder))


def _value(name: str, text: str, current: object, folder: Path) -> object:
    if isinstance(current, bool):
        answers = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}
        return answers.get(text.lower(), text)
    if isinstance(current, tuple):
        is_one_name = "," in text and _names_something(text.strip(), folder)
        listed = tuple(item.strip() for item in ([text] if is_one_name else text.split(",")) if item.strip())
        return (*current, *listed) if name.endswith("+") else listed
    return int(text) if isinstance(current, int) and text.isdecimal() else 0 if text == "auto" else text


@commands.command()
def settings(
    folder: Folder,
    changes: Annotated[list[str] | None, typer.Argument(metavar="[NAME=VALUE]...")] = None,
    as_json: AsJson = False,
) -> None:
    """Show or change a library's settings. Separate a list with commas; NAME+=VALUE adds to one."""
    from lsadesk.library import Library

    with Library.open(folder) as library:
        for change in changes or ():
            name, equals, text = change.partition("=")
            if not equals:
                raise UsageError(f"Write {change} as NAME=VALUE.")
            setting = name.removesuffix("+").replace("-", "_")
            if setting == "model" and text:
                library.use_model(text)
            else:
                library.configure(
                    **{setting: _value(name, text, getattr(library.settings, setting, None), library.folder)}
                )
        chosen = library.settings
    if as_json:
        emit(asdict(chosen))
        return
    for each in fields(chosen):
        value = getattr(chosen, each.name)
        heading(f"{each.name}={','.join(value) if isinstance(value, tuple) else value}")
        say(f"    {each.metadata['help']} {', '.join(each.metadata['choices'])}".rstrip())


@commands.command()
def libraries(as_json: AsJson = False) -> None:
    """List every library, and the disk space that it takes."""
    from lsadesk.library import Library

    sizes = {str(home.folder): home.disk_size() for home in Library.known()}
    if as_json:
        for folder, size in sizes.items():
            emit({"folder": folder, "bytes": size})
    else:
        table((f"{size / 1e6:,.1f} MB", folder) for folder, size in sizes.items())


@commands.command()
def move(folder: Folder, new_folder: Annotated[Path, typer.Argument(metavar="NEW_FOLDER")]) -> None:
    """Tell a library where its folder has moved to. No file is moved."""
    from lsadesk.library import Library

    with Library.open(folder) as library:
        library.relocate(new_folder)
        say(f"The library now reads {library.folder}.")


@commands.command()
def forget(
    folder: Folder,
    keep_notes: Annotated[
        bool | None, typer.Option("--keep-notes/--drop-notes", help="What becomes of your tags and notes.")
    ] = None,
) -> None:
    """Remove all that is kept about a folder. The folder is not touched."""
    from lsadesk.library import Library

    with Library.open(folder) as library:
        if keep_notes is None and library.has_notes():
            raise UsageError("This library has tags or notes of yours. Add --keep-notes or --drop-notes.")
        library.forget(bool(keep_notes))
        say(f"Forgot {library.folder}." + (" Your notes come back if you open it again." if keep_notes else ""))

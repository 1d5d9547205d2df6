"""The `lsadesk` command: its subcommands, and how each kind of failure ends."""

import gc
import os
import re
import sys
from contextlib import suppress
from typing import Annotated, cast

import typer
from typer.core import TyperGroup

from lsadesk.errors import LsaDeskError, UsageError, explained
from lsadesk_app.cli import (
    align_commands,
    assess_commands,
    cluster_commands,
    explore_commands,
    filing_commands,
    insight_commands,
    library_commands,
    search_commands,
)
from lsadesk_app.cli.output import warn
from lsadesk_app.version import named_version

app = typer.Typer(
    help="Search a folder by keyword and by concept. With only a FOLDER, or nothing, open the window.",
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for group in (
    library_commands,
    search_commands,
    filing_commands,
    explore_commands,
    cluster_commands,
    insight_commands,
    assess_commands,
    align_commands,
):
    app.add_typer(group.commands)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(named_version())
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, typer.Option("--version", help="Show the version.", callback=_show_version)] = False,
) -> None:
    pass


@app.command()
def window(folder: Annotated[str | None, typer.Argument(metavar="[FOLDER]")] = None) -> None:
    """Open the window."""
    from lsadesk_app.launch import open_window

    raise typer.Exit(open_window(folder))


def _understood(arguments: list[str], commands: list[str]) -> list[str]:
    first = arguments[0] if arguments else ""
    if first == "search":  # A query may start with a minus sign; a space keeps it from being an option.
        return [f" {each}" if re.match(r"-(?!-|h$|n\d*$|\d+$).", each) else each for each in arguments]
    if first in commands or first.startswith("-") or "_LSADESK_COMPLETE" in os.environ:
        return arguments
    return ["window", *arguments] if not arguments or os.path.exists(first) or os.sep in first else arguments


def run(arguments: list[str]) -> int:
    """Exit status: 0 when done, 2 for a wrong call, 1 for a failure."""
    command = cast(TyperGroup, typer.main.get_command(app))
    try:
        status = command.main(_understood(arguments, list(command.commands)), "lsadesk", standalone_mode=False)
        sys.stdout.flush()
    except typer.TyperException as error:
        warn(f"{error.format_message()} See lsadesk --help.")
        return error.exit_code
    except LsaDeskError as error:
        warn(str(error))
        return 2 if isinstance(error, UsageError) else 1
    except (KeyboardInterrupt, typer.Abort):
        return 130
    except BrokenPipeError:  # The reader, such as `head`, has had enough.
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        warn(explained(error))
        return 1
    except Exception as error:
        from lsadesk.log import log_failure, log_path, start_log

        start_log()
        log_failure(error)
        warn(f"Something went wrong ({type(error).__name__}). The details are in {log_path()}.")
        return 1
    return status if isinstance(status, int) else 0


def _can_restart() -> bool:
    return not getattr(sys, "frozen", False) and "utf8" not in sys._xoptions


def _leave_ascii() -> None:
    """Start again in UTF-8: under an ASCII locale, no word or file name with an accent could be understood."""
    if os.name == "posix" and sys.getfilesystemencoding() == "ascii" and _can_restart():
        os.execve(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]], os.environ | {"PYTHONUTF8": "1"})


def main() -> None:
    _leave_ascii()
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="replace")
    # An idle OpenBLAS thread spins for 2 to this power of cycles. Its default costs 0.1 s of a core at each import.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "20")
    gc.set_threshold(50_000)  # Imports and searches make many objects and few cycles.
    status = run(sys.argv[1:])
    gc.freeze()  # Python would otherwise look through them all before it ends.
    sys.exit(status)

"""What the bundle runs: the `lsadesk` command, or one of its child processes."""

import os
import sys
from importlib import import_module

from lsadesk.indexing.processes import CHILD_FLAG

CHILDREN = ("lsadesk.indexing.worker", "lsadesk.indexing.laying_out", "lsadesk.service")


def restore_environment() -> None:
    """Undo the bootloader's changes, so that a program opened for the user does not load our libraries.

    This process's loader has read its path already. Our own children, finding no trace, set themselves up afresh.
    """
    if sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", ""):
            os.environ["LD_LIBRARY_PATH"] = original
    for name, value in list(os.environ.items()):
        if name.startswith("_PYI_") or (name.startswith(("QT_", "QML")) and value.startswith(sys.prefix)):
            del os.environ[name]


def supply_streams() -> None:
    """A program without a console has none on Windows."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115


def main() -> None:
    restore_environment()
    supply_streams()
    is_child = len(sys.argv) == 3 and sys.argv[1] == CHILD_FLAG and sys.argv[2] in CHILDREN
    import_module(sys.argv[2] if is_child else "lsadesk_app.cli.main").main()


if __name__ == "__main__":
    main()

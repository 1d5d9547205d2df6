"""Opening the window, after checking that this machine can show one."""

import ctypes
import os
import re
import sys
from importlib.util import find_spec
from pathlib import Path

from lsadesk.errors import LsaDeskError, UsageError

DEBIAN_PACKAGES = (
    *("libegl1", "libgl1", "libx11-6", "libdbus-1-3", "libfontconfig1", "libglib2.0-0", "libxkbcommon0"),
    *("libx11-xcb1", "libxkbcommon-x11-0", "libxcb-cursor0", "libxcb-icccm4", "libxcb-image0", "libxcb-keysyms1"),
    *("libxcb-randr0", "libxcb-render-util0", "libxcb-shape0", "libxcb-sync1", "libxcb-xfixes0", "libxcb-xkb1"),
)


def missing_library(error: Exception) -> LsaDeskError:
    """The loader names only the first that is missing, so the advice covers all."""
    named = re.search(r"lib[\w.+-]+\.so[.\d]*", str(error))
    return LsaDeskError(
        f"The window needs the system library {named[0] if named else error}. "
        f"On Debian or Ubuntu, run: sudo apt install {' '.join(DEBIAN_PACKAGES)}"
    )


def _check_display() -> None:
    """Qt would abort, with a message that few can act on."""
    platform = os.environ.get("QT_QPA_PLATFORM", "wayland" if "WAYLAND_DISPLAY" in os.environ else "xcb")
    if sys.platform != "linux" or platform != "xcb":
        return
    if not os.environ.get("DISPLAY"):
        raise LsaDeskError("There is no screen to open a window on. For the commands, see lsadesk --help.")
    qt = find_spec("PySide6")
    for plugin in Path(qt.origin).parent.glob("Qt/plugins/platforms/libqxcb.so") if qt and qt.origin else ():
        ctypes.CDLL(str(plugin))


def open_window(folder: str | None) -> int:
    path = Path(folder).expanduser().resolve() if folder else None
    if path and path.is_file():
        raise UsageError(f"{path} is not a folder.")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # The window's own products are small, and the cores are busy.
    try:
        _check_display()
        import PySide6.QtWidgets  # noqa: F401
    except (ImportError, OSError) as error:
        raise missing_library(error) from error
    from lsadesk_app.gui.application import run

    return run(path)

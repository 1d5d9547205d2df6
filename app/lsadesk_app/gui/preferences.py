"""What the window remembers for all libraries: its layout, and the last folder."""

from functools import cache
from pathlib import Path

from PySide6.QtCore import QSettings

from lsadesk.store.home import data_home, private_directory


def preferences() -> QSettings:
    return _stored_in(data_home())


@cache
def _stored_in(home: Path) -> QSettings:
    return QSettings(str(private_directory(home) / "window.ini"), QSettings.Format.IniFormat)

"""The dialog for a fault of ours, and the About box."""

import platform

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMessageBox, QWidget

from lsadesk.log import failure_details, log_failure, log_path
from lsadesk_app.gui.widgets.basics import tell_user
from lsadesk_app.version import named_version


def show_failure(parent: QWidget, error: BaseException) -> None:
    log_failure(error)
    if parent.findChild(QMessageBox, "failure"):  # A fault while painting would open one for each frame.
        return
    details = f"{named_version()}, Python {platform.python_version()}, {platform.platform()}\n{failure_details(error)}"
    text = parent.tr("Something went wrong. Your files and notes are safe. The details hold none of your text.")
    box = tell_user(parent, text, {parent.tr("Copy Details"): lambda: QGuiApplication.clipboard().setText(details)})
    box.setObjectName("failure")
    box.setDetailedText(details)


def show_about(parent: QWidget) -> None:
    about = parent.tr("Keyword and concept search that stays on this computer.")
    tell_user(parent, f"{named_version()}\n\n{about}\n\n" + parent.tr("The log file is {}").format(log_path()))

"""Starting and ending the program."""

import gc
import os
import sys
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLibraryInfo, QLocale, Qt, QTranslator
from PySide6.QtWidgets import QApplication

from lsadesk.log import start_log
from lsadesk_app.gui.dialogs.trouble import show_failure
from lsadesk_app.gui.garbage import collect_all
from lsadesk_app.gui.right_of_way import take_short_turns
from lsadesk_app.gui.single_instance import hand_over, listen
from lsadesk_app.gui.theme import RESOURCES, apply_theme, load_large_fonts
from lsadesk_app.gui.window import MainWindow


def prepare(application: QApplication) -> None:
    take_short_turns()
    application.applicationStateChanged.connect(_collect_if_unwatched)
    application.setApplicationName("LSA Desk")
    application.setDesktopFileName("lsadesk")
    application.setStyle("Fusion")
    qt_translations = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    for name, folder in (("qtbase", qt_translations), ("lsadesk", str(RESOURCES / "translations"))):
        if (translator := QTranslator(application)).load(QLocale(), name, "_", folder):
            application.installTranslator(translator)
    apply_theme(application)
    load_large_fonts(application)
    application.styleHints().colorSchemeChanged.connect(lambda _: apply_theme(application))


def run(folder: Path | None) -> int:
    application = QApplication(sys.argv[:1])
    if hand_over(folder):
        return 0
    start_log()
    prepare(application)
    window = MainWindow()
    sys.excepthook = lambda _, error, __: show_failure(window, error)
    listen(window, partial(_come_forward, window))
    if folder:
        window.open_folder(folder)
    else:
        window.resume()
    window.show()
    gc.freeze()  # Collections then skip all that was imported, and are too short to feel.
    status = application.exec()
    window.finish()
    os._exit(status)  # A long read on another thread would otherwise keep the process alive.


def _come_forward(window: MainWindow, folder: Path | None) -> None:
    if folder:
        window.open_folder(folder)
    if window.isMinimized():
        window.showNormal()
    window.raise_()
    window.activateWindow()


def _collect_if_unwatched(state: Qt.ApplicationState) -> None:
    if state != Qt.ApplicationState.ApplicationActive:
        collect_all()

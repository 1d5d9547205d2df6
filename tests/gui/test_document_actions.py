import sys

import pytest
from PySide6.QtCore import QObject, QUrl, Slot
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QInputDialog, QLabel, QWidget

from lsadesk_app.gui.widgets.prompts import ask_name
from tests.gui.driver import Driver


class Desktop(QObject):
    """Stands in for the programs that would open a file."""

    def __init__(self):
        super().__init__()
        self.opened = []

    @Slot(QUrl)
    def open(self, url):
        self.opened.append(url.toLocalFile())


@pytest.fixture
def desktop(qtbot):
    QDesktopServices.setUrlHandler("file", desktop := Desktop(), "open")
    yield desktop
    QDesktopServices.unsetUrlHandler("file")


@pytest.mark.skipif(sys.platform == "win32", reason="It has no executable bit")
def test_open_shows_the_folder_of_a_program_and_never_starts_it(desktop, folder):
    programs = {"backup": "#!/bin/sh\necho hello", "tidy.v2": "#!/bin/sh\n", "tool.PYW": "pass", "report.lnk": "link"}
    for name, text in (programs | {"letter.txt": "Dear Ann"}).items():
        (folder / name).write_text(text)
        (folder / name).chmod(0o755)  # As every file is on a memory stick.
    desk = Driver()
    desk.open(folder)
    for name in [*programs, "letter.txt"]:
        desk.type(f"name:{name}")
        desk.menu("Document", "Open")
    desk.close()
    assert desktop.opened == [str(folder)] * len(programs) + [str(folder / "letter.txt")]


def test_a_question_shows_a_name_as_it_is_written(qtbot):
    qtbot.addWidget(parent := QWidget())
    ask_name(parent, question := "A name for “<b>Cars</b> & engines”:", print)
    asked = parent.findChild(QInputDialog).findChild(QLabel)
    plain = QLabel(question, parent, textFormat=asked.textFormat().PlainText)
    assert asked.sizeHint() == plain.sizeHint()
    parent.findChild(QInputDialog).reject()

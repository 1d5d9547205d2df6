"""The first page."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QLabel

from lsadesk_app.gui.theme import icon
from lsadesk_app.gui.widgets.basics import STRETCH, Label, button, column, row


class Welcome(QFrame):
    def __init__(self, choose: Callable[[], object], try_sample: Callable[[], object]) -> None:
        super().__init__()
        self.setProperty("surface", "base")
        picture = QLabel()
        picture.setPixmap(icon("lsadesk").pixmap(112, 112))
        self.choose = button(self.tr("Choose a folder…"), choose, primary=True)
        self.sample = button(self.tr("Try the sample library"), try_sample)
        name, promise = (
            Label("LSA Desk", "display"),
            Label(self.tr("Find documents by what they say, and by what they mean.")),
        )
        drop = Label(self.tr("Or drop a folder on this window."), "muted")
        private = Label(self.tr("Your files are only read, never changed. Nothing leaves this computer."), "muted")
        for label in (picture, name, promise, drop, private):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        buttons = row(STRETCH, self.choose, self.sample, STRETCH, margins=(0, 22, 0, 4), spacing=10)
        self.setLayout(column(STRETCH, picture, name, promise, buttons, drop, STRETCH, private, margins=24, spacing=8))
        self.setFocusProxy(self.choose)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            (self.sample if self.sample.hasFocus() else self.choose).click()
        else:
            super().keyPressEvent(event)

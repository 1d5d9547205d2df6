"""The face of a view that has nothing to show."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from lsadesk_app.gui.widgets.basics import STRETCH, Label, column


class Empty(QFrame):
    def __init__(self, heading: str = "", detail: str = "") -> None:
        super().__init__()
        self.setProperty("surface", "base")
        self.heading, self.detail = Label(heading, "heading", wrap=True), Label(detail, "muted", wrap=True)
        for label in (self.heading, self.detail):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setLayout(column(STRETCH, self.heading, self.detail, STRETCH, STRETCH, margins=28))

    def say(self, heading: str, detail: str = "") -> None:
        self.heading.setText(heading)
        self.detail.setText(detail)

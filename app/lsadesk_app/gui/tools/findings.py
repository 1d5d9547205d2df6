"""Ways to show what a tool found, beside its table: a few large figures, and a sheet of text."""

from collections.abc import Iterable, Sequence

from PySide6.QtGui import QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import (
    QTextEdit,
    QWidget,
)

from lsadesk.text.words import displayable
from lsadesk_app.gui.theme import font, theme
from lsadesk_app.gui.widgets.basics import STRETCH, Label, column, row
from lsadesk_app.gui.widgets.findings import Badge


class Figures(QWidget):
    """A few large numbers, each over its name."""

    def __init__(self, count: int) -> None:
        super().__init__()
        self.pairs = [(Label(role="display"), Label(role="muted")) for _ in range(count)]
        for number, _ in self.pairs:
            number.setFont(font(1.7, bold=True))
        self.setLayout(row(*(column(*pair, spacing=0) for pair in self.pairs), STRETCH, spacing=36))

    def show_figures(self, *figures: tuple[str, str]) -> None:
        for labels, texts in zip(self.pairs, figures, strict=True):
            for label, text in zip(labels, texts, strict=True):
                label.setText(text)


class Sheet(QTextEdit):
    """Text to read, a piece to a paragraph, each with the badges that it has earned."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setProperty("role", "flat")
        self.setReadOnly(True)
        self.setTabChangesFocus(True)
        self._pieces: list[tuple[str, Sequence[Badge]]] = []
        self.gap = 8
        theme.changed.connect(self._write)

    def show_pieces(self, pieces: Iterable[tuple[str, Sequence[Badge]]]) -> None:
        self._pieces = list(pieces)
        self._write()

    def _write(self) -> None:
        self.clear()
        cursor, spacing = QTextCursor(self.document()), QTextBlockFormat()
        spacing.setBottomMargin(self.gap)
        cursor.beginEditBlock()
        for place, (text, badges) in enumerate(self._pieces):
            (cursor.insertBlock if place else cursor.setBlockFormat)(spacing)
            for badge in badges:
                look = QTextCharFormat()
                look.setBackground(badge.fill)
                look.setFont(font(0.92, bold=True))
                cursor.insertText(f"\u00a0{badge.label}\u00a0", look)
                cursor.insertText("  ", QTextCharFormat())
            cursor.insertText(" ".join(displayable(text).split()), QTextCharFormat())
        cursor.endEditBlock()
        self.moveCursor(QTextCursor.MoveOperation.Start)

"""Labels, buttons and layouts in the house style. Each shows its text as text, whatever that holds."""

import html
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMessageBox,
    QPushButton,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from lsadesk.text.words import displayable
from lsadesk_app.gui.theme import font, icon

Box = TypeVar("Box", bound=QBoxLayout)
Widget = TypeVar("Widget", bound=QWidget)
Margins = int | tuple[int, int, int, int]
STRETCH = None
_TYPE = {"": (1.0, False), "muted": (0.95, False), "caption": (0.85, True), "heading": (1.05, True)}
_TYPE |= {"title": (1.2, True), "display": (2.1, True)}


def tip(text: str) -> str:
    """Qt reads a tooltip as HTML if it looks like it, so make it HTML on purpose."""
    return f"<p style='white-space:pre-wrap'>{html.escape(displayable(text))}</p>" if text else ""


def literal(text: str) -> str:
    """For a button or a menu, where & would mark a shortcut."""
    return " ".join(displayable(text).split()).replace("&", "&&")


def utf16_length(text: str) -> int:
    """Qt counts a character beyond the first plane, such as an emoji, as two."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "surrogatepass")) // 2


class Label(QLabel):
    """Roles: muted, caption, heading, title, display."""

    def __init__(self, text: str = "", role: str = "", wrap: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setFont(font(*_TYPE[role]))
        self.setWordWrap(wrap)
        self.setText(text)

    def setText(self, text: str) -> None:
        super().setText(displayable(text))


class Line(Label):
    """A label of one line, shortened to fit."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__(text, role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def setText(self, text: str) -> None:
        super().setText(" ".join(text[:1000].split()))
        self.setToolTip(tip(text[:1000]))

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), shown)


def named(widget: Widget, name: str) -> Widget:
    """Gives it the name that a screen reader says."""
    widget.setAccessibleName(name)
    return widget


def check_box(text: str, is_checked: bool) -> QCheckBox:
    box = QCheckBox(text)
    box.setChecked(is_checked)
    return box


def button(text: str, clicked: Callable[[], object], primary: bool = False) -> QPushButton:
    made = QPushButton(text)
    made.setProperty("role", "primary" if primary else "")
    made.setAutoDefault(False)
    made.clicked.connect(lambda: clicked())
    return made


def tool(name: str, clicked: Callable[[], object] | None = None, picture: str = "", named: bool = False) -> QToolButton:
    """A flat button: a link if it has no picture, and otherwise the picture, with its name if `named`."""
    made = QToolButton()
    made.setText(literal(name))
    made.setAccessibleName(name)
    if picture:
        made.setIcon(icon(picture))
        made.setIconSize(QSize(18, 18))
        made.setToolTip(tip(name))
    else:
        made.setProperty("role", "link")
    if named:
        made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    if clicked:
        made.clicked.connect(lambda: clicked())
    return made


def action_tool(action: QAction) -> QToolButton:
    made = QToolButton()
    made.setDefaultAction(action)
    made.setIconSize(QSize(18, 18))
    made.setAccessibleName(action.iconText())
    return made


def _filled(box: Box, items: tuple[QWidget | QLayout | None, ...], margins: Margins, spacing: int) -> Box:
    box.setContentsMargins(*((margins,) * 4 if isinstance(margins, int) else margins))
    box.setSpacing(spacing)
    for item in items:
        if item is STRETCH:
            box.addStretch(1)
        elif isinstance(item, QLayout):
            box.addLayout(item)
        elif item is not None:
            box.addWidget(item, isinstance(item, Line) and isinstance(box, QHBoxLayout))
    return box


def row(*items: QWidget | QLayout | None, margins: Margins = 0, spacing: int = 6) -> QHBoxLayout:
    return _filled(QHBoxLayout(), items, margins, spacing)


def column(*items: QWidget | QLayout | None, margins: Margins = 0, spacing: int = 6) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, margins, spacing)


def panel(layout: QLayout, surface: str = "base") -> QFrame:
    """Surfaces: base, bar, notice."""
    frame = QFrame()
    frame.setProperty("surface", surface)
    frame.setLayout(layout)
    return frame


def tell_user(parent: QWidget | None, text: str, choices: dict[str, Callable[[], object]] | None = None) -> QMessageBox:
    """A message; or a question, whose answers are `choices` and Cancel. It does not block."""
    box = QMessageBox(parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(displayable(text))
    for name, chosen in (choices or {}).items():
        box.addButton(name, QMessageBox.ButtonRole.AcceptRole).clicked.connect(lambda _=False, chosen=chosen: chosen())
    box.addButton(QMessageBox.StandardButton.Cancel if choices else QMessageBox.StandardButton.Ok)
    box.open()
    return box

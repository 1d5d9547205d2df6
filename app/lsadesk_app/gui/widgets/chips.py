"""Small rounded buttons for words, groups and refinements, in a row that wraps."""

from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import Literal

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from lsadesk.text.words import displayable
from lsadesk_app.gui.background import ignore
from lsadesk_app.gui.theme import colours, font, icon
from lsadesk_app.gui.widgets.basics import tip

Look = Literal["plain", "near", "removable"]
_GAP, _PADDING, _CROSS, _WIDEST = 5, 9, 14, 240


class Chip(QAbstractButton):
    def __init__(self, label: str, clicked: Callable[[], object], look: Look = "plain", hint: str = "") -> None:
        super().__init__()
        self.label, self._look = " ".join(displayable(label).split()), look
        self.setFont(font(0.92))
        self.setAccessibleName(self.tr("Remove {}").format(self.label) if look == "removable" else self.label)
        self.setToolTip(tip(hint or self.accessibleName()))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.clicked.connect(lambda: clicked())

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        width = min(metrics.horizontalAdvance(self.label) + 2, _WIDEST) + _CROSS * (self._look == "removable")
        return QSize(width + 2 * _PADDING, metrics.height() + 8)

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, box = colours(), QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
        fill, ink = {
            "plain": (palette.pressed, palette.text),
            "near": (palette.base, palette.concept_ink),
            "removable": (palette.selected, palette.text),
        }[self._look]
        is_hot = self.hasFocus() or self.underMouse()
        outline = QPen(QColor(palette.accent if is_hot else ink if self._look == "near" else fill))
        outline.setStyle(Qt.PenStyle.DashLine if self._look == "near" and not is_hot else Qt.PenStyle.SolidLine)
        words = self.rect().adjusted(_PADDING, 0, -_PADDING - _CROSS * (self._look == "removable"), 0)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(outline)
            painter.setBrush(QColor(fill))
            painter.drawRoundedRect(box, box.height() / 2, box.height() / 2)
            painter.setPen(QColor(ink))
            shown = self.fontMetrics().elidedText(self.label, Qt.TextElideMode.ElideRight, words.width())
            painter.drawText(words, Qt.AlignmentFlag.AlignCenter, shown)
            if self._look == "removable":
                icon("close").paint(painter, words.right() + 4, (self.height() - _CROSS) // 2, _CROSS, _CROSS)


class ChipRow(QWidget):
    """With `lines`, it is always that high and hides what does not fit, so that nothing below it moves."""

    def __init__(self, lines: int = 0) -> None:
        super().__init__()
        self._lines, self._line_height = lines, Chip("", ignore).sizeHint().height()
        self.items: list[QWidget] = []
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._arrange()

    def show_items(self, items: Iterable[QWidget]) -> None:
        for old in self.items:
            old.hide()
            old.deleteLater()
        self.items = list(items)
        for item in self.items:
            item.setParent(self)
        self._take_place_in_tab_order()
        self._arrange()

    def _take_place_in_tab_order(self) -> None:
        """Qt puts new children last of all, and orders only what can take focus, as this row then briefly does."""
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for one, following in pairwise([self, *(item for item in self.items if isinstance(item, Chip))]):
            self.setTabOrder(one, following)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        left = line = 0
        for item in self.items:
            width = min(item.sizeHint().width(), self.width())
            if left and left + width > self.width():
                left, line = 0, line + 1
            item.setGeometry(left, line * (self._line_height + _GAP), width, self._line_height)
            item.setVisible(not self._lines or line < self._lines)
            left += width + _GAP
        self.setFixedHeight((self._lines or line + 1) * (self._line_height + _GAP) - _GAP)

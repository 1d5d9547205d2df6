"""The strip beside a document that shows where the concept is strong."""

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from lsadesk.search.reading import Reading
from lsadesk_app.gui.theme import colours

_WIDTH, _THINNEST = 16, 2


class Strip(QWidget):
    chosen = Signal(int)
    """An offset in the text."""

    def __init__(self) -> None:
        super().__init__()
        self.setFixedWidth(_WIDTH)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName(self.tr("Where the subject is strong"))
        self.setToolTip(self.tr("Longer bars are passages nearer to your search. Click to go there."))
        self._bars: list[tuple[float, float, float]] = []
        self._length, self._place = 1, 0

    def show_reading(self, reading: Reading) -> None:
        self._length = max(len(reading.text), 1)
        self._bars = [(start / self._length, end / self._length, strength) for start, end, strength in reading.strong]
        self.setVisible(bool(self._bars))
        self.update()

    def show_place(self, offset: int) -> None:
        self._place = offset
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        height, ink = self.height(), QColor(colours().concept_ink)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours().hover))
            for start, end, strength in self._bars:
                ink.setAlphaF(0.15 + 0.65 * strength)
                painter.fillRect(QRectF(0, start * height, _WIDTH * strength, max((end - start) * height - 1, 2)), ink)
            top = self._place / self._length * (height - _THINNEST)
            painter.fillRect(QRectF(0, top, _WIDTH, _THINNEST), QColor(colours().text))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.chosen.emit(int(min(max(event.position().y() / self.height(), 0), 1) * self._length))

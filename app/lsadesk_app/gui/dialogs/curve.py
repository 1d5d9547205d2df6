"""How well each number of dimensions did, with the choice marked."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from lsadesk_app.gui.theme import colours, font


class Curve(QWidget):
    def __init__(self, curve: tuple[tuple[int, float], ...], chosen: int) -> None:
        super().__init__()
        self._curve, self._chosen = curve, chosen
        self.setMinimumHeight(120)
        self.setAccessibleName(self.tr("How well each number of concepts did"))
        self.setAccessibleDescription(", ".join(f"{size}: {score:.2f}" for size, score in curve))

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._curve:
            return
        box, best = QRectF(self.rect()).adjusted(18, 8, -18, -20), max(score for _, score in self._curve) or 1
        points = {
            size: QPointF(
                box.left() + box.width() * size / self._curve[-1][0], box.bottom() - box.height() * score / best
            )
            for size, score in self._curve
        }
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(colours().border))
            painter.drawLine(box.bottomLeft(), box.bottomRight())
            painter.setPen(QPen(QColor(colours().accent), 2))
            painter.drawPolyline(list(points.values()))
            painter.setBrush(QColor(colours().accent))
            painter.drawEllipse(points.get(self._chosen, box.bottomLeft()), 4, 4)
            painter.setFont(font(0.85))
            painter.setPen(QColor(colours().muted))
            right = 0.0
            for size, point in points.items():
                if point.x() - 16 > right:
                    painter.drawText(
                        QRectF(point.x() - 16, box.bottom(), 32, 20), Qt.AlignmentFlag.AlignCenter, str(size)
                    )
                    right = point.x() + 16

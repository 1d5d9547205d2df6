"""The colours of clusters."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap

from lsadesk_app.gui.theme import is_dark

_HUES = ("#3b7dd8", "#e8833a", "#2fa36b", "#d6527c", "#8e6bd4", "#1fa7b8", "#c2a019", "#a3694a", "#7aa82e", "#cf5fc8",
         "#5d7591", "#d9483b")  # fmt: skip
_GOLDEN_TURN = 0.381966


def cluster_colour(number: int) -> QColor:
    beyond = QColor.fromHslF(number * _GOLDEN_TURN % 1, 0.5, 0.4 + 0.08 * (number % 3))
    colour = QColor(_HUES[number]) if number < len(_HUES) else beyond
    return colour.lighter(118) if is_dark() else colour


def cluster_ink(number: int) -> QColor:
    """For text, which needs more contrast than a dot."""
    return cluster_colour(number).lighter(125) if is_dark() else cluster_colour(number).darker(150)


def dot(number: int, size: int = 22) -> QIcon:
    pixmap = QPixmap(32, 32)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(cluster_colour(number))
        painter.drawEllipse(16 - size // 2, 16 - size // 2, size, size)
    icon = QIcon(pixmap)
    icon.addPixmap(pixmap, QIcon.Mode.Selected)
    return icon

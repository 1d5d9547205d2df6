"""A drawing that can be zoomed, dragged and saved as a picture."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import (
    QColor,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from lsadesk.errors import LsaDeskError
from lsadesk_app.gui.session import Session
from lsadesk_app.gui.theme import colours, theme
from lsadesk_app.gui.widgets.prompts import ask_target

Points = NDArray[np.floating]

_CLICK_WITHIN = 4
_MOST_ZOOM = 400
_EXPORT_SCALE = 3
_PANS = {Qt.Key.Key_Left: (40, 0), Qt.Key.Key_Right: (-40, 0), Qt.Key.Key_Up: (0, 40), Qt.Key.Key_Down: (0, -40)}
_ZOOMS = {"+": 1.4, "=": 1.4, "-": 1 / 1.4}


def pair(point: QPointF) -> Points:
    return np.array([point.x(), point.y()])


class Canvas(QWidget):
    """Subclasses `draw` what changes seldom, which is kept as an image, and `draw_over` what follows the pointer."""

    def __init__(self, name: str, margins: tuple[int, int]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(260, 200)
        self.zoom, self._shift, self._margins = 1.0, np.zeros(2), np.array(margins)
        self._middle, self._extent = np.zeros(2), np.ones(2)
        self._image: QImage | None = None
        self._pressed: Points | None = None
        self._has_dragged = False
        theme.changed.connect(self.redraw)

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def draw_over(self, painter: QPainter) -> None:
        pass

    def hovered(self, spot: Points | None) -> None:
        pass

    def clicked(self, spot: Points) -> None:
        pass

    def frame(self, points: Points) -> None:
        """At a zoom of 1, these just fill the widget."""
        if len(points):
            low, high = np.array([(along.min(), along.max()) for along in points.T]).T
            self._middle, self._extent = (low + high) / 2, high - low + 1e-6
        self.redraw()

    def _scale(self, size: Points | None = None) -> Points:
        """The shape may stretch a little to use the room."""
        fitting = np.maximum((self._size() if size is None else size) - 2 * self._margins, 40) / self._extent
        scale: Points = np.minimum(fitting, 1.8 * fitting.min()) * self.zoom
        return scale

    def _size(self) -> Points:
        return np.array([self.width(), self.height()], float)

    def to_screen(self, points: Points) -> Points:
        return (points - self._middle) * self._scale() + self._size() / 2 + self._shift

    def from_screen(self, spots: Points) -> Points:
        return (spots - self._size() / 2 - self._shift) / self._scale() + self._middle

    def redraw(self) -> None:
        self._image = None
        self.update()

    def fit(self) -> None:
        self.zoom, self._shift = 1.0, np.zeros(2)
        self.redraw()

    def zoom_by(self, factor: float, around: Points | None = None) -> None:
        offset = np.zeros(2) if around is None else around - self._size() / 2
        zoom = min(max(self.zoom * factor, 0.7), _MOST_ZOOM)
        self.zoom, self._shift = zoom, offset + (self._shift - offset) * zoom / self.zoom
        self.redraw()

    def zoom_to(self, corners: Points) -> None:
        """Centre on a rectangle, with room around it."""
        self.fit()
        spots = self.to_screen(corners)
        self._shift = self._size() / 2 - spots.mean(axis=0)
        self.zoom_by(float(np.clip((0.62 * self._size() / (np.ptp(spots, axis=0) + 1)).min(), 1, 5)))

    def picture(self, scale: float) -> QImage:
        image = QImage(self.size() * scale, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(scale)
        image.fill(QColor(colours().base))
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.draw(painter)
        return image

    def export(self, session: Session, graphml: Callable[[], str] | None = None) -> None:
        kinds = {"png": self.tr("Picture")} | ({"graphml": "GraphML"} if graphml else {})
        ask_target(self.window(), self.tr("Export"), kinds, lambda path: self.save(session, path, graphml))

    def save(self, session: Session, path: Path, graphml: Callable[[], str] | None = None) -> None:
        image, refusal = (
            self.picture(_EXPORT_SCALE),
            self.tr("{} could not be saved. Try another name, ending in .png."),
        )

        def write(path: Path) -> None:
            if graphml and path.suffix.lower() == ".graphml":
                path.write_text(graphml(), encoding="utf-8")
            elif not image.save(str(path)):
                raise LsaDeskError(refusal.format(path))

        session.export(write, path)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._image is None:
            self._image = self.picture(self.devicePixelRatioF())
        with QPainter(self) as painter:
            painter.drawImage(0, 0, self._image)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.draw_over(painter)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if (old := event.oldSize()).isValid():  # What was in the middle stays there.
            self._shift *= self._scale() / self._scale(np.array([old.width(), old.height()], float))
        self.redraw()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self.zoom_by(1 + event.value(), pair(event.position()))
            return True
        if event.type() == QEvent.Type.Leave:
            self.hovered(None)
        return super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom_by(1.002 ** event.angleDelta().y(), pair(event.position()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if pan := next((step for key, step in _PANS.items() if key == event.key()), None):
            self._shift += pan
            self.redraw()
        elif event.text() in _ZOOMS:
            self.zoom_by(_ZOOMS[event.text()])
        elif event.text() == "0":
            self.fit()
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pressed, self._has_dragged = pair(event.position()), False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        spot = pair(event.position())
        if self._pressed is None:
            self.hovered(spot)
        elif self._has_dragged or np.abs(spot - self._pressed).max() > _CLICK_WITHIN:
            self._shift += spot - self._pressed
            self._pressed, self._has_dragged = spot, True
            self.redraw()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        was_click, self._pressed = self._pressed is not None and not self._has_dragged, None
        if was_click:
            self.clicked(pair(event.position()))

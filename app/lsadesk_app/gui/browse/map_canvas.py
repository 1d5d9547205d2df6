"""Drawing the map: a dot for each text, the clusters' names, and the lasso."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QMouseEvent, QPainter, QPen, QPolygonF

from lsadesk.explore.clusters import Cluster
from lsadesk.explore.map import DocumentMap
from lsadesk_app.gui.browse.canvas import Canvas, Points, pair
from lsadesk_app.gui.browse.palette import cluster_colour, cluster_ink
from lsadesk_app.gui.theme import colours, font

Places = NDArray[np.int64]

_MOST_DRAWN_ROUND = 5000
"""More dots than this in view are set as pixels, which is many times faster."""
_REACH = 9
_DIMMED, _UNLIT, _BEHIND = 0.16, 0.09, 0.3
_WIDEST_NAME = 210
_SPARSE = 150
_STEPS = (0, -0.6, 0.6, -1.1, 1.1, -1.6, 1.6)


class Signpost(NamedTuple):
    cluster: Cluster
    point: tuple[float, float]


class MapCanvas(Canvas):
    pointed = Signal(int)
    """The text under the pointer, or 0."""
    text_clicked = Signal(int)
    cluster_clicked = Signal(object)
    """None for a click on nothing."""
    lassoed = Signal(object)
    """The outline, in the map's own coordinates."""

    def __init__(self) -> None:
        super().__init__("", (28, 26))
        self.setAccessibleName(self.tr("Map of the documents"))
        self.map = DocumentMap(np.zeros(0, np.int64), np.zeros((0, 2), np.float32))
        self.signposts: Sequence[Signpost] = ()
        self.is_lassoing = False
        self.focus: Places | None = None
        """The rest are dimmed."""
        self.lit: Places | None = None
        self.current = self._under = 0
        self._colours, self._seen = np.zeros(0, np.int64), np.zeros(0, np.int64)
        self._spots: Points = np.zeros((0, 2))
        self._names: list[tuple[QRectF, Cluster]] = []
        self._lasso: list[QPointF] = []

    def show_map(self, found: DocumentMap, clusters: Sequence[Cluster]) -> None:
        self.map, self._colours = found, np.full(len(found.texts), -1)
        self._seen, self._spots, self.focus, self.lit = self._seen[:0], self._spots[:0], None, None
        for cluster in clusters:
            self._colours[found.places(cluster.texts)] = cluster.colour
        self.frame(found.points)

    def _radius(self) -> float:
        return float(np.clip(120 * self.zoom**0.45 / np.sqrt(len(self.map.texts) + 1), 1, 5.5))

    def draw(self, painter: QPainter) -> None:
        spots = self.to_screen(self.map.points)
        x, y = spots.T
        self._seen = np.flatnonzero((x >= 0) & (y >= 0) & (x < self.width() - 2) & (y < self.height() - 2))
        self._spots, bright = spots[self._seen], np.ones(len(spots), bool)
        for chosen in (self.focus, self.lit):
            if chosen is not None:
                bright &= np.bincount(chosen, minlength=len(spots)) > 0
        if self.focus is not None and self.lit is not None:  # The chosen cluster shows behind the search's results.
            behind = np.intersect1d(self._seen, self.focus)
            self._draw_dots(painter, spots[behind], self._colours[behind], self._radius(), _BEHIND)
        dim, strong = self._seen[~bright[self._seen]], self._seen[bright[self._seen]]
        self._draw_dots(
            painter, spots[dim], self._colours[dim], self._radius(), _DIMMED if self.lit is None else _UNLIT
        )
        radius = self._radius() if self.lit is None else max(self._radius() * 1.3, 3.2)
        self._draw_dots(painter, spots[strong], self._colours[strong], radius, 0.8 if self.lit is None else 1)
        self._draw_names(painter)

    def _draw_dots(self, painter: QPainter, spots: Points, numbers: Places, radius: float, opacity: float) -> None:
        shades = [*map(cluster_colour, range(numbers.max(initial=-1) + 1)), QColor(colours().faint)]
        painter.setOpacity(opacity)
        if len(spots) > _MOST_DRAWN_ROUND:
            pixels, (x, y) = np.zeros((self.height(), self.width()), np.uint32), spots.astype(np.int64).T
            values = np.array([shade.rgba() for shade in shades], np.uint32)[numbers]
            for down, across in np.ndindex((2, 2) if radius < 1.5 else (3, 3)):
                pixels[y + down, x + across] = values
            painter.drawImage(0, 0, QImage(pixels.data, self.width(), self.height(), QImage.Format.Format_ARGB32))
        else:
            painter.setPen(Qt.PenStyle.NoPen)
            for number in np.unique(numbers).tolist():
                painter.setBrush(shades[number])
                for across, down in spots[numbers == number].tolist():
                    painter.drawEllipse(QPointF(across, down), radius, radius)
        painter.setOpacity(1)

    def _draw_names(self, painter: QPainter) -> None:
        """A name that would cover dots or an earlier name moves a little, or waits for a closer view."""
        self._names, backing = [], QColor(colours().base)
        backing.setAlphaF(0.86)
        for cluster, point in self.signposts:
            painter.setFont(font(0.86 if cluster.above else 0.95, bold=True))
            metrics, (x, y) = QFontMetricsF(painter.font()), self.to_screen(np.array(point)).tolist()
            name = metrics.elidedText(cluster.label, Qt.TextElideMode.ElideRight, _WIDEST_NAME)
            width, height = metrics.horizontalAdvance(name) + 14, metrics.height() + 4
            left = min(max(x - width / 2, 4), self.width() - width - 4)
            tops = (min(max(y + height * (step - 0.5), 0), self.height() - height) for step in _STEPS)
            boxes = (QRectF(left, top, width, height) for top in tops)
            free = [box for box in boxes if not any(box.intersects(other) for other, _ in self._names)]
            box = min(free, key=self._dots_under, default=None)
            if box and self.rect().contains(int(x), int(y)):
                self._names.append((box, cluster))
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(backing)
                painter.drawRoundedRect(box, height / 2, height / 2)
                painter.setPen(cluster_ink(cluster.colour))
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, name)

    def _dots_under(self, box: QRectF) -> int:
        """Counted only on a map so sparse that each would be missed."""
        if len(self._spots) > _SPARSE:
            return 0
        reach = np.array([box.width(), box.height()]) / 2 + self._radius()
        return int((abs(self._spots - pair(box.center())) < reach).all(axis=1).sum())

    def draw_over(self, painter: QPainter) -> None:
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for text, ink in ((self._under, colours().muted), (self.current, colours().text)):
            painter.setPen(QPen(QColor(ink), 2))
            for x, y in self.to_screen(self.map.points[self.map.places([text])]).tolist():
                painter.drawEllipse(QPointF(x, y), self._radius() + 4, self._radius() + 4)
        fill = QColor(colours().accent)
        painter.setPen(QPen(fill, 1.5, Qt.PenStyle.DashLine))
        fill.setAlphaF(0.1)
        painter.setBrush(fill)
        painter.drawPolygon(QPolygonF(self._lasso))

    def _text_at(self, spot: Points) -> int:
        distances = np.hypot(*(self._spots - spot).T)
        return int(self.map.texts[self._seen[distances.argmin()]]) if distances.min(initial=np.inf) <= _REACH else 0

    def _cluster_at(self, spot: Points) -> Cluster | None:
        return next((cluster for box, cluster in self._names if box.contains(QPointF(*spot))), None)

    def hovered(self, spot: Points | None) -> None:
        is_name = spot is not None and self._cluster_at(spot) is not None
        text, shapes = 0 if spot is None or is_name else self._text_at(spot), Qt.CursorShape
        pointer = shapes.PointingHandCursor if text or is_name else shapes.ArrowCursor
        self.setCursor(shapes.CrossCursor if self.is_lassoing else pointer)
        if text != self._under:
            self._under = text
            self.pointed.emit(text)
            self.update()

    def clicked(self, spot: Points) -> None:
        cluster = self._cluster_at(spot)
        if not cluster and (text := self._text_at(spot)):
            self.text_clicked.emit(text)
        else:
            self.cluster_clicked.emit(cluster)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.is_lassoing or event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._lasso = [event.position()]
        else:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self._lasso:
            super().mouseMoveEvent(event)
        elif (event.position() - self._lasso[-1]).manhattanLength() > 4:
            self._lasso.append(event.position())
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        outline, self._lasso = self._lasso, []
        if len(outline) > 2:
            self.lassoed.emit(self.from_screen(np.array([*map(pair, outline)])))
        elif outline:
            self.clicked(pair(event.position()))
        super().mouseReleaseEvent(event)
        self.update()

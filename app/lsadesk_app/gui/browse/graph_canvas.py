"""Drawing a concept graph: words in capsules, joined by arrows."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QPolygonF

from lsadesk.explore.graph import ConceptGraph, Edge, Node
from lsadesk_app.gui.browse.canvas import Canvas, Points
from lsadesk_app.gui.browse.palette import cluster_colour
from lsadesk_app.gui.theme import colours, font

_REACH = 7
_MANY_EDGES = 90


class Drawing(NamedTuple):
    graph: ConceptGraph
    components: list[tuple[str, ...]]
    positions: dict[str, tuple[float, float]]


def _face(node: Node) -> QFont:
    return font(0.84 + 0.34 * node.rank, bold=node.rank > 0.55)


def _leaving(box: QRectF, towards: QPointF) -> QPointF:
    """Where the line from the box's centre to a point is just clear of the box."""
    offset = towards - box.center()
    reach = max(abs(offset.x()) / (box.width() / 2 + 1), abs(offset.y()) / (box.height() / 2 + 2), 1e-6)
    return box.center() + offset / reach


class GraphCanvas(Canvas):
    word_clicked = Signal(str)
    edge_clicked = Signal(object)

    def __init__(self) -> None:
        super().__init__("", (64, 30))
        self.setAccessibleName(self.tr("Concept graph"))
        self.drawing = Drawing(ConceptGraph((), ()), [], {})
        self.edge: Edge | None = None
        self.boxes: dict[str, QRectF] = {}
        self.lines: dict[Edge, QLineF] = {}
        self._under: str | Edge | None = None

    def show_drawing(self, drawing: Drawing) -> None:
        self.drawing, self._under, self.boxes, self.lines = drawing, None, {}, {}
        self.frame(np.array([*drawing.positions.values()]))
        self.fit()

    def _place(self) -> None:
        """Capsules that would overlap are pushed apart, upwards and downwards."""
        nodes, positions = self.drawing.graph.nodes, self.drawing.positions
        spots = self.to_screen(np.array([positions[node.word] for node in nodes]).reshape(-1, 2))
        metrics = [QFontMetricsF(_face(node)) for node in nodes]
        measured = [
            (m.horizontalAdvance(node.word) + 18, m.height() + 6) for m, node in zip(metrics, nodes, strict=True)
        ]
        sizes, order = np.array(measured).reshape(-1, 2), np.arange(len(nodes))
        for _ in range(20):
            offsets = spots[:, None] - spots
            overlaps = (sizes[:, None] + sizes) / 2 + 12 - np.abs(offsets)
            sides = np.sign(offsets[..., 1] + 1e-3 * (order[:, None] - order))
            spots[:, 1] += (sides * overlaps[..., 1] * (overlaps.min(axis=2) > 0)).sum(axis=1) * 0.4
        corners = np.hstack([spots - sizes / 2, sizes]).tolist()
        self.boxes = {node.word: QRectF(*box) for node, box in zip(nodes, corners, strict=True)}
        ends = {edge: (self.boxes[edge.source], self.boxes[edge.target]) for edge in self.drawing.graph.edges}
        self.lines = {edge: QLineF(_leaving(a, b.center()), _leaving(b, a.center())) for edge, (a, b) in ends.items()}

    def draw(self, painter: QPainter) -> None:
        self._place()
        shades = {word: cluster_colour(n) for n, words in enumerate(self.drawing.components) for word in words}
        for edge in reversed(self.lines):
            painter.setOpacity(0.1 + 0.9 * edge.weight if len(self.lines) > _MANY_EDGES else 0.85)
            self._draw_arrow(painter, edge, shades[edge.source])
        painter.setOpacity(1)
        for node in self.drawing.graph.nodes:
            box, tint = self.boxes[node.word], QColor(shades[node.word])
            painter.setPen(QPen(tint, 1))
            tint.setAlphaF(0.1 + 0.2 * node.rank)
            for fill in (QColor(colours().base), tint):
                painter.setBrush(fill)
                painter.drawRoundedRect(box, box.height() / 2, box.height() / 2)
            painter.setFont(_face(node))
            painter.setPen(QColor(colours().text))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, node.word)

    def _draw_arrow(self, painter: QPainter, edge: Edge, ink: QColor, extra: float = 0) -> None:
        line, width = self.lines[edge], 0.8 + 2.4 * edge.weight + extra
        back = (line.p1() - line.p2()) / max(line.length(), 1) * (5.5 + 1.5 * width)
        side, neck = QPointF(back.y(), -back.x()) * 0.45, line.p2() + back
        painter.setPen(QPen(ink, width))
        painter.drawLine(line.p1(), neck)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(ink)
        painter.drawPolygon(QPolygonF([line.p2(), neck + side, neck - side]))

    def draw_over(self, painter: QPainter) -> None:
        for edge in (self.edge, self._under):
            if isinstance(edge, Edge) and edge in self.lines:
                self._draw_arrow(painter, edge, QColor(colours().text), 0.6)
        if isinstance(self._under, str) and (box := self.boxes.get(self._under)):
            painter.setPen(QPen(QColor(colours().text), 1.5))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(box, box.height() / 2, box.height() / 2)

    def _at(self, spot: Points) -> str | Edge | None:
        point = QPointF(*spot)

        def distance(edge: Edge) -> float:
            line = self.lines[edge]
            along = QPointF.dotProduct(point - line.p1(), line.p2() - line.p1()) / max(line.length() ** 2, 1)
            return QLineF(point, line.pointAt(min(max(along, 0), 1))).length()

        word = next((word for word, box in self.boxes.items() if box.contains(point)), None)
        nearest = min(self.lines, key=distance, default=None)
        return word or (nearest if nearest and distance(nearest) <= _REACH else None)

    def hovered(self, spot: Points | None) -> None:
        self._under = None if spot is None else self._at(spot)
        self.setCursor(Qt.CursorShape.PointingHandCursor if self._under else Qt.CursorShape.ArrowCursor)
        self.update()

    def clicked(self, spot: Points) -> None:
        if found := self._at(spot):
            (self.word_clicked if isinstance(found, str) else self.edge_clicked).emit(found)

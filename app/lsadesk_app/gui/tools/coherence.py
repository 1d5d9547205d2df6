"""Coherence: the text a sentence or a paragraph at a time, beside a plot of how each leads to the next."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QTabBar, QWidget

from lsadesk_app.gui.session import Session
from lsadesk_app.gui.theme import colours, font
from lsadesk_app.gui.tools.findings import Figures, Sheet
from lsadesk_app.gui.tools.frame import ToolDialog
from lsadesk_app.gui.tools.inputs import TextInput
from lsadesk_app.gui.widgets.basics import STRETCH, column, row
from lsadesk_app.gui.widgets.findings import Badge

if TYPE_CHECKING:
    from lsadesk.assess.coherence import Coherence, Link

_WIDTH, _AXIS, _LEFT, _RIGHT = 190, 24, 10, 24


class _Plot(QWidget):
    """A point for each link, level with the gap between the two pieces that it joins."""

    def __init__(self, sheet: "PlottedSheet") -> None:
        super().__init__(sheet)
        self._sheet = sheet
        self.setAccessibleName(self.tr("How alike each piece is to the next"))

    def _across(self, similarity: float) -> float:
        return _LEFT + similarity * (self.width() - _LEFT - _RIGHT)

    def points(self) -> "list[tuple[QPointF, Link]]":
        """Those in view, and one beyond each end."""
        sheet, points = self._sheet, []
        document, shift = sheet.document(), _AXIS - sheet.verticalScrollBar().value() - sheet.gap / 2
        first = max(sheet.cursorForPosition(sheet.viewport().rect().topLeft()).blockNumber() - 2, 0)
        for place, link in enumerate(sheet.links[first:], first + 1):
            top = document.documentLayout().blockBoundingRect(document.findBlockByNumber(place)).top() + shift
            points.append((QPointF(self._across(link.similarity), top), link))
            if top > self.height():
                break
        return points

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, points = colours(), self.points()
        with QPainter(self) as painter:
            painter.setFont(font(0.82))
            painter.setPen(QColor(palette.muted))
            axis = QRectF(self._across(0) - 4, 0, self._across(1) - self._across(0) + 8, _AXIS - 4)
            painter.drawText(axis, Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter, self.tr("Unrelated"))
            painter.drawText(axis, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, self.tr("Alike"))
            painter.setClipRect(self.rect().adjusted(0, _AXIS, 0, 0))
            painter.setPen(QColor(palette.line))
            for similarity in (0, 0.5, 1):
                painter.drawLine(QPointF(self._across(similarity), 0), QPointF(self._across(similarity), self.height()))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(palette.accent), 1.6))
            painter.drawPolyline([point for point, _ in points])
            for point, link in points:
                ink = QColor(palette.star if link.is_break else palette.accent)
                if link.is_break:
                    painter.setPen(QPen(ink, 1, Qt.PenStyle.DashLine))
                    painter.drawLine(point, QPointF(self.width(), point.y()))
                painter.setPen(QPen(QColor(palette.base), 1.5))
                painter.setBrush(ink)
                painter.drawEllipse(point, radius := 6 if link.is_break else 4, radius)


class PlottedSheet(Sheet):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.links: list[Link] = []
        self.gap, self.plot = 14, _Plot(self)
        self.setViewportMargins(_WIDTH, _AXIS, 0, 0)
        self.verticalScrollBar().valueChanged.connect(self.plot.update)
        self.document().documentLayout().documentSizeChanged.connect(self.plot.update)

    def show_links(self, text: str, links: "list[Link]") -> None:
        self.links, mark = links, Badge(self.tr("Break"))
        pieces = [(text[slice(*link.after)], [mark] * link.is_break) for link in links]
        self.show_pieces([(text[slice(*links[0].before)], []), *pieces])
        self.plot.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.plot.setGeometry(0, 0, _WIDTH, self.height())


class CoherenceDialog(ToolDialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(session, parent, self.tr("Coherence"))
        self._found: Coherence | None = None
        self.text, self.figures = TextInput(self, self.tr("Text")), Figures(2)
        self.sheet, self.unit = PlottedSheet(self.tr("The text, with its breaks")), QTabBar()
        self.unit.setAccessibleName(self.tr("Compare sentences or paragraphs"))
        self.unit.setDrawBase(False)
        for name in (self.tr("Sentences"), self.tr("Paragraphs")):
            self.unit.addTab(name)
        self.unit.currentChanged.connect(self._plot)
        self.say(self.tr("Give a text to follow"), self.tr("Its breaks are where a reader may lose the thread."))
        purpose = self.tr("Shows how well each sentence and paragraph leads to the next.")
        results = column(row(self.figures, STRETCH, column(self.unit, STRETCH)), self.sheet)
        results.setStretch(1, 1)
        self.lay_out(purpose, column(self.text), self.tr("Check Coherence"), results)

    def run(self) -> None:
        library, text = self.session.library, self.text.text()
        self.start(lambda: library.assess.coherence(text), self._show)

    def _show(self, found: "Coherence") -> None:
        self._found = found
        self.unit.setTabEnabled(1, bool(found.paragraphs))
        self.notify((), found.own_space)
        self._plot()

    def _plot(self) -> None:
        if found := self._found:
            links = (self.unit.currentIndex() and found.paragraphs) or found.sentences
            breaks, mean = sum(link.is_break for link in links), sum(link.similarity for link in links) / len(links)
            self.figures.show_figures(
                (str(breaks), self.tr("break") if breaks == 1 else self.tr("breaks")),
                (f"{mean:.0%}", self.tr("alike, on average")),
            )
            self.sheet.show_links(found.text, links)

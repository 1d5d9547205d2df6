"""A PDF as its pages, with the words marked."""

from bisect import bisect_right
from itertools import accumulate

from PySide6.QtCore import QLineF, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea

from lsadesk.search.marking import Marker
from lsadesk_app.gui.reading.pdf_source import PDF_THREAD, Page, PdfSource
from lsadesk_app.gui.session import Session
from lsadesk_app.gui.theme import LIGHT, colours

_GAP = 8
"""Lengths are in points unless they are said to be pixels."""
_PAGES_KEPT = 8
_WITHOUT_MARGINS = 1.2
_HEAD = 0.12


class PdfView(QAbstractScrollArea):
    moved = Signal(int)
    """The page now in view, from 0."""
    selection_changed = Signal()
    found_no_mark = Signal(int)
    """On the page that was gone to."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setProperty("role", "flat")
        self.setAccessibleName(self.tr("Document pages"))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.viewport().setCursor(Qt.CursorShape.IBeamCursor)
        self._session, self._zoom = session, _WITHOUT_MARGINS
        self._source: PdfSource | None = None
        self._marker: Marker | None = None
        self.pages: dict[int, Page] = {}
        self._tops, self._width = [0.0], 1.0
        self._sought: tuple[int, int, int] | None = None
        self._current: tuple[int, list[QRectF]] = 0, []
        self._anchor, self.selected = QPointF(), ""
        self._asked: tuple[int, float] | None = None
        self.verticalScrollBar().setSingleStep(24)
        self.verticalScrollBar().valueChanged.connect(lambda top: self.moved.emit(self._page_at(top + 100)))

    @property
    def selected_page(self) -> int:
        return self._current[0]

    def show_source(self, source: PdfSource, marker: Marker | None) -> None:
        self._session.background.drop(self, "page")
        self._source, self._marker, self.pages, self._asked = source, marker, {}, None
        self._tops = list(accumulate((height + _GAP for _, height in source.sizes), initial=float(_GAP)))
        self._width = sorted(width for width, _ in source.sizes)[len(source.sizes) * 9 // 10] + 2 * _GAP
        self._select(0, "", [])
        self.zoom(1)

    def go_to(self, page: int, mark: int, marks: int) -> None:
        """Show a page, and on it the mark with this number once the page is drawn. Its text has so many `marks`."""
        self._sought = min(page, len(self._tops) - 2), mark, marks
        if self._sought[0] not in self.pages:
            self.verticalScrollBar().setValue(int(self._tops[self._sought[0]]))
        self._seek()
        self.viewport().update()

    def zoom(self, factor: float) -> None:
        self._zoom = min(max(self._zoom * factor, 1), 4)
        self._fit()
        self.horizontalScrollBar().setValue(self.horizontalScrollBar().maximum() // 2)

    @property
    def _scale(self) -> float:
        """Pixels to a point."""
        return max(self.viewport().width(), 1) * self._zoom / self._width

    def _fit(self) -> None:
        widest = max(width for width, _ in self._source.sizes) + 2 * _GAP if self._source else 0
        for bar, whole, seen in (
            (self.verticalScrollBar(), self._tops[-1], self.viewport().height()),
            (self.horizontalScrollBar(), widest, self.viewport().width()),
        ):
            bar.setRange(0, max(int(whole - seen / self._scale), 0))
            bar.setPageStep(int(seen / self._scale))
        self.viewport().update()

    def _page_at(self, top: float) -> int:
        return max(min(bisect_right(self._tops, top), len(self._tops) - 1) - 1, 0)

    def _seek(self) -> None:
        if self._sought and (page := self.pages.get(number := self._sought[0])):
            _, mark, marks = self._sought
            # The page may have more, since its running head is no part of the text.
            head = _HEAD * (self._tops[number + 1] - self._tops[number])
            mark += sum(bool(own) and own[0].top() < head for own, _ in page.marks[: max(len(page.marks) - marks, 0)])
            boxes = page.marks[min(mark, len(page.marks) - 1)][0] if page.marks else []
            above = boxes[0].top() - self.verticalScrollBar().pageStep() / 3 if boxes else 0
            self.verticalScrollBar().setValue(int(self._tops[number] + above))
            if boxes:
                self._bring_across(boxes[0])
            elif not page.marks:
                self.found_no_mark.emit(number)
            self._sought = None
            self._select(number, "", boxes)

    def _bring_across(self, box: QRectF) -> None:
        bar = self.horizontalScrollBar()
        bar.setValue(int(min(max(bar.value(), box.right() + 2 * _GAP - bar.pageStep()), box.left())))

    def _draw_later(self, number: int, scale: float) -> None:
        source, marker = self._source, self._marker

        def keep(page: Page) -> None:
            self.pages[number], self._asked = page, None
            self.pages = {
                at: self.pages[at] for at in sorted(self.pages, key=lambda at: abs(at - number))[:_PAGES_KEPT]
            }
            self._seek()
            self.viewport().update()

        if source and self._asked != (number, scale):
            self._asked = number, scale
            self._session.read(self, "page", lambda: source.page(number, scale, marker), keep, executor=PDF_THREAD)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.zoom(1)

    def paintEvent(self, event: QPaintEvent) -> None:
        top, sharp = self.verticalScrollBar().value(), self._scale * max(self.devicePixelRatioF(), 2)
        visible = range(self._page_at(top), self._page_at(top + self.verticalScrollBar().pageStep()) + 1)
        with QPainter(self.viewport()) as painter:
            painter.fillRect(self.viewport().rect(), QColor(colours().pressed))
            painter.setRenderHints(QPainter.RenderHint.SmoothPixmapTransform | QPainter.RenderHint.Antialiasing)
            for number in visible if self._source else ():
                painter.resetTransform()
                painter.translate(self.place_of(number, QPointF()))
                painter.scale(self._scale, self._scale)
                self._paint_page(painter, number)
        stale = [at for at in visible[:_PAGES_KEPT] if at not in self.pages or self.pages[at].scale != sharp]
        if stale:
            self._draw_later(stale[0], sharp)

    def _paint_page(self, painter: QPainter, number: int) -> None:
        assert self._source
        paper = QRectF(0, 0, *self._source.sizes[number])
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
        painter.fillRect(paper, Qt.GlobalColor.white)
        if page := self.pages.get(number):
            painter.drawImage(paper, page.image)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Multiply)
            painter.setPen(QColor(LIGHT.concept_ink))  # Paper is white in either theme.
            for box, related in ((box, related) for boxes, related in page.marks for box in boxes):
                painter.fillRect(box, QColor(LIGHT.concept if related else LIGHT.keyword))
                if related:
                    painter.drawLine(QLineF(box.bottomLeft(), box.bottomRight()))
            painter.setPen(QColor("transparent" if self.selected else LIGHT.accent))
            painter.setBrush(QColor(LIGHT.selected if self.selected else "transparent"))
            for box in self._current[1] if self._current[0] == number else ():
                painter.drawRect(box)

    def place_of(self, page: int, point: QPointF) -> QPoint:
        """Where a point of a page is in the view, in pixels."""
        return ((point + QPointF(0, self._tops[page]) - self._scrolled()) * self._scale).toPoint()

    def _scrolled(self) -> QPointF:
        return QPointF(self.horizontalScrollBar().value() - _GAP, self.verticalScrollBar().value())

    def _point(self, event: QMouseEvent) -> QPointF:
        return event.position() / self._scale + self._scrolled()

    def _select(self, page: int, text: str, boxes: list[QRectF]) -> None:
        self._current, self.selected = (page, boxes), text
        self.selection_changed.emit()
        self.viewport().update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._anchor = self._point(event)
            self._select(0, "", [])

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        source, number = self._source, self._page_at(self._anchor.y())
        one, other = (point - QPointF(0, self._tops[number]) for point in (self._anchor, self._point(event)))

        def select(found: tuple[str, list[QRectF]]) -> None:
            if found[0]:
                self._select(number, *found)

        if source and event.buttons() & Qt.MouseButton.LeftButton:
            self._session.read(self, "select", lambda: source.between(number, one, other), select, executor=PDF_THREAD)

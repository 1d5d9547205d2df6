"""A table of what a tool found, whose cells are text, bars or badges."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import (
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
)

from lsadesk.text.words import displayable
from lsadesk_app.gui.theme import colours
from lsadesk_app.gui.widgets.basics import tip
from lsadesk_app.gui.widgets.hit_model import Index

_DRAWN = Qt.ItemDataRole.UserRole
_BAR_WIDTH, _GAP = 64, 8
_ROWS_MEASURED = 100


@dataclass(frozen=True)
class Bar:
    share: float
    label: str = ""
    is_relative: bool = False
    """A share of the largest row has no track, which would make that row look like all there is."""

    def __str__(self) -> str:
        return self.label or f"{self.share:.0%}"


@dataclass(frozen=True)
class Badge:
    label: str
    good: bool = False

    def __str__(self) -> str:
        return self.label

    @property
    def fill(self) -> QColor:
        return QColor(colours().concept if self.good else colours().keyword)


Cell = str | Bar | Badge


def _draw_bar(painter: QPainter, box: QRectF, bar: Bar) -> None:
    """The track is translucent, to show on a selected row too. The smallest share is still a whole dot."""
    track, filled = QColor(colours().faint), max(min(bar.share, 1) * _BAR_WIDTH, 6) if bar.share > 0 else 0
    track.setAlphaF(0 if bar.is_relative else 0.28)
    for width, ink in ((_BAR_WIDTH, track), (filled, QColor(colours().accent))):
        painter.setBrush(ink)
        painter.drawRoundedRect(QRectF(box.left(), box.center().y() - 3, width, 6), 3, 3)


class _CellPainter(QStyledItemDelegate):
    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        if index.data(_DRAWN):
            option.text = ""

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        width = option.fontMetrics.horizontalAdvance(index.data() or "") + 4 * _GAP
        return QSize(width + _BAR_WIDTH * isinstance(index.data(_DRAWN), Bar), option.fontMetrics.height() + 14)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        if not (cell := index.data(_DRAWN)):
            return
        box, metrics = QRectF(option.rect).adjusted(6, 0, 0, 0), option.fontMetrics
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        if isinstance(cell, Bar):
            _draw_bar(painter, box, cell)
        else:
            pill = QRectF(box.left(), box.top() + 5, metrics.horizontalAdvance(str(cell)) + 2 * _GAP, box.height() - 10)
            painter.setBrush(cell.fill)
            painter.drawRoundedRect(pill, pill.height() / 2, pill.height() / 2)
        painter.setPen(QColor(colours().text))
        words = box.adjusted(_GAP + _BAR_WIDTH * isinstance(cell, Bar), 0, 0, 0)
        painter.drawText(words, Qt.AlignmentFlag.AlignVCenter, str(cell))
        painter.restore()


class Findings(QTreeWidget):
    """The columns in `wide` share the room that the others leave."""

    def __init__(self, name: str, *headings: str, wide: Sequence[int] = (0,)) -> None:
        super().__init__()
        self._wide = wide
        self.setAccessibleName(name)
        self.setProperty("role", "flat")
        self.setHeaderLabels(headings)
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setItemDelegate(_CellPainter(self))
        self.header().setStretchLastSection(False)
        self.header().setSectionsMovable(False)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setResizeContentsPrecision(_ROWS_MEASURED)
        for place in wide:
            self.header().setSectionResizeMode(place, QHeaderView.ResizeMode.Stretch)

    def show_rows(self, rows: Iterable[Sequence[Cell]], choose_first: bool = False) -> None:
        items = []
        for cells in rows:
            items.append(item := QTreeWidgetItem([" ".join(displayable(str(cell)).split()) for cell in cells]))
            for place, cell in enumerate(cells):
                if not isinstance(cell, str):
                    item.setData(place, _DRAWN, cell)
                elif place in self._wide:
                    item.setToolTip(place, tip(item.text(place)))
        self.selectionModel().clear()  # Or each old row would be selected in turn as the one before it goes.
        self.clear()
        self.addTopLevelItems(items)
        if choose_first and items:
            self.setCurrentItem(items[0])

    @property
    def place(self) -> int:
        """The current row; -1 if there is none."""
        return self.currentIndex().row()

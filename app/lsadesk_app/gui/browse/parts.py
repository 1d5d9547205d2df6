"""Parts that the tools share."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import (
    QHeaderView,
    QStackedWidget,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from lsadesk.explore.graph import Use
from lsadesk.search.request import Hit
from lsadesk.text.words import displayable
from lsadesk_app.gui.theme import colours
from lsadesk_app.gui.widgets.basics import tip
from lsadesk_app.gui.widgets.empty import Empty
from lsadesk_app.gui.widgets.hit_model import Index


def hits_of(uses: Iterable[Use]) -> list[Hit]:
    return [Hit(use.entry, 0, use.excerpt) for use in uses]


class _Bars(QStyledItemDelegate):
    """Draws a cell's share of the column's largest value."""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        cell = QRectF(option.rect)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        for colour, share in ((colours().pressed, 1), (colours().accent, index.data(Qt.ItemDataRole.UserRole) or 0)):
            painter.setBrush(QColor(colour))
            painter.drawRoundedRect(
                QRectF(cell.left() + 4, cell.center().y() - 3, share * (cell.width() - 12), 6), 3, 3
            )
        painter.restore()


class Table(QTreeWidget):
    """Plain rows of text. The columns in `wide` share the width; the others hold figures."""

    def __init__(self, name: str, headings: Sequence[str], wide: Sequence[int] = (0,)) -> None:
        super().__init__()
        self._wide = wide
        self.setAccessibleName(name)
        self.setHeaderLabels(list(headings))
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.header().setStretchLastSection(False)
        modes = QHeaderView.ResizeMode
        for place in range(len(headings)):
            self.header().setSectionResizeMode(place, modes.Stretch if place in wide else modes.ResizeToContents)
        self._align(self.headerItem())

    def _align(self, item: QTreeWidgetItem) -> None:
        for place in set(range(self.columnCount())) - set(self._wide):
            item.setTextAlignment(place, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)

    @property
    def place(self) -> int:
        """The current row, or -1."""
        return self.currentIndex().row()

    def show_rows(self, rows: Iterable[Sequence[str]], choose_first: bool = False) -> None:
        self.setCurrentIndex(self.rootIndex())
        self.clear()
        items = [QTreeWidgetItem([displayable(cell) for cell in cells]) for cells in rows]
        for item in items:
            self._align(item)
            for place in self._wide:
                item.setToolTip(place, tip(item.text(place)))
        self.addTopLevelItems(items)
        if choose_first and items:
            self.setCurrentItem(items[0])

    def show_bars(self, place: int, values: Sequence[float]) -> None:
        """Fill an empty column with a bar for each row."""
        self.header().setSectionResizeMode(place, QHeaderView.ResizeMode.Fixed)
        self.setColumnWidth(place, 90)
        if self.itemDelegateForColumn(place) is None:
            self.setItemDelegateForColumn(place, _Bars(self))
        largest = max([*values, 1e-9])
        for number, value in enumerate(values):
            self.model().setData(self.model().index(number, place), value / largest, Qt.ItemDataRole.UserRole)


class Awaited(QStackedWidget):
    """Some content, or a few words in its place."""

    def __init__(self, content: QWidget, waiting: str) -> None:
        super().__init__()
        self.notice = Empty(waiting)
        self.addWidget(self.notice)
        self.addWidget(content)

    def say(self, heading: str, detail: str = "") -> None:
        self.notice.say(heading, detail)
        self.setCurrentIndex(0)

    def fail(self, reason: str) -> None:
        self.say(self.tr("Nothing to show"), reason)

    def reveal(self) -> None:
        self.setCurrentIndex(1)

"""Ways to show what a tool found: figures, a table with bars and badges, and a sheet of text."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import (
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTextEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from lsadesk.text.words import displayable
from lsadesk_app.gui.theme import colours, font, theme
from lsadesk_app.gui.widgets.basics import STRETCH, Label, column, row, tip

Index = QModelIndex | QPersistentModelIndex
_DRAWN = Qt.ItemDataRole.UserRole
_BAR_WIDTH, _GAP = 64, 8


@dataclass(frozen=True)
class Bar:
    share: float
    label: str = ""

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


class Figures(QWidget):
    """A few large numbers, each over its name."""

    def __init__(self, count: int) -> None:
        super().__init__()
        self.pairs = [(Label(role="display"), Label(role="muted")) for _ in range(count)]
        for number, _ in self.pairs:
            number.setFont(font(1.7, bold=True))
        self.setLayout(row(*(column(*pair, spacing=0) for pair in self.pairs), STRETCH, spacing=36))

    def show_figures(self, *figures: tuple[str, str]) -> None:
        for labels, texts in zip(self.pairs, figures, strict=True):
            for label, text in zip(labels, texts, strict=True):
                label.setText(text)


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
            for share, ink in ((1, colours().line), (min(max(cell.share, 0), 1), colours().accent)):
                painter.setBrush(QColor(ink))
                painter.drawRoundedRect(QRectF(box.left(), box.center().y() - 3, share * _BAR_WIDTH, 6), 3, 3)
        else:
            pill = QRectF(box.left(), box.top() + 5, metrics.horizontalAdvance(str(cell)) + 2 * _GAP, box.height() - 10)
            painter.setBrush(cell.fill)
            painter.drawRoundedRect(pill, pill.height() / 2, pill.height() / 2)
        painter.setPen(QColor(colours().text))
        words = box.adjusted(_GAP + _BAR_WIDTH * isinstance(cell, Bar), 0, 0, 0)
        painter.drawText(words, Qt.AlignmentFlag.AlignVCenter, str(cell))
        painter.restore()


class Findings(QTreeWidget):
    """The first column takes the room that the others leave."""

    def __init__(self, name: str, *headings: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setProperty("role", "flat")
        self.setHeaderLabels(headings)
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setItemDelegate(_CellPainter(self))
        self.header().setStretchLastSection(False)
        self.header().setSectionsMovable(False)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)

    def show_rows(self, rows: Iterable[Sequence[Cell]]) -> None:
        items = []
        for cells in rows:
            items.append(item := QTreeWidgetItem([" ".join(displayable(str(cell)).split()) for cell in cells]))
            item.setToolTip(0, tip(item.text(0)))
            for place, cell in enumerate(cells):
                item.setData(place, _DRAWN, None if isinstance(cell, str) else cell)
        self.selectionModel().clear()  # Or each old row would be selected in turn as the one before it goes.
        self.clear()
        self.addTopLevelItems(items)

    def place(self) -> int:
        """The current row; -1 if there is none."""
        return self.currentIndex().row()


class Sheet(QTextEdit):
    """Text to read, a piece to a paragraph, each with the badges that it has earned."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setProperty("role", "flat")
        self.setReadOnly(True)
        self.setTabChangesFocus(True)
        self._pieces: list[tuple[str, Sequence[Badge]]] = []
        self.gap = 8
        theme.changed.connect(self._write)

    def show_pieces(self, pieces: Iterable[tuple[str, Sequence[Badge]]]) -> None:
        self._pieces = list(pieces)
        self._write()

    def _write(self) -> None:
        self.clear()
        cursor, spacing = QTextCursor(self.document()), QTextBlockFormat()
        spacing.setBottomMargin(self.gap)
        cursor.beginEditBlock()
        for place, (text, badges) in enumerate(self._pieces):
            (cursor.insertBlock if place else cursor.setBlockFormat)(spacing)
            for badge in badges:
                look = QTextCharFormat()
                look.setBackground(badge.fill)
                look.setFont(font(0.92, bold=True))
                cursor.insertText(f"\u00a0{badge.label}\u00a0", look)
                cursor.insertText("  ", QTextCharFormat())
            cursor.insertText(" ".join(displayable(text).split()), QTextCharFormat())
        cursor.endEditBlock()
        self.moveCursor(QTextCursor.MoveOperation.Start)

"""A read-only table of any length."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from lsadesk.text.words import displayable
from lsadesk_app.gui.widgets.basics import tip
from lsadesk_app.gui.widgets.hit_model import Index

Row = TypeVar("Row")
_ROOT = QModelIndex()


class _Cells(QAbstractTableModel):
    def __init__(self, headings: Sequence[str], parent: QTableView) -> None:
        super().__init__(parent)
        self._headings = headings
        self.rows: Sequence[Any] = ()
        self._cells_of: Callable[[Any], Sequence[str]] = tuple

    def replace(self, rows: Sequence[Row], cells_of: Callable[[Row], Sequence[str]] | None = None) -> None:
        """`cells_of` is called only for the rows in view. Without it, a row is its cells."""
        self.beginResetModel()
        self.rows, self._cells_of = rows, cells_of or tuple
        self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._headings)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if index.isValid() and role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            text = self._cells_of(self.rows[index.row()])[index.column()]
            return displayable(text) if role == Qt.ItemDataRole.DisplayRole else tip(text)
        return None

    def headerData(self, section: int, way: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        is_heading = way == Qt.Orientation.Horizontal and role == Qt.ItemDataRole.DisplayRole
        return self._headings[section] if is_heading else None


class Table(QTableView):
    def __init__(self, name: str, widths: dict[str, int]) -> None:
        """`widths` are by heading; 0 takes what is left."""
        super().__init__()
        self.cells = _Cells(list(widths), self)
        self.setModel(self.cells)
        self.setAccessibleName(name)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setHighlightSections(False)
        for place, width in enumerate(widths.values()):
            header.resizeSection(place, width)
            header.setSectionResizeMode(
                place, QHeaderView.ResizeMode.Interactive if width else QHeaderView.ResizeMode.Stretch
            )

    def chosen_rows(self) -> list[int]:
        selection = self.selectionModel().selection()
        return [
            row for span in map(selection.at, range(selection.count())) for row in range(span.top(), span.bottom() + 1)
        ]

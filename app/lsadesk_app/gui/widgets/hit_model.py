"""Hits as Qt's item model, for lists, screen readers and dragging."""

from collections.abc import Sequence

from PySide6.QtCore import QAbstractListModel, QMimeData, QModelIndex, QPersistentModelIndex, Qt, QUrl
from PySide6.QtWidgets import QWidget

from lsadesk.search.request import Hit
from lsadesk.text.words import displayable
from lsadesk_app.gui.session import Session
from lsadesk_app.gui.widgets.basics import tip

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()


class HitModel(QAbstractListModel):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._folder = session.library.folder
        self.hits: list[Hit] = []

    def replace(self, hits: Sequence[Hit]) -> None:
        self.beginResetModel()
        self.hits = list(hits)
        self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.hits)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if not index.isValid():
            return None
        hit = self.hits[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            return hit.title
        if role == Qt.ItemDataRole.ToolTipRole:
            return tip("\n".join([hit.title, hit.id, *(copy.id for copy in hit.copies[:20])]))
        if role == Qt.ItemDataRole.AccessibleDescriptionRole:
            return displayable(" ".join([self.tr("concept only") * hit.concept_only, hit.id, *hit.why, hit.snippet]))
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsDragEnabled if index.isValid() else Qt.ItemFlag.NoItemFlags

    def supportedDragActions(self) -> Qt.DropAction:
        return Qt.DropAction.CopyAction  # A drop must never move the user's file.

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        """Each file once, however many of its records or messages are dragged."""
        files, paths = QMimeData(), dict.fromkeys(self.hits[index.row()].path for index in indexes)
        files.setUrls([QUrl((self._folder / path).as_uri()) for path in paths])
        return files

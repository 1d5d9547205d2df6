"""A list of documents. Selecting in it selects for the whole window."""

from collections.abc import Callable, Sequence
from operator import is_not

from PySide6.QtCore import QItemSelectionModel, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QFocusEvent
from PySide6.QtWidgets import QAbstractItemView, QListView

from lsadesk.search.request import Hit
from lsadesk_app.gui.document_actions import actions_of
from lsadesk_app.gui.session import Session
from lsadesk_app.gui.widgets.hit_model import HitModel
from lsadesk_app.gui.widgets.hit_painter import HitPainter

MOST_SELECTED = 50_000


class HitList(QListView):
    wants_more = Signal()

    def __init__(self, session: Session, name: str) -> None:
        super().__init__()
        self._session, self._model, self._is_following = session, HitModel(session, self), False
        self.fetch_all: Callable[[int], list[Hit]] | None = None
        """Where only the first rows are listed: a function for the background, that gives up to so many."""
        self._has_all = False
        self.setAccessibleName(name)
        self.setProperty("role", "flat")
        self.setModel(self._model)
        self.setItemDelegate(HitPainter(session, self._model, self))
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setDragDropMode(QAbstractItemView.DragDropMode.DragOnly)
        self.setMouseTracking(True)
        self.verticalScrollBar().valueChanged.connect(self._scrolled)
        self.selectionModel().selectionChanged.connect(self._chosen)
        self.doubleClicked.connect(actions_of(session).open.trigger)
        session.selection_changed.connect(self._follow)
        session.filing_changed.connect(self.viewport().update)

    @property
    def hits(self) -> list[Hit]:
        return self._model.hits

    def show_hits(self, hits: Sequence[Hit], keep_place: bool = False) -> None:
        place, chosen, self._is_following = self.verticalScrollBar().value(), self._selected(), True
        self._model.replace(hits)
        self.doItemsLayout()
        if not keep_place:
            self._forget_all()
        elif self._has_all:
            super().selectAll()
        else:
            ids, flags = {hit.id for hit in chosen}, QItemSelectionModel.SelectionFlag
            for row in (row for row, hit in enumerate(hits) if hit.id in ids):
                self.selectionModel().setCurrentIndex(self._model.index(row), flags.Select)
        self.verticalScrollBar().setValue(place if keep_place else 0)
        self._is_following = False

    def choose(self, row: int) -> None:
        self.setCurrentIndex(self._model.index(row))

    def selectAll(self) -> None:
        """Also those not yet scrolled to. Until they come, nothing is selected that an action could take for all."""
        if not (fetch := self.fetch_all):
            super().selectAll()
            return

        def select(hits: list[Hit]) -> None:
            self._is_following = self._has_all = True
            QListView.selectAll(self)
            self._session.select(sorted(hits[:MOST_SELECTED], key=lambda hit: hit.entry.number != shown))
            self._is_following = False
            said = self.tr("The first {:,} are selected") if len(hits) > MOST_SELECTED else self.tr("{:,} selected")
            self._session.message.emit(said.format(len(self._session.selection)))

        shown = next((hit.entry.number for hit in self._selected()), 0)
        self._session.select([])
        self._session.read(self, "all", lambda: fetch(MOST_SELECTED + 1), select)

    def _forget_all(self) -> None:
        self._has_all = False
        self._session.background.drop(self, "all")

    def _selected(self) -> list[Hit]:
        """The current row first."""
        rows = sorted(index.row() for index in self.selectionModel().selectedRows())
        return [self.hits[row] for row in sorted(rows, key=self.currentIndex().row().__ne__)]

    def _chosen(self) -> None:
        if not self._is_following and (hits := self._selected()):
            if self.hasFocus():
                self._session.history.settle()
            self._session.select(hits)

    def _follow(self) -> None:
        """Only the list in which the selection was made shows it as selected."""
        if self._is_following:
            return
        self._forget_all()
        own, chosen = self._selected(), self._session.selection
        is_renewed = self.hasFocus() and [hit.id for hit in own] == [hit.id for hit in chosen[: len(own) + 1]]
        if not is_renewed and (len(own) != len(chosen) or any(map(is_not, own, chosen))):
            self._is_following = True
            self.clearSelection()
            self._is_following = False
        self.viewport().update()

    def _scrolled(self, place: int) -> None:
        if not self._is_following and place > self.verticalScrollBar().maximum() - self.height() // 2:
            self.wants_more.emit()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        by_key = event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
        if by_key and self.hits and not self.selectionModel().hasSelection():
            self.choose(max(self.currentIndex().row(), 0))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.selectionModel().hasSelection():
            actions_of(self._session).menu.popup(event.globalPos())

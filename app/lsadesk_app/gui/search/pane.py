"""One of the two lists of results, with its heading and its empty face."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QPoint, QTimer
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QFrame, QStackedWidget, QWidget

from lsadesk.search.request import Hit
from lsadesk_app.gui.session import Session
from lsadesk_app.gui.widgets.basics import STRETCH, Label, column, row
from lsadesk_app.gui.widgets.empty import Empty
from lsadesk_app.gui.widgets.hit_list import HitList

_RESTING_AFTER = 2000


class Pane(QFrame):
    def __init__(self, session: Session, name: str, hint: str, *extras: QWidget) -> None:
        super().__init__()
        self.setProperty("surface", "base")
        self.setMinimumWidth(220)
        self.list, self.empty, self.count = HitList(session, name), Empty(), Label("", "muted")
        self._stack = QStackedWidget()
        self._stack.addWidget(self.empty)
        self._stack.addWidget(self.list)
        self._held: Callable[[], None] | None = None
        self._pointer, self._resting = QPoint(), QTimer(self, interval=_RESTING_AFTER)
        self._resting.timeout.connect(self._show_if_resting)
        heading = Label(name, "heading")
        heading.setToolTip(hint)
        heading.setMinimumHeight(24)
        self.setLayout(
            column(row(heading, self.count, STRETCH, *extras, margins=(14, 8, 10, 2)), self._stack, spacing=0)
        )

    def show_hits(self, hits: Sequence[Hit], count: str, is_same_query: bool) -> None:
        """News from the index waits while the pointer moves here, so that no row moves under a click."""
        shown = [hit.id for hit in self.list.hits]
        if is_same_query and self.underMouse() and [hit.id for hit in hits[: len(shown)]] != shown:
            self._held = partial(self._show, hits, count, True)
            if not self._resting.isActive():
                self._pointer = QCursor.pos()
                self._resting.start()
        else:
            self._show(hits, count, is_same_query)

    def _show(self, hits: Sequence[Hit], count: str, keep_place: bool) -> None:
        self._held = None
        self._resting.stop()
        self.count.setText(count if hits else "")
        self._stack.setCurrentWidget(self.list if hits else self.empty)
        self.list.show_hits(hits, keep_place)

    def _show_if_resting(self) -> None:
        before, self._pointer = self._pointer, QCursor.pos()
        if self._held and before == self._pointer:
            self._held()

    def leaveEvent(self, event: QEvent) -> None:
        if self._held:
            self._held()

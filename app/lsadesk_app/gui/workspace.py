"""Everything in the window that belongs to one open library."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QActionGroup, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QMenu, QStackedWidget, QToolButton, QWidget

from lsadesk.library import Library
from lsadesk_app.gui.filing.inbox_button import InboxButton
from lsadesk_app.gui.notice import Notice
from lsadesk_app.gui.search.box import SearchBox
from lsadesk_app.gui.search.view import SearchView
from lsadesk_app.gui.session import Session
from lsadesk_app.gui.status_bar import StatusBar
from lsadesk_app.gui.widgets.basics import action_tool, column, row, tell_user, tip, tool
from lsadesk_app.gui.widgets.prompts import make_action

if TYPE_CHECKING:
    from lsadesk_app.gui.browse.view import BrowseView


class Workspace(QWidget):
    def __init__(self, library: Library, libraries: QMenu, locate: Callable[[], object]) -> None:
        super().__init__()
        self.session = session = Session(library, self)
        self.box, self.search, self._views = SearchBox(session, self), SearchView(session), QStackedWidget()
        self.browse: BrowseView | None = None
        self._views.addWidget(self.search)
        self._make_actions()
        self.notice, self.status = Notice(session, locate), StatusBar(session, self.show_skipped)
        self.inbox = InboxButton(session)
        name = self.fontMetrics().elidedText(library.folder.name, Qt.TextElideMode.ElideRight, 160)
        switcher = tool(name, picture="folder", named=True)
        switcher.setAccessibleName(self.tr("Switch library"))
        switcher.setToolTip(tip(str(library.folder)))
        switcher.setMenu(libraries)
        switcher.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        filters = action_tool(self.show_filters)
        filters.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        steps, views = map(action_tool, (self.back, self.forward)), map(action_tool, self.view_actions.actions())
        tools = action_tool(self.query_help), filters, self.inbox, row(*views, margins=(12, 0, 0, 0), spacing=2)
        bar = row(switcher, row(*steps, spacing=0), self.box, *tools, margins=(8, 6, 10, 7))
        self.setLayout(column(bar, self.notice, self._views, self.status, spacing=0))
        self.setFocusProxy(self.box)
        self.box.left.connect(self._go_to_results)
        session.query_changed.connect(self._enable_steps)
        session.navigated.connect(self.show_search.trigger)
        session.background.failed.connect(partial(tell_user, self))
        self._enable_steps()

    def _make_actions(self) -> None:
        keys, session = QKeySequence.StandardKey, self.session
        self.back = make_action(self, self.tr("&Back"), partial(session.go, -1), keys.Back, "back")
        self.forward = make_action(self, self.tr("F&orward"), partial(session.go, 1), keys.Forward, "forward")
        self.focus_search = make_action(self, self.tr("&Find"), self._focus_box, keys.Find)
        self.query_help = make_action(self, self.tr("&Search Tips"), self._show_help, keys.HelpContents, "help")
        self.show_filters = make_action(self, self.tr("&Filters"), self._show_filters, "Ctrl+Shift+F", "filter")
        self.show_search = make_action(self, self.tr("&Search"), partial(self._show, self.search), "Ctrl+1")
        self.show_browse = make_action(self, self.tr("B&rowse"), self._browse, "Ctrl+2")
        self.view_actions = QActionGroup(self)
        for action in (self.show_filters, self.show_search, self.show_browse):
            action.setCheckable(True)
        self.view_actions.addAction(self.show_search).setChecked(True)
        self.view_actions.addAction(self.show_browse)

    def _enable_steps(self) -> None:
        self.back.setEnabled(self.session.history.can_move(-1))
        self.forward.setEnabled(self.session.history.can_move(1))

    def _focus_box(self) -> None:
        self.box.setFocus()
        self.box.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Cancel):
            self._focus_box()
        else:
            super().keyPressEvent(event)

    def _go_to_results(self) -> None:
        self.show_search.trigger()
        self.search.focus_results()

    def _show(self, view: QWidget) -> None:
        self._views.setCurrentWidget(view)

    def _show_filters(self) -> None:
        self.search.filters.setVisible(self.show_filters.isChecked())
        self.show_search.trigger()

    def _browse(self) -> None:
        if self.browse is None:
            from lsadesk_app.gui.browse.view import BrowseView

            self.browse = BrowseView(self.session)
            self._views.addWidget(self.browse)
        self._show(self.browse)

    def export(self) -> None:
        """What the view in front lists."""
        (self.browse if self.browse and self.browse.isVisible() else self.search).export()

    def _show_help(self) -> None:
        from lsadesk_app.gui.dialogs.query_help import QueryHelp

        QueryHelp(self)

    def show_skipped(self) -> None:
        from lsadesk_app.gui.dialogs.skipped import SkippedDialog

        SkippedDialog(self.session, self)

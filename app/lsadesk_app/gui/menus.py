"""The menus of an open library."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from lsadesk.search.request import Order
from lsadesk_app.gui.background import ignore
from lsadesk_app.gui.browse.tools import add_document_tools, add_library_tools
from lsadesk_app.gui.dialogs.settings import SettingsDialog
from lsadesk_app.gui.document_actions import actions_of
from lsadesk_app.gui.filing.saved_menu import SavedMenu
from lsadesk_app.gui.filing.suggestions import SuggestionsDialog
from lsadesk_app.gui.tools.menu import fill_tools_menu
from lsadesk_app.gui.widgets.prompts import Keys, ask_file, ask_target, make_action
from lsadesk_app.gui.workspace import Workspace

_KEYS = QKeySequence.StandardKey


class LibraryMenus(QObject):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace, self._session = workspace, workspace.session
        self.exports = QMenu(self.tr("&Export"), workspace)
        self._add(self.exports, self.tr("&Results…"), workspace.export, "Ctrl+E")
        self._add(self.exports, self.tr("Tags and &Notes…"), self._export_notes)
        self._add(self.exports, self.tr("&Vectors for NumPy…"), self._export_vectors)
        self.import_notes = make_action(workspace, self.tr("&Import Tags and Notes…"), self._import_notes)
        add_document_tools(self._session)
        self.menus = [self._edit(), self._view(), actions_of(self._session).menu, self._library(), self._tools()]

    def _add(self, menu: QMenu, text: str, run: Callable[[], object], keys: Keys = "") -> QAction:
        menu.addAction(action := make_action(self._workspace, text, run, keys))
        return action

    def _edit(self) -> QMenu:
        menu, preview = QMenu(self.tr("&Edit"), self._workspace), self._workspace.search.preview
        self._add(menu, self.tr("&Undo Filing"), partial(self._replay, undo=True), _KEYS.Undo)
        self._add(menu, self.tr("&Redo Filing"), partial(self._replay, undo=False), _KEYS.Redo)
        menu.addSeparator()
        menu.addAction(self._workspace.focus_search)
        # These have their keys in whichever preview is showing, so the menu only passes the choice on.
        for action in (preview.next, preview.previous, preview.quote, preview.like):
            keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            self._add(menu, f"{action.text()}\t{keys}", action.trigger)
        return menu

    def _view(self) -> QMenu:
        workspace, menu = self._workspace, QMenu(self.tr("&View"), self._workspace)
        menu.addActions(workspace.view_actions.actions())
        menu.addSeparator()
        menu.addActions([workspace.back, workspace.forward, workspace.show_filters])
        orders: dict[Order, str] = {"relevance": self.tr("&Best First"), "newest": self.tr("&Newest First")}
        orders |= {"oldest": self.tr("&Oldest First"), "title": self.tr("By &Title")}
        sorting, group = menu.addMenu(self.tr("Sor&t")), QActionGroup(self)
        for order, name in orders.items():
            action = group.addAction(self._add(sorting, name, partial(workspace.search.sort, order)))
            action.setCheckable(True)
            action.setChecked(order == "relevance")
        return menu

    def _library(self) -> QMenu:
        workspace, session, menu = self._workspace, self._session, QMenu(self.tr("&Library"), self._workspace)
        self._add(menu, self.tr("Sta&rred"), partial(session.search, "tag:starred"))
        self._add(menu, self.tr("With a &Note"), partial(session.search, "note:*"))
        menu.addMenu(SavedMenu(session, workspace))
        self._add(menu, self.tr("&Interests and Inbox…"), workspace.inbox.click, "Ctrl+I")
        self._add(menu, self.tr("Suggest &Tags…"), partial(SuggestionsDialog, session, workspace), "Ctrl+Shift+T")
        menu.addSeparator()
        self._add(menu, self.tr("&Check for Changes"), partial(session.tell, "update"), _KEYS.Refresh)
        self._add(menu, self.tr("S&kipped Files…"), workspace.show_skipped)
        settings = self._add(menu, self.tr("S&ettings…"), partial(SettingsDialog, session, workspace), "Ctrl+,")
        settings.setMenuRole(QAction.MenuRole.PreferencesRole)
        return menu

    def _tools(self) -> QMenu:
        menu = QMenu(self.tr("&Tools"), self._workspace)
        add_library_tools(menu, self._session, self._workspace)
        fill_tools_menu(menu, self._session, self._workspace)
        return menu

    def _replay(self, undo: bool) -> None:
        session = self._session

        def said(happened: bool) -> None:
            done, nothing = (
                (self.tr("Undone"), self.tr("Nothing to undo"))
                if undo
                else (self.tr("Redone"), self.tr("Nothing to redo"))
            )
            session.file(ignore, done if happened else nothing)

        session.write(self, lambda: session.library.filing.undo() if undo else session.library.filing.redo(), said)

    def _export_notes(self) -> None:
        save = partial(self._session.export, lambda path: self._session.library.filing.export_notes(path))
        ask_target(self._workspace, self.tr("Export Tags and Notes"), {"json": self.tr("Notes")}, save)

    def _export_vectors(self) -> None:
        save = partial(self._session.export, self._session.library.export_vectors)
        ask_target(self._workspace, self.tr("Export Vectors"), {"npz": "NumPy"}, save)

    def _import_notes(self) -> None:
        def read(path: Path) -> None:
            self._session.file(lambda: self._session.library.filing.import_notes(path), self.tr("Imported"))

        ask_file(self._workspace, self.tr("Import Tags and Notes"), self.tr("Notes (*.json)"), read)

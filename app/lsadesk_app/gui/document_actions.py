"""What can be done with the selected documents, from the Document menu, a list or the preview."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QAction, QDesktopServices, QGuiApplication
from PySide6.QtWidgets import QMenu, QWidget

from lsadesk.explore.filing import Filed
from lsadesk.indexing.table_choices import is_table
from lsadesk.search.request import Hit
from lsadesk.text.words import displayable
from lsadesk_app.gui.background import ignore
from lsadesk_app.gui.programs import is_program
from lsadesk_app.gui.session import Session
from lsadesk_app.gui.theme import icon
from lsadesk_app.gui.widgets.basics import literal
from lsadesk_app.gui.widgets.prompts import Keys, ask_name, ask_target, make_action

_MOST_EXAMPLES = 50
"""Each becomes a chip under the search box."""


class DocumentActions(QWidget):
    """Never shown: it is the parent of the dialogs that its actions open."""

    def __init__(self, session: Session, parent: QWidget | None) -> None:
        super().__init__(parent)
        self.hide()
        self._session, self.menu = session, QMenu(self.tr("&Document"), self)
        self.open = self.add(self.tr("&Open"), self._open, "Ctrl+Return", "open")
        self.add(self.tr("Show in &File Manager"), partial(self._open, folder=True), "Ctrl+Shift+Return")
        self.add(self.tr("Copy &Path"), self._copy_paths, "Ctrl+Alt+C")
        self.menu.addSeparator()
        self.like = self.add(self.tr("&More Like This"), partial(self._steer, True), "Ctrl+L", "like")
        self._unlike = self.add(self.tr("&Less Like This"), partial(self._steer, False), "Ctrl+Shift+L")
        self.menu.addSeparator()
        self.star = self.add(self.tr("&Star"), self._star, "Ctrl+D", "star")
        self.tag = self.add(self.tr("Add &Tag…"), self._ask_tag, "Ctrl+T", "tag")
        self.note = self.add(self.tr("&Note"), ignore, "Ctrl+N", "note")
        self._interests = [self.menu.addMenu(self.tr("&Wanted For")), self.menu.addMenu(self.tr("&Unwanted For"))]
        self.menu.addSeparator()
        self.add(self.tr("&Export Selection…"), lambda: self.export(session.selection, self.tr("Selection")))
        self._table = self.add(self.tr("Table &Columns…"), self._correct_table)
        session.selection_changed.connect(self._refresh)
        session.filing_changed.connect(self._refresh)
        session.filing_changed.connect(self._load_interests)
        self._load_interests()
        self._refresh()

    def add(self, text: str, run: Callable[[], object], keys: Keys = "", picture: str = "") -> QAction:
        """An action that is enabled while something is selected."""
        self.menu.addAction(action := make_action(self, text, run, keys, picture))
        action.setEnabled(bool(self._session.selection))
        return action

    @property
    def _ids(self) -> list[str]:
        return [hit.id for hit in self._session.selection]

    def _is_starred(self) -> bool:
        selection, filed = self._session.selection, self._session.filed
        return bool(selection) and all(filed.get(hit.id, Filed()).starred for hit in selection)

    def _refresh(self) -> None:
        for action in self.menu.actions():
            action.setEnabled(bool(self._session.selection))
        for action in (self.like, self._unlike):
            action.setEnabled(0 < len(self._session.selection) <= _MOST_EXAMPLES)
        self.star.setText(self.tr("Remove &Star") if self._is_starred() else self.tr("&Star"))
        self.star.setIcon(icon("starred", "star") if self._is_starred() else icon("star"))
        self._table.setVisible(any(is_table(hit.entry) for hit in self._session.selection[:1]))

    def _open(self, folder: bool = False) -> None:
        """Opening a program would run it, so its folder is shown in its place."""
        path = self._session.library.folder / self._session.selection[0].path

        def locate() -> tuple[Path, bool]:
            target = path.parent if folder or is_program(path) else path
            return target, os.path.exists(target)

        def show(target: Path, exists: bool) -> None:
            if not (exists and QDesktopServices.openUrl(QUrl(target.as_uri()))):
                reason = self.tr("No program here opens {}.") if exists else self.tr("{} is out of reach.")
                self._session.background.failed.emit(reason.format(target))

        self._session.read(self, "open", locate, lambda found: show(*found))

    def _copy_paths(self) -> None:
        paths = (str(self._session.library.folder / hit.path) for hit in self._session.selection)
        QGuiApplication.clipboard().setText(displayable("\n".join(dict.fromkeys(paths))))
        self._session.message.emit(self.tr("Copied the path"))

    def _steer(self, towards: bool) -> None:
        self._session.steer([hit.entry for hit in self._session.selection], towards)

    def _star(self) -> None:
        ids, on = self._ids, not self._is_starred()
        self._session.file(lambda: self._session.library.filing.star(ids, on))

    def _ask_tag(self) -> None:
        session, ids = self._session, self._ids
        known = sorted({tag for filed in session.filed.values() for tag in filed.tags}, key=str.casefold)

        def tag(name: str) -> None:
            said = self.tr("Tagged {count:,} documents “{name}”") if ids[1:] else self.tr("Tagged “{name}”")
            session.file(lambda: session.library.filing.tag(ids, name), said.format(count=len(ids), name=name))

        ask_name(self.window(), self.tr("Tag:"), tag, known)

    def _load_interests(self) -> None:
        def show(names: list[str]) -> None:
            for menu, wanted in zip(self._interests, (True, False), strict=True):
                menu.clear()
                for name in names:
                    menu.addAction(make_action(menu, literal(name), partial(self._mark, name, wanted)))
            self._interests[0].addAction(make_action(self._interests[0], self.tr("&New Interest…"), self._ask_interest))
            self._interests[1].menuAction().setVisible(bool(names))

        library = self._session.library
        self._session.read(self, "interests", lambda: [each.name for each in library.interests.all()], show, ignore)

    def _ask_interest(self) -> None:
        ask_name(self.window(), self.tr("Name this interest:"), partial(self._mark, wanted=True))

    def _mark(self, name: str, wanted: bool) -> None:
        ids, said = self._ids, self.tr("“{}” has learnt from that").format(name)
        self._session.file(lambda: self._session.library.interests.mark(name, ids, wanted), said)

    def _correct_table(self) -> None:
        from lsadesk_app.gui.dialogs.table import TableDialog

        TableDialog(self._session, self._session.selection[0].path, self.window())

    def export(self, hits: Sequence[Hit] | Callable[[], Sequence[Hit]], heading: str) -> None:
        """Ask where to, and write there. A function is called in the background for the hits."""
        session = self._session

        def write(path: Path) -> None:
            session.library.export(hits() if callable(hits) else hits, path, heading)

        kinds = {
            "csv": self.tr("Spreadsheet"),
            "html": self.tr("Report"),
            "ris": "RIS",
            "bib": "BibTeX",
            "json": "JSON",
        }
        ask_target(self.window(), self.tr("Export"), kinds, partial(session.export, write))


def actions_of(session: Session) -> DocumentActions:
    """The session's one set, made when first asked for."""
    if session.property("actions") is None:
        parent = session.parent()
        session.setProperty("actions", DocumentActions(session, parent if isinstance(parent, QWidget) else None))
    actions: DocumentActions = session.property("actions")
    return actions

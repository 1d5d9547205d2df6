"""Every library on this machine, with its size and state."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QAbstractItemView

from lsadesk.errors import LsaDeskError
from lsadesk.library import Library
from lsadesk.store.home import Home
from lsadesk_app.gui.widgets.basics import STRETCH, button, column, row, tell_user
from lsadesk_app.gui.widgets.prompts import Dialog
from lsadesk_app.gui.widgets.table import Table

if TYPE_CHECKING:
    from lsadesk_app.gui.window import MainWindow


class LibrariesDialog(Dialog):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window, window.tr("Libraries"), (820, 380))
        self._window, self._homes, self._with_notes = window, list[Home](), set[Home]()
        columns = {self.tr("Folder"): 0, self.tr("Documents"): 100, self.tr("Disk used"): 100, self.tr("State"): 150}
        self.table = Table(self.tr("Libraries"), columns)
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.table.doubleClicked.connect(self._open)
        moved, self.forget = button(self.tr("It Has Moved…"), self._locate), button(self.tr("Forget…"), self._forget)
        buttons = (
            moved,
            self.forget,
            STRETCH,
            button(self.tr("Close"), self.close),
            button(self.tr("Open"), self._open, True),
        )
        self.present(column(self.table, row(*buttons)))
        window.libraries_changed.connect(self._load)
        self._load()

    def _load(self) -> None:
        def show(rows: dict[Home, list[str]]) -> None:
            self._homes = list(rows)
            self.table.cells.replace(list(rows.values()))
            self.table.selectRow(0)

        self._window.background.read(
            self, "libraries", lambda: {home: self._row(home) for home in Library.known()}, show
        )

    def _row(self, home: Home) -> list[str]:
        """Runs in the background."""
        size = f"{home.disk_size() / 1e6:,.1f} MB"
        try:
            with Library(home) as library:
                status = library.status()
                if library.has_notes():
                    self._with_notes.add(home)
        except LsaDeskError as error:
            return [str(home.folder), "", size, str(error)]
        state = (
            self.tr("Ready")
            if status.dimensions
            else self.tr("Keywords only")
            if status.documents
            else self.tr("Not read")
        )
        return [
            str(home.folder),
            f"{status.documents:,}",
            size,
            state if home.folder.is_dir() else self.tr("Out of reach"),
        ]

    def _chosen(self) -> list[Home]:
        return [self._homes[row] for row in self.table.chosen_rows()]

    def _open(self) -> None:
        for home in self._chosen():
            self._window.open_folder(home.folder)
        self.close()

    def _locate(self) -> None:
        for home in self._chosen():
            self._window.locate(home)

    def _forget(self) -> None:
        for home in self._chosen():
            forget = partial(self._window.forget, home)
            choices = {self.tr("Forget"): partial(forget, False)}
            if home in self._with_notes:
                choices = {
                    self.tr("Forget, but Keep My Notes"): partial(forget, True),
                    self.tr("Forget Everything"): partial(forget, False),
                }
            question = self.tr("Remove all that LSA Desk keeps about {}? The folder itself is not touched.")
            tell_user(self, question.format(home.folder), {**choices})

"""Search Across Languages: telling the library which of its documents translate each other."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from lsadesk.indexing.progress import Monitor
from lsadesk_app.gui.session import Session
from lsadesk_app.gui.tools.findings import Figures
from lsadesk_app.gui.tools.frame import ToolDialog
from lsadesk_app.gui.tools.inputs import FolderInput, TableInput, labelled, tabs
from lsadesk_app.gui.widgets.basics import STRETCH, Label, button, column, row

if TYPE_CHECKING:
    from lsadesk.indexing.aligning import Alignment


class AlignDialog(ToolDialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(session, parent, self.tr("Search Across Languages"))
        self.resize(900, 480)
        self._monitor = monitor = Monitor()
        # The pairs are stored first, so the library's next update finishes whatever is left.
        session.destroyed.connect(lambda: monitor.cancel())
        self.first, self.second = (FolderInput(self, self.tr("Choose a subfolder")) for _ in range(2))
        self.table = TableInput(
            self.tr("Pairs"), self.tr("A row names a document and its translation, with one column for each language.")
        )
        by_name = column(
            labelled(self.tr("One language"), self.first),
            labelled(self.tr("The other language"), self.second),
            Label(self.tr("Files with the same name in both are taken as translations."), "muted", wrap=True),
            STRETCH,
        )
        pages = {self.tr("By file name"): by_name, self.tr("From a table"): column(self.table, STRETCH)}
        self.how = tabs(self.tr("How the translations are paired"), pages)
        self.verdict, self.figures = Label(role="title", wrap=True), Figures(2)
        effect = self.tr(
            "A concept search in either language now finds documents in the other, also those that were never"
            " translated. Related words show a word's counterparts. The link is kept as the library changes."
        )
        self.unlink = button(self.tr("Unlink"), self._unlink)
        results = column(
            self.verdict, Label(effect, "muted", wrap=True), self.figures, STRETCH, row(self.unlink, STRETCH)
        )
        purpose = self.tr(
            "Learns from documents that you have in two languages, so that a search in one finds the other."
        )
        self.lay_out(purpose, column(self.how), self.tr("Link Languages"), results)
        self.start(lambda: session.library.languages.alignment(), self._show, " ")

    def run(self) -> None:
        library, monitor, table = self.session.library, self._monitor, self.table.path
        first, second = self.first.folder(), self.second.folder()
        if self.how.currentIndex() and table:
            self._change(lambda: library.languages.align_table(table, monitor=monitor))
        elif self.how.currentIndex():
            self.say(self.tr("Choose your table of pairs"), self.tr("It can be a CSV file or a spreadsheet."))
        elif first and second:
            self._change(lambda: library.languages.align(first, second, monitor=monitor))
        else:
            self.say(self.tr("Choose two subfolders"), self.tr("There should be one for each language."))

    def _unlink(self) -> None:
        library, monitor = self.session.library, self._monitor
        self._change(lambda: library.languages.remove(monitor))

    def _change(self, work: "Callable[[], Alignment | None]") -> None:
        """The work belongs to the session, so that it ends properly also if this window is closed."""
        session = self.session

        def done(alignment: "Alignment | None") -> None:
            session.tell("update")
            if isValid(self):
                self.run_button.setEnabled(True)
                self._show(alignment)

        def failed(message: str) -> None:
            if isValid(self):
                self.run_button.setEnabled(True)
                self.fail(message)
            else:
                session.background.failed.emit(message)

        self.say(self.tr("Learning the concepts again…"), self.tr("You may close this window meanwhile."))
        self.run_button.setEnabled(False)
        session.read(session, "align", work, done, failed)

    def _show(self, alignment: "Alignment | None") -> None:
        if alignment is None:
            self.say(
                self.tr("No languages are linked"),
                self.tr("It takes ten pairs of translations, and works well from a hundred."),
            )
            return
        for field, folder in zip((self.first, self.second), alignment.folders, strict=False):
            field.choose(folder)
        linked = self.tr("{} and {} are linked").format(*alignment.languages) if alignment.method else ""
        self.verdict.setText(linked or self.tr("The languages are not linked at present"))
        self.figures.show_figures(
            (f"{alignment.pairs:,}", self.tr("pairs of translations")),
            (f"{alignment.found.get(alignment.method, 0):.0%}", self.tr("of translations found in a test")),
        )
        self.notify(alignment.notices)
        self.pages.setCurrentIndex(1)

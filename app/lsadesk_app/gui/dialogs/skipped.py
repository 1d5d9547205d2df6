"""Every file that could not be read, with the reason and a retry."""

from PySide6.QtWidgets import QWidget

from lsadesk.formats.ocr import HOW_TO_INSTALL, installed_languages
from lsadesk_app.gui.session import Session
from lsadesk_app.gui.widgets.basics import STRETCH, Label, button, column, row
from lsadesk_app.gui.widgets.prompts import Dialog
from lsadesk_app.gui.widgets.table import Table


class SkippedDialog(Dialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent, parent.tr("Skipped Files"), (820, 480))
        self._session, self.advice = session, Label("", "muted", wrap=True)
        self.table = Table(self.tr("Skipped files"), {self.tr("File"): 0, self.tr("Why"): 320})
        self.retry = button(self.tr("Try Again"), self._retry)
        self.retry.setToolTip(self.tr("Reads the selected files again, or all of them if none is selected"))
        self._about = about = Label(wrap=True)
        self.present(
            column(about, self.table, self.advice, row(self.retry, STRETCH, button(self.tr("Close"), self.close)))
        )
        session.changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        skipped = self._session.status.skipped if self._session.status else []
        if skipped != self.table.cells.rows:
            self.table.cells.replace(skipped)
        about = self.tr("The text of these files could not be read. They are still found by name.")
        self._about.setText(about if skipped else self.tr("Every file was read."))
        self.retry.setEnabled(bool(skipped))
        if any(each.needs_ocr for each in skipped):
            turn_on = self.tr("To read scans and pictures, turn that on under Library › Settings › Scans.")
            self._session.read(
                self, "ocr", installed_languages, lambda can: self.advice.setText(turn_on if can else HOW_TO_INSTALL)
            )

    def _retry(self) -> None:
        rows = self.table.cells.rows
        self._session.tell("retry", tuple(rows[row][0] for row in self.table.chosen_rows() or range(len(rows))))

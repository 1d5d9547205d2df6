"""Correcting how a spreadsheet is read."""

from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QScrollArea, QWidget

from lsadesk.indexing.table_choices import TableLayout
from lsadesk_app.gui.session import Session
from lsadesk_app.gui.widgets.basics import STRETCH, Label, Line, button, column, named, panel, row
from lsadesk_app.gui.widgets.prompts import Dialog


class TableDialog(Dialog):
    def __init__(self, session: Session, path: str, parent: QWidget) -> None:
        super().__init__(parent, parent.tr("Table Columns"), (520, 460))
        self._session, self._path, self.roles = session, path, dict[str, QComboBox]()
        self.as_records = QCheckBox(self.tr("Each row is a book or article of its own"))
        self._form, self._columns = QFormLayout(), QScrollArea(widgetResizable=True)
        self._columns.setEnabled(False)
        self._columns.setWidget(panel(self._form))
        self.as_records.toggled.connect(self._columns.setEnabled)
        self.save = button(self.tr("Read It This Way"), self._save, primary=True)
        self.save.setEnabled(False)
        buttons = row(STRETCH, button(self.tr("Cancel"), self.close), self.save)
        self.present(column(Line(path, "heading"), self.as_records, self._columns, buttons))
        session.read(self, "layout", lambda: session.library.table_layout(path), self._show)

    def _show(self, layout: TableLayout) -> None:
        names = {"title": self.tr("Title"), "authors": self.tr("Authors"), "year": self.tr("Year")}
        names |= {"subjects": self.tr("Subjects"), "isbn": "ISBN", "id": self.tr("Record number")}
        names |= {
            "language": self.tr("Language"),
            "text": self.tr("What it is about"),
            "details": self.tr("Other details"),
            "ignore": self.tr("Leave out"),
        }
        self.as_records.setChecked(layout.as_records)
        for heading, role in layout.columns.items():
            self.roles[heading] = choice = named(QComboBox(), heading)
            for key, name in names.items():
                choice.addItem(name, key)
            choice.setCurrentIndex(choice.findData(role))
            self._form.addRow(Label(heading[:40]), choice)
        self.save.setEnabled(True)

    def _save(self) -> None:
        session, path, as_records = self._session, self._path, self.as_records.isChecked()
        columns = {heading: choice.currentData() for heading, choice in self.roles.items()}
        session.write(session, lambda: session.library.correct_table(path, as_records, columns))
        session.tell("update")
        self.close()

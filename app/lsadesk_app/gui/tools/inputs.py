"""Ways to give a tool something: a text, a table, a line, a choice."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QMimeData, Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QComboBox, QLineEdit, QPlainTextEdit, QTabWidget, QVBoxLayout, QWidget

from lsadesk.text.words import displayable
from lsadesk_app.gui.background import ignore
from lsadesk_app.gui.tools.frame import ToolDialog
from lsadesk_app.gui.widgets.basics import STRETCH, Label, Line, button, column, row, tool, utf16_length
from lsadesk_app.gui.widgets.prompts import ask_file


def _read_file(path: Path) -> str:
    from lsadesk.assess.prose import text_of  # Slow to import, so it is left to the background.

    return text_of(path)


class _Editor(QPlainTextEdit):
    file_given = Signal(Path)

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasUrls() or super().canInsertFromMimeData(source)

    def insertFromMimeData(self, source: QMimeData) -> None:
        if files := [url.toLocalFile() for url in source.urls() if url.isLocalFile()]:
            self.file_given.emit(Path(files[0]))
        else:
            super().insertFromMimeData(source)


class TextInput(QWidget):
    """Takes typed or pasted text, a file that is chosen or dropped, or the document selected in the main window."""

    def __init__(self, dialog: ToolDialog, name: str, hint: str = "") -> None:
        super().__init__()
        self._dialog, self.editor = dialog, _Editor()
        self.editor.setAccessibleName(name)
        self.editor.setPlaceholderText(hint or self.tr("Paste text, or drop a file here"))
        self.editor.setTabChangesFocus(True)
        self.editor.file_given.connect(self.open_file)
        self.use_selected = tool(self.tr("Use Selected"), self._take_selected)
        self.use_selected.setToolTip(self.tr("The document that is selected in the main window"))
        choose = tool(self.tr("Open…"), lambda: ask_file(self, name, self.tr("All files (*)"), self.open_file))
        heading = row(Label(name, "caption"), STRETCH, self.use_selected, choose, spacing=0)
        self.setLayout(column(heading, self.editor, spacing=4))
        dialog.session.selection_changed.connect(self._offer_selected)
        self._offer_selected()

    def text(self) -> str:
        return self.editor.toPlainText()

    def select(self, start: int, end: int) -> None:
        """Mark this part of the text, and scroll to its start."""
        cursor, text = self.editor.textCursor(), self.text()
        cursor.setPosition(utf16_length(text[:end]))
        cursor.setPosition(utf16_length(text[:start]), QTextCursor.MoveMode.KeepAnchor)
        self.editor.setTextCursor(cursor)
        self.editor.centerCursor()

    def open_file(self, path: Path) -> None:
        self._load(lambda: _read_file(path))

    def _offer_selected(self) -> None:
        self.use_selected.setVisible(bool(self._dialog.session.selection))

    def _take_selected(self) -> None:
        session = self._dialog.session
        document = session.selection[0].id
        self._load(lambda: session.library.text(document))

    def _load(self, read: Callable[[], str]) -> None:
        self._dialog.session.read(self, "text", read, self.editor.setPlainText, self._dialog.fail)


class TableInput(QWidget):
    def __init__(self, name: str, explanation: str) -> None:
        super().__init__()
        self.path: Path | None = None
        self._name = Line(self.tr("No table chosen"))
        kinds = self.tr("Tables (*.csv *.tsv *.txt *.xlsx *.xls *.ods)")
        choose = button(self.tr("Choose…"), lambda: ask_file(self, name, kinds, self.set_path))
        choose.setAccessibleName(self.tr("Choose: {}").format(name))
        chooser = row(choose, self._name, spacing=10)
        self.setLayout(column(Label(name, "caption"), chooser, Label(explanation, "muted", wrap=True)))

    def set_path(self, path: Path) -> None:
        self.path = path
        self._name.setText(path.name)


class FolderInput(QComboBox):
    """One of the library's subfolders."""

    def __init__(self, dialog: ToolDialog, none: str) -> None:
        super().__init__()
        self._session = dialog.session
        self._folders, self._wanted = [""], ""
        self.addItem(none)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._session.changed.connect(self._load)
        self._load()

    def folder(self) -> str:
        return self._folders[self.currentIndex()] if self.currentIndex() > 0 else ""

    def choose(self, folder: str) -> None:
        self._wanted = folder
        self.setCurrentIndex(self._folders.index(folder) if folder in self._folders else 0)

    def _load(self) -> None:
        library = self._session.library
        self._session.read(self, "folders", lambda: library.languages.subfolders(), self._fill, ignore)

    def _fill(self, folders: list[str]) -> None:
        if ["", *folders] != self._folders:
            chosen, none, self._folders = self.folder() or self._wanted, self.itemText(0), ["", *folders]
            self.clear()
            self.addItems([none, *map(displayable, folders)])
            self.choose(chosen)


def labelled(name: str, field: QWidget) -> QVBoxLayout:
    field.setAccessibleName(name)
    return column(Label(name, "caption"), field, spacing=4)


def line_input(hint: str) -> QLineEdit:
    field = QLineEdit()
    field.setPlaceholderText(hint)
    return field


def tabs(name: str, pages: dict[str, QVBoxLayout]) -> QTabWidget:
    made = QTabWidget()
    made.setAccessibleName(name)
    made.tabBar().setAccessibleName(name)
    made.tabBar().setDrawBase(False)
    for title, layout in pages.items():
        layout.setContentsMargins(0, 12, 0, 0)
        layout.setSpacing(12)
        page = QWidget()
        page.setLayout(layout)
        made.addTab(page, title)
    return made

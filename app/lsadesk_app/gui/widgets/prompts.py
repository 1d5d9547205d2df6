"""Asking for a name or a file, without blocking the window."""

from collections.abc import Callable, Iterable
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDialog, QFileDialog, QInputDialog, QLabel, QLayout, QWidget

from lsadesk_app.gui.theme import icon
from lsadesk_app.gui.widgets.basics import literal

Keys = str | QKeySequence.StandardKey


def make_action(owner: QWidget, text: str, run: Callable[[], object], keys: Keys = "", picture: str = "") -> QAction:
    action = QAction(text, owner)
    action.setShortcuts(
        QKeySequence.keyBindings(keys) if not isinstance(keys, str) else QKeySequence.listFromString(keys)
    )
    if picture:
        action.setIcon(icon(picture))
        action.setIconVisibleInMenu(False)
    action.triggered.connect(lambda: run())
    return action


class Dialog(QDialog):
    """It goes when it is closed."""

    def __init__(self, parent: QWidget, title: str, size: tuple[int, int]) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.resize(*size)

    def present(self, layout: QLayout) -> None:
        layout.setContentsMargins(18, 16, 18, 16)
        layout.setSpacing(10)
        self.setLayout(layout)
        self.show()


def ask_name(parent: QWidget, question: str, named: Callable[[str], object], known: Iterable[str] = ()) -> None:
    dialog = QInputDialog(parent)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setLabelText(literal(question))
    if choices := list(known):
        dialog.setComboBoxItems(choices)
        dialog.setComboBoxEditable(True)
    dialog.textValueSelected.connect(lambda name: named(name.strip()) if name.strip() else None)
    dialog.open()
    for label in dialog.findChildren(QLabel):
        label.setTextFormat(Qt.TextFormat.PlainText)


def _file_dialog(parent: QWidget, title: str, chosen: Callable[[Path], object]) -> QFileDialog:
    dialog = QFileDialog(parent, title, QStandardPaths.writableLocation(QStandardPaths.StandardLocation.HomeLocation))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.fileSelected.connect(lambda path: chosen(Path(path)))
    return dialog


def ask_folder(parent: QWidget, title: str, chosen: Callable[[Path], object]) -> None:
    dialog = _file_dialog(parent, title, chosen)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    dialog.open()


def ask_file(parent: QWidget, title: str, kinds: str, chosen: Callable[[Path], object]) -> None:
    """`kinds` is as in "Tables (*.csv *.xlsx)"."""
    dialog = _file_dialog(parent, title, chosen)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.setNameFilter(kinds)
    dialog.open()


def ask_target(parent: QWidget, title: str, kinds: dict[str, str], chosen: Callable[[Path], object]) -> None:
    """Where to save. `kinds` are names by ending, as {"csv": "Spreadsheet"}."""
    dialog, endings = _file_dialog(parent, title, chosen), {f"{name} (*.{end})": end for end, name in kinds.items()}
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(list(endings))
    dialog.setDefaultSuffix(next(iter(kinds)))
    dialog.filterSelected.connect(lambda kind: dialog.setDefaultSuffix(endings[kind]))
    dialog.open()

"""A library's settings, in plain words."""

from pathlib import Path

from PySide6.QtCore import QLocale, Qt
from PySide6.QtWidgets import (
    QComboBox,
    QFormLayout,
    QLayout,
    QListWidget,
    QListWidgetItem,
    QPlainTextEdit,
    QSpinBox,
    QTabWidget,
    QWidget,
)

from lsadesk.formats.ocr import HOW_TO_INSTALL, installed_languages
from lsadesk.store.model_files import can_run_models
from lsadesk.store.settings import DEFAULT_MODEL, MOST_DIMENSIONS, Settings
from lsadesk_app.gui.dialogs.curve import Curve
from lsadesk_app.gui.session import Session
from lsadesk_app.gui.widgets.basics import STRETCH, Label, Line, button, check_box, column, named, row
from lsadesk_app.gui.widgets.prompts import Dialog, ask_folder


class SettingsDialog(Dialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent, parent.tr("Library Settings"), (600, 500))
        self._session, self.tabs = session, QTabWidget()
        self.save = button(self.tr("Save"), self._save, primary=True)
        self.save.setEnabled(False)
        self.present(column(self.tabs, row(STRETCH, button(self.tr("Cancel"), self.close), self.save)))

        def read() -> tuple[Settings, tuple[str, ...], bool]:
            return session.library.settings, installed_languages(), can_run_models()

        session.read(self, "settings", read, lambda found: self._show(*found))

    def _show(self, settings: Settings, languages: tuple[str, ...], has_runtime: bool) -> None:
        self._settings, self._model = settings, settings.model or DEFAULT_MODEL
        for name, layout in (
            (self.tr("Files"), self._files(settings)),
            (self.tr("Scans"), self._scans(settings, languages)),
            (self.tr("General Knowledge"), self._knowledge(settings, has_runtime)),
            (self.tr("Advanced"), self._advanced(settings)),
        ):
            layout.setContentsMargins(0, 14, 0, 0)
            layout.setSpacing(9)
            self.tabs.addTab(page := QWidget(), name)
            page.setLayout(layout)
        self.save.setEnabled(True)

    def _files(self, settings: Settings) -> QLayout:
        names = self.tr("Read only these (leave empty for all)"), self.tr("Leave out these")
        self.include, self.exclude = boxes = [
            named(QPlainTextEdit("\n".join(patterns), tabChangesFocus=True), name)
            for name, patterns in zip(names, (settings.include, settings.exclude), strict=True)
        ]
        about = self.tr("One file or folder name to a line. * stands for anything, as in *.pdf or Drafts*.")
        clean = button(self.tr("Erase Deleted Files' Text Now"), lambda: self._session.tell("clean"))
        clean.setToolTip(self.tr("This also happens by itself, some time after a file is deleted"))
        lists = row(*(column(Label(box.accessibleName()), box) for box in boxes), spacing=12)
        return column(lists, Label(about, "muted", wrap=True), row(clean, STRETCH))

    def _scans(self, settings: Settings, languages: tuple[str, ...]) -> QLayout:
        self.ocr = check_box(self.tr("Read the text in scanned pages"), settings.ocr)
        self.pictures = check_box(self.tr("Look for text in photos too (slow)"), settings.ocr_pictures)
        self.languages = named(QListWidget(), self.tr("Languages of the scans"))
        for code in dict.fromkeys([*settings.ocr_languages, *languages]):
            known = QLocale.codeToLanguage(code[:3])
            name = code if known == QLocale.Language.AnyLanguage else f"{QLocale.languageToString(known)} ({code})"
            item = QListWidgetItem(name, self.languages)
            item.setData(Qt.ItemDataRole.UserRole, code)
            item.setCheckState(Qt.CheckState.Checked if code in settings.ocr_languages else Qt.CheckState.Unchecked)
        about = self.tr("Scans are read on this computer, after everything else.") if languages else HOW_TO_INSTALL
        heading = Label(self.languages.accessibleName())
        return column(self.ocr, self.pictures, heading, self.languages, Label(about, "muted", wrap=True))

    def _knowledge(self, settings: Settings, has_runtime: bool) -> QLayout:
        self.model = check_box(self.tr("Add general knowledge from a language model"), bool(settings.model))
        self._model_name, choose = (
            Line(self._model, "muted"),
            button(self.tr("Use a Model Folder…"), self._choose_model),
        )
        about = self.tr(
            "A small folder cannot teach that “physician” means “doctor”. A language model knows. Turning this on "
            "downloads one (23 MB), once. It then reads your documents on this computer, in the background, which "
            "takes about a minute for each megabyte of text. Search works meanwhile."
        )
        if not has_runtime:
            about += "\n\n" + self.tr('This copy of LSA Desk lacks the extra for it: install "lsadesk[model]".')
        for control in (self.model, choose):
            control.setEnabled(has_runtime)
        return column(self.model, Label(about, "muted", wrap=True), row(self._model_name, choose), STRETCH)

    def _choose_model(self) -> None:
        def chosen(folder: Path) -> None:
            self._model = str(folder)
            self._model_name.setText(self._model)
            self.model.setChecked(True)

        ask_folder(self, self.tr("Choose a folder with tokenizer.json and model.onnx"), chosen)

    def _advanced(self, settings: Settings) -> QLayout:
        weightings = {"log-entropy": self.tr("Log-entropy (usually best)"), "tf-idf": "TF-IDF"}
        self.weighting = _choice(
            weightings | {"counts": self.tr("Raw counts"), "binary": self.tr("Present or not")}, settings.weighting
        )
        solvers = {"heavy-terms": self.tr("Direct (fastest)"), "network": self.tr("Neural network")}
        self.solver = _choice(solvers, settings.solver)
        self.dimensions = QSpinBox(maximum=MOST_DIMENSIONS)
        self.dimensions.setSpecialValueText(self.tr("Automatic"))
        self.dimensions.setValue(settings.dimensions)
        form, status = QFormLayout(), self._session.status
        rows = (self.tr("Word weighting"), self.weighting), (self.tr("Method"), self.solver)
        for name, control in (*rows, (self.tr("Number of concepts"), self.dimensions)):
            control.setAccessibleName(name)
            form.addRow(name, control)
        about = self.tr("Changing these reads no file again. Type 0 concepts for automatic.")
        if not (status and status.curve):
            return column(form, Label(about, "muted", wrap=True), STRETCH)
        chosen = self.tr("{} concepts were chosen, by how well half a passage finds its other half:").format(
            status.dimensions
        )
        return column(
            form,
            Label(about, "muted", wrap=True),
            Label(chosen, wrap=True),
            Curve(status.curve, status.dimensions),
            STRETCH,
        )

    def _save(self) -> None:
        session, items = self._session, map(self.languages.item, range(self.languages.count()))
        languages = [
            item.data(Qt.ItemDataRole.UserRole) for item in items if item.checkState() == Qt.CheckState.Checked
        ]
        changes = {"include": _lines(self.include), "exclude": _lines(self.exclude), "ocr": self.ocr.isChecked()}
        changes |= {"ocr_pictures": self.pictures.isChecked(), "ocr_languages": tuple(languages or ["eng"])}
        changes |= {"weighting": self.weighting.currentData(), "solver": self.solver.currentData()}
        changes |= {"dimensions": self.dimensions.value()} | ({} if self.model.isChecked() else {"model": ""})
        session.write(session, lambda: session.library.configure(**changes))
        session.tell("update")
        if self.model.isChecked() and (model := self._model) != self._settings.model:
            session.message.emit(self.tr("Getting the language model…"))
            session.read(session, "model", lambda: session.library.use_model(model), lambda _: session.tell("update"))
        self.close()


def _choice(names: dict[str, str], current: str) -> QComboBox:
    box = QComboBox()
    for value, name in names.items():
        box.addItem(name, value)
    box.setCurrentIndex(box.findData(current))
    return box


def _lines(box: QPlainTextEdit) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, box.toPlainText().splitlines())))

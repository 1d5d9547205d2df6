"""Tags suggested for the untagged documents, to accept in bulk."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QSlider, QStackedWidget, QWidget

from lsadesk.explore.classify import Suggestion
from lsadesk.search.request import Hit
from lsadesk_app.gui.session import Session
from lsadesk_app.gui.widgets.basics import STRETCH, Label, button, column, named, row
from lsadesk_app.gui.widgets.empty import Empty
from lsadesk_app.gui.widgets.prompts import Dialog
from lsadesk_app.gui.widgets.table import Table

_SURE = 70


class SuggestionsDialog(Dialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent, parent.tr("Suggested Tags"), (780, 540))
        self._session, self._all, self.shown = session, list[Suggestion](), list[Suggestion]()
        self.table = Table(
            self.tr("Suggestions"), {self.tr("Document"): 0, self.tr("Tag"): 160, self.tr("Confidence"): 100}
        )
        self.empty, self._stack = Empty(self.tr("Learning from your tags…")), QStackedWidget()
        self._stack.addWidget(self.empty)
        self._stack.addWidget(self.table)
        self.tags = named(QComboBox(minimumContentsLength=18), self.tr("Tag"))
        self.least = named(QSlider(Qt.Orientation.Horizontal), self.tr("Least confidence"))
        self.least.setValue(_SURE)
        self._least, self.accept_all = Label(), button("", self._accept, primary=True)
        controls = row(self.tags, STRETCH, self._least, self.least, spacing=10)
        hint = Label(self.tr("Select rows to tag only those. Edit › Undo takes it back."), "muted")
        self.present(
            column(controls, self._stack, row(hint, STRETCH, button(self.tr("Close"), self.close), self.accept_all))
        )
        self.least.valueChanged.connect(self._narrow)
        self.tags.activated.connect(self._narrow)
        self.table.selectionModel().selectionChanged.connect(self._count)
        self.table.activated.connect(lambda index: session.select([Hit(self.shown[index.row()].entry, 0)]))
        session.filing_changed.connect(self._load)
        self._narrow()
        self._load()

    def _load(self) -> None:
        self._session.read(self, "suggest", lambda: self._session.library.filing.suggest(), self._show, self._fail)

    def _fail(self, reason: str) -> None:
        self._show([])
        self.empty.say(self.tr("Nothing to suggest yet"), reason)

    def _show(self, suggestions: list[Suggestion]) -> None:
        self._all, chosen = [each for each in suggestions if each.label], self.tags.currentText()
        self.tags.clear()
        self.tags.addItems([self.tr("All tags"), *sorted({each.label for each in self._all})])
        self.tags.setCurrentText(chosen)
        self.empty.say(
            self.tr("No suggestion is this sure"), self.tr("Lower the confidence, or tag a few more examples.")
        )
        self._narrow()

    def _narrow(self) -> None:
        least, tag = self.least.value() / 100, self.tags.currentText() if self.tags.currentIndex() > 0 else ""
        self.shown = [each for each in self._all if each.confidence >= least and tag in ("", each.label)]
        self.table.cells.replace(self.shown, lambda each: (each.entry.title, each.label, f"{each.confidence:.0%}"))
        self._stack.setCurrentIndex(bool(self.shown))
        self._least.setText(self.tr("At least {:.0%} sure").format(least))
        self._count()

    def _chosen(self) -> list[Suggestion]:
        return [self.shown[row] for row in self.table.chosen_rows()] or self.shown

    def _count(self) -> None:
        self.accept_all.setText(self.tr("Tag These {:,}").format(len(self._chosen())))
        self.accept_all.setEnabled(bool(self.shown))

    def _accept(self) -> None:
        session, chosen = self._session, self._chosen()
        session.file(
            lambda: session.library.filing.accept(chosen), self.tr("Tagged {:,} documents").format(len(chosen))
        )

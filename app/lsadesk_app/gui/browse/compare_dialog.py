"""Comparing two words, texts or documents."""

from PySide6.QtWidgets import QPlainTextEdit, QProgressBar, QWidget

from lsadesk.explore.comparing import Comparison
from lsadesk_app.gui.browse.parts import Awaited
from lsadesk_app.gui.session import Session
from lsadesk_app.gui.widgets.basics import STRETCH, Label, Line, column, panel, row
from lsadesk_app.gui.widgets.prompts import Dialog


class CompareDialog(Dialog):
    def __init__(self, session: Session, parent: QWidget, first: str, second: str) -> None:
        super().__init__(parent, "", (720, 440))
        self.setWindowTitle(self.tr("Compare"))
        self._session, self.sides = session, (QPlainTextEdit(first), QPlainTextEdit(second))
        self._kinds = Line("", "caption"), Line("", "caption")
        for side, name in zip(self.sides, (self.tr("First"), self.tr("Second")), strict=True):
            side.setAccessibleName(name)
            side.setPlaceholderText(self.tr("A word, some text, or a document's path"))
            side.setTabChangesFocus(True)
            side.setFixedHeight(110)
            side.textChanged.connect(self._compare)
        self.score, self._verdict, self._bar = Label("", "display"), Line("", "heading"), QProgressBar()
        self._bar.setTextVisible(False)
        self._bar.setAccessibleName(self.tr("Similarity"))
        self._words = [Label(wrap=True) for _ in range(3)]
        names = self.tr("Only in the first"), self.tr("In both"), self.tr("Only in the second")
        lists = row(spacing=18)
        for name, words in zip(names, self._words, strict=True):
            lists.addLayout(column(Label(name, "caption"), words, STRETCH), 1)
        top = row(self.score, self._verdict, spacing=14)
        self.face = Awaited(panel(column(top, self._bar, lists, margins=16, spacing=12)), "")
        self.present(column(row(*map(column, self._kinds, self.sides), spacing=10), self.face))
        self.sides[bool(first)].setFocus()
        self._compare()

    def _compare(self) -> None:
        first, second = (side.toPlainText().strip() for side in self.sides)
        explore = self._session.library.explore
        if first and second:
            self._session.read(self, "compare", lambda: explore.compare(first, second), self._show, self.face.fail)
        else:
            self._session.background.drop(self, "compare")
            self.face.say(self.tr("Fill in both sides"), self.tr("Or select two documents, and choose Compare."))

    def _show(self, found: Comparison) -> None:
        verdicts = {0.75: self.tr("Very alike"), 0.45: self.tr("Alike"), 0.2: self.tr("Loosely related")}
        self.score.setText(f"{found.cosine:.2f}")
        self._verdict.setText(next((v for least, v in verdicts.items() if found.cosine >= least), self.tr("Unrelated")))
        self._bar.setValue(round(100 * max(found.cosine, 0)))
        for label, words in zip(self._words, (found.only_first, found.shared, found.only_second), strict=True):
            label.setText(", ".join(words) or "—")
        for kind, entry in zip(self._kinds, found.documents, strict=True):
            kind.setText(entry.title if entry else self.tr("Words"))
        self.face.reveal()

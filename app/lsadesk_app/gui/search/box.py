"""The search box, with completions."""

import re
from dataclasses import replace

from PySide6.QtCore import QEvent, QPoint, QStringListModel, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QWidget

from lsadesk_app.gui.background import ignore
from lsadesk_app.gui.search.completions import Completions
from lsadesk_app.gui.session import Session
from lsadesk_app.gui.theme import font, icon

_LONGEST = 200_000


class SearchBox(QLineEdit):
    left = Signal()
    """The user wants to go on to the results."""

    def __init__(self, session: Session, page: QWidget) -> None:
        super().__init__()
        self._session = session
        self.setProperty("role", "search")
        self.setFont(font(1.1))
        self.setMaxLength(_LONGEST)
        self.setAccessibleName(self.tr("Search"))
        self.setPlaceholderText(self.tr("Type a word or a question, or paste a passage"))
        self.addAction(icon("search"), QLineEdit.ActionPosition.LeadingPosition)
        self.words = QStringListModel(self)
        self.completions = Completions(self.words, page)
        self.completions.clicked.connect(lambda index: self._complete(index.data()))
        self.textEdited.connect(self._typed)
        session.navigated.connect(self._follow)

    def _follow(self) -> None:
        self._hide_words()
        if self.text() != self._session.query.text:
            self.setText(self._session.query.text)

    def _typed(self, text: str) -> None:
        session = self._session
        self.completions.selectionModel().clear()
        session.ask(replace(session.query, text=text), typing=True)
        session.read(self, "words", lambda: session.library.completions(text, 5), self._offer, ignore)

    def _offer(self, words: list[str]) -> None:
        self.words.setStringList(words)
        if not (words and self.hasFocus() and self.cursorPosition() == len(self.text())):
            self._hide_words()
            return
        left = self.cursorRect().left() - self.fontMetrics().horizontalAdvance(self._unfinished()) - 4
        self.completions.show_at(self.mapToGlobal(QPoint(max(left, 0), self.height() + 2)))

    def _hide_words(self) -> None:
        self._session.background.drop(self, "words")
        self.completions.hide()

    def _unfinished(self) -> str:
        return re.split(r"[\W_]", self.text())[-1]

    def _complete(self, word: str) -> None:
        self._session.ask(replace(self._session.query, text=f"{self.text().removesuffix(self._unfinished())}{word} "))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._hide_words()
        super().focusOutEvent(event)

    def event(self, event: QEvent) -> bool:
        is_offer = event.type() == QEvent.Type.ShortcutOverride
        if is_offer and isinstance(event, QKeyEvent) and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._hide_words()
            if event.key() in (Qt.Key.Key_D, Qt.Key.Key_E):  # Editing keys on X11, but the menus promise them.
                return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        offered, is_return = self.completions, event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if offered.isVisible() and event.key() in (Qt.Key.Key_Down, Qt.Key.Key_Up):
            offered.step(1 if event.key() == Qt.Key.Key_Down else -1)
        elif offered.isVisible() and event.key() == Qt.Key.Key_Escape:
            self._hide_words()
        elif offered.isVisible() and is_return and offered.currentIndex().isValid():
            self._complete(offered.currentIndex().data())
        elif is_return or event.key() == Qt.Key.Key_Down:
            self._hide_words()
            if is_return:
                self._session.ask(replace(self._session.query, text=self.text()))
            self.left.emit()
        elif event.matches(QKeySequence.StandardKey.Cancel):
            self._session.search("")
        else:
            super().keyPressEvent(event)
            if self.cursorPosition() < len(self.text()):
                self._hide_words()

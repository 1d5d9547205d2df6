"""The search box, with completions."""

import re
from dataclasses import replace

from PySide6.QtCore import QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QCompleter, QLineEdit

from lsadesk_app.gui.session import Session
from lsadesk_app.gui.theme import font, icon

_LONGEST = 200_000


class SearchBox(QLineEdit):
    left = Signal()
    """The user wants to go on to the results."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.setProperty("role", "search")
        self.setFont(font(1.1))
        self.setMaxLength(_LONGEST)
        self.setAccessibleName(self.tr("Search"))
        self.setPlaceholderText(self.tr("Type a word or a question, or paste a passage"))
        self.addAction(icon("search"), QLineEdit.ActionPosition.LeadingPosition)
        self.words = QStringListModel(self)
        self._completer = QCompleter(self.words, self)
        self._completer.setWidget(self)
        self._completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self._completer.activated.connect(self._complete)
        self.textEdited.connect(self._typed)
        session.navigated.connect(self._follow)

    def _follow(self) -> None:
        self._hide_words()
        if self.text() != self._session.query.text:
            self.setText(self._session.query.text)

    def _typed(self, text: str) -> None:
        session = self._session
        session.ask(replace(session.query, text=text), typing=True)
        session.read(self, "words", lambda: session.library.completions(text, 5), self._offer, id)

    def _offer(self, words: list[str]) -> None:
        self.words.setStringList(words)
        if not (words and self.hasFocus() and self.cursorPosition() == len(self.text())):
            self._hide_words()
            return
        spot = self.cursorRect()
        spot.translate(-self.fontMetrics().horizontalAdvance(self._unfinished()), 6)
        spot.setWidth(max(map(self.fontMetrics().horizontalAdvance, words)) + 40)
        self._completer.complete(spot)

    def _hide_words(self) -> None:
        self._session.background.drop(self, "words")
        if popup := self._completer.popup():
            popup.hide()

    def _unfinished(self) -> str:
        return re.split(r"[\W_]", self.text())[-1]

    def _complete(self, word: str) -> None:
        self._session.ask(replace(self._session.query, text=f"{self.text().removesuffix(self._unfinished())}{word} "))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        popup, is_return = self._completer.popup(), event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if (
            popup
            and popup.isVisible()
            and (event.key() == Qt.Key.Key_Escape or (is_return and popup.currentIndex().isValid()))
        ):
            event.ignore()  # The list of completions takes it.
        elif is_return or event.key() == Qt.Key.Key_Down:
            self._hide_words()
            if is_return:
                self._session.ask(replace(self._session.query, text=self.text()))
            self.left.emit()
        elif event.matches(QKeySequence.StandardKey.Cancel):
            self._session.search("")
        else:
            super().keyPressEvent(event)

"""The head of the preview: what the document is, and the user's tags and note on it."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QResizeEvent, QTextCursor
from PySide6.QtWidgets import QBoxLayout, QFrame, QPlainTextEdit, QSizePolicy, QToolButton

from lsadesk.explore.filing import Filed
from lsadesk.search.facets import clause_for
from lsadesk.store.entries import Entry
from lsadesk_app.gui.document_actions import actions_of
from lsadesk_app.gui.session import Session
from lsadesk_app.gui.widgets.basics import STRETCH, Line, action_tool, column, row, tool
from lsadesk_app.gui.widgets.chips import Chip, ChipRow

_SAVE_AFTER = 600
_MOST_CHIPS = 12
_NARROW = 420
_TALLEST_NOTE = 4


class Card(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, actions = session, actions_of(session)
        self._entry: Entry | None = None
        self.title, self._facts, self.chips = Line("", "title"), Line("", "muted"), ChipRow()
        self.note = QPlainTextEdit()
        self.note.setAccessibleName(self.tr("Your note"))
        self.note.setPlaceholderText(self.tr("Your note. It is saved as you type."))
        self.note.setTabChangesFocus(True)
        self.note.document().documentLayout().documentSizeChanged.connect(self._fit_note)
        self._fit_note()
        self._unsaved = QTimer(self, singleShot=True, interval=_SAVE_AFTER)
        self._unsaved.timeout.connect(self._store_note)
        self.note.textChanged.connect(self._unsaved.start)
        more = tool(self.tr("More actions"), picture="more")
        more.setMenu(actions.menu)
        more.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        buttons = map(action_tool, (actions.like, actions.star, actions.tag, actions.note, actions.open))
        self.setProperty("surface", "head")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._head = row(self.title, row(*buttons, more, STRETCH, spacing=0), spacing=0)
        lines = self._head, self._facts, self.chips, self.note
        self.setLayout(column(*lines, margins=(16, 8, 10, 9), spacing=4))
        actions.note.triggered.connect(self._edit_note)
        session.filing_changed.connect(self._show_filing)
        session.closing.connect(self._save_note)
        session.navigated.connect(self.note.clearFocus)

    def show_entry(self, entry: Entry) -> None:
        old, is_typing = self._entry, self.window().focusWidget() is self.note
        is_moved = bool(old and is_typing and old.text == entry.text and old.id != entry.id)
        self._save_note()
        self._entry = entry
        self.title.setText(entry.title)
        isbn = self.tr("ISBN {}").format(entry.isbns[0]) if entry.isbns else ""
        self._facts.setText("  ·  ".join(filter(None, ["; ".join(entry.authors[:3]), entry.date, isbn, entry.id])))
        if not (is_moved or (old and old.id == entry.id)):
            self.note.clearFocus()
        self._show_filing()

    def _show_filing(self) -> None:
        if not (entry := self._entry):
            return
        session, filed = self._session, self._session.filed.get(entry.id, Filed())
        tags = [Chip(f"#{tag}", partial(self._untag, entry, tag), "removable") for tag in filed.tags]
        headings = [("subject", each) for each in entry.subjects[:_MOST_CHIPS]]
        self.chips.show_items(
            [*tags, *(Chip(each[1], partial(session.search, clause_for(*each))) for each in headings)]
        )
        self.chips.setVisible(bool(self.chips.items))
        if self.window().focusWidget() is not self.note and not self._unsaved.isActive():
            if (note := session.note_on(entry.id)) != self.note.toPlainText():
                self.note.setPlainText(note)
                self._unsaved.stop()
            self.note.setVisible(bool(note))

    def _fit_note(self) -> None:
        lines = min(max(int(self.note.document().size().height()), 1), _TALLEST_NOTE)  # Plain text measures in lines.
        self.note.setFixedHeight(int((lines + 1.4) * self.note.fontMetrics().lineSpacing()))

    def _untag(self, entry: Entry, tag: str) -> None:
        self._session.file(lambda: self._session.library.filing.tag([entry.id], tag, on=False))

    def _edit_note(self) -> None:
        if self.isVisible() and self._session.selection:
            self.show_entry(self._session.selection[0].entry)  # Its text may still be on the way.
            self.note.show()
            self.note.setFocus()
            self.note.moveCursor(QTextCursor.MoveOperation.End)

    def _save_note(self) -> None:
        if self._unsaved.isActive():
            self._unsaved.stop()
            self._store_note()

    def _store_note(self) -> None:
        if entry := self._entry:
            self._session.write_note(entry, self.note.toPlainText())

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Where it is narrow, the title has a line of its own."""
        ways = QBoxLayout.Direction
        self._head.setDirection(ways.TopToBottom if self.width() < _NARROW else ways.LeftToRight)

    def hideEvent(self, event: QHideEvent) -> None:
        self._save_note()

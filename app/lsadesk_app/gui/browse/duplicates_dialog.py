"""Exact copies and near-copies, and what differs. Nothing here changes a file."""

from functools import partial

from PySide6.QtGui import QColor, QTextBlockFormat, QTextCharFormat
from PySide6.QtWidgets import QTabBar, QTextEdit, QWidget

from lsadesk.explore.duplicates import Copy, Difference, Duplicates
from lsadesk.search.request import Hit
from lsadesk.store.entries import Entry
from lsadesk_app.gui.browse.parts import Awaited
from lsadesk_app.gui.session import Session
from lsadesk_app.gui.theme import colours, mark_format
from lsadesk_app.gui.widgets.basics import STRETCH, Label, column, panel, row
from lsadesk_app.gui.widgets.findings import Findings
from lsadesk_app.gui.widgets.hit_list import HitList
from lsadesk_app.gui.widgets.prompts import Dialog

_MOST_LISTED, _MOST_DIFFERENCES, _LONGEST_CHANGE = 2000, 50, 400


class DuplicatesDialog(Dialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent, "", (1060, 620))
        self.setWindowTitle(self.tr("Duplicates"))
        self._session = session
        self._pairs: tuple[list[tuple[Entry, Copy]], ...] = ([], [])
        self.kinds, self.changes = QTabBar(), QTextEdit()
        self.kinds.setAccessibleName(self.tr("Kind of copy"))
        self.kinds.setDrawBase(False)
        self.kinds.currentChanged.connect(self._list)
        self.copies = Findings(self.tr("Copies"), self.tr("Document"), self.tr("Copy"), self.tr("Alike"), wide=(0, 1))
        self.copies.setTextElideMode(self.copies.textElideMode().ElideLeft)
        self.copies.currentItemChanged.connect(self._show_pair)
        self.documents = HitList(session, self.tr("The document and its copy"))
        self.documents.setFixedSize(400, 130)
        self.changes.setReadOnly(True)
        self.changes.setAccessibleName(self.tr("What differs"))
        self.changes.setFixedWidth(400)
        side = column(self.documents, Label(self.tr("What differs in the second"), "caption"), self.changes)
        body = column(row(self.kinds, STRETCH), row(self.copies, side, spacing=10), margins=10)
        self.face = Awaited(panel(body), self.tr("Looking for copies…"))
        note = Label(self.tr("LSA Desk never deletes a file. Only the text is compared, not pictures."), "muted")
        self.present(column(self.face, note))
        session.read(self, "duplicates", session.library.explore.duplicates, self._show, self.face.fail)

    def _show(self, found: list[Duplicates]) -> None:
        for each in found:
            self._pairs[not each.exact].extend((each.original, copy) for copy in each.copies)
        for name, pairs in zip((self.tr("Exact copies"), self.tr("Near-copies")), self._pairs, strict=True):
            self.kinds.addTab(f"{name}  {len(pairs):,}")
        self.kinds.setCurrentIndex(not self._pairs[0])
        self.face.reveal() if found else self.face.say(
            self.tr("No duplicates"), self.tr("Every document is different.")
        )

    def _list(self, kind: int) -> None:
        pairs = self._pairs[kind]
        self.documents.show_hits([])
        self.changes.clear()
        self.copies.show_rows(((a.id, b.entry.id, f"{b.similarity:.0%}") for a, b in pairs[:_MOST_LISTED]), True)
        if len(pairs) > _MOST_LISTED:
            self.copies.headerItem().setText(0, self.tr("Document (the first {:,})").format(_MOST_LISTED))
        else:
            self.copies.headerItem().setText(0, self.tr("Document"))

    def _show_pair(self) -> None:
        self._session.background.drop(self, "changes")
        if self.copies.place >= 0:
            original, copy = self._pairs[self.kinds.currentIndex()][self.copies.place]
            self.documents.show_hits([Hit(original, 0), Hit(copy.entry, 0)])
            self.changes.setPlainText(self.tr("Nothing: the text is exactly the same.") if copy.exact else "")
            if not copy.exact:
                work = partial(self._session.library.explore.differences, original.id, copy.entry.id, _MOST_DIFFERENCES)
                self._session.read(self, "changes", work, self._show_changes, self.changes.setPlainText)

    def _show_changes(self, changes: list[Difference]) -> None:
        self.changes.setPlainText("" if changes else self.tr("Only spacing and line breaks."))
        plain, removed, added, spacing = QTextCharFormat(), mark_format(False), mark_format(True), QTextBlockFormat()
        plain.setForeground(QColor(colours().muted))
        removed.setFontStrikeOut(True)
        spacing.setBottomMargin(10)
        cursor = self.changes.textCursor()
        for change in changes:
            cursor.setBlockFormat(spacing)
            runs = (change.before, plain), (change.removed, removed), (change.added, added), (change.after, plain)
            for text, look in runs:
                cursor.insertText(text[:_LONGEST_CHANGE] + "…" * (len(text) > _LONGEST_CHANGE), look)
                cursor.insertText(" " * bool(text), plain)
            cursor.insertBlock()
        if len(changes) == _MOST_DIFFERENCES:
            cursor.insertText(self.tr("These are the first {}.").format(_MOST_DIFFERENCES), plain)
        self.changes.moveCursor(cursor.MoveOperation.Start)

"""A document as clean text. Only the part around the reader is laid out, so a book opens as fast as a note."""

from bisect import bisect_left

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QResizeEvent, QTextBlockFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from lsadesk.search.reading import Reading
from lsadesk_app.gui.theme import font, mark_format, theme
from lsadesk_app.gui.widgets.basics import utf16_length

_BEFORE, _AFTER = 2500, 5500
_MOST_MARKS = 300


class TextView(QTextEdit):
    moved = Signal(int)
    """The offset now at the top."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "flat")
        self.setAccessibleName(self.tr("Document text"))
        self.setReadOnly(True)
        self.setUndoRedoEnabled(False)
        self.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByMouse | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.setFont(font(1.04))
        self.document().setDocumentMargin(16)
        self._reading: Reading | None = None
        self._start, self._shown, self._is_placing = 0, "", False
        self._held = 0, 0.0
        """An offset, and how far down the view it stays when the lines wrap anew."""
        self.verticalScrollBar().valueChanged.connect(self._scrolled)
        self.verticalScrollBar().sliderReleased.connect(self._scrolled)
        theme.changed.connect(self._mark)

    def show_reading(self, reading: Reading) -> None:
        self._reading = reading
        self._lay_out(reading.offset)
        self.go_to(reading.offset)

    def go_to(self, offset: int, end: int | None = None, depth: float = 0.3) -> None:
        """Bring an offset this far down the view, and select up to `end`."""
        if not self._start <= offset <= self._start + len(self._shown):
            self._lay_out(offset)
        self._is_placing = True
        self.setTextCursor(self._cursor(offset, end or offset))
        self._held = offset, depth
        self._place()
        self.moved.emit(offset)

    def resizeEvent(self, event: QResizeEvent) -> None:
        was_placing, self._is_placing = self._is_placing, True
        super().resizeEvent(event)
        if not was_placing:
            self._place()

    def _place(self) -> None:
        (offset, depth), bar = self._held, self.verticalScrollBar()
        self.document().size()  # Finishes the layout, and so sets the scroll bar's range.
        top = bar.value() + self.cursorRect(self._cursor(offset, offset)).top()
        bar.setValue(0 if top < 2 * depth * self.height() else top - int(depth * self.height()))
        self._is_placing = False

    def selection(self) -> tuple[str, int]:
        """The selected text and its offset."""
        cursor = self.textCursor()
        return cursor.selection().toPlainText(), self._offset(cursor.selectionStart())

    def _lay_out(self, around: int) -> None:
        text, self._is_placing = self._reading.text if self._reading else "", True
        self._start = max(around - _BEFORE, 0)
        self._start += text[self._start : around - _BEFORE // 2].find("\n") + 1 if self._start else 0
        self._shown = text[self._start : around + _AFTER].replace("\r", " ")
        self.setExtraSelections([])
        self.document().setLayoutEnabled(False)  # The text and its spacing would each be laid out.
        self.setPlainText(self._shown)
        spacing, everything = QTextBlockFormat(), QTextCursor(self.document())
        spacing.setLineHeight(122, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
        everything.select(QTextCursor.SelectionType.Document)
        everything.mergeBlockFormat(spacing)
        self.document().setLayoutEnabled(True)
        self._mark()
        self._is_placing = False

    def _mark(self) -> None:
        marks, selections = self._reading.highlights if self._reading else [], []
        first, last = (bisect_left(marks, (at,)) for at in (self._start, self._start + len(self._shown)))
        for start, end, related in marks[first:last][:_MOST_MARKS]:
            selections.append(selection := QTextEdit.ExtraSelection())
            selection.cursor, selection.format = self._cursor(start, end), mark_format(related)
        self.setExtraSelections(selections)

    def _cursor(self, start: int, end: int) -> QTextCursor:
        cursor = QTextCursor(self.document())
        for offset, mode in ((start, QTextCursor.MoveMode.MoveAnchor), (end, QTextCursor.MoveMode.KeepAnchor)):
            position = utf16_length(self._shown[: offset - self._start])
            cursor.setPosition(min(position, self.document().characterCount() - 1), mode)
        return cursor

    def _offset(self, position: int) -> int:
        return self._start + len(self._shown.encode("utf-16-le")[: 2 * position].decode("utf-16-le", "ignore"))

    def _scrolled(self) -> None:
        if self._is_placing or not self._reading:
            return
        bar, top = self.verticalScrollBar(), self._offset(self.cursorForPosition(QPoint(0, 0)).position())
        self._held = top, 0
        self.moved.emit(top)
        has_more = self._start + len(self._shown) < len(self._reading.text)
        is_at_edge = (bar.value() == 0 and self._start) or (bar.value() == bar.maximum() and has_more)
        if is_at_edge and not bar.isSliderDown():
            self._lay_out(top)
            self.go_to(top, depth=0)

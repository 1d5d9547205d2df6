"""Drawing one result: its title, its place, why it is here, and its snippet."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QTextLayout
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from lsadesk.explore.filing import Filed
from lsadesk.search.request import Excerpt, Hit
from lsadesk.text.words import displayable
from lsadesk_app.gui.session import Session
from lsadesk_app.gui.theme import Colours, colours, font, icon, mark_format
from lsadesk_app.gui.widgets.basics import utf16_length
from lsadesk_app.gui.widgets.hit_model import HitModel, Index

_SNIPPETS_KEPT = 60
_SIDE, _ABOVE, _LEADING, _DIVIDER, _SNIPPET_LINES = 14, 9, 2, 28, 3


class HitPainter(QStyledItemDelegate):
    def __init__(self, session: Session, model: HitModel, parent: QWidget) -> None:
        """It reads the model's list directly: each call through Qt would wait its turn for Python's lock."""
        super().__init__(parent)
        self._session, self._model = session, model
        self._title, self._small, self._body = font(1, bold=True), font(0.86), font(0.94)
        self._snippets = lru_cache(_SNIPPETS_KEPT)(self._snippet)
        self._heights = [QFontMetrics(each).height() + _LEADING for each in (self._title, self._small, self._body)]

    def _starts_the_rest(self, index: Index) -> bool:
        hits, row = self._model.hits, index.row()
        return not hits[row].complete and (not row or hits[row - 1].complete)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        hit, (title, small, body) = self._model.hits[index.row()], self._heights
        height = 2 * _ABOVE + title + small * (1 + bool(hit.why)) + (_SNIPPET_LINES * body + 2) * bool(hit.snippet)
        return QSize(0, height + _DIVIDER * self._starts_the_rest(index))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        hit, box, palette = self._model.hits[index.row()], QRect(option.rect), colours()
        painter.save()
        painter.setClipRect(box)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self._starts_the_rest(index):
            self._divider(painter, QRect(box.left() + _SIDE, box.top(), box.width() - 2 * _SIDE, _DIVIDER))
            box.setTop(box.top() + _DIVIDER)
        self._background(painter, box.adjusted(5, 1, -3, -1), option.state, hit)
        (title, small, _), filed = self._heights, self._session.filed.get(hit.id, Filed())
        line = QRect(box.left() + _SIDE, box.top() + _ABOVE, box.width() - 2 * _SIDE + 4, title)
        badges = self._badges(painter, line, hit, filed)
        _write(painter, line.adjusted(0, 0, -badges, 0), hit.title, self._title, palette.text)
        line = QRect(line.left(), line.bottom() + 1, line.width(), small)
        _write(painter, line, self._place(hit, filed), self._small, palette.muted, Qt.TextElideMode.ElideMiddle)
        if hit.why:
            line.translate(0, small)
            _write(painter, line, self.tr("via {}").format(", ".join(hit.why)), self._small, palette.concept_ink)
        painter.setPen(QColor(palette.text))
        layout, marks = self._snippets(hit.excerpt, line.width(), palette)
        layout.draw(painter, QPointF(line.left(), line.bottom() + 4), marks)
        painter.restore()

    def _divider(self, painter: QPainter, box: QRect) -> None:
        words = self.tr("With some of the words")
        _write(painter, box, words, self._small, colours().muted)
        painter.setPen(QColor(colours().line))
        left = box.left() + painter.fontMetrics().horizontalAdvance(words) + 8
        painter.drawLine(left, box.center().y(), box.right(), box.center().y())

    def _background(self, painter: QPainter, box: QRect, state: QStyle.StateFlag, hit: Hit) -> None:
        """The selected document is outlined in the other pane too."""
        palette, flags = colours(), QStyle.StateFlag
        fill = palette.selected if state & flags.State_Selected else palette.hover
        is_twin = any(other.id == hit.id for other in self._session.selection[:1])
        is_outlined = state & flags.State_HasFocus or (is_twin and not state & flags.State_Selected)
        painter.setBrush(QColor(fill if state & (flags.State_Selected | flags.State_MouseOver) else "transparent"))
        painter.setPen(QColor(palette.accent if is_outlined else "transparent"))
        painter.drawRoundedRect(box.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 7, 7)

    def _badges(self, painter: QPainter, line: QRect, hit: Hit, filed: Filed) -> int:
        """Draws them from the right, and returns the width that they took."""
        right = line.right()
        if hit.concept_only:
            words = self.tr("concept only")
            painter.setFont(self._small)
            width = painter.fontMetrics().horizontalAdvance(words) + 12
            badge = QRect(right - width, line.top(), width, line.height() - 1)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours().concept))
            painter.drawRoundedRect(badge, 5, 5)
            painter.setPen(QColor(colours().concept_ink))
            painter.drawText(badge, Qt.AlignmentFlag.AlignCenter, words)
            right -= width + 5
        for is_shown, picture in ((filed.starred, icon("starred", "star")), (filed.note, icon("note"))):
            if is_shown:
                right -= 17
                picture.paint(painter, right + 2, line.top(), 15, line.height() - 1)
        return line.right() - right

    def _place(self, hit: Hit, filed: Filed) -> str:
        entry = hit.entry
        card = ["; ".join(entry.authors[:2]), entry.description.date[:4]] if entry.kind in ("record", "email") else []
        copies = self.tr("{} copies").format(len(hit.copies) + 1) if hit.copies else ""
        page = self.tr("p. {}").format(hit.page) if hit.page else ""
        facts = [*card, hit.path if any(card) else hit.id, page, copies, *(f"#{tag}" for tag in filed.tags)]
        return "  ·  ".join(filter(None, facts))

    def _snippet(self, excerpt: Excerpt, width: int, _: Colours) -> tuple[QTextLayout, list[QTextLayout.FormatRange]]:
        metrics, text = QFontMetrics(self._body), excerpt.text
        marks = excerpt.highlights
        # In a narrow pane the first mark could fall below the last line.
        skipped = text.rfind(" ", 0, marks[0].start - 20) + 1 if marks and marks[0].start > 70 else 0
        text, shift = ("…" + text[skipped:], 1 - skipped) if skipped else (text, 0)
        layout = self._laid_out(text, width)
        if layout.lineCount() > _SNIPPET_LINES:
            start = len(
                text.encode("utf-16-le")[: 2 * layout.lineAt(_SNIPPET_LINES - 1).textStart()].decode("utf-16-le")
            )
            text = text[:start] + metrics.elidedText(text[start:], Qt.TextElideMode.ElideRight, width - 2)
            layout = self._laid_out(text, width)
        ranges, text = [], text.removesuffix("…")
        for start, end, related in marks:
            ranges.append(span := QTextLayout.FormatRange())
            span.start = utf16_length(text[: start + shift])
            span.length, span.format = utf16_length(text[start + shift : end + shift]), mark_format(related)
        return layout, [span for span in ranges if span.length]

    def _laid_out(self, text: str, width: int) -> QTextLayout:
        layout = QTextLayout(text, self._body)
        layout.beginLayout()
        while layout.lineCount() <= _SNIPPET_LINES and (line := layout.createLine()).isValid():
            line.setLineWidth(width)
            line.setPosition(QPointF(0, line.lineNumber() * self._heights[2]))
        layout.endLayout()
        return layout


def _write(
    painter: QPainter, box: QRect, text: str, face: QFont, ink: str, cut: Qt.TextElideMode = Qt.TextElideMode.ElideRight
) -> None:
    painter.setFont(face)
    painter.setPen(QColor(ink))
    shown = painter.fontMetrics().elidedText(displayable(text[:400]), cut, box.width())
    painter.drawText(box, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, shown)

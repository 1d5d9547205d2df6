"""The selected document, opened at the hit."""

from bisect import bisect_left
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMenu, QStackedWidget, QWidget

from lsadesk.search.excerpts import page_at
from lsadesk.search.reading import Reading, quotation
from lsadesk.search.request import Hit
from lsadesk_app.gui.reading.card import Card
from lsadesk_app.gui.reading.pdf_source import PDF_THREAD, PdfSource
from lsadesk_app.gui.reading.pdf_view import PdfView
from lsadesk_app.gui.reading.strip import Strip
from lsadesk_app.gui.reading.text_view import TextView
from lsadesk_app.gui.session import Session
from lsadesk_app.gui.widgets.basics import Line, action_tool, column, panel, row, tool
from lsadesk_app.gui.widgets.empty import Empty
from lsadesk_app.gui.widgets.prompts import make_action


class Preview(QStackedWidget):
    """Follows the session's selection while it is visible."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._match = session, 0
        self._hit: Hit | None = None
        self.reading: Reading | None = None
        self._pdf: tuple[int, PdfSource] | None = None
        self.card, self.text, self.pages, self.strip = Card(session), TextView(), PdfView(session), Strip()
        self._unread, self._body, self._place = Empty(), QStackedWidget(), Line("", "muted")
        for view in (self.text, self.pages, self._unread):
            self._body.addWidget(view)
        self._make_actions()
        self._as_text = tool(self.tr("Text"), self._show_body)
        self._as_text.setCheckable(True)
        self._as_text.setToolTip(self.tr("Show plain text in place of pages"))
        self._zooms = [
            tool(self.tr("Zoom out"), partial(self.pages.zoom, 0.8), "minus"),
            tool(self.tr("Zoom in"), partial(self.pages.zoom, 1.25), "plus"),
        ]
        steps = action_tool(self.previous), action_tool(self.next)
        self._like = tool(self.tr("More like this passage"), self.like.trigger)
        foot = panel(row(*steps, self._place, self._like, *self._zooms, self._as_text, margins=(8, 2, 8, 2)), "bar")
        for control in (self._like, *self._zooms, self._as_text):
            control.hide()  # Until a document needs it: it would widen the empty pane.
        self.addWidget(Empty("", self.tr("Select a document to read it here.")))
        self.addWidget(panel(column(self.card, row(self._body, self.strip, spacing=0), foot, spacing=0)))
        self.strip.chosen.connect(self._go_near)
        self.text.moved.connect(self._show_place)
        self.pages.moved.connect(self._show_page)
        self.pages.found_no_mark.connect(self._explain_no_mark)
        self.text.selectionChanged.connect(self._enable)
        self.pages.selection_changed.connect(self._enable)
        session.selection_changed.connect(self._load)

    def _make_actions(self) -> None:
        keys = QKeySequence.StandardKey
        self.next = make_action(self, self.tr("&Next Match"), partial(self._step, 1), keys.FindNext, "down")
        self.previous = make_action(self, self.tr("&Previous Match"), partial(self._step, -1), keys.FindPrevious, "up")
        self.like = make_action(self, self.tr("More Like This &Passage"), self._search_passage, "Ctrl+Alt+L")
        self.quote = make_action(self, self.tr("Copy &Quotation"), partial(self._copy, True), "Ctrl+Shift+C")
        copy = make_action(self, self.tr("&Copy"), partial(self._copy, False), keys.Copy)
        copy.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.pages.addAction(copy)
        self.addActions([self.next, self.previous, self.like, self.quote])
        self._menu = QMenu(self)
        self._menu.addActions([self.like, self.quote, copy])
        for view in (self.text, self.pages):
            view.customContextMenuRequested.connect(partial(self._pop_up, view))

    def _pop_up(self, view: QWidget, point: QPoint) -> None:
        self._menu.popup(view.mapToGlobal(point))

    def showEvent(self, event: object) -> None:
        self._load()

    def _load(self) -> None:
        hit, library, opened = next(iter(self._session.selection), None), self._session.library, self._pdf
        if hit is self._hit or not self.isVisible():
            return
        self._hit = hit
        if hit is None:
            self._session.background.drop(self, "reading")
            self.reading, self._pdf = None, None
            self.setCurrentIndex(0)
            return

        if not self.currentIndex():  # So that a note can be begun before the text comes.
            self.card.show_entry(hit.entry)
            self._unread.say("", "")
            self._place.setText("")
            self._body.setCurrentWidget(self._unread)
            self.setCurrentIndex(1)

        def read() -> tuple[Reading, PdfSource | None]:
            source = opened[1] if opened and opened[0] == hit.entry.number else None
            if not source and hit.entry.kind == "pdf" and not hit.part and (data := library.original(hit.entry)):
                opening = PDF_THREAD.submit(PdfSource, data)
                source = None if opening.exception() else opening.result()
            return library.reading(hit), source if source and source.sizes else None

        self._session.read(self, "reading", read, lambda found: self._show(*found))

    def _show(self, reading: Reading, source: PdfSource | None) -> None:
        self.reading, self._pdf = reading, (reading.entry.number, source) if source else None
        self._match = min(bisect_left(reading.highlights, (reading.offset,)), len(reading.highlights) - 1)
        self.setCurrentIndex(1)
        self.card.show_entry(reading.entry)
        self.strip.show_reading(reading)
        if source:
            self.pages.show_source(source, reading.marker)
        self._as_text.setVisible(bool(source and reading.text))
        self._show_body()

    def _show_body(self) -> None:
        if not (reading := self.reading):
            return
        if self._pdf and not (self._as_text.isChecked() and reading.text):
            self._body.setCurrentWidget(self.pages)
            self._go(reading.offset)
        elif reading.text:
            self._body.setCurrentWidget(self.text)
            self.text.show_reading(reading)
        else:
            problem = reading.entry.description.problem
            if reading.entry.text:
                self._unread.say(self.tr("Its file has changed or gone"), self.tr("Your tags and note are kept."))
            else:
                self._unread.say(self.tr("No text to show"), problem[:1].upper() + problem[1:])
            self._body.setCurrentWidget(self._unread)
            self._place.setText("")
        for zoom in self._zooms:
            zoom.setVisible(self._shows_pages)
        self._enable()

    @property
    def _shows_pages(self) -> bool:
        return self._body.currentWidget() is self.pages

    def _go(self, offset: int, end: int | None = None) -> None:
        if self._shows_pages and (reading := self.reading):
            page = (page_at(reading.entry, offset) or 1) - 1
            edges = [*(reading.entry.page_starts or [0]), len(reading.text)][page : page + 2]
            at, first, following = (bisect_left(reading.highlights, (each,)) for each in (offset, *edges))
            self.pages.go_to(page, at - first, following - first)
            self._show_place(offset)
        else:
            self.text.go_to(offset, end)

    def _go_near(self, offset: int) -> None:
        if self.reading:
            self._match = min(bisect_left(self.reading.highlights, (offset,)), len(self.reading.highlights) - 1)
            self._go(offset)

    def _step(self, step: int) -> None:
        if self.reading and (marks := self.reading.highlights):
            self._match = (self._match + step) % len(marks)
            self._go(*marks[self._match][:2])

    def _show_page(self, page: int) -> None:
        if self.reading and page < len(starts := self.reading.entry.page_starts):
            self._show_place(starts[page], page + 1)

    def _explain_no_mark(self, page: int) -> None:
        reading = self.reading
        if reading and reading.highlights and page_at(reading.entry, reading.highlights[self._match].start) == page + 1:
            self._place.setText(self.tr("Choose Text to see the matches on this page"))

    def _show_place(self, offset: int, page: int | None = None) -> None:
        if reading := self.reading:
            page, marks = page or page_at(reading.entry, offset), len(reading.highlights)
            facts = [self.tr("Match {} of {}").format(self._match + 1, marks)] if marks else []
            facts += [self.tr("page {} of {}").format(page, len(reading.entry.page_starts))] if page else []
            self._place.setText("  ·  ".join(facts))
            self.strip.show_place(offset)

    def _selection(self) -> tuple[str, int | None]:
        """The selected text and its page."""
        if self._shows_pages:
            return self.pages.selected, self.pages.selected_page + 1
        text, offset = self.text.selection()
        return text, page_at(self.reading.entry, offset) if self.reading else None

    def _enable(self) -> None:
        selected = self._selection()[0].split()
        for action in self._menu.actions():
            action.setEnabled(bool(selected))
        self._like.setVisible(len(selected) > 2)
        for action in (self.next, self.previous):
            action.setEnabled(bool(self.reading and self.reading.highlights))

    def _search_passage(self) -> None:
        self._session.search_passage(self._selection()[0])

    def _copy(self, with_source: bool) -> None:
        if self.reading:
            text, page = self._selection()
            QGuiApplication.clipboard().setText(quotation(self.reading.entry, text, page) if with_source else text)
            self._session.message.emit(self.tr("Copied with its source") if with_source else self.tr("Copied"))

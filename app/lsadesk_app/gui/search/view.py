"""The Search view: two lists of results, the preview, and what relates to the selection."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QSizePolicy, QStackedWidget, QWidget

from lsadesk.library import Library
from lsadesk.search.query import parse
from lsadesk.search.request import Hit, Order, Request, Results
from lsadesk_app.gui.document_actions import actions_of
from lsadesk_app.gui.reading.preview import Preview
from lsadesk_app.gui.search.filters import Filters
from lsadesk_app.gui.search.hints import Hints
from lsadesk_app.gui.search.pane import Pane
from lsadesk_app.gui.search.related import Related
from lsadesk_app.gui.search.start import Start
from lsadesk_app.gui.session import Session
from lsadesk_app.gui.widgets.basics import column, panel
from lsadesk_app.gui.widgets.splitter import Splitter

_FIRST, _ALL_CONCEPTS, _MOST = 25, 200, 3200


def _all_by_keyword(library: Library, request: Request, snippets: bool, limit: int) -> list[Hit]:
    return library.search(replace(request, mode="keyword", limit=limit, snippets=snippets)).keyword


def _all_by_concept(library: Library, request: Request, only_concept: bool, limit: int) -> list[Hit]:
    """As far as the pane could be scrolled."""
    return _listed(library.search(replace(request, mode="concept", limit=min(limit, _MOST))).concept, only_concept)


def _listed(hits: list[Hit], only_concept: bool) -> list[Hit]:
    return [hit for hit in hits if hit.concept_only or not only_concept]


class SearchView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._limit = session, _FIRST
        self._order: Order = "relevance"
        self._is_new, self._is_stale = True, False
        self._leaving: QWidget | None = None
        self._pick = ""
        self.results = Results("", [], [])
        self.only_concept = QCheckBox(self.tr("Concept only"))
        self.only_concept.setToolTip(self.tr("Show just what keyword search missed"))
        self.keyword = Pane(session, self.tr("Keyword"), self.tr("Documents that contain your words"))
        self.concept = Pane(session, self.tr("Concept"), self.tr("Documents on your subject"), self.only_concept)
        self.hints, self.filters, self.start = Hints(session), Filters(session), Start(session)
        self.preview, self.related = Preview(session), Related(session)
        reading = Splitter("reading", {self.preview: 440, self.related: 260}, Qt.Orientation.Vertical)
        panes = Splitter("panes", {self.keyword: 350, self.concept: 370, reading: 560})
        self._stack = QStackedWidget()
        self._stack.addWidget(self.start)
        self._stack.addWidget(panes)
        self.filters.hide()
        body = Splitter("filters", {self.filters: 190, self._stack: 1100})
        self.setLayout(column(panel(column(self.hints, margins=(12, 0, 12, 7)), "bar"), body, spacing=0))
        body.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setTabOrder(self.keyword.list, self.concept.list)
        session.query_changed.connect(self._start_over)
        session.changed.connect(self._refresh)
        session.filing_changed.connect(self._search_if_tagged)
        self.only_concept.toggled.connect(self._start_over)
        for pane in (self.keyword, self.concept):
            pane.list.wants_more.connect(partial(self._lengthen, pane))

    def sort(self, order: Order) -> None:
        self._order = order
        self._start_over()

    def focus_results(self) -> None:
        """If they are still on their way, again when they come."""
        lists = [pane.list for pane in (self.keyword, self.concept) if pane.list.hits]
        if lists:
            max(lists, key=lambda each: each.selectionModel().hasSelection()).setFocus()
        self._leaving = self.window().focusWidget() if self._is_new else None

    def export(self) -> None:
        """All that match, and not only those scrolled to."""
        if not (self.keyword.list.hits or self.concept.list.hits):
            self._session.message.emit(self.tr("There are no results to export"))
            return
        library, request, only_concept = self._session.library, self._request(), self.only_concept.isChecked()
        total = self.results.keyword_total

        def hits() -> list[Hit]:
            concept = _all_by_concept(library, request, only_concept, _MOST)
            keyword = [] if only_concept else _all_by_keyword(library, request, total <= _MOST, max(total, _MOST))
            return [*concept, *(hit for hit in keyword if hit.complete)]

        actions_of(self._session).export(hits, request.query or self.tr("Documents"))

    def _request(self) -> Request:
        limit = max(self._limit, _ALL_CONCEPTS * self.only_concept.isChecked())
        return self._session.query.request(limit=limit, typing=self._session.is_typing, order=self._order)

    def _start_over(self) -> None:
        self._limit, self._is_new, self._leaving = _FIRST, True, None
        self._search()

    def _refresh(self) -> None:
        """A query's first results are shown before news from the index is searched."""
        if self._is_new and self._session.query:
            self._is_stale = True
        else:
            self._search()

    def _search_if_tagged(self) -> None:
        request = self._request()
        if "tag:" in " ".join([request.query, *request.filters]).lower():
            self._search()

    def _lengthen(self, pane: Pane) -> None:
        if self._limit <= len(pane.list.hits) < _MOST:
            self._limit *= 2
            self._search()

    def _search(self) -> None:
        session, self._is_stale = self._session, False
        if session.query:
            session.read(self, "search", partial(session.library.search, self._request()), self._show, self._fail)
        else:
            session.background.drop(self, "search")
            self._show(Results("", [], []))

    def _fail(self, reason: str) -> None:
        self._show(Results("", [], [], notices=(reason,)))

    def _show(self, results: Results) -> None:
        is_provisional = self.results.waiting and not results.waiting and self._is_pick_untouched()
        self.results, is_new, self._is_new = results, self._is_new, False
        library, request, only_concept = self._session.library, self._request(), self.only_concept.isChecked()
        self.keyword.list.fetch_all = partial(_all_by_keyword, library, request, False)
        self.concept.list.fetch_all = partial(_all_by_concept, library, request, only_concept)
        is_new = is_new or bool(is_provisional)
        takes_focus = self._leaving is not None and self._leaving is self.window().focusWidget()
        self._stack.setCurrentIndex(bool(self._session.query))
        concept = _listed(results.concept, only_concept)
        has_more = len(results.concept) >= request.limit
        self.keyword.show_hits(results.keyword, f"{results.keyword_total:,}", not is_new)
        self.concept.show_hits(concept, f"{len(concept):,}" + "+" * has_more, not is_new)
        self._explain(results)
        self.hints.show_results(results)
        if (is_new and not self.preview.card.note.hasFocus()) or not self._session.selection:
            has_all_words = self.keyword.list.hits and self.keyword.list.hits[0].complete and results.query.strip()
            panes = (self.keyword, self.concept) if has_all_words else (self.concept, self.keyword)
            if first := next((pane for pane in panes if pane.list.hits), None):
                first.list.choose(0)
                self._pick = first.list.hits[0].id
            else:
                self._session.select([])
        if takes_focus:
            self.focus_results()
        if self._is_stale:
            self._search()

    def _is_pick_untouched(self) -> bool:
        """The selection is still what was picked from the first few files, and nobody is pointing at it."""
        is_picked = [hit.id for hit in self._session.selection[:2]] == [self._pick]
        return is_picked and not (self._stack.underMouse() or self.preview.isAncestorOf(self.window().focusWidget()))

    def _explain(self, results: Results) -> None:
        request, nothing = self._request(), self.tr("Nothing found")
        narrowed = self.tr("None passes the filters. Remove one to look further.")
        parsed = parse(request.query, request.typing)
        has_words, is_narrowed = bool(parsed.wanted), bool(parsed.filters or request.filters or request.within)
        if request.query.strip() or request.filters or request.within is not None:
            is_reading = not self._session.is_settled and results.waiting
            reason = self.tr("No document has these words.")
            if is_narrowed or not has_words:
                reason = narrowed if has_words else self.tr("No document passes the filters.")
            self.keyword.empty.say(nothing, self.tr("The folder is still being read.") if is_reading else reason)
        else:
            self.keyword.empty.say("", self.tr("Type words to search by keyword too."))
        if results.waiting:
            self.concept.empty.say(self.tr("No concepts yet"), results.waiting)
        elif results.concept:
            self.concept.empty.say("", self.tr("Keyword search found all of these too."))
        elif has_words or request.like or request.like_texts:
            self.concept.empty.say(nothing, narrowed if is_narrowed else self.tr("No document is on this subject."))
        else:
            self.concept.empty.say("", self.tr("Type words to search these documents by concept."))

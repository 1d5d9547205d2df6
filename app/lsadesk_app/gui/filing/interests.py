"""The user's interests: for each, what has newly arrived, then the rest of the library by how well it matches."""

from functools import partial

from PySide6.QtWidgets import QListWidget, QStackedWidget, QWidget

from lsadesk.explore.interests import Interest
from lsadesk.search.request import Hit
from lsadesk_app.gui.background import ignore
from lsadesk_app.gui.document_actions import actions_of
from lsadesk_app.gui.query import Query, Refinement
from lsadesk_app.gui.search.pane import Pane
from lsadesk_app.gui.session import Session
from lsadesk_app.gui.widgets.basics import STRETCH, button, column, named, panel, row, tool
from lsadesk_app.gui.widgets.empty import Empty
from lsadesk_app.gui.widgets.prompts import Dialog


class InterestsDialog(Dialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent, parent.tr("Interests"), (940, 580))
        self._session, self._interests, self._inbox = session, list[Interest](), dict[str, list[Hit]]()
        self.names = named(QListWidget(), self.tr("Interests"))
        self.names.setMaximumWidth(190)
        self.seen = tool(self.tr("Mark as seen"), self._mark_seen)
        self.arrivals = Pane(
            session, self.tr("New"), self.tr("Matching documents that came since you last looked"), self.seen
        )
        self.matches = Pane(session, self.tr("Best matches"), self.tr("The documents that you have not marked yet"))
        self.arrivals.empty.say(self.tr("Nothing new"), self.tr("Matching documents appear here as they arrive."))
        self.matches.empty.say("", self.tr("No other document is like the ones that you want."))
        self.want, self.reject_it = (
            button(name, partial(self._mark, wanted))
            for name, wanted in ((self.tr("Wanted"), True), (self.tr("Unwanted"), False))
        )
        others = button(self.tr("Show in Search"), self._search), button(self.tr("Export Wanted…"), self._export)
        buttons = row(
            button(self.tr("Remove Interest"), self._remove), STRETCH, self.want, self.reject_it, STRETCH, *others
        )
        how = self.tr(
            "Select a document and choose Document › Wanted For. The interest learns from each one that you mark."
        )
        self._stack = QStackedWidget()
        self._stack.addWidget(Empty(self.tr("No interests yet"), how))
        self._stack.addWidget(panel(column(row(self.names, self.arrivals, self.matches), buttons, spacing=10), ""))
        self.present(column(self._stack))
        self.names.currentRowChanged.connect(self._rank)
        session.filing_changed.connect(self._load)
        session.changed.connect(self._load)
        session.selection_changed.connect(self._enable)
        self._load()

    @property
    def _current(self) -> Interest:
        return self._interests[self.names.currentRow()]

    def _load(self) -> None:
        library = self._session.library
        self._session.read(
            self, "all", lambda: (library.interests.all(), library.interests.inbox()), lambda found: self._show(*found)
        )

    def _show(self, interests: list[Interest], inbox: dict[str, list[Hit]]) -> None:
        place = min(max(self.names.currentRow(), 0), len(interests) - 1)
        self.names.clear()
        self._interests, self._inbox = interests, inbox
        self.names.addItems(
            [each.name + (f"  ({len(inbox[each.name])})" if each.name in inbox else "") for each in interests]
        )
        self.names.setCurrentRow(place)
        self._stack.setCurrentIndex(bool(interests))

    def _rank(self, row: int) -> None:
        def show(hits: list[Hit]) -> None:
            self.matches.show_hits(hits, "", False)
            self._enable()

        if row >= 0:
            name, library = self._current.name, self._session.library
            self.arrivals.show_hits(arrivals := self._inbox.get(name, []), str(len(arrivals)), False)
            self.seen.setVisible(bool(arrivals))
            self._session.read(self, "ranked", lambda: library.interests.ranked(name), show, ignore)

    def _enable(self) -> None:
        for each in (self.want, self.reject_it):
            each.setEnabled(any(pane.list.selectionModel().hasSelection() for pane in (self.arrivals, self.matches)))

    def _mark(self, wanted: bool) -> None:
        session = self._session
        session.file(
            partial(session.library.interests.mark, self._current.name, [hit.id for hit in session.selection], wanted)
        )

    def _mark_seen(self) -> None:
        self._session.file(partial(self._session.library.interests.mark_seen, self._current.name))

    def _remove(self) -> None:
        self._session.file(
            partial(self._session.library.interests.remove, self._current.name),
            self.tr("Removed. Edit › Undo brings it back."),
        )

    def _search(self) -> None:
        interest = self._current
        wanted = Refinement("like", self.tr("Wanted for: {}").format(interest.name), interest.wanted)
        unwanted = Refinement("unlike", self.tr("Unwanted for: {}").format(interest.name), interest.unwanted)
        self._session.ask(Query(refinements=tuple(each for each in (wanted, unwanted) if each.values)))
        self.close()

    def _export(self) -> None:
        interest, library = self._current, self._session.library
        actions_of(self._session).export(
            lambda: [Hit(library.document(each), 0) for each in interest.wanted], interest.name
        )

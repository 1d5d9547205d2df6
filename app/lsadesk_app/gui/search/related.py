"""What relates to the selected document: its words, its cluster, and the documents like it."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStackedWidget

from lsadesk.explore.clusters import Cluster
from lsadesk.explore.related import RelatedTerms
from lsadesk.library import Library
from lsadesk.search.request import Hit
from lsadesk.search.searcher import fold_copies
from lsadesk_app.gui.background import ignore
from lsadesk_app.gui.browse.tools import document_links
from lsadesk_app.gui.session import Session
from lsadesk_app.gui.widgets.basics import STRETCH, Label, column, panel, row, tip
from lsadesk_app.gui.widgets.chips import Chip, ChipRow
from lsadesk_app.gui.widgets.empty import Empty

_LISTED = 12
_OVERDUE_AFTER = 600
"""Milliseconds for which the last document's relations may stand beside the next, to spare a flicker."""


@dataclass(frozen=True)
class _Relations:
    terms: RelatedTerms
    similar: list[Hit]


def _relations(library: Library, document: str) -> _Relations:
    similar = library.similar(document, _LISTED, fold_copies=True, snippets=False)
    return _Relations(library.explore.related(document, 6), similar)


def _kin(library: Library, document: str) -> tuple[list[Cluster], list[Hit]]:
    """The document's clusters, and the others in the smallest."""
    clusters = library.explore.clusters_of(document)
    members = library.explore.members(clusters[-1], _LISTED + 1) if clusters else []
    return clusters, fold_copies([Hit(entry, 0) for entry in members if entry.id != document])


class Titles(QListWidget):
    """A short list of documents. Choosing one reads it."""

    def __init__(self, session: Session, name: str) -> None:
        super().__init__()
        self._session, self.hits = session, list[Hit]()
        self.setAccessibleName(name)
        self.setProperty("role", "flat")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setMinimumHeight(40)
        self.itemClicked.connect(self._choose)
        self.itemActivated.connect(self._choose)

    def show_hits(self, hits: list[Hit]) -> None:
        self.hits = hits
        self.clear()
        for hit in hits:
            QListWidgetItem(hit.title, self).setToolTip(tip(f"{hit.title}\n{hit.id}"))

    def _choose(self, item: QListWidgetItem) -> None:
        self._session.select([self.hits[self.row(item)]])


class Related(QStackedWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._empty = session, Empty()
        self.words, self.clusters = ChipRow(lines=2), ChipRow(lines=1)
        self.similar = Titles(session, self.tr("Similar documents"))
        self.members = Titles(session, self.tr("In the same cluster"))
        lists = [
            column(Label(each.accessibleName(), "caption"), each, spacing=2) for each in (self.similar, self.members)
        ]
        cluster = row(Label(self.tr("Cluster"), "caption"), self.clusters, spacing=8)
        words = row(Label(self.tr("Related words"), "caption"), STRETCH, *document_links(session, self), spacing=0)
        self.addWidget(self._empty)
        self.addWidget(panel(column(words, self.words, cluster, row(*lists), margins=(16, 10, 8, 4), spacing=7)))
        self._empty.layout().setContentsMargins(8, 8, 8, 8)  # type: ignore[union-attr]
        self._overdue = QTimer(self, singleShot=True, interval=_OVERDUE_AFTER)
        self._overdue.timeout.connect(partial(self._say, ""))
        session.selection_changed.connect(self._load)
        session.changed.connect(self._load_if_waiting)

    def _load_if_waiting(self) -> None:
        if self.currentWidget() is self._empty:
            self._load()

    def _load(self) -> None:
        session = self._session
        session.background.drop(self, "kin")
        if session.selection:
            if not self._overdue.isActive():
                self._overdue.start()
            library, document = session.library, session.selection[0].id
            work, done = partial(_relations, library, document), partial(self._show, document)
            session.read(self, "related", work, done, self._say, aside=True)
        else:
            session.background.drop(self, "related")
            self._say("")

    def _say(self, reason: str) -> None:
        self._overdue.stop()
        self._empty.say("", reason)
        self.setCurrentWidget(self._empty)

    def _show(self, document: str, found: _Relations) -> None:
        if not (found.terms.own or found.similar):
            self._say(self.tr("This document has no text that relates it to others."))
            return
        self._overdue.stop()
        add = self._session.add_word
        own, near = (
            self.tr("In this document. Click to add it."),
            self.tr("Related, though not in it. Click to add it."),
        )
        words = [Chip(each.term, partial(add, each.term), hint=own) for each in found.terms.own]
        self.words.show_items(
            [*words, *(Chip(each.term, partial(add, each.term), "near", near) for each in found.terms.near)]
        )
        self.similar.show_hits(found.similar)
        self.clusters.show_items([Label(self.tr("Finding the subjects…"), "muted")])
        self.members.show_hits([])
        self.setCurrentIndex(1)
        # Not aside: a large library's first clustering is slow, and would hold up the next document's words.
        work = partial(_kin, self._session.library, document)
        self._session.read(self, "kin", work, lambda kin: self._show_kin(*kin), ignore)

    def _show_kin(self, clusters: list[Cluster], members: list[Hit]) -> None:
        self.clusters.show_items(
            Chip(f"{step}{cluster.label} ({cluster.size:,})", partial(self._session.open_cluster, cluster))
            for step, cluster in zip(("", "› "), clusters[:1] + clusters[1:][-1:], strict=False)
        )
        self.members.show_hits(members)

"""The Browse view: the cluster tree and its documents, the map, and the preview."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from lsadesk.explore.clusters import MOST_CLUSTERS, Cluster
from lsadesk.search.request import Hit
from lsadesk.search.searcher import fold_copies
from lsadesk.store.entries import Entry
from lsadesk_app.gui.browse import tools
from lsadesk_app.gui.browse.map_panel import MapPanel
from lsadesk_app.gui.browse.tree import ClusterTreeView
from lsadesk_app.gui.document_actions import actions_of
from lsadesk_app.gui.reading.preview import Preview
from lsadesk_app.gui.session import Session
from lsadesk_app.gui.widgets.basics import Label, Line, column, panel, row, tool
from lsadesk_app.gui.widgets.chips import Chip, ChipRow
from lsadesk_app.gui.widgets.empty import Empty
from lsadesk_app.gui.widgets.hit_list import HitList
from lsadesk_app.gui.widgets.prompts import ask_name
from lsadesk_app.gui.widgets.splitter import Splitter

_PAGE = 100


class BrowseView(QStackedWidget):
    """It does no work until it is shown."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._explore = session, session.library.explore
        self._count: int | None = None
        self._lassoed: NDArray[np.int64] | None = None
        self._listed: Cluster | None = None
        self._is_stale = True
        self.tree, self.map = ClusterTreeView(session), MapPanel(session)
        self.documents = HitList(session, self.tr("Documents of the cluster"))
        self.waiting = Empty(self.tr("Finding the subjects…"))
        left = Splitter("clusters", {self._tree_panel(): 310, self._documents_panel(): 310}, Qt.Orientation.Vertical)
        middle = panel(column(self._header(), self.map, spacing=0))
        self.addWidget(self.waiting)
        self.addWidget(Splitter("browse", {left: 420, middle: 540, Preview(session): 320}))
        self.tree.chosen.connect(self._show_choice)
        self.map.canvas.cluster_clicked.connect(self._choose)
        self.map.selected.connect(self._choose_texts)
        self.documents.wants_more.connect(lambda: self._list(len(self.documents.hits) + _PAGE))
        session.changed.connect(self._reload)

    def _tree_panel(self) -> QWidget:
        self.coarser = tool(self.tr("Coarser: fewer clusters"), partial(self._step, -1), "minus")
        self.finer = tool(self.tr("Finer: more clusters"), partial(self._step, 1), "plus")
        self._automatic = tool(self.tr("Automatic"), partial(self._divide_into, None))
        self._automatic.hide()
        self._tally = Line("", "heading")
        top = row(self._tally, self._automatic, self.coarser, self.finer, margins=(14, 8, 8, 2), spacing=2)
        return panel(column(top, row(self.tree, margins=(6, 0, 4, 0)), spacing=2))

    def _documents_panel(self) -> QWidget:
        self._caption = Label("", "caption")
        return panel(column(row(self._caption, margins=(14, 10, 8, 2)), self.documents, spacing=2))

    def _header(self) -> QWidget:
        session = self._session
        self.title, self.size_line, self.terms = Line("", "title"), Line("", "muted"), ChipRow(1)
        self.rename = tool(self.tr("Rename…"), self._ask_name)
        self.search_within = tool(self.tr("Search within"), lambda: session.search_within(*self._scope(), afresh=True))
        self.graph = tool(self.tr("Concept graph"), lambda: tools.open_graph(session, self, *self._scope()))
        self._clear = tool(self.tr("Back to the whole library"), partial(self._choose, None), "close")
        self._for_library = (
            tool(self.tr("Topics"), lambda: tools.open_topics(session, self)),
            tool(self.tr("Words"), lambda: tools.open_word(session, self, session.query.text)),
            tool(self.tr("Duplicates"), lambda: tools.open_duplicates(session, self)),
        )
        self.title.setMinimumHeight(self._clear.sizeHint().height())
        actions = row(self.size_line, self.search_within, self.graph, self.rename, *self._for_library, spacing=2)
        lines = row(self.title, self._clear), actions, self.terms
        header = panel(column(*lines, margins=(14, 8, 8, 4), spacing=3))
        header.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        return header

    def showEvent(self, event: QShowEvent) -> None:
        self._reload() if self._is_stale else self.map.light_hits()

    def _reload(self) -> None:
        self._is_stale = not self.isVisible()
        if not self._is_stale:
            self._session.read(self, "tree", partial(self._explore.clusters, self._count), self._show, self._show_none)

    def _show_none(self, reason: str) -> None:
        self.waiting.say(self.tr("Nothing to browse yet"), reason)
        self.setCurrentIndex(0)

    def _show(self, clusters: list[Cluster]) -> None:
        if not clusters:
            self._show_none(self.tr("No document has enough text to be grouped."))
            return
        self.setCurrentIndex(1)
        self._tally.setText(self.tr("{} clusters").format(len(clusters)) if clusters[1:] else self.tr("1 cluster"))
        self.coarser.setEnabled(len(clusters) > 1)
        pairs = zip(clusters, self.tree.top, strict=True)
        if clusters != self.tree.top or not all(np.array_equal(new.texts, old.texts) for new, old in pairs):
            self.tree.show_clusters(clusters)
        self.map.show_clusters(clusters)
        self._show_choice()

    def _step(self, direction: int) -> None:
        count = self._count or len(self.tree.top)
        self._divide_into(min(max(count + direction * max(count // 4, 1), 1), MOST_CLUSTERS))

    def _divide_into(self, count: int | None) -> None:
        self._count = count
        self._automatic.setVisible(count is not None)
        self._reload()

    def _choose(self, cluster: Cluster | None) -> None:
        self._lassoed = None
        self.tree.choose(cluster)
        self._show_choice()

    def _choose_texts(self, texts: frozenset[int]) -> None:
        self.tree.choose(None)
        self._lassoed = np.array(sorted(texts), np.int64) if texts else None
        self._show_choice()

    def _choice(self) -> Cluster | None:
        """What a lasso took is shown as a cluster is."""
        if self.tree.cluster or self._lassoed is None:
            return self.tree.cluster
        return Cluster(0, self.tr("Selection"), len(self._lassoed), 0, texts=self._lassoed)

    def _scope(self) -> tuple[str, frozenset[int]]:
        choice = self._choice()
        return (choice.label, self._explore.texts(choice)) if choice else ("", frozenset())

    def _show_choice(self) -> None:
        self._lassoed = None if self.tree.cluster else self._lassoed
        choice, session = self._choice(), self._session
        size = choice.size if choice else sum(cluster.size for cluster in self.tree.top)
        self.title.setText(choice.label if choice else self.tr("The whole library"))
        self.size_line.setText(self.tr("{:,} documents").format(size) if size != 1 else self.tr("1 document"))
        for control in (self.search_within, self.graph, self._clear, *self._for_library):
            control.setVisible((choice is None) == (control in self._for_library))
        self.rename.setVisible(self.tree.cluster is not None)
        self._caption.setText(self.tr("Most typical first") if choice else self.tr("A typical document of each"))
        self._show_terms(choice.terms if choice else tuple(term for each in self.tree.top for term in each.terms[:1]))
        is_same = (choice and choice.id) == (self._listed and self._listed.id) and self._lassoed is None
        if not is_same and self._lassoed is None:
            self.map.close_in(choice.texts if choice else None)
        self.map.focus_on(choice.texts if choice else None, self.tree.names_for_map())
        if choice and not choice.terms:
            session.read(self, "terms", partial(self._explore.key_terms, choice.texts), self._show_terms)
        else:
            session.background.drop(self, "terms")
        self._listed = choice
        self._list(max(len(self.documents.hits), _PAGE) if is_same else _PAGE, is_same)

    def _show_terms(self, terms: tuple[str, ...]) -> None:
        explore = partial(tools.open_word, self._session, self)
        hint = self.tr("Explore “{}”")
        self.terms.show_items(
            Chip(term, partial(explore, term), hint=hint.format(term)) for term in dict.fromkeys(terms)
        )

    def _list(self, limit: int, keep_place: bool = True) -> None:
        choice, top, members = self._listed, self.tree.top, self._explore.members
        work: Callable[[], list[Entry]] = (
            partial(members, choice, limit) if choice else lambda: [each for one in top for each in members(one, 1)]
        )

        def show(found: list[Entry]) -> None:
            self.documents.fetch_all = (lambda most: _folded(members(choice, 2 * most))[:most]) if choice else None
            self.documents.show_hits(_folded(found), keep_place)

        self._session.read(self, "list", work, show)

    def export(self) -> None:
        """The chosen cluster's documents, or else those of every cluster."""
        chosen, members = [choice] if (choice := self._choice()) else self.tree.top, self._explore.members
        if chosen:
            actions_of(self._session).export(
                lambda: [Hit(entry, 0) for cluster in chosen for entry in members(cluster)], self.title.text()
            )

    def _ask_name(self) -> None:
        if cluster := self.tree.cluster:
            question = self.tr("A name for this cluster (found as “{}”):").format(cluster.found_label)
            ask_name(self, question, partial(self.name, cluster), dict.fromkeys([cluster.label, cluster.found_label]))

    def name(self, cluster: Cluster, name: str) -> None:
        self._session.write(self, partial(self._explore.rename, cluster, name), self.tree.show_name)


def _folded(entries: list[Entry]) -> list[Hit]:
    return fold_copies([Hit(entry, 0) for entry in entries])

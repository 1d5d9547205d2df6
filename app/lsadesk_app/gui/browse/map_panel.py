"""The map with its controls. It follows the query and the selected document."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import Signal
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QFrame, QStackedWidget, QToolTip

from lsadesk.explore.clusters import Cluster
from lsadesk.explore.map import DocumentMap
from lsadesk.search.request import Hit
from lsadesk.store.entries import Entry
from lsadesk_app.gui.background import ignore
from lsadesk_app.gui.browse.canvas import Points
from lsadesk_app.gui.browse.map_canvas import MapCanvas, Signpost
from lsadesk_app.gui.session import Session
from lsadesk_app.gui.widgets.basics import Line, column, row, tip, tool
from lsadesk_app.gui.widgets.empty import Empty

_MOST_LIT = 1000


class MapPanel(QFrame):
    selected = Signal(object)
    """The text numbers inside a lasso."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._explore = session, session.library.explore
        self._clusters: Sequence[Cluster] = ()
        self._named: Sequence[Cluster] = ()
        self._focus: NDArray[np.int64] | None = None
        self.canvas, self._faces, self.hint = MapCanvas(), QStackedWidget(), Line("", "muted")
        self._waiting = Empty(self.tr("Drawing the map…"), self.tr("This takes a few seconds, the first time only."))
        self._faces.addWidget(self._waiting)
        self._faces.addWidget(self.canvas)
        self.lasso = tool(self.tr("Select by drawing around documents (or Shift-drag)"), picture="lasso")
        self.lasso.setCheckable(True)
        self.lasso.toggled.connect(lambda on: setattr(self.canvas, "is_lassoing", on))
        controls = (
            tool(self.tr("Zoom out"), lambda: self.canvas.zoom_by(1 / 1.5), "minus"),
            tool(self.tr("Zoom in"), lambda: self.canvas.zoom_by(1.5), "plus"),
            tool(self.tr("Show the whole map"), self.canvas.fit, "fit"),
            tool(self.tr("Export the map as a picture"), lambda: self.canvas.export(session), "save"),
        )
        self.setProperty("surface", "base")
        self.setLayout(column(self._faces, row(self.hint, self.lasso, *controls, margins=(14, 2, 8, 6), spacing=2)))
        self.canvas.pointed.connect(self._name_text)
        self.canvas.text_clicked.connect(self._select_text)
        self.canvas.lassoed.connect(self._select_inside)
        session.query_changed.connect(self.light_hits)
        session.selection_changed.connect(self._mark_selection)

    def show_clusters(self, clusters: Sequence[Cluster]) -> None:
        self._clusters = clusters
        self._session.read(self, "map", self._explore.map, self._show_map, self._show_failure)

    def _show_failure(self, reason: str) -> None:
        self._waiting.say(self.tr("No map"), reason)
        self._faces.setCurrentWidget(self._waiting)

    def _show_map(self, found: DocumentMap) -> None:
        self.canvas.show_map(found, self._clusters)
        self._faces.setCurrentWidget(self.canvas)
        self.focus_on(self._focus, self._named)
        self.light_hits()

    def close_in(self, texts: NDArray[np.int64] | None) -> None:
        """Show the part of the map where most of these texts are, or all of it."""
        found = self.canvas.map
        if texts is not None and len(places := found.places(texts)):
            self.canvas.zoom_to(np.quantile(found.points[places], [0.07, 0.93], axis=0))
        else:
            self.canvas.fit()

    def focus_on(self, texts: NDArray[np.int64] | None, named: Sequence[Cluster]) -> None:
        """Dim all but these texts, and write these clusters' names on the map."""
        self._focus, self._named, found = texts, named, self.canvas.map

        def signposts() -> list[Signpost]:
            return [Signpost(cluster, heart) for cluster in named if (heart := found.heart(cluster.texts))]

        def show(made: list[Signpost]) -> None:
            self.canvas.signposts, self.canvas.focus = made, None if texts is None else found.places(texts)
            self.canvas.redraw()

        self._session.read(self, "names", signposts, show)

    def light_hits(self) -> None:
        query, library = self._session.query, self._session.library

        def hits() -> set[int] | None:
            return library.search(query.request(limit=_MOST_LIT, snippets=False)).texts if query else None

        def show(texts: set[int] | None) -> None:
            self.canvas.lit = None if texts is None else self.canvas.map.places(texts)
            self.canvas.redraw()
            lit = self.tr("Results of the search are lit.") if texts else self.tr("Nothing matches the search.")
            self.hint.setText(self.tr("Alike documents lie close together.") if texts is None else lit)

        if self.isVisible():
            self._session.read(self, "hits", hits, show, ignore)

    def _mark_selection(self) -> None:
        self.canvas.current = self._session.selection[0].entry.text if self._session.selection else 0
        self.canvas.update()

    def _name_text(self, text: int) -> None:
        def show(entries: list[Entry]) -> None:
            QToolTip.showText(QCursor.pos(), tip("".join(f"{each.title}\n{each.id}" for each in entries[:1])), self)

        self._session.read(self, "pointed", lambda: self._explore.entries([text] if text else []), show, ignore)

    def _select_text(self, text: int) -> None:
        def select(entries: list[Entry]) -> None:
            self._session.select([Hit(entry, 0) for entry in entries[:1]])

        self._session.read(self, "clicked", lambda: self._explore.entries([text]), select)

    def _select_inside(self, outline: Points) -> None:
        found = self.canvas.map
        self.lasso.setChecked(False)
        self._session.read(self, "lasso", lambda: found.inside(outline.astype(np.float32)), self.selected.emit)

"""The drawer of filters, each with the number of results that it would leave."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtWidgets import (
    QFrame,
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
)

from lsadesk.errors import NotReadyError
from lsadesk.explore.clusters import Cluster
from lsadesk.library import Library
from lsadesk.search.facets import MOST_COUNTED, Facets
from lsadesk.search.request import Request
from lsadesk_app.gui.background import ignore
from lsadesk_app.gui.query import Refinement
from lsadesk_app.gui.session import Session
from lsadesk_app.gui.theme import font
from lsadesk_app.gui.widgets.basics import Label, column, tip

_SHOWN, _MOST = 6, 100
Counted = list[tuple[Cluster, frozenset[int], int]]


def _count(library: Library, request: Request) -> tuple[Facets, Counted]:
    facets = library.facets(request)
    try:
        clusters = [(cluster, library.explore.texts(cluster)) for cluster in library.explore.clusters()]
    except NotReadyError:
        clusters = []
    counted = [(cluster, texts, sum(map(texts.__contains__, facets.texts))) for cluster, texts in clusters]
    return facets, sorted(counted, key=lambda each: -each[2])


class _Shortener(QStyledItemDelegate):
    """Folders differ at the end, and every other name at the start."""

    def initStyleOption(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> None:
        super().initStyleOption(option, index)
        if index.parent().data() == self.tr("Folder"):
            option.textElideMode = Qt.TextElideMode.ElideMiddle


class Filters(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._opened = session, set[str]()
        self._choices: list[Callable[[], object]] = []
        self.setProperty("surface", "base")
        self.setMinimumWidth(170)
        self.tree = tree = QTreeWidget(columnCount=2)
        tree.setHeaderHidden(True)
        tree.setIndentation(0)
        tree.setItemDelegate(_Shortener(tree))
        tree.setProperty("role", "flat")
        tree.setAccessibleName(self.tr("Filters"))
        tree.header().setStretchLastSection(False)
        tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        tree.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        tree.itemClicked.connect(self._choose)
        tree.itemActivated.connect(self._choose)
        self._partly = Label(self.tr("Counted among the best {:,}").format(MOST_COUNTED), "muted", wrap=True)
        self._partly.hide()
        self.setLayout(column(tree, self._partly, margins=(10, 4, 2, 4)))
        for signal in (session.query_changed, session.changed, session.filing_changed):
            signal.connect(self._load)

    def showEvent(self, event: object) -> None:
        self._load()

    def _load(self) -> None:
        session = self._session
        if self.isVisible():
            work = partial(_count, session.library, session.query.request(typing=session.is_typing))
            session.read(self, "counts", work, lambda found: self._show(*found), ignore, aside=True)

    def _show(self, facets: Facets, clusters: Counted) -> None:
        session = self._session
        self.tree.clear()
        self._choices = []
        within = [
            (each.label, count, partial(session.search_within, each.label, texts)) for each, texts, count in clusters
        ]
        self._section(self.tr("Cluster"), [each for each in within if each[1]])
        names = {"tag": self.tr("Tag"), "type": self.tr("Type"), "folder": self.tr("Folder"), "date": self.tr("Date")}
        for field, name in (names | {"author": self.tr("Author"), "language": self.tr("Language")}).items():
            values = [each for each in facets.values if each.field == field][:_MOST]
            chips = [Refinement("filter", f"{name}: {each.label}", (each.clause,)) for each in values]
            pairs = zip(values, chips, strict=True)
            self._section(name, [(each.label, each.count, partial(session.refine, chip)) for each, chip in pairs])
        self.tree.expandAll()
        self._partly.setVisible(not facets.complete)

    def _section(self, name: str, values: list[tuple[str, int, Callable[[], object]]]) -> None:
        if not values:
            return
        section = QTreeWidgetItem(self.tree, [name])
        section.setFlags(Qt.ItemFlag.ItemIsEnabled)
        section.setFont(0, font(0.95, bold=True))
        section.setTextAlignment(0, Qt.AlignmentFlag.AlignBottom)
        section.setSizeHint(0, QSize(0, 2 * self.fontMetrics().height()))
        if name not in self._opened and len(values) > _SHOWN + 1:
            values = [*values[:_SHOWN], (self.tr("More…"), 0, partial(self._open, name))]
        for label, count, chosen in values:
            item = QTreeWidgetItem(section, [label, f"{count:,}" if count else ""])
            item.setToolTip(0, tip(label))
            item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            item.setData(0, Qt.ItemDataRole.UserRole, len(self._choices))
            self._choices.append(chosen)

    def _open(self, name: str) -> None:
        self._opened.add(name)
        self._load()

    def _choose(self, item: QTreeWidgetItem) -> None:
        if item.parent():
            self._choices[item.data(0, Qt.ItemDataRole.UserRole)]()

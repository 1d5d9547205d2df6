"""The cluster tree. A cluster's children are fetched when it is first opened or selected."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from lsadesk.explore.clusters import Cluster
from lsadesk_app.gui.browse.palette import dot
from lsadesk_app.gui.session import Session
from lsadesk_app.gui.theme import colours, theme
from lsadesk_app.gui.widgets.basics import tip

_ARROW = QTreeWidgetItem.ChildIndicatorPolicy


class _Item(QTreeWidgetItem):
    def __init__(self, cluster: Cluster) -> None:
        super().__init__()
        self.below: list[Cluster] | None = None if cluster.is_divisible else []
        self.setChildIndicatorPolicy(_ARROW.ShowIndicator if cluster.is_divisible else _ARROW.DontShowIndicator)
        self.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.present(cluster)

    def present(self, cluster: Cluster) -> None:
        self.cluster = cluster
        self.setText(0, cluster.label)
        self.setText(1, f"{cluster.size:,}")
        self.setToolTip(0, tip("\n".join(filter(None, [cluster.label, ", ".join(cluster.terms)]))))
        self.setIcon(0, dot(cluster.colour, 13 if cluster.above else 22))
        self.setForeground(1, QColor(colours().muted))


class ClusterTreeView(QTreeWidget):
    chosen = Signal()
    """The selection changed, or the selected cluster's children came."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.top: Sequence[Cluster] = ()
        self._items: dict[int, _Item] = {}
        self._opened: set[int] = set()
        self._wanted = 0
        self.setAccessibleName(self.tr("Clusters"))
        self.setProperty("role", "flat")
        self.setColumnCount(2)
        self.setHeaderHidden(True)
        self.setIndentation(16)
        self.setIconSize(QSize(16, 16))
        self.setUniformRowHeights(True)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.itemExpanded.connect(self._fetch)
        self.itemSelectionChanged.connect(self._selection_changed)
        theme.changed.connect(self._recolour)

    def _selected(self) -> _Item | None:
        return next((item for item in self.selectedItems() if isinstance(item, _Item)), None)

    @property
    def cluster(self) -> Cluster | None:
        return item.cluster if (item := self._selected()) else None

    def names_for_map(self) -> Sequence[Cluster]:
        """The selected cluster's children, or itself if it has none; with no selection, the top level."""
        return (item.below or [item.cluster]) if (item := self._selected()) else self.top

    def show_clusters(self, clusters: Sequence[Cluster]) -> None:
        """What was open or selected stays so, if it is still there."""
        self._opened = {number for number, item in self._items.items() if item.isExpanded()}
        self._wanted, self.top, self._items = self.cluster.id if self.cluster else 0, clusters, {}
        self.clear()
        self._add(self.invisibleRootItem(), clusters)

    def choose(self, cluster: Cluster | None) -> None:
        self._wanted = 0
        if cluster and cluster.id in self._items:
            self.setCurrentItem(self._items[cluster.id])
            self._items[cluster.id].setSelected(True)
        else:
            self.clearSelection()

    def show_name(self, renamed: Cluster) -> None:
        if item := self._items.get(renamed.id):
            item.present(replace(item.cluster, label=renamed.label))
        self.top = [self._items[each.id].cluster for each in self.top]
        for item in self._items.values():
            item.below = item.below and [self._items[each.id].cluster for each in item.below]
        self.chosen.emit()

    def _add(self, parent: QTreeWidgetItem, clusters: Sequence[Cluster]) -> None:
        for cluster in clusters:
            parent.addChild(self._items.setdefault(cluster.id, _Item(cluster)))
        for cluster in clusters:
            self._items[cluster.id].setExpanded(cluster.id in self._opened)
            if cluster.id == self._wanted:
                self.choose(cluster)

    def _selection_changed(self) -> None:
        if item := self._selected():
            self._fetch(item)
        self.chosen.emit()

    def _fetch(self, item: _Item) -> None:
        cluster, explore = item.cluster, self._session.library.explore

        def show(children: list[Cluster]) -> None:
            if self._items.get(cluster.id) is item and item.below is None:
                item.below = children
                item.setChildIndicatorPolicy(_ARROW.DontShowIndicatorWhenChildless)
                self._add(item, children)
                if item.isSelected():
                    self.chosen.emit()

        if item.below is None:
            self._session.read(self, f"below {cluster.id}", lambda: explore.subclusters(cluster), show)

    def _recolour(self) -> None:
        for item in self._items.values():
            item.present(item.cluster)

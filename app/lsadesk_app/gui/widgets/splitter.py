"""A splitter that remembers where the user left it."""

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtWidgets import QSplitter, QWidget

from lsadesk_app.gui.preferences import preferences


class Splitter(QSplitter):
    def __init__(self, name: str, sizes: dict[QWidget, int], way: Qt.Orientation = Qt.Orientation.Horizontal) -> None:
        """`sizes` are in pixels, for a small window. The small ones stay as they are when it grows."""
        super().__init__(way)
        self._key = f"splitters/{name}"
        for place, (widget, size) in enumerate(sizes.items()):
            self.addWidget(widget)
            self.setStretchFactor(place, size > 250)
        self.setSizes(list(sizes.values()))
        if isinstance(state := preferences().value(self._key), QByteArray):
            self.restoreState(state)
        self.setHandleWidth(1)
        self.setChildrenCollapsible(False)
        self.splitterMoved.connect(self._remember)

    def _remember(self) -> None:
        preferences().setValue(self._key, self.saveState())

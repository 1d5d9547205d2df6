"""The list of words under the search box."""

from PySide6.QtCore import QEvent, QObject, QPoint, QStringListModel, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QAbstractItemView, QListView, QWidget


class Completions(QListView):
    """It lies over the page. A pop-up window would take the keyboard, and swallow the next click on a result."""

    def __init__(self, words: QStringListModel, page: QWidget) -> None:
        super().__init__(page)
        self._words = words
        self.setModel(words)
        self.setAccessibleName(self.tr("Completions"))
        self.setProperty("role", "completions")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.hide()

    def show_at(self, corner: QPoint) -> None:
        """`corner` is on the screen."""
        self.ensurePolished()
        height = self.sizeHintForRow(0) * self._words.rowCount() + 2 * self.frameWidth()
        self.resize(self.sizeHintForColumn(0) + 40, height)
        if page := self.parentWidget():
            self.move(page.mapFromGlobal(corner))
        self.raise_()
        self.show()
        self.window().windowHandle().installEventFilter(self)

    def step(self, step: int) -> None:
        """Past either end, nothing is chosen."""
        row = (self.currentIndex().row() + 1 + step) % (self._words.rowCount() + 1) - 1
        self.setCurrentIndex(self._words.index(row))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched.isWindowType() and event.type() == QEvent.Type.MouseButtonPress and isinstance(event, QMouseEvent):
            self.setVisible(
                self.isVisible() and self.rect().contains(self.mapFromGlobal(event.globalPosition().toPoint()))
            )
        return False

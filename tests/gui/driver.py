"""Using the real main window as a person would. The tests, the benchmarks and the screenshots share this."""

import time

from PySide6.QtCore import QEvent, QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QInputDialog, QLineEdit, QMenu

from lsadesk_app.gui.window import MainWindow


def until(condition, seconds=90):
    """QTest's waits hold Python's lock, and so starve the background threads."""
    deadline = time.monotonic() + seconds
    while True:
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if condition():
            return
        assert time.monotonic() < deadline, "the window never got there"
        QTimer.singleShot(3, (loop := QEventLoop()).quit)
        loop.exec()


def click(widget):
    QTest.mouseClick(widget, Qt.MouseButton.LeftButton)


class Driver:
    def __init__(self, size=(1280, 720)):
        self.window = MainWindow()
        self.window.resize(*size)
        self.window.show()
        self.window.activateWindow()

    @property
    def workspace(self):
        return self.window.workspace

    @property
    def session(self):
        return self.workspace.session

    @property
    def view(self):
        return self.workspace.search

    def settle(self):
        for _ in range(3):
            until(lambda: self.window.background.is_idle and (not self.workspace or self.session.background.is_idle))

    def ready(self, seconds=90):
        """Until indexing has nothing left to do."""
        self.settle()
        until(lambda: self.workspace and self.session.is_settled and self.session.background.is_idle, seconds)
        self.settle()

    def open(self, folder):
        self.window.open_folder(folder)
        self.ready()

    def type(self, text):
        self.workspace.box.selectAll()
        QTest.keyClicks(self.workspace.box, text)
        QTest.keyClick(self.workspace.box, Qt.Key.Key_Return)
        self.settle()

    def pick(self, view, row, modifier=Qt.KeyboardModifier.NoModifier):
        view.scrollTo(index := view.model().index(row, 0))
        QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, modifier, view.visualRect(index).center())
        self.settle()

    def menu(self, *names):
        holder = self.window.menuBar()
        for name in names:
            (action,) = [each for each in holder.actions() if each.text().replace("&", "").split("\t")[0] == name]
            holder = QMenu.menuInAction(action)
        assert action.isEnabled()
        action.trigger()
        self.settle()

    def dialog(self, kind):
        return [each for each in self.window.findChildren(kind) if each.isVisible()][-1]

    def answer(self, text):
        (dialog := self.dialog(QInputDialog)).setTextValue(text)
        dialog.accept()
        self.settle()

    def give_path(self, path):
        (dialog := self.dialog(QFileDialog)).setDirectory(str(path.parent))
        dialog.findChild(QLineEdit, "fileNameEdit").setText(path.name)
        dialog.accept()
        self.settle()

    def close(self):
        self.settle()
        self.window.close()
        self.window.finish()
        self.window.deleteLater()
        until(lambda: True)

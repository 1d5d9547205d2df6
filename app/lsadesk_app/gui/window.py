"""The main window: which library is open, and the way to another."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, QMimeData, QSize, Qt, Signal
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtWidgets import QDialog, QMainWindow, QMenu, QWidget

from lsadesk.library import Library
from lsadesk.store.entries import loaded_path, stored_path
from lsadesk.store.home import Home
from lsadesk.store.sample import sample_folder
from lsadesk.text.words import displayable
from lsadesk_app.gui.background import Background, ignore
from lsadesk_app.gui.dialogs.libraries import LibrariesDialog
from lsadesk_app.gui.dialogs.trouble import show_about
from lsadesk_app.gui.menus import LibraryMenus
from lsadesk_app.gui.preferences import preferences
from lsadesk_app.gui.right_of_way import right_of_way
from lsadesk_app.gui.theme import icon
from lsadesk_app.gui.welcome import Welcome
from lsadesk_app.gui.widgets.basics import literal, tell_user
from lsadesk_app.gui.widgets.prompts import ask_folder, make_action
from lsadesk_app.gui.workspace import Workspace

_LAST = "last-folder"
_FRAME = QSize(8, 40)


class MainWindow(QMainWindow):
    libraries_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.workspace: Workspace | None = None
        self.background, self._endings = Background(self), list[Future[object]]()
        self.background.failed.connect(partial(tell_user, self))
        self.setWindowIcon(icon("lsadesk"))
        self.setAcceptDrops(True)
        self.setMinimumSize(900, 560)
        self.resize(QSize(1280, 800).boundedTo(self.screen().availableSize() - _FRAME))
        if isinstance(geometry := preferences().value("geometry"), QByteArray):
            self.restoreGeometry(geometry)
        self._open = make_action(self, self.tr("&Open a Folder…"), self._choose, QKeySequence.StandardKey.Open)
        self._sample = make_action(self, self.tr("Open the &Sample Library"), self._try_sample)
        self._manage = make_action(self, self.tr("&Libraries…"), self._show_libraries, "Ctrl+Shift+O")
        self._quit = make_action(self, self.tr("&Quit"), self.close, "Ctrl+Q")
        self._about = make_action(self, self.tr("&About LSA Desk"), partial(show_about, self))
        self._quit.setMenuRole(QAction.MenuRole.QuitRole)
        self._about.setMenuRole(QAction.MenuRole.AboutRole)
        self._file, self._help, self._switcher = (
            QMenu(self.tr("&File"), self),
            QMenu(self.tr("&Help"), self),
            QMenu(self),
        )
        self._put(Welcome(self._choose, self._try_sample))

    def resume(self) -> None:
        if isinstance(last := preferences().value(_LAST), QByteArray):
            self.open_folder(Path(loaded_path(bytes(last.data()))))

    def open_folder(self, folder: Path) -> None:
        self._open_library(lambda: Library.open(folder))

    def _try_sample(self) -> None:
        self._open_library(lambda: Library.open(sample_folder()))

    def _choose(self) -> None:
        ask_folder(self, self.tr("Choose a folder to search"), self.open_folder)

    def _show_libraries(self) -> None:
        LibrariesDialog(self)

    def _open_library(self, opener: Callable[[], Library]) -> None:
        self.background.write(self, opener, self._enter)

    def _enter(self, library: Library) -> None:
        if self.workspace and self.workspace.session.library.home == library.home:
            self.background.write(self, library.close)
            return
        self._leave()
        self.workspace = Workspace(library, self._switcher, partial(self.locate, library.home))
        preferences().setValue(_LAST, QByteArray(stored_path(str(library.folder))))
        self._put(self.workspace)

    def _leave(self) -> None:
        if self.workspace:
            for dialog in self.findChildren(QDialog):
                if not isinstance(dialog, LibrariesDialog):  # Any other would act on a closed library.
                    dialog.close()
            self._endings.append(self.workspace.session.close())
            self.workspace = None

    def _put(self, page: QWidget) -> None:
        self.menuBar().clear()
        self._file.clear()
        self._help.clear()
        self._file.addActions([self._open, self._sample, self._manage])
        menus, workspace = [], self.workspace
        if workspace:
            own = LibraryMenus(workspace)
            self._file.addSeparator()
            self._file.addMenu(own.exports)
            self._file.addAction(own.import_notes)
            self._help.addAction(workspace.query_help)
            menus = own.menus
        self._file.addSeparator()
        self._file.addAction(self._quit)
        self._help.addAction(self._about)
        for menu in (self._file, *menus, self._help):
            self.menuBar().addMenu(menu)
        self.setWindowTitle(
            f"{displayable(workspace.session.library.folder.name)} – LSA Desk" if workspace else "LSA Desk"
        )
        self.setCentralWidget(page)
        page.show()  # Qt would show it later, and give it no focus if the window became active meanwhile.
        page.setFocus()
        self._list_libraries()

    def _list_libraries(self) -> None:
        def show(homes: list[Home]) -> None:
            self._switcher.clear()
            for home in sorted(homes, key=lambda home: home.folder.name.casefold()):
                action = make_action(self._switcher, literal(home.folder.name), partial(self.open_folder, home.folder))
                action.setCheckable(self._is_open(home))
                action.setChecked(True)
                self._switcher.addAction(action)
            self._switcher.addSeparator()
            self._switcher.addActions([self._open, self._manage])
            self.libraries_changed.emit()

        self.background.read(self, "libraries", Library.known, show)

    def _is_open(self, home: Home) -> bool:
        return bool(self.workspace and self.workspace.session.library.home == home)

    def _change(self, home: Home, change: Callable[[Library], object], then: Callable[[], object]) -> None:
        """Close the library if it is open, and change it once its processes have ended."""
        if self._is_open(home):
            self._leave()
            preferences().remove(_LAST)
            self._put(Welcome(self._choose, self._try_sample))

        def work() -> None:
            wait(list(self._endings))
            with Library(home) as library:
                change(library)

        self.background.write(self, work, lambda _: then())

    def locate(self, home: Home) -> None:
        def move(folder: Path) -> None:
            self._change(home, lambda library: library.relocate(folder), partial(self.open_folder, folder))

        ask_folder(self, self.tr("Where is the folder now?"), move)

    def forget(self, home: Home, keep_notes: bool) -> None:
        self._change(home, lambda library: library.forget(keep_notes), self._list_libraries)

    def finish(self) -> None:
        """After closing: wait until the user's last change is stored and every process has ended."""
        wait(self._endings)

    def event(self, event: QEvent) -> bool:
        """All that the window shows is painted within one of these."""
        with right_of_way():
            return super().event(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        preferences().setValue("geometry", self.saveGeometry())
        preferences().sync()
        self._leave()
        if not self.background.is_closed:
            self._endings.append(self.background.close(ignore))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.source() is None and _dropped(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)  # A file manager must not think that it moved the folder.
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        if folder := _dropped(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
            self.open_folder(folder)


def _dropped(data: QMimeData) -> Path | None:
    return next((Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()), None)

"""One open library as every view sees it: its state, the query, the selection, and the way to its background work."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from lsadesk.explore.clusters import Cluster
from lsadesk.explore.filing import Filed
from lsadesk.indexing.watch import Activity, Command, Watch
from lsadesk.library import Library, Status
from lsadesk.machine import release_memory
from lsadesk.search.request import Hit
from lsadesk.store.entries import Entry
from lsadesk_app.gui.background import Background, ignore
from lsadesk_app.gui.query import History, Query, Refinement


class Session(QObject):
    changed = Signal()
    """The index has something new. `status` is already up to date."""
    activity_changed = Signal()
    filing_changed = Signal()
    """`filed` is up to date."""
    query_changed = Signal()
    navigated = Signal()
    """The query changed other than by typing, so the Search view should come forward."""
    selection_changed = Signal()
    message = Signal(str)
    """For the status bar."""
    closing = Signal()
    """The last chance to ask for a write."""
    _heard = Signal(object)

    def __init__(self, library: Library, parent: QObject | None = None) -> None:
        """`library` is for background work only: no view calls it on the window's thread."""
        super().__init__(parent)
        self.library, self.background, self.history = library, Background(self), History()
        self.read, self.write = self.background.read, self.background.write
        self.status: Status | None = None
        self.activity = Activity()
        self.is_settled = False
        """The folder has been looked through at least once, and nothing is going on."""
        self.filed: dict[str, Filed] = {}
        self._drafts: dict[str, str] = {}
        self.selection: list[Hit] = []
        self.is_typing = False
        self._watch: Watch | None = None
        self._heard.connect(self._on_activity)
        self._reload()
        self.tell("update")

    def close(self) -> Future[object]:
        """Ends every process. The future is done once the user's last change is stored."""
        self.closing.emit()
        return self.background.close(self._shut_down)

    def _shut_down(self) -> None:
        if self._watch:
            self._watch.close()
        self.library.close()
        release_memory()

    # Indexing

    def tell(self, command: Command, paths: tuple[str, ...] = ()) -> None:
        def send() -> None:
            if not (self._watch and self._watch.is_running):
                if self._watch:
                    self._watch.close()
                self._watch = self.library.watch(self._hear)
                if command == "update":  # A new watch starts with one.
                    return
            self._watch.send(command, paths)

        self.write(self, send)

    def _hear(self, activity: Activity) -> None:
        with suppress(RuntimeError):  # The window has gone meanwhile.
            self._heard.emit(activity)

    def _on_activity(self, activity: Activity) -> None:
        is_new, self.activity = activity.version != self.activity.version, activity
        self.is_settled = activity.progress is None
        self.activity_changed.emit()
        if is_new:
            self._reload()

    def _reload(self) -> None:
        def show(status: Status) -> None:
            self.status = status
            self._follow_files()
            self.changed.emit()
            self.read(self, "warm", self._warm_up, ignore, ignore, aside=True)

        self.read(self, "status", self.library.status, show, ignore)
        self._reload_filing()

    def _warm_up(self) -> None:
        self.library.searcher().warm_up()
        release_memory()

    def _follow_files(self) -> None:
        """The selection and the liked documents follow their files through an edit or a move, and go with them."""
        liked = [each.entry for each in self.query.refinements if each.entry]
        entries = {entry.number: entry for entry in (*liked, *(hit.entry for hit in self.selection))}

        def follow(now: dict[int, Entry | None]) -> None:
            changed = {number: entry for number, entry in now.items() if entry != entries[number]}
            if any(hit.entry.number in changed for hit in self.selection):
                self.select([new for hit in self.selection if (new := _renewed(hit, changed))])
            if (query := self.query.renewed(changed)) != self.query:
                self.history.amend(query)
                self.query_changed.emit()

        self.read(
            self, "files", lambda: {key: self.library.successor(old) for key, old in entries.items()}, follow, ignore
        )

    # Filing

    def note_on(self, document: str) -> str:
        """As last typed, though it may not be stored yet."""
        return self._drafts.get(document, self.filed.get(document, Filed()).note)

    def write_note(self, entry: Entry, text: str) -> None:
        def stored(_: object) -> None:
            self.background.drop(self, "filing False")  # It may have been read before this write.
            if self._drafts.get(entry.id) is text:
                del self._drafts[entry.id]
            self.filed = self.filed | {entry.id: replace(self.filed.get(entry.id, Filed()), note=text)}
            self._reload_filing(always=True)

        self._drafts[entry.id] = text
        self.write(self, lambda: self.library.filing.note(entry, text), stored)

    def file(self, change: Callable[[], object], said: str = "") -> None:
        """Make a change to the user's notes, then let every view know."""

        def changed(_: object) -> None:
            self._reload_filing(always=True)
            if said:
                self.message.emit(said)

        self.write(self, change, changed)

    def _reload_filing(self, always: bool = False) -> None:
        def show(filed: dict[str, Filed]) -> None:
            if always or filed != self.filed:
                self.filed = filed
                self.filing_changed.emit()

        self.read(self, f"filing {always}", lambda: self.library.filing.everything(), show, ignore)

    def export(self, write: Callable[[Path], object], path: Path) -> None:
        """Write a file in the background, and say so."""
        target, done = self.library.home.export_target, self.tr("Exported to {}").format(path)
        self.write(self, lambda: write(target(path)), lambda _: self.message.emit(done))

    # Going places

    @property
    def query(self) -> Query:
        return self.history.current

    def ask(self, query: Query, typing: bool = False) -> None:
        self.history.add(query, typing)
        self._announce(typing)

    def go(self, step: int) -> None:
        self.history.move(step)
        self._announce(typing=False)

    def _announce(self, typing: bool) -> None:
        self.is_typing = typing
        self.query_changed.emit()
        if not typing:
            self.navigated.emit()

    def search(self, text: str) -> None:
        """Start afresh with these words."""
        self.ask(Query(text))

    def add_word(self, word: str) -> None:
        self.ask(replace(self.query, text=f"{self.query.text.strip()} {word}".strip()))

    def refine(self, refinement: Refinement) -> None:
        self.ask(self.query.refined(refinement))

    def search_within(self, label: str, texts: Iterable[int], afresh: bool = False) -> None:
        within = Refinement("within", self.tr("In: {}").format(label), texts=frozenset(texts))
        self.ask((Query() if afresh else self.query).refined(within))

    def open_cluster(self, cluster: Cluster) -> None:
        """List its documents, ready to search among."""
        self.read(
            self,
            "cluster",
            lambda: self.library.explore.texts(cluster),
            lambda texts: self.search_within(cluster.label, texts, True),
        )

    def steer(self, entries: Sequence[Entry], towards: bool = True) -> None:
        """More, or less, like these."""
        query = self.query
        for entry in entries:
            label = (self.tr("Like: {}") if towards else self.tr("Unlike: {}")).format(entry.title)
            query = query.refined(Refinement("like" if towards else "unlike", label, (entry.id,), entry=entry))
        self.ask(query)

    def search_passage(self, passage: str) -> None:
        label = self.tr("Like: “{}”").format(" ".join(passage[:200].split()))
        self.ask(Query(refinements=(Refinement("passage", label, (passage,)),)))

    def select(self, hits: Sequence[Hit]) -> None:
        """The first is previewed, and the Document menu acts on all."""
        self.selection = list(hits)
        self.selection_changed.emit()


def _renewed(hit: Hit, changed: dict[int, Entry | None]) -> Hit | None:
    if (entry := changed.get(hit.entry.number, hit.entry)) is hit.entry:
        return hit
    if entry and entry.text != hit.entry.text:  # The excerpt was of the old text.
        return Hit(entry, hit.score, marker=hit.marker)
    return replace(hit, entry=entry) if entry else None

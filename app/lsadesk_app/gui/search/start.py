"""What the Search view shows before anything is typed: the library at a glance."""

from functools import partial

from PySide6.QtWidgets import QFrame

from lsadesk.explore.clusters import Cluster
from lsadesk_app.gui.session import Session
from lsadesk_app.gui.widgets.basics import STRETCH, Label, column, panel, row
from lsadesk_app.gui.widgets.chips import Chip, ChipRow


class Start(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.setProperty("surface", "base")
        self.detail, self._caption, self.subjects = Label(wrap=True), Label("", "caption"), ChipRow()
        name = Label(session.library.folder.name or str(session.library.folder), "display", wrap=True)
        middle = panel(
            column(STRETCH, name, self.detail, Label(), self._caption, self.subjects, STRETCH, STRETCH, spacing=8)
        )
        middle.setFixedWidth(560)
        self.setLayout(row(STRETCH, middle, STRETCH))
        session.changed.connect(self._load)
        session.query_changed.connect(self._load)
        session.activity_changed.connect(self._describe)
        self._describe()

    def _describe(self) -> None:
        session = self._session
        if session.status and session.status.documents:
            text = self.tr("Keyword search finds the words that you type. Concept search also finds documents on the "
                           "same subject that use other words.")  # fmt: skip
        elif session.is_settled and session.status:
            text = self.tr("There are no documents to read here yet. Any that you add will appear by themselves. "
                           "Library › Settings decides which files are read.")  # fmt: skip
        else:
            text = self.tr("Reading the folder. You can start typing now.")
        self.detail.setText(text)

    def _load(self) -> None:
        session = self._session
        self._describe()
        if session.query:  # The results are in front, and should not share their time with this.
            session.background.drop(self, "subjects")
        else:
            session.read(
                self,
                "subjects",
                lambda: session.library.explore.clusters(),
                self._show,
                lambda _: self._show([]),
                aside=True,
            )

    def _show(self, clusters: list[Cluster]) -> None:
        self._caption.setText(self.tr("Or start from a subject") if clusters else "")
        chips = [Chip(f"{each.label} ({each.size:,})", partial(self._session.open_cluster, each)) for each in clusters]
        self.subjects.show_items(chips)

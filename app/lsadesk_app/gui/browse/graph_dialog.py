"""The concept graph of a document, a chapter, a cluster or the results."""

from collections.abc import Collection
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QSlider, QTabWidget, QWidget

from lsadesk.explore.chapters import Chapter
from lsadesk.explore.graph import ConceptGraph, Edge
from lsadesk.store.entries import Entry
from lsadesk_app.gui.background import ignore
from lsadesk_app.gui.browse.graph_canvas import Drawing, GraphCanvas
from lsadesk_app.gui.browse.palette import dot
from lsadesk_app.gui.browse.parts import Awaited, hits_of
from lsadesk_app.gui.session import Session
from lsadesk_app.gui.widgets.basics import STRETCH, Label, Line, button, column, panel, row
from lsadesk_app.gui.widgets.findings import Findings
from lsadesk_app.gui.widgets.hit_list import HitList
from lsadesk_app.gui.widgets.prompts import Dialog

_MOST_EDGES_SLID = 150


class GraphDialog(Dialog):
    def __init__(self, session: Session, parent: QWidget, title: str, subject: Entry | Collection[int]) -> None:
        super().__init__(parent, "", (1120, 660))
        self.setWindowTitle(self.tr("Concept Graph"))
        self._session, self._subject, self._whole = session, subject, ConceptGraph((), ())
        self._chapters: list[Chapter] = []
        self.canvas, self.chapter = GraphCanvas(), QComboBox()
        self.face = Awaited(self.canvas, self.tr("Reading…"))
        self.chapter.setAccessibleName(self.tr("Chapter"))
        self.chapter.setFixedWidth(300)
        self.chapter.activated.connect(self._load)
        self.slider, self.unfiltered = QSlider(Qt.Orientation.Horizontal), QCheckBox(self.tr("Show everything"))
        self.slider.setAccessibleName(self.tr("How many links to show"))
        self.slider.setFixedWidth(220)
        self.slider.valueChanged.connect(self._prune)
        self.unfiltered.toggled.connect(self._prune)
        self.canvas.word_clicked.connect(session.search)
        self.canvas.edge_clicked.connect(self.show_edge)
        export = button(self.tr("Export…"), lambda: self.canvas.export(session, self.canvas.drawing.graph.graphml))
        ends = Label(self.tr("Strongest links"), "muted"), Label(self.tr("More links"), "muted")
        hint = Line(self.tr("Click a word to search for it, or an arrow to see its passages."), "muted")
        body = row(self.face, self._side(), spacing=10)
        body.setStretch(0, 1)
        controls = row(ends[0], self.slider, ends[1], STRETCH, self.unfiltered, export, spacing=10)
        self.present(column(row(column(Line(title, "title"), hint, spacing=2), self.chapter), body, controls))
        self.chapter.hide()
        self._load()
        if isinstance(subject, Entry):
            session.read(self, "chapters", partial(session.library.explore.chapters, subject.id), self._offer, ignore)

    def _side(self) -> QWidget:
        self.ideas = Findings(self.tr("Larger concepts"), self.tr("Larger concepts, read along the arrows"))
        self.concepts = Findings(self.tr("Concepts"), self.tr("Concept"), self.tr("Central"), self.tr("On subject"))
        self.links = Findings(self.tr("Links"), self.tr("Link"), self.tr("Strength"))
        self.passages = HitList(self._session, self.tr("Passages"))
        self.ideas.itemActivated.connect(lambda item: self._session.search(item.text(0)))
        self.concepts.itemActivated.connect(lambda item: self._session.search(item.text(0)))
        self.links.currentItemChanged.connect(self._link_chosen)
        self.ideas.setMaximumHeight(190)
        self.links.setMaximumHeight(160)
        self.tabs = QTabWidget()
        self.tabs.setAccessibleName(self.tr("Details"))
        self.tabs.addTab(panel(column(self.ideas, self.concepts, margins=6)), self.tr("Concepts"))
        self.tabs.addTab(panel(column(self.links, self.passages, margins=6)), self.tr("Links and passages"))
        self.tabs.setFixedWidth(340)
        return self.tabs

    def _offer(self, chapters: list[Chapter]) -> None:
        self._chapters = chapters
        self.chapter.addItems([self.tr("The whole document"), *(chapter.title for chapter in chapters)])
        self.chapter.setVisible(bool(chapters))

    def _load(self, place: int = 0) -> None:
        subject, explore = self._subject, self._session.library.explore
        chapter = self._chapters[place - 1] if place else None

        def work() -> tuple[ConceptGraph, float]:
            graph = (
                explore.graph(subject.id, chapter) if isinstance(subject, Entry) else explore.graph_of_texts(subject)
            )
            return graph, graph.usual_threshold

        def show(found: tuple[ConceptGraph, float]) -> None:
            self._whole, threshold = found
            self.slider.setRange(1, min(max(len(self._whole.edges), 1), _MOST_EDGES_SLID))
            self.slider.setValue(sum(edge.weight >= threshold for edge in self._whole.edges))
            self._prune()

        self._session.read(self, "graph", work, show, self.face.fail)

    def _prune(self) -> None:
        whole, is_unfiltered = self._whole, self.unfiltered.isChecked()
        threshold = min((edge.weight for edge in whole.edges[: self.slider.value()]), default=0)
        self.slider.setEnabled(not is_unfiltered)

        def work() -> Drawing:
            graph = whole if is_unfiltered else whole.pruned(threshold)
            return Drawing(graph, graph.components(), graph.positions())

        self._session.read(self, "drawing", work, self._show)

    def _show(self, drawing: Drawing) -> None:
        graph = drawing.graph
        self.links.show_rows([])
        self.canvas.show_drawing(drawing)
        self.ideas.show_rows([" ".join(words)] for words in drawing.components)
        for number in range(len(drawing.components)):
            if item := self.ideas.topLevelItem(number):
                item.setIcon(0, dot(number, 18))
        self.concepts.show_rows((node.word, f"{node.centrality:.2f}", f"{node.cosine:.2f}") for node in graph.nodes)
        self.links.show_rows((f"{edge.source} → {edge.target}", f"{edge.weight:.2f}") for edge in graph.edges)
        if graph.nodes:
            self.face.reveal()
        elif self._whole.edges:
            self.face.say(self.tr("No links are this strong"), self.tr("Slide towards More links."))
        else:
            self.face.say(self.tr("Too little text for a graph"))

    def show_edge(self, edge: Edge) -> None:
        self.tabs.setCurrentIndex(1)
        self.links.setCurrentIndex(self.links.model().index(self.canvas.drawing.graph.edges.index(edge), 0))

    def _link_chosen(self) -> None:
        edge = self.canvas.edge = self.canvas.drawing.graph.edges[self.links.place] if self.links.place >= 0 else None
        self.passages.show_hits(hits_of(edge.uses if edge else ()))
        self.canvas.update()

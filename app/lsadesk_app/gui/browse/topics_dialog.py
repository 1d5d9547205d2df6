"""Topics, a document's mixture of them, and the inspector of the space's dimensions."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QSpinBox, QTabWidget, QWidget

from lsadesk.explore.related import Term
from lsadesk.explore.topics import MOST_TOPICS, Dimension, Topic
from lsadesk.search.request import Hit
from lsadesk.store.entries import Entry
from lsadesk_app.gui.browse.parts import Awaited
from lsadesk_app.gui.session import Session
from lsadesk_app.gui.widgets.basics import Label, Line, button, column, panel, row
from lsadesk_app.gui.widgets.findings import Bar, Findings
from lsadesk_app.gui.widgets.hit_list import HitList
from lsadesk_app.gui.widgets.prompts import Dialog


def _listed(terms: Sequence[Term]) -> str:
    return ", ".join(term.term for term in terms)


def _bars(values: Sequence[float], form: str) -> list[Bar]:
    largest = max([*values, 1e-9])
    return [Bar(value / largest, format(value, form), is_relative=True) for value in values]


class TopicsDialog(Dialog):
    def __init__(self, session: Session, parent: QWidget, document: Entry | None) -> None:
        super().__init__(parent, "", (1060, 620))
        self.setWindowTitle(self.tr("Topics"))
        self._session, self._document, self._topics = session, document, list[Topic]()
        self.topics = Findings(self.tr("Topics"), self.tr("Share"), self.tr("Words"), wide=(1,))
        self.topics.currentItemChanged.connect(self._list_documents)
        self.topics.itemActivated.connect(self._search)
        self.documents = HitList(session, self.tr("Documents with most of this topic"))
        self.documents.setFixedWidth(320)
        side = column(Label(self.documents.accessibleName(), "caption"), self.documents)
        side.addWidget(button(self.tr("Search for This Topic"), self._search))
        self.face = Awaited(panel(row(self.topics, side, margins=10, spacing=10)), self.tr("Finding the topics…"))
        headings = self.tr("No."), self.tr("Singular value"), self.tr("At one end"), self.tr("At the other")
        self.dimensions = Findings(self.tr("Dimensions"), *headings, wide=(2, 3))
        self.tabs, self.count = QTabWidget(), QSpinBox()
        self.tabs.setAccessibleName(self.tr("Topics and dimensions"))
        self.tabs.addTab(self.face, self.tr("Topics"))
        self.tabs.addTab(panel(row(self.dimensions, margins=10)), self.tr("Dimensions"))
        self.tabs.currentChanged.connect(self._turn_to)
        self.count.setAccessibleName(self.tr("Number of topics"))
        self.count.setRange(0, MOST_TOPICS)
        self.count.setSpecialValueText(self.tr("Automatic"))
        self.count.setKeyboardTracking(False)
        self.count.valueChanged.connect(self._load)
        title = self.tr("The topics in “{}”").format(document.title) if document else self.tr("The library's topics")
        self._titles, self._title = (title, self.tr("The library's dimensions")), Line(title, "title")
        self._counting = panel(row(Label(self.count.accessibleName(), "muted"), self.count), "")
        self.present(column(row(self._title, self._counting), self.tabs))
        self.tabs.setFocus()
        self._load()

    def _turn_to(self, tab: int) -> None:
        self._title.setText(self._titles[tab])
        self._title.setMinimumHeight(self._counting.sizeHint().height())  # So that the tabs stay where they are.
        self._counting.setVisible(not tab)
        self._load_dimensions()

    def _load(self) -> None:
        explore, count, document = self._session.library.explore, self.count.value() or None, self._document
        work = partial(explore.mixture, document.id, count) if document else partial(explore.topics, count)
        self.face.say(self.tr("Finding the topics…"))
        self._session.read(self, "topics", work, self._show, self.face.fail)

    def _show(self, topics: list[Topic]) -> None:
        self.topics.show_rows([])
        self._topics = topics
        shares = _bars([topic.share for topic in topics], ".0%")
        self.topics.show_rows(zip(shares, (_listed(topic.words) for topic in topics), strict=True), choose_first=True)
        self.face.reveal() if topics else self.face.say(self.tr("Too little text to have a topic"))

    def _list_documents(self) -> None:
        if self.topics.place >= 0:
            work = partial(self._session.library.explore.entries, self._topics[self.topics.place].typical)
            self._session.read(self, "list", work, lambda found: self.documents.show_hits([Hit(e, 0) for e in found]))

    def _search(self) -> None:
        if self.topics.place >= 0:
            self._session.search_passage(_listed(self._topics[self.topics.place].words))
            self.close()

    def _load_dimensions(self) -> None:
        def show(found: list[Dimension]) -> None:
            self.dimensions.show_rows(
                (str(each.number), bar, _listed(each.positive) or "—", _listed(each.negative) or "—")
                for each, bar in zip(found, _bars([each.singular_value for each in found], ".2f"), strict=True)
            )

        if not self.dimensions.topLevelItemCount():
            self._session.read(self, "dimensions", self._session.library.explore.dimensions, show)

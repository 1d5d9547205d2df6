"""The word explorer: a word's nearest terms, its senses, and where each is used."""

from PySide6.QtWidgets import QLineEdit, QWidget

from lsadesk.explore.related import Term
from lsadesk.explore.senses import Sense
from lsadesk_app.gui.browse.compare_dialog import CompareDialog
from lsadesk_app.gui.browse.parts import Awaited, hits_of
from lsadesk_app.gui.query import Query, Refinement
from lsadesk_app.gui.session import Session
from lsadesk_app.gui.widgets.basics import Line, button, column, panel, row
from lsadesk_app.gui.widgets.findings import Findings
from lsadesk_app.gui.widgets.hit_list import HitList
from lsadesk_app.gui.widgets.prompts import Dialog

_TERMS = 30


class WordDialog(Dialog):
    def __init__(self, session: Session, parent: QWidget, word: str) -> None:
        super().__init__(parent, "", (900, 620))
        self.setWindowTitle(self.tr("Word Explorer"))
        self._session, self._senses = session, list[Sense]()
        self.word = QLineEdit(word)
        self.word.setAccessibleName(self.tr("Word"))
        self.word.setPlaceholderText(self.tr("Type a word"))
        self.word.textChanged.connect(self._look_up)
        self.near = Findings(self.tr("Nearest words"), self.tr("Nearest words"), self.tr("Closeness"))
        self.near.setFixedWidth(250)
        self.near.itemActivated.connect(lambda item: self.word.setText(item.text(0)))
        self.senses = Findings(self.tr("Senses"), self.tr("Sense"), self.tr("Used with"), self.tr("Uses"), wide=(0, 1))
        self.senses.setFixedHeight(185)
        self.senses.currentItemChanged.connect(self._show_sense)
        self.senses.itemActivated.connect(self.steer)
        self.uses, self._caption = HitList(session, self.tr("Where it is used")), Line("", "caption")
        steer = button(self.tr("Search in This Sense"), self.steer, primary=True)
        body = row(self.near, column(self.senses, row(self._caption, steer), self.uses), margins=10, spacing=10)
        self.face = Awaited(panel(body), "")
        compare = button(self.tr("Compare…"), lambda: CompareDialog(session, parent, self.word.text(), ""))
        self.present(column(row(self.word, compare), self.face))
        self._look_up()

    def _look_up(self) -> None:
        word, explore = self.word.text().strip(), self._session.library.explore

        def show(found: tuple[list[Term], list[Sense]]) -> None:
            self.senses.show_rows([])
            terms, self._senses = found
            self.near.show_rows((term.term, f"{term.score:.2f}") for term in terms)
            self.senses.show_rows(((s.label, ", ".join(s.terms), f"{s.share:.0%}") for s in self._senses), True)
            if self._senses:
                self.face.reveal()
            elif word:
                self.face.say(self.tr("The library has learnt nothing about “{}”").format(word))
            else:
                self.face.say(self.tr("Type a word"), self.tr("See the words nearest to it, and its meanings here."))

        self._session.read(
            self, "word", lambda: (explore.terms(word, _TERMS), explore.senses(word)), show, self.face.fail
        )

    def _show_sense(self) -> None:
        if self.senses.place >= 0:
            sense = self._senses[self.senses.place]
            self._caption.setText(self.tr("Where it is used, most typical first"))
            self.uses.show_hits(hits_of(sense.uses))

    def steer(self) -> None:
        if self.senses.place >= 0:
            sense = self._senses[self.senses.place]
            chip = Refinement("passage", self.tr("Sense: {}").format(sense.label), (sense.context,))
            self._session.ask(Query(sense.word, (chip,)))
            self.close()

"""Words for an Idea: the few words that together come closest to a passage."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QCheckBox, QSpinBox, QWidget

from lsadesk_app.gui.session import Session
from lsadesk_app.gui.tools.frame import ToolDialog
from lsadesk_app.gui.tools.inputs import TextInput
from lsadesk_app.gui.widgets.basics import STRETCH, Label, button, column, row
from lsadesk_app.gui.widgets.findings import Badge, Bar, Findings

if TYPE_CHECKING:
    from lsadesk.assess.idea import Idea


class IdeaDialog(ToolDialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(session, parent, self.tr("Words for an Idea"))
        self._query = ""
        self.passage, self.count = TextInput(self, self.tr("Passage")), QSpinBox(minimum=1, maximum=20, value=5)
        self.count.setAccessibleName(self.tr("Most words"))
        self.new_words = QCheckBox(self.tr("Only words that the passage does not use"))
        self.new_words.setAccessibleName(self.new_words.text())
        self.phrase = Label(role="display", wrap=True)
        self.words = Findings(self.tr("Words"), self.tr("Word"), "", self.tr("Closeness so far"))
        search = button(self.tr("Search for These Words"), lambda: session.search(self._query))
        self.say(self.tr("Describe an idea"), self.tr("The words make a good title, set of keywords or search."))
        self.lay_out(
            self.tr("Finds the few words that together come closest to what a passage means."),
            column(self.passage, row(Label(self.tr("Most words")), self.count, STRETCH, spacing=10), self.new_words),
            self.tr("Find Words"),
            column(self.phrase, self.words, row(search, STRETCH)),
        )

    def run(self) -> None:
        library, passage, count, new = (
            self.session.library,
            self.passage.text(),
            self.count.value(),
            self.new_words.isChecked(),
        )
        self.start(lambda: library.assess.words_for(passage, count, new), self._show)

    def _show(self, idea: "Idea") -> None:
        if not idea.words:
            self.say(self.tr("No words come close"), self.tr("The library knows too little of this subject."))
            return
        words, new = [each.word for each in idea.words], Badge(self.tr("Not in the passage"), good=True)
        self._query = " ".join(words)
        self.phrase.setText(" + ".join(words))
        self.words.show_rows((each.word, "" if each.in_passage else new, Bar(each.closeness)) for each in idea.words)
        self.notify((), idea.own_space)

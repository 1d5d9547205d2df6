"""Summary Feedback: what a summary covers and misses, and which of its sentences need another look."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from lsadesk_app.gui.session import Session
from lsadesk_app.gui.tools.findings import Figures, Sheet
from lsadesk_app.gui.tools.frame import ToolDialog
from lsadesk_app.gui.tools.inputs import TextInput
from lsadesk_app.gui.widgets.basics import Label, column
from lsadesk_app.gui.widgets.findings import Badge, Bar, Findings

if TYPE_CHECKING:
    from lsadesk.assess.summary import SummaryFeedback


class SummaryDialog(ToolDialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(session, parent, self.tr("Summary Feedback"))
        self._found: SummaryFeedback | None = None
        self.source, self.summary = TextInput(self, self.tr("Source")), TextInput(self, self.tr("Summary"))
        self.figures, self.sheet = Figures(3), Sheet(self.tr("The summary's sentences"))
        self.sections = Findings(self.tr("Sections"), self.tr("Section of the source"), self.tr("Coverage"), "")
        self.sections.itemSelectionChanged.connect(self._point_to_section)
        results = column(
            self.figures, self.sections, Label(self.tr("The summary, sentence by sentence"), "caption"), self.sheet
        )
        self.say(
            self.tr("Give a source and its summary"), self.tr("If the source has headings, they mark its sections.")
        )
        purpose = self.tr("Shows which parts of a source a summary covers, and which of its sentences do no work.")
        self.lay_out(purpose, column(self.source, self.summary), self.tr("Check Summary"), results)

    def run(self) -> None:
        library, source, summary = self.session.library, self.source.text(), self.summary.text()
        self.start(lambda: library.assess.summary(source, summary), self._show)

    def _show(self, found: "SummaryFeedback") -> None:
        self._found, covered = found, sum(section.covered for section in found.sections)
        self.figures.show_figures(
            (self.tr("{} of {}").format(covered, len(found.sections)), self.tr("sections covered")),
            (str(sum(bool(sentence.faults) for sentence in found.sentences)), self.tr("sentences to look at")),
            (f"{len(found.summary) / len(found.source):.0%}", self.tr("of the source's length")),
        )
        verdicts = {True: Badge(self.tr("Covered"), good=True), False: Badge(self.tr("Missed"))}
        self.sections.show_rows((each.title, Bar(each.coverage), verdicts[each.covered]) for each in found.sections)
        names = {
            "copied": self.tr("Copied"),
            "redundant": self.tr("Said already"),
            "irrelevant": self.tr("Not in the source"),
        }
        self.sheet.show_pieces((each.text, [Badge(names[fault]) for fault in each.faults]) for each in found.sentences)
        self.notify((), found.own_space)

    def _point_to_section(self) -> None:
        if self._found and self.sections.selectedItems() and self._found.source == self.source.text():
            self.source.select(*self._found.sections[self.sections.place].span)

"""What to Read Next: the library's texts on a subject, by how well they suit a reader."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from lsadesk.search.request import Hit
from lsadesk_app.gui.session import Session
from lsadesk_app.gui.tools.findings import Figures
from lsadesk_app.gui.tools.frame import ToolDialog
from lsadesk_app.gui.tools.inputs import TextInput, labelled, line_input
from lsadesk_app.gui.widgets.basics import Label, column
from lsadesk_app.gui.widgets.findings import Badge, Bar, Findings

if TYPE_CHECKING:
    from lsadesk.assess.next_reading import ReadingList, Suggestion

_LISTED = 40


class ReadNextDialog(ToolDialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(session, parent, self.tr("What to Read Next"))
        self._suggestions: list[Suggestion] = []
        hint = self.tr("Something the reader has written about the subject, or reads with ease")
        self.known = TextInput(self, self.tr("What the reader knows"), hint)
        self.subject, self.figures = line_input(self.tr("The subject of the text above")), Figures(2)
        self.texts = Findings(self.tr("Texts to read"), self.tr("Text"), self.tr("Familiar"), self.tr("Difficulty"), "")
        self.texts.itemSelectionChanged.connect(self._preview)
        key = self.tr("A newspaper's difficulty is about 5. Select a text to read it in the main window.")
        self.say(self.tr("Give a sample of what the reader knows"), self.tr("A paragraph or two is enough."))
        self.lay_out(
            self.tr("Finds texts a step beyond what a reader knows: new enough to teach, near enough to follow."),
            column(self.known, labelled(self.tr("Subject (optional)"), self.subject)),
            self.tr("Suggest Reading"),
            column(self.figures, self.texts, Label(key, "muted", wrap=True)),
        )

    def run(self) -> None:
        library, known, subject = self.session.library, self.known.text(), self.subject.text()
        self.start(lambda: library.assess.read_next(known, subject, limit=_LISTED), self._show)

    def _show(self, found: "ReadingList") -> None:
        if not found.suggestions:
            self.say(self.tr("Nothing on this subject"), self.tr("Try another subject, or another library."))
            return
        verdicts = {
            "good fit": Badge(self.tr("Good fit"), good=True),
            "too familiar": Badge(self.tr("Too familiar")),
            "too far": Badge(self.tr("Too far off")),
            "too easy": Badge(self.tr("Too easy")),
            "too hard": Badge(self.tr("Too hard")),
        }
        self.texts.show_rows(
            (each.title, Bar(each.closeness), f"{each.difficulty:.1f}", verdicts[each.verdict])
            for each in found.suggestions
        )
        self._suggestions = found.suggestions
        self.figures.show_figures(
            (str(sum(each.verdict == "good fit" for each in found.suggestions)), self.tr("texts fit well")),
            (f"{found.level:.1f}", self.tr("difficulty of the sample")),
        )

    def _preview(self) -> None:
        if self.texts.selectedItems() and (entry := self._suggestions[self.texts.place].entry):
            self.session.select([Hit(entry, 1.0)])
            self.session.navigated.emit()

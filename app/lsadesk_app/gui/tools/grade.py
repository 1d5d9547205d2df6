"""Grade Essays: suggested scores, each with the scored essays nearest to it."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from lsadesk_app.gui.session import Session
from lsadesk_app.gui.tools.findings import Figures, Sheet
from lsadesk_app.gui.tools.frame import ToolDialog
from lsadesk_app.gui.tools.inputs import FolderInput, TableInput, TextInput, labelled, tabs
from lsadesk_app.gui.widgets.basics import STRETCH, Label, Line, button, column, row
from lsadesk_app.gui.widgets.findings import Badge, Bar, Cell, Findings
from lsadesk_app.gui.widgets.prompts import ask_target

if TYPE_CHECKING:
    from lsadesk.assess.grading import Grade, Grading
    from lsadesk.assess.scores import Essay

_CHARACTERS_SHOWN = 30_000


class GradeDialog(ToolDialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(session, parent, self.tr("Grade Essays"))
        self._grading: Grading | None = None
        self.table = TableInput(
            self.tr("Your scores"),
            self.tr("A column of scores, beside a column of file names or one headed “answer” that holds the texts."),
        )
        self.within, self.essay = FolderInput(self, self.tr("The whole library")), TextInput(self, self.tr("Essay"))
        pages = {
            self.tr("All without a score"): column(labelled(self.tr("Files in"), self.within), STRETCH),
            self.tr("One text"): column(self.essay),
        }
        self.what = tabs(self.tr("What to grade"), pages)
        caution = self.tr(
            "This is an aid to a marker, not a verdict. It compares wording and length, and cannot tell whether"
            " an essay is true or well argued."
        )
        self.figures, self.basis = Figures(3), Label(role="muted", wrap=True)
        self.grades = Findings(self.tr("Suggested scores"), self.tr("Essay"), self.tr("Score"), self.tr("Confidence"))
        self.nearest = Findings(
            self.tr("Nearest scored essays"), self.tr("Nearest scored"), self.tr("Score"), self.tr("Alike")
        )
        self.shown, self.sheet = Line(role="caption"), Sheet(self.tr("The selected essay"))
        self.grades.itemSelectionChanged.connect(self._show_grade)
        self.nearest.itemSelectionChanged.connect(self._show_neighbour)
        detail = row(column(self.shown, self.sheet, margins=(0, 6, 0, 0)), self.nearest, spacing=20)
        top = row(self.figures, column(button(self.tr("Export…"), self._ask_export), STRETCH))
        results = column(column(top, self.basis), self.grades, detail)
        for layout, stretches in ((detail, (1, 1)), (results, (0, 5, 4))):
            for place, stretch in enumerate(stretches):
                layout.setStretch(place, stretch)
        self.say(
            self.tr("Start from essays that you have scored"),
            self.tr("Five will do for a try. Thirty or more work well."),
        )
        purpose = self.tr("Suggests scores for essays, short answers or interview answers, from those you have scored.")
        self.lay_out(
            purpose, column(self.table, self.what, Label(caution, "muted", wrap=True)), self.tr("Grade"), results
        )

    def run(self) -> None:
        if not (table := self.table.path):
            self.say(self.tr("Choose your table of scores"), self.tr("It can be a CSV file or a spreadsheet."))
            return
        texts = {self.tr("This text"): self.essay.text()} if self.what.currentIndex() else None
        library, within = self.session.library, self.within.folder()
        self.start(lambda: library.assess.grade(table, texts, within), self._show, self.tr("Grading…"))

    def _flag_names(self, grade: "Grade") -> list[str]:
        names = {
            "empty": self.tr("No text"),
            "off-topic": self.tr("Off topic"),
            "repetitive": self.tr("Repetitive"),
            "shuffled": self.tr("Shuffled"),
            "near-copy": self.tr("Near-copy"),
        }
        return [names[flag] for flag in grade.flags]

    def _row(self, grade: "Grade") -> tuple[Cell, ...]:
        if grade.flags:
            return grade.essay.name, Badge(", ".join(self._flag_names(grade))), self.tr("Read it yourself")
        return grade.essay.name, f"{grade.score:g}", Bar(grade.confidence)

    def _show(self, grading: "Grading") -> None:
        self._grading, agreed, margin = grading, grading.agreement, grading.scale.margin
        close = self.tr("within {:g} of yours").format(margin) if margin else self.tr("same as yours")
        self.figures.show_figures(
            (f"{agreed.within_margin:.0%}", close),
            (f"{agreed.mean_error:.2f}", self.tr("mean difference")),
            (f"{agreed.kappa:.2f}", self.tr("agreement (kappa)")),
        )
        basis = self.tr("Measured by grading each of your {:,} scored essays from the others.")
        self.basis.setText(basis.format(agreed.essays))
        self.notify(
            [*grading.notices, *[self.tr("Everything has a score already.")] * (not grading.grades)], grading.own_space
        )
        self.grades.show_rows(map(self._row, grading.grades), choose_first=True)
        self._show_grade()

    def _current(self) -> "Grade | None":
        selected = self._grading and self.grades.selectedItems()
        return self._grading.grades[self.grades.place] if self._grading and selected else None

    def _show_grade(self) -> None:
        grade = self._current()
        near = grade.neighbours if grade else ()
        self.nearest.show_rows((each.essay.name, f"{each.score:g}", Bar(each.similarity)) for each in near)
        if grade:
            copy = self.tr("{}: mostly the words of {}").format(grade.essay.name, grade.copy_of)
            self._read(grade.essay, copy if grade.copy_of else grade.essay.name)
        else:
            self.shown.setText("")
            self.sheet.show_pieces(())

    def _show_neighbour(self) -> None:
        if (grade := self._current()) and self.nearest.selectedItems():
            near = grade.neighbours[self.nearest.place]
            self._read(near.essay, self.tr("{}, which you scored {:g}").format(near.essay.name, near.score))

    def _read(self, essay: "Essay", caption: str) -> None:
        def show(text: str) -> None:
            self.shown.setText(caption)
            self.sheet.show_pieces((piece, ()) for piece in text[:_CHARACTERS_SHOWN].split("\n\n"))

        library = self.session.library
        self.session.read(self, "essay", lambda: library.text(essay.name) if essay.entry else essay.text, show, show)

    def _ask_export(self) -> None:
        ask_target(self, self.tr("Export Scores"), {"csv": self.tr("Spreadsheet")}, self.export)

    def export(self, path: Path) -> None:
        if grading := self._grading:
            said = [self.tr("Saved {}.").format(path.name)]
            self.session.write(
                self, lambda: grading.save(path), lambda _: self.notify(said), lambda why: self.notify([why])
            )

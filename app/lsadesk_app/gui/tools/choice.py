"""Multiple Choice: the option nearest to a word or a question, singly or for a table of them."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from lsadesk_app.gui.session import Session
from lsadesk_app.gui.tools.frame import ToolDialog
from lsadesk_app.gui.tools.inputs import TableInput, TextInput, labelled, line_input, tabs
from lsadesk_app.gui.widgets.basics import STRETCH, Label, column
from lsadesk_app.gui.widgets.findings import Badge, Bar, Cell, Findings

if TYPE_CHECKING:
    from lsadesk.assess.choice import Answer


class ChoiceDialog(ToolDialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(session, parent, self.tr("Multiple Choice"))
        self._answers: list[Answer] = []
        self.question, self.options = line_input(self.tr("physician")), QPlainTextEdit()
        self.options.setTabChangesFocus(True)
        self.table = TableInput(
            self.tr("Questions"),
            self.tr("A row is a word or question, then its options. A column headed “answer” may give the right one."),
        )
        single = (
            labelled(self.tr("Word or question"), self.question),
            labelled(self.tr("Options, one a line"), self.options),
        )
        pages = {self.tr("One question"): column(*single), self.tr("A table"): column(self.table, STRETCH)}
        self.what = tabs(self.tr("What to answer"), pages)
        self.source = TextInput(self, self.tr("Set text (optional)"), self.tr("Used if the library lacks the subject"))
        self.source.setMaximumHeight(110)
        self.verdict, self.detail = Label(role="title", wrap=True), Label(role="muted", wrap=True)
        self.answers = Findings(self.tr("Answers"), self.tr("Question"), self.tr("Chosen"), "")
        self.nearness = Findings(self.tr("Options"), self.tr("Option"), self.tr("Nearness"), "")
        self.answers.itemSelectionChanged.connect(self._show_selected)
        results = column(column(self.verdict, self.detail), self.answers, self.nearness)
        results.setStretch(1, 3)
        results.setStretch(2, 2)
        self.say(self.tr("Ask a question"), self.tr("It abstains where the library has not met the words."))
        purpose = self.tr("Picks the option nearest in meaning to a word or a question, as in a synonym test.")
        self.lay_out(purpose, column(self.what, self.source), self.tr("Answer"), results)

    def run(self) -> None:
        library, source, table = self.session.library, self.source.text(), self.table.path
        question, options = self.question.text(), [each.strip() for each in self.options.toPlainText().splitlines()]
        if not self.what.currentIndex():
            self.start(lambda: [library.assess.choose(question, list(filter(None, options)), source)], self._show)
        elif table:
            self.start(lambda: library.assess.choose_all(table, source), self._show)
        else:
            self.say(self.tr("Choose your table of questions"), self.tr("It can be a CSV file or a spreadsheet."))

    def _row(self, answer: "Answer") -> tuple[Cell, ...]:
        marks: dict[bool | None, Cell] = {
            True: Badge(self.tr("Right"), good=True),
            False: Badge(self.tr("Wrong")),
            None: "",
        }
        return answer.question.text, (answer.chosen or self.tr("No answer"))[:40], marks[answer.is_right]

    def _show(self, answers: "list[Answer]") -> None:
        self._answers, first = answers, answers[0]
        self.answers.show_rows(map(self._row, answers), choose_first=True)
        self.answers.setVisible(len(answers) > 1)
        self.notify((), first.own_space)
        marked = [each.is_right for each in answers if each.question.key is not None]
        answered = sum(each.choice is not None for each in answers)
        if len(answers) == 1:
            self.verdict.setText(first.chosen or self.tr("No answer"))
        elif marked:
            self.verdict.setText(self.tr("{} of {} right").format(marked.count(True), len(marked)))
        else:
            self.verdict.setText(self.tr("{} of {} answered").format(answered, len(answers)))
        if len(answers) > 1:
            self.detail.setText(self.tr("Left unanswered: {}").format(len(answers) - answered))
        elif first.unknown:
            self.detail.setText(self.tr("Not known here: {}").format(", ".join(first.unknown)))
        else:
            nearest = self.tr("is nearest to “{}”") if first.chosen else self.tr("No option stands out for “{}”.")
            self.detail.setText(nearest.format(first.question.text))

    def _show_selected(self) -> None:
        if self.answers.selectedItems():
            answer, chosen = self._answers[self.answers.place], Badge(self.tr("Chosen"), good=True)
            self.nearness.show_rows(
                (
                    option,
                    self.tr("Unknown") if near is None else Bar(max(near, 0)),
                    chosen if place == answer.choice else "",
                )
                for place, (option, near) in enumerate(zip(answer.question.options, answer.similarities, strict=True))
            )

"""What every tool looks like: what it is given on the left, and what it finds on the right."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLayout, QLineEdit, QPlainTextEdit, QSplitter, QStackedWidget, QWidget

from lsadesk_app.gui.session import Session
from lsadesk_app.gui.widgets.basics import Label, button, column, panel
from lsadesk_app.gui.widgets.empty import Empty
from lsadesk_app.gui.widgets.prompts import Dialog

Result = TypeVar("Result")


class ToolDialog(Dialog):
    def __init__(self, session: Session, parent: QWidget, title: str) -> None:
        super().__init__(parent, title, (1080, 620))
        self.session, self.empty, self.pages = session, Empty(), QStackedWidget()
        self.pages.addWidget(self.empty)
        self.notice = Label(wrap=True)
        self._banner = panel(column(self.notice, margins=(20, 8, 20, 8)), "notice")
        self._banner.hide()
        session.destroyed.connect(self.close)

    def lay_out(self, purpose: str, inputs: QLayout, verb: str, results: QLayout) -> None:
        self.run_button = button(verb, self.run, primary=True)
        self.run_button.setDefault(True)
        QShortcut(QKeySequence("Ctrl+Return"), self, self.run_button.click)
        inputs.setSpacing(12)
        left, heading = QWidget(), column(Label(self.windowTitle(), "title"), Label(purpose, "muted", wrap=True))
        left.setLayout(side := column(heading, inputs, self.run_button, margins=20, spacing=16))
        side.setStretchFactor(inputs, 1)
        left.setMinimumWidth(330)
        results.setContentsMargins(20, 18, 20, 18)
        results.setSpacing(12)
        self.pages.addWidget(panel(results))
        splitter = QSplitter(Qt.Orientation.Horizontal, childrenCollapsible=False, handleWidth=1)
        splitter.addWidget(left)
        splitter.addWidget(panel(right := column(self._banner, self.pages, spacing=0)))
        right.setStretchFactor(self.pages, 1)
        splitter.setStretchFactor(1, 1)
        splitter.setSizes([380, 700])
        self.setLayout(column(splitter))
        self.show()
        fields = (each for each in left.findChildren(QWidget) if isinstance(each, QLineEdit | QPlainTextEdit))
        next((field for field in fields if field.isVisible()), self.run_button).setFocus()

    def run(self) -> None:
        raise NotImplementedError

    def start(self, work: Callable[[], Result], show: Callable[[Result], object], doing: str = "") -> None:
        """Do the work in the background. An earlier answer goes at once, so that it is never taken for this one's."""

        def done(result: Result) -> None:
            self.pages.setCurrentIndex(1)
            show(result)

        self.say(doing or self.tr("Working…"))
        self.session.read(self, "tool", work, done, self.fail)

    def say(self, heading: str, detail: str = "") -> None:
        self.session.background.drop(self, "tool")
        self.notify(())
        self.empty.say(heading, detail)
        self.pages.setCurrentWidget(self.empty)

    def fail(self, message: str) -> None:
        self.say(self.tr("That did not work"), message)

    def notify(self, notices: Iterable[str], own_space: bool = False) -> None:
        learnt = self.tr(
            "The library knows little of this subject, so the concepts were learnt from the text you gave."
        )
        self.notice.setText("\n".join([*notices, *[learnt] * own_space]))
        self._banner.setVisible(bool(self.notice.text()))

"""Parts that the tools share."""

from collections.abc import Iterable

from PySide6.QtWidgets import (
    QStackedWidget,
    QWidget,
)

from lsadesk.explore.graph import Use
from lsadesk.search.request import Hit
from lsadesk_app.gui.widgets.empty import Empty


def hits_of(uses: Iterable[Use]) -> list[Hit]:
    return [Hit(use.entry, 0, use.excerpt) for use in uses]


class Awaited(QStackedWidget):
    """Some content, or a few words in its place."""

    def __init__(self, content: QWidget, waiting: str) -> None:
        super().__init__()
        self.notice = Empty(waiting)
        self.addWidget(self.notice)
        self.addWidget(content)

    def say(self, heading: str, detail: str = "") -> None:
        self.notice.say(heading, detail)
        self.setCurrentIndex(0)

    def fail(self, reason: str) -> None:
        self.say(self.tr("Nothing to show"), reason)

    def reveal(self) -> None:
        self.setCurrentIndex(1)

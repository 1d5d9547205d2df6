"""The button that counts new arrivals for the user's interests."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QToolButton

from lsadesk.search.request import Hit
from lsadesk_app.gui.background import ignore
from lsadesk_app.gui.filing.interests import InterestsDialog
from lsadesk_app.gui.session import Session
from lsadesk_app.gui.theme import icon


class InboxButton(QToolButton):
    """Hidden while nothing is new."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.setIcon(icon("inbox", "accent"))
        self.setIconSize(QSize(18, 18))
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.setAccessibleName(self.tr("Inbox"))
        self.hide()
        self.clicked.connect(lambda: InterestsDialog(session, self.window()))
        session.changed.connect(self._load)
        session.filing_changed.connect(self._load)

    def _load(self) -> None:
        self._session.read(
            self, "inbox", lambda: self._session.library.interests.inbox(), self._show, ignore, aside=True
        )

    def _show(self, inbox: dict[str, list[Hit]]) -> None:
        self.setText(self.tr("{:,} new").format(sum(map(len, inbox.values()))))
        self.setVisible(bool(inbox))

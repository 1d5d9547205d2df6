"""The strip that tells of a library's trouble, or asks its one question, with the way forward."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame

from lsadesk.formats.ocr import installed_languages
from lsadesk.formats.reading import is_picture
from lsadesk_app.gui.background import ignore
from lsadesk_app.gui.preferences import preferences
from lsadesk_app.gui.session import Session
from lsadesk_app.gui.widgets.basics import Label, row, tool

_PICTURES_WORTH_ASKING = 3


class Notice(QFrame):
    def __init__(self, session: Session, locate: Callable[[], object]) -> None:
        super().__init__()
        self._session, self._locate, self._accepted = session, locate, locate
        self._declined = f"pictures-declined/{session.library.home.directory.name}"
        self.setProperty("surface", "notice")
        self.text, self.accept = Label(wrap=True), tool(self.tr("Accept"), lambda: self._accepted())
        self.decline = tool(self.tr("No, thanks"), self._decline)
        self.setLayout(layout := row(self.text, self.accept, self.decline, margins=(14, 5, 8, 5)))
        layout.setStretch(0, 1)
        self._asks_about_pictures = False
        self.hide()
        session.activity_changed.connect(self._show)
        session.changed.connect(self._load)

    def _load(self) -> None:
        session = self._session

        def should_ask() -> bool:
            skipped = session.status.skipped if session.status else []
            pictures = sum(each.needs_ocr and is_picture(each.path) for each in skipped)
            is_worth_it = pictures >= _PICTURES_WORTH_ASKING and not session.library.settings.ocr_pictures
            return is_worth_it and bool(installed_languages())

        def show(asks: bool) -> None:
            self._asks_about_pictures = asks and not preferences().contains(self._declined)
            self._show()

        session.read(self, "pictures", should_ask, show, ignore)

    def _show(self) -> None:
        session = self._session
        self.decline.hide()
        if session.activity.error:
            self._say(session.activity.error, self.tr("Try again"), lambda: session.tell("update"))
        elif session.status and session.status.offline:
            text = self.tr(
                "The folder is out of reach: its drive may be unplugged. You are searching it as it last was."
            )
            self._say(text, self.tr("It has moved…"), self._locate)
        elif self._asks_about_pictures:
            text = self.tr("This folder has pictures. Look for text in them too? It takes a few seconds for each.")
            self._say(text, self.tr("Read the pictures"), self._read_pictures)
            self.decline.show()
        else:
            self.hide()

    def _say(self, text: str, answer: str, accepted: Callable[[], object]) -> None:
        self.text.setText(text)
        self.accept.setText(answer)
        self.accept.setAccessibleName(answer)
        self._accepted = accepted
        self.show()

    def _read_pictures(self) -> None:
        session, self._asks_about_pictures = self._session, False
        session.write(self, lambda: session.library.configure(ocr=True, ocr_pictures=True))
        session.tell("update")
        self._show()

    def _decline(self) -> None:
        preferences().setValue(self._declined, True)
        self._asks_about_pictures = False
        self._show()

"""The line at the foot of the window: how many documents there are, what indexing is doing, and what it skipped."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QProgressBar

from lsadesk.indexing.progress import Progress, Stage
from lsadesk_app.gui.session import Session
from lsadesk_app.gui.widgets.basics import Label, Line, row, tool

_QUIET_FOR, _SAID_FOR = 300, 5000


class StatusBar(QFrame):
    def __init__(self, session: Session, show_skipped: Callable[[], object]) -> None:
        super().__init__()
        self._session = session
        self.setProperty("surface", "foot")
        self.documents, self.stage, self.message = Label("", "muted"), Label("", "muted"), Line("", "muted")
        self.bar = QProgressBar(textVisible=False)
        self.bar.setFixedWidth(140)
        self.bar.setAccessibleName(self.tr("Indexing progress"))
        self.pause, self.cancel = tool(self.tr("Pause"), self._pause), tool(self.tr("Cancel"), self._cancel)
        self.skipped = tool(self.tr("Skipped files"), show_skipped)
        items = self.documents, self.stage, self.bar, self.pause, self.cancel, self.message, self.skipped
        self.setLayout(row(*items, margins=(14, 2, 8, 2), spacing=10))
        self.setFixedHeight(self.fontMetrics().height() + 12)
        # A check that ends at once should not make the line flicker.
        self._slow = QTimer(self, singleShot=True, interval=_QUIET_FOR)
        self._slow.timeout.connect(self._show)
        self._said = QTimer(self, singleShot=True, interval=_SAID_FOR)
        self._said.timeout.connect(self.message.clear)
        session.activity_changed.connect(self._show_soon)
        session.changed.connect(self._show_soon)
        session.message.connect(self._say)
        self._show()

    def _say(self, message: str) -> None:
        self.message.setText(message)
        self._said.start()

    def _pause(self) -> None:
        activity = self._session.activity
        self._session.tell("update" if activity.cancelled else "resume" if activity.paused else "pause")

    def _cancel(self) -> None:
        self._session.tell("cancel")

    def _show_soon(self) -> None:
        if not self._session.activity.progress or self.bar.isVisible():
            self._show()
        elif not self._slow.isActive():
            self._slow.start()

    def _show(self) -> None:
        status, activity = self._session.status, self._session.activity
        progress, count, skipped = (
            activity.progress,
            status.documents if status else 0,
            len(status.skipped) if status else 0,
        )
        self.documents.setText(self.tr("1 document") if count == 1 else self.tr("{:,} documents").format(count))
        self.skipped.setText(
            self.tr("1 file skipped") if skipped == 1 else self.tr("{:,} files skipped").format(skipped)
        )
        self.skipped.setVisible(bool(skipped))
        stopped = self.tr("Indexing is stopped") if activity.cancelled else self.tr("Paused") * activity.paused
        self.stage.setText(stopped or (self._described(progress) if progress else ""))
        self.pause.setText(self.tr("Resume") if stopped else self.tr("Pause"))
        self.pause.setVisible(bool(progress or stopped))
        self.cancel.setVisible(bool(progress))
        self.bar.setVisible(bool(progress))
        fraction = progress.fraction if progress else 0
        self.bar.setRange(0, 0 if fraction is None and not stopped else 1000)
        self.bar.setValue(int(1000 * (fraction or 0)))

    def _described(self, progress: Progress) -> str:
        stages = {
            Stage.WAITING: self.tr("Waiting for another update"),
            Stage.SCANNING: self.tr("Looking for files"),
            Stage.READING: self.tr("Reading files"),
            Stage.REINDEXING: self.tr("Renewing the keyword index"),
            Stage.LEARNING: self.tr("Learning concepts"),
            Stage.OCR: self.tr("Reading scans"),
            Stage.MODEL: self.tr("Adding general knowledge"),
        }
        text = stages[progress.stage] + ("" if progress.fraction is None else f" {progress.fraction:.0%}")
        if (left := progress.seconds_left) is None:
            return text
        if left < 90:
            return self.tr("{}, about {} s left").format(text, 5 * int(left / 5 + 1))
        return self.tr("{}, about {:.0f} min left").format(text, left / 60)

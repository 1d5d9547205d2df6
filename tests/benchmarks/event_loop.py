"""The longest pause of the window while someone types, scrolls and previews during a first build.

usage: python -m tests.benchmarks.event_loop FOLDER
"""

import gc
import itertools
import os
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from threadpoolctl import threadpool_limits

from lsadesk_app.gui.application import prepare
from tests.gui.driver import Driver, until

QUERIES = ["memory allocation failure", "network driver interrupt", "how is a file system mounted", "lock contention"]
KEYSTROKE, GLANCE = 80, 5


def using(desk, queries):
    """Yields after each thing that a person does."""
    for query in itertools.cycle(queries):
        desk.workspace.box.selectAll()
        for letter in query:
            yield QTest.keyClicks(desk.workspace.box, letter)
        yield QTest.keyClick(desk.workspace.box, Qt.Key.Key_Return)
        for pane in (desk.view.keyword, desk.view.concept):
            yield from [None] * GLANCE
            for row in range(8):
                yield pane.list.choose(row)
                for view in (pane.list, desk.view.preview.text):
                    yield view.verticalScrollBar().setValue(view.verticalScrollBar().value() + 500)


class Pauses:
    """A timer asks to run every 2 ms; a pause is the time between two of its runs."""

    def __init__(self):
        self.ticks = [time.perf_counter()]
        self.clock = QTimer(timerType=Qt.TimerType.PreciseTimer)
        self.clock.timeout.connect(lambda: self.ticks.append(time.perf_counter()))
        self.clock.start(2)

    def stop(self):
        """Each pause, in milliseconds."""
        self.clock.stop()
        self.clock.timeout.disconnect()
        return 1000 * np.diff([*self.ticks, time.perf_counter()])


def main(folder):
    prepare(application := QApplication([]))
    desk = Driver()
    desk.window.open_folder(folder)
    until(lambda: desk.workspace and desk.session.activity.progress)
    gc.freeze()
    actions, watch, person = using(desk, QUERIES), Pauses(), QTimer()
    person.timeout.connect(lambda: next(actions))
    desk.session.changed.connect(lambda: desk.session.status.dimensions and QTimer.singleShot(15_000, application.exit))
    person.start(KEYSTROKE)
    application.exec()
    pauses = watch.stop()
    person.stop()
    print(f"{pauses.sum() / 1000:.0f} s of use. Longest pause {pauses.max():.0f} ms (target: under 50)")
    print(f"99.9th percentile {np.percentile(pauses, 99.9):.0f} ms; {(pauses >= 50).sum()} pauses of 50 ms or more")
    desk.close()


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    threadpool_limits(1, user_api="blas")  # As lsadesk_app.launch has it for the real window.
    with tempfile.TemporaryDirectory() as home:
        os.environ["LSADESK_HOME"] = home
        main(Path(sys.argv[1]))

"""The longest pause of the window while someone types, scrolls and previews during a first build.

usage: python -m tests.benchmarks.event_loop FOLDER

A timer asks to run every 2 ms; a pause is the time between two of its runs.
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


def main(folder):
    prepare(application := QApplication([]))
    desk, ticks = Driver(), []
    desk.window.open_folder(folder)
    until(lambda: desk.workspace and desk.session.activity.progress)
    gc.freeze()
    actions, clock, person = using(desk, QUERIES), QTimer(timerType=Qt.TimerType.PreciseTimer), QTimer()
    clock.timeout.connect(lambda: ticks.append(time.perf_counter()))
    person.timeout.connect(lambda: next(actions))
    desk.session.changed.connect(lambda: desk.session.status.dimensions and QTimer.singleShot(15_000, application.exit))
    clock.start(2)
    person.start(KEYSTROKE)
    application.exec()
    clock.stop()
    person.stop()
    pauses = 1000 * np.diff(ticks)
    print(f"{ticks[-1] - ticks[0]:.0f} s of use. Longest pause {pauses.max():.0f} ms (target: under 50)")
    print(f"99.9th percentile {np.percentile(pauses, 99.9):.0f} ms; {(pauses >= 50).sum()} pauses of 50 ms or more")
    desk.close()


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as home:
        os.environ["LSADESK_HOME"] = home
        main(Path(sys.argv[1]))

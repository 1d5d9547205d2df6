"""Watch the window's memory through an hour of typing, scrolling and previewing, while files keep changing.

usage: python -m tests.benchmarks.long_use FOLDER [MINUTES]

FOLDER is copied, and only the copy is changed.
"""

import os
import shutil
import sys
import tempfile
from pathlib import Path

import psutil
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from lsadesk_app.gui.application import prepare
from tests.benchmarks.event_loop import using
from tests.benchmarks.measuring import queries_from
from tests.gui.driver import Driver

STEPS_IN_A_MINUTE = 240


def main(folder, minutes):
    prepare(application := QApplication([]))
    desk = Driver()
    desk.open(folder)
    queries = [query for query in queries_from(desk.session.library) if query.isascii()]
    steps, person = enumerate(using(desk, queries)), QTimer()

    def step():
        number, _ = next(steps)
        if number % 80 == 0:
            (folder / f"changing-{number % 7}.txt").write_text(queries[number % len(queries)] + f" {number}")
        if number % (5 * STEPS_IN_A_MINUTE) == 0:
            window, *others = (
                each.memory_info().rss >> 20 for each in [psutil.Process(), *psutil.Process().children()]
            )
            print(f"{number // STEPS_IN_A_MINUTE:3} min: window {window} MB, indexing {sum(others)} MB", flush=True)
        if number == minutes * STEPS_IN_A_MINUTE:
            person.stop()
            application.exit()

    person.timeout.connect(step)
    person.start(60_000 // STEPS_IN_A_MINUTE)
    application.exec()
    desk.close()


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["LSADESK_HOME"] = f"{scratch}/home"
        main(shutil.copytree(sys.argv[1], Path(scratch, "folder")), int(sys.argv[2]) if sys.argv[2:] else 60)

"""Use a built Linux bundle as its users will: with an empty environment, and no Python or Tesseract on the PATH.

usage: python packaging/check.py BUNDLE [MODEL_FOLDER]

Needs Xvfb and xdotool. With a model's folder, the optional model is checked too.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFont, QGuiApplication, QImage, QPainter, QPdfWriter

SCANNED = "The lighthouse keeper trimmed the paraffin lamp every evening."
CHILDREN = {"lsadesk.indexing.worker", "lsadesk.indexing.laying_out", "lsadesk.service"}
ESSAY = "Rivers/Why rivers bend.txt"
# Each loads parts of the program that nothing else does.
COMMANDS = (["clusters"], ["map"], ["topics"], ["duplicates"], ["senses", "fly"], ["graph", ESSAY], ["similar", ESSAY])


def holds(claim: str, evidence: object) -> None:
    print(f"{'ok    ' if evidence else 'FAILED'} {claim}", flush=True)
    if not evidence:
        sys.exit(1)


def eventually(condition: Callable[[], object], seconds: float = 120) -> object:
    deadline = time.monotonic() + seconds
    while not (found := condition()) and time.monotonic() < deadline:
        time.sleep(0.2)
    return found


def write_scan(path: Path) -> None:
    """A PDF that holds only a picture of its words."""
    picture = QImage(1700, 600, QImage.Format.Format_RGB32)
    picture.fill(Qt.GlobalColor.white)
    with QPainter(picture) as painter:
        painter.setFont(QFont("serif", 36))
        painter.drawText(QRect(100, 100, 1500, 400), Qt.TextFlag.TextWordWrap, SCANNED)
    pages = QPdfWriter(str(path))
    pages.setResolution(220)
    with QPainter(pages) as painter:
        painter.drawImage(0, 0, picture)


@contextmanager
def screen() -> Iterator[str]:
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24"], stdout=subprocess.PIPE) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


class Machine:
    """A home with a folder of documents, and a PATH that holds only an xdg-open that records how it was called."""

    def __init__(self, bundle: Path, home: Path) -> None:
        self.bundle, self.home, self.folder, self.opened = bundle, home, home / "Bücher", home / "opened"
        shutil.copytree(bundle / "_internal/lsadesk_resources/sample", self.folder)
        write_scan(self.folder / "scan.pdf")
        shutil.copy(self.folder / ESSAY, self.folder / "copy.txt")
        (opener := home / "bin/xdg-open").parent.mkdir()
        opener.write_text(f'#!/bin/sh\n{{ echo "$1"; export -p; echo end; }} >"{self.opened}"\n')
        opener.chmod(0o755)
        self.start = [shutil.which("env"), "-i", f"HOME={home}", f"PATH={opener.parent}", f"TMPDIR={home}"]
        self.children: set[str] = set()
        self.loaded: set[str] = set()

    def lsadesk(self, command: str, *arguments: object) -> str:
        whole = [*self.start, self.bundle / "lsadesk", command, self.folder, *map(str, arguments)]
        with subprocess.Popen(whole, stdout=subprocess.PIPE, encoding="utf-8", cwd=self.home) as process:
            self.observe(process)
            output = process.communicate()[0]
        if process.returncode:
            holds(f"lsadesk {command} succeeds", False)
        return output

    def found(self, query: str, pane: str) -> list[str]:
        return [hit["path"] for hit in json.loads(self.lsadesk("search", query, "--json"))[pane]]

    def observe(self, top: subprocess.Popen) -> None:
        """Note which programs it starts, and which files they map."""

        def watch() -> None:
            while top.returncode is None:
                with suppress(psutil.Error, OSError):
                    for each in [parent := psutil.Process(top.pid), *parent.children(recursive=True)]:
                        if (words := each.cmdline()) and words[0].startswith(str(self.bundle)):
                            self.children |= {words[0], words[-1]}
                            lines = Path(f"/proc/{each.pid}/maps").read_text().splitlines()
                            self.loaded |= {line[line.index("/") :] for line in lines if "/" in line}
                time.sleep(0.05)

        threading.Thread(target=watch, daemon=True).start()


def check_commands(machine: Machine, model: str | None) -> None:
    report = json.loads(machine.lsadesk("index", "--json"))
    holds("indexes every file, and learns concepts", report["dimensions"] and not report["skipped"])
    holds("reads in worker processes", "lsadesk.indexing.worker" in machine.children)
    holds("finds a scan by its words", machine.found("paraffin lighthouse", "keyword")[0] == "scan.pdf")
    holds("with its own Tesseract", str(machine.bundle / "_internal/tesseract/bin/tesseract") in machine.children)
    holds("finds by concept", machine.found("mechanic", "concept")[0].startswith("Motoring/"))
    for command in (*COMMANDS, ["coherence", machine.folder / ESSAY]):
        holds(f"runs {command[0]}", machine.lsadesk(*command))
    if model:
        before = machine.found("spaghetti", "concept")
        machine.lsadesk("settings", f"model={Path(model).resolve()}")
        machine.lsadesk("index")
        after = machine.found("spaghetti", "concept")
        holds("knows a new word from the model", after != before and after[0].startswith("Cooking/"))
    machine.lsadesk("forget")


def check_window(machine: Machine, display: str) -> None:
    def xdotool(*arguments: str) -> str:
        return subprocess.run(
            ["xdotool", *arguments], env={**os.environ, "DISPLAY": display}, capture_output=True
        ).stdout.decode()

    def opens_the_scan() -> bool:
        for step in (["key", "ctrl+f", "ctrl+a"], ["type", "paraffin"], ["key", "Return"], ["key", "ctrl+Return"]):
            xdotool(*step, *(["sleep", "1"] if step[0] == "key" else []))
        return machine.opened.exists() and machine.opened.read_text().partition("\n")[0].endswith("/scan.pdf")

    machine.children.clear()
    process = subprocess.Popen([*machine.start, f"DISPLAY={display}", machine.bundle / "lsadesk", machine.folder])
    try:
        machine.observe(process)
        holds(
            "opens its window", window := eventually(lambda: xdotool("search", "--onlyvisible", "--name", "LSA Desk"))
        )
        holds("indexes from the window", eventually(lambda: any(machine.home.rglob("spaces/current.json"))))
        xdotool("windowfocus", "--sync", str(window).split()[0])
        holds("finds the scan from the search box, and opens it", eventually(opens_the_scan))
        passed_on = machine.opened.read_text()
        holds(
            "passes none of its paths to that program", str(machine.bundle) not in passed_on and "_PYI" not in passed_on
        )
        xdotool("key", "ctrl+2")
        holds("lays out the map", eventually(lambda: any(machine.home.rglob("map.npy"))))
        holds("ran every kind of child process", machine.children >= CHILDREN)
        xdotool("sleep", "2", "key", "ctrl+q")
        holds("quits cleanly", process.wait(30) == 0)
    finally:
        process.kill()


def main(bundle: str, model: str | None = None) -> None:
    application = QGuiApplication(["check", "-platform", "offscreen"])
    with tempfile.TemporaryDirectory() as home, screen() as display:
        machine = Machine(Path(bundle).resolve(), Path(home))
        check_commands(machine, model)
        check_window(machine, display)
        log = "".join(path.read_text() for path in machine.home.rglob("lsadesk.log"))
        holds("logged no failure", log and "Error" not in log)
    outside = {path for path in machine.loaded if ".so" in path and not path.startswith(str(machine.bundle))}
    holds(
        "loaded no Python, Qt or Tesseract from the system",
        not any(word in path for path in outside for word in ("python", "Qt", "tess")),
    )
    print("From the system:", *sorted({Path(path).name.partition(".so")[0] for path in outside}))
    application.shutdown()


if __name__ == "__main__":
    main(*sys.argv[1:]) if 2 <= len(sys.argv) <= 3 else sys.exit(__doc__)

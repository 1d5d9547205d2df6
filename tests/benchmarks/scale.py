"""Time, memory and search speed as a library grows.

usage: python -m tests.benchmarks.scale MANUALS LARGE [RUN...]

Runs: sample, manuals, tenth, large, records-tenth, records. The records are made of phrases cut from MANUALS.
Memory is the peak sum of the proportional set sizes of all processes.
"""

import csv
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil

from lsadesk import Library
from lsadesk.store import concepts
from lsadesk.store.sample import sample_folder
from tests.benchmarks.measuring import LSADESK, queries_from, search_times, seconds_of


def tenth_of(large, folder):
    for number, path in enumerate(sorted(path for path in large.rglob("*") if path.is_file())[::10]):
        (folder / str(number % 100)).mkdir(parents=True, exist_ok=True)
        (folder / str(number % 100) / f"{number}-{path.name}").write_bytes(path.read_bytes())
    return folder


def records(manuals, folder, count):
    texts = [re.findall(r"[A-Za-z]{2,}", path.read_text(errors="replace")) for path in sorted(manuals.rglob("*.txt"))]
    texts, draw = [words for words in texts if len(words) > 200], random.Random(0)
    folder.mkdir()
    with (folder / "catalogue.csv").open("w", newline="") as out:
        table = csv.writer(out)
        table.writerow(["ID", "Title", "Author", "Year", "Summary"])
        for number, words in enumerate(draw.choices(texts, [len(words) ** 0.5 for words in texts], k=count)):
            title, *summary = (" ".join(words[(at := draw.randrange(len(words) - 8)) : at + 8]) for _ in range(4))
            table.writerow([number, title, draw.choice(words).title(), draw.randint(1900, 2020), ". ".join(summary)])
    return folder


def build(folder):
    """Seconds, and peak megabytes."""
    started, peak = time.perf_counter(), 0
    process = psutil.Popen([LSADESK, "index", folder], stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(each.memory_full_info().pss for each in [process, *process.children(recursive=True)]))
        with suppress(psutil.TimeoutExpired):
            process.wait(0.25)
    assert process.returncode == 0
    return time.perf_counter() - started, peak / 1e6


def kept_of_the_exact_top(library, queries):
    """The share of the top 20 that stays when every row is scanned, and many more borrow and are opened."""
    from lsadesk.search import concept, long_texts

    def tops():
        return [
            {hit.entry.text for hit in library.search(each, 20, mode="concept", snippets=False, cut_off=False).concept}
            for each in queries
        ]

    usual, limits = tops(), (concepts.SCANNED_WHEN_PRUNED, concept.CANDIDATES, long_texts.OPENED)
    concepts.SCANNED_WHEN_PRUNED = concept.CANDIDATES = 10**9
    long_texts.OPENED = 2000
    exact = tops()
    concepts.SCANNED_WHEN_PRUNED, concept.CANDIDATES, long_texts.OPENED = limits
    return np.mean([len(found & wanted) / len(wanted) for found, wanted in zip(usual, exact, strict=True) if wanted])


def window_seconds(folder, query):
    """From starting the process until the window lists a hit in both panes."""
    script = f"""
import os
from pathlib import Path
from PySide6.QtWidgets import QApplication
from lsadesk_app.gui.application import prepare
from tests.gui.driver import Driver, until
prepare(QApplication([]))
desk = Driver()
desk.window.open_folder(Path({str(folder)!r}))
until(lambda: desk.workspace)
desk.session.ask(type(desk.session.query)({query!r}), typing=True)
until(lambda: desk.view.keyword.list.hits and desk.view.concept.list.hits)
os._exit(0)"""
    return seconds_of(sys.executable, "-c", script, env=os.environ | {"QT_QPA_PLATFORM": "offscreen"})


def measure(name, folder):
    megabytes = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 1e6
    seconds, peak = build(folder)
    with Library.open(folder) as library:
        queries, documents = queries_from(library), library.status().documents
        (median, slow), kept = search_times(library, queries), kept_of_the_exact_top(library, queries[:40])
    first = np.median([seconds_of(LSADESK, "search", folder, query, "--cached") for query in queries[:5]])
    window = np.median([window_seconds(folder, query) for query in queries[:3]])
    print(
        f"{name:14}{documents:10,}{megabytes:8.1f}{seconds:8.1f}{seconds / megabytes:7.3f}{peak:8.0f}"
        f"{library.home.disk_size() / 1e6:8.0f}{median:8.1f}{slow:7.1f}{kept:7.3f}{first:8.2f}{window:8.2f}",
        flush=True,
    )


if __name__ == "__main__":
    manuals, large = map(Path, sys.argv[1:3])
    folders = {
        "sample": lambda _: sample_folder(),
        "manuals": lambda _: manuals,
        "tenth": lambda scratch: tenth_of(large, scratch),
        "large": lambda _: large,
        "records-tenth": lambda scratch: records(manuals, scratch, 100_000),
        "records": lambda scratch: records(manuals, scratch, 1_000_000),
    }
    print("               documents      MB build s   s/MB peak MB disk MB  p50 ms p95 ms top 20 command  window")
    for name in sys.argv[3:] or folders:
        with tempfile.TemporaryDirectory() as directory:
            os.environ["LSADESK_HOME"] = f"{directory}/home"
            measure(name, folders[name](Path(directory) / "folder"))

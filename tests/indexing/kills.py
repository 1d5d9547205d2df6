"""Killing an update at a random moment, and comparing what a restart gives with a clean build."""

import os
import random
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress

from lsadesk import Library
from lsadesk.store.home import Home

WORDS = [f"{first}{second}o" for first in "bcdfghklmnprstv" for second in ("al", "en", "ir", "um", "ost")]


def scribble(folder, numbers, draw):
    for number in numbers:
        (folder / f"{number}.txt").write_text(" ".join(draw.choices(WORDS, k=draw.randint(3, 600))))


def keyword_results(library):
    """Scores are left out: deleted documents count in the statistics until their segment is merged."""
    queries = [*WORDS[::9], f'"{WORDS[0]} {WORDS[1]}"', "type:txt"]
    return [
        sorted((hit.id, hit.entry.size) for hit in library.search(each, 10**5, mode="keyword", snippets=False).keyword)
        for each in queries
    ]


def clean_results(folder, scratch):
    scratch.mkdir()
    with Library(Home(folder, scratch)) as library:
        library.updater().read_changes()
        results = keyword_results(library)
    shutil.rmtree(scratch)
    return results


def index(folder, kill_after=None):
    """Returns the seconds taken."""
    started = time.monotonic()
    command = [sys.executable, "-m", "lsadesk_app", "index", folder]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, start_new_session=True) as process:
        with suppress(subprocess.TimeoutExpired):
            assert process.wait(kill_after) == 0
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
    return time.monotonic() - started


def survives_kills(scratch, seed, files):
    """Whether a killed first build, and then a killed update, each end as a clean build does."""
    draw, folder, outcomes = random.Random(seed), scratch / f"folder{seed}", []
    folder.mkdir()
    scribble(folder, range(files), draw)
    seconds = index(folder)
    Library.open(folder).forget()
    for _ in ("first build", "update"):
        index(folder, draw.uniform(0.1, 1) * seconds)
        with Library.open(folder) as library:
            library.search(WORDS[0])
            library.update()
            is_same = keyword_results(library) == clean_results(folder, scratch / "clean")
            outcomes.append(is_same and bool(library.search(WORDS[0]).concept))
        paths = draw.sample(sorted(folder.iterdir()), files // 5)
        for path in paths[::2]:
            path.unlink()
        for path in paths[1::2]:
            path.rename(path.with_stem(f"moved-{path.stem}"))
        scribble(folder, draw.sample(range(2 * files), files // 2), draw)
    return outcomes

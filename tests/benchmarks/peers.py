"""Time LSA Desk beside Recoll, and Whoosh with gensim, in one run.

usage: python -m tests.benchmarks.peers FOLDER...

Needs the `benchmark` extra, and Debian's recollcmd, python3-recoll and poppler-utils. Each figure is a median of
alternating runs. A folder that is not named manuals or mixed is held to the general goal of twice the speed.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from lsadesk import Library
from tests.benchmarks.measuring import index, queries_from, seconds_of, verdict

RUNS = 3
QUERIES_IN_A_TURN = 10
HERE = Path(__file__).parent
TARGETS = {"manuals": (2.5, 1), "mixed": (3, 2)}


def compare(folder, scratch):
    ours, theirs = [], []
    for run in range(RUNS):
        (config := scratch / f"recoll{run}").mkdir()
        (config / "recoll.conf").write_text(f"topdirs = {folder}\nnoaspell = 1\n")
        os.environ["LSADESK_HOME"] = str(scratch / f"home{run}")
        theirs.append(seconds_of("recollindex", "-c", config))
        ours.append(index(folder))
    (keywords, concepts), recoll = np.median(ours, axis=0), np.median(theirs)
    keyword_target, concept_target = TARGETS.get(folder.name, (2, 1))
    print(f"\n{folder.name:44}{'ours':>9}{'peer':>9}")
    verdict("Keywords ready, against Recoll (s)", keywords, recoll, recoll / keywords, keyword_target)
    verdict("Concepts and clusters too, against Recoll (s)", concepts, recoll, recoll / concepts, concept_target)
    if folder.name == "manuals":
        peer = seconds_of(sys.executable, HERE / "whoosh_gensim.py", folder, scratch)
        verdict("The same, against Whoosh and gensim (s)", concepts, peer, peer / concepts, 7)

    with Library.open(folder) as library:
        queries = queries_from(library)
    times = [search_times_in_turns(folder, config, queries) for _ in range(RUNS)]
    percentiles = np.median(np.percentile(times, [50, 95], axis=2), axis=1)
    for name, (own, peer) in zip(("median", "95th percentile"), percentiles, strict=True):
        verdict(f"Top ten with snippets, {name} (ms)", own, peer, peer / own, 2)
    with Library.open(folder) as library:
        checks = [(checked(library), seconds_of("recollindex", "-c", config)) for _ in range(7)]
        own, peer = np.median(checks, axis=0)
        verdict("Checking an unchanged folder (s)", own, peer, peer / own, 2)
    own, peer = library.home.disk_size() / 1e6, sum(path.stat().st_size for path in config.rglob("*")) / 1e6
    verdict("Index on disk (MB)", own, peer, own / peer, 1.5, at_most=True)


def search_times_in_turns(folder, config, queries):
    """Ours and Recoll's, each in a fresh process. They take turns, since the machine's speed drifts within seconds."""
    commands = (
        [sys.executable, HERE / "own_queries.py", folder],
        ["/usr/bin/python3", HERE / "recoll_queries.py", config],
    )
    programs = [subprocess.Popen(each, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) for each in commands]
    times = [], []
    for first in range(0, len(queries), QUERIES_IN_A_TURN):
        for program, own in zip(programs, times, strict=True):
            print(json.dumps(queries[first : first + QUERIES_IN_A_TURN]), file=program.stdin, flush=True)
            own += json.loads(program.stdout.readline())
    for program in programs:
        program.communicate()
    return times


def checked(library):
    started = time.perf_counter()
    library.update()
    return time.perf_counter() - started


if __name__ == "__main__":
    for name in sys.argv[1:]:
        with tempfile.TemporaryDirectory() as directory:
            compare(Path(name).resolve(), Path(directory))

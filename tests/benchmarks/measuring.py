"""What the speed benchmarks share."""

import json
import subprocess
import sys
import time
from pathlib import Path

import numpy as np

from tests.benchmarks.known_items import known_items

LSADESK = str(Path(sys.executable).with_name("lsadesk"))


def seconds_of(*command, **options):
    started = time.perf_counter()
    subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **options)
    return time.perf_counter() - started


def index(folder):
    """Seconds from starting the process until keywords, and until it has ended with concepts and clusters."""
    started = time.perf_counter()
    report = json.loads(subprocess.check_output([LSADESK, "index", folder, "--json"]))["seconds"]
    whole = time.perf_counter() - started
    # All time outside the update is counted before the keywords.
    return whole - (report["concept"] - report["keyword"]), whole


def queries_from(library):
    """Two hundred, of one to four words from the library's own passages."""
    return [" ".join(query.split()[: 1 + at % 4]) for at, (query, *_) in enumerate(known_items(library, 1, 10**9))]


def search_times(library, queries):
    """The median and 95th percentile, in milliseconds, for the top ten of both panes with snippets and reasons."""
    return np.percentile([library.search(query, 10).ms for query in queries], [50, 95])


def verdict(measure, ours, peer, ratio, target, at_most=False):
    is_met = ratio <= target if at_most else ratio >= target
    print(
        f"{measure:44}{ours:9.3g}{peer:9.3g}{ratio:8.2f}x  target {target:<4} {'met' if is_met else 'MISSED'}",
        flush=True,
    )

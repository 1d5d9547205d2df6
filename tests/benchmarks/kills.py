"""Kill 100 first builds and 100 updates at seeded random moments.

usage: python -m tests.benchmarks.kills
"""

import os
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from tests.indexing.kills import survives_kills


def trial(seed):
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["LSADESK_HOME"] = f"{scratch}/home"
        outcome = survives_kills(Path(scratch), seed, files=200)
    print(f"seed {seed}: {'same' if all(outcome) else 'DIFFERS'}", flush=True)
    return outcome


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        builds, updates = map(sum, zip(*pool.map(trial, range(100)), strict=True))
    print(f"Same as a clean build after a restart: {builds} of 100 first builds, {updates} of 100 updates")

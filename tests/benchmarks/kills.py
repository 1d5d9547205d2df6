"""Kill 100 first builds and 100 updates at seeded random moments.

usage: python -m tests.benchmarks.kills
"""

import os
import tempfile
from pathlib import Path

from tests.indexing.kills import survives_kills

if __name__ == "__main__":
    outcomes = []
    for seed in range(100):
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["LSADESK_HOME"] = f"{scratch}/home"
            outcomes.append(survives_kills(Path(scratch), seed, files=1000))
            if not all(outcomes[-1]):
                print(f"seed {seed} differs: {outcomes[-1]}", flush=True)
    builds, updates = map(sum, zip(*outcomes, strict=True))
    print(f"Same as a clean build after a restart: {builds} of 100 first builds, {updates} of 100 updates")

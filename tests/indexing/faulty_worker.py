"""The real worker, with a reader that misbehaves on certain names."""

import os
import time

from lsadesk.indexing import worker

read_documents = worker.read_documents


def faulty(name, data, options):
    if name == "crash.txt":
        os._exit(1)
    if name in ("hang.txt", "swell.txt"):
        held = b"x" * (400 << 20 if name == "swell.txt" else 1)
        time.sleep(len(held) + 600)
    return read_documents(name, data, options)


if __name__ == "__main__":
    worker.read_documents = faulty
    worker.main()

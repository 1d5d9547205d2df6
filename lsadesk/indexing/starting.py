"""Starting workers. It imports little, so that they can start while their parent is still loading."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from lsadesk.indexing.processes import Child
from lsadesk.machine import usable_cores

WORKER = "lsadesk.indexing.worker"
_MOST_AHEAD = 2
# Each page and each batch frees what the next asks for again. Keeping it saves a tenth of the time on Linux.
_ALLOCATOR = ("tcache_count=8000", "mxfast=0", "mmap_threshold=16000000", "trim_threshold=48000000")
_ENVIRONMENT = {
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "GLIBC_TUNABLES": ":".join(f"glibc.malloc.{each}" for each in _ALLOCATOR),
}

_ahead: list[Child] = []


def new_worker(module: str) -> Child:
    if module == WORKER:
        with suppress(IndexError):
            return _ahead.pop()
    return Child(module, **_ENVIRONMENT)


@contextmanager
def workers_started_ahead() -> Iterator[None]:
    """For a block that is sure to read files."""
    _ahead.extend(Child(WORKER, **_ENVIRONMENT) for _ in range(min(usable_cores(), _MOST_AHEAD)))
    try:
        yield
    finally:
        while _ahead:
            _ahead.pop().close()

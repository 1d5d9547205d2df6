"""Matrix products split by rows over threads. NumPy and SciPy release the GIL while they multiply."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, TypeVar

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from lsadesk.machine import usable_cores
from lsadesk.space.arrays import Floats

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Job = TypeVar("Job")
Result = TypeVar("Result")

BLOCK_ROWS = 2048
# These products wait on memory, so more threads add buffers and no speed.
MOST_THREADS = 8
_MOST_PARTIAL_SUMS = 4


def single_threaded_blas() -> AbstractContextManager[object]:
    """Keep BLAS to one thread, while our own threads use the cores."""
    limit: AbstractContextManager[object] = threadpool_limits(1, user_api="blas")
    return limit


def in_threads(work: Callable[[Job], Result], jobs: Iterable[Job]) -> list[Result]:
    """The result of each job, in order."""
    waiting = list(jobs)
    if len(waiting) < 2:
        return [work(job) for job in waiting]
    with ThreadPoolExecutor(min(usable_cores(), MOST_THREADS)) as pool:
        return list(pool.map(work, waiting))


def row_blocks(rows: int, size: int = BLOCK_ROWS) -> list[slice]:
    return [slice(start, min(start + size, rows)) for start in range(0, rows, size)]


def stacked(block: Callable[[slice], Floats], rows: int, columns: int) -> Floats:
    """A rows x columns array, each block of whose rows is computed in a thread."""
    result = np.empty((rows, columns), np.float32)

    def fill(part: slice) -> None:
        result[part] = block(part)

    in_threads(fill, row_blocks(rows))
    return result


def product(left: csr_array | Floats, right: Floats) -> Floats:
    """left @ right, for a tall `left`."""
    right = np.ascontiguousarray(right, dtype=np.float32)
    return stacked(lambda part: left[part] @ right, left.shape[0], right.shape[1])


def transposed_product(tall: csr_array, right: Floats) -> Floats:
    """tallᵀ @ right. Adding into the result, where a few terms take most of it, is twice as fast as gathering."""
    size = -(-len(right) // min(usable_cores(), _MOST_PARTIAL_SUMS))
    sums: list[Floats] = in_threads(lambda part: tall[part].T @ right[part], row_blocks(len(right), size))
    for other in sums[1:]:
        sums[0] += other
    return sums[0]


def gram(tall: Floats) -> NDArray[np.float64]:
    """tallᵀ @ tall, summed over blocks in double precision."""
    parts = in_threads(lambda part: tall[part].T @ tall[part], row_blocks(len(tall), 4 * BLOCK_ROWS))
    total = np.zeros((tall.shape[1], tall.shape[1]))
    for part in parts:
        total += part
    return total

"""What workers are asked to read, and what they send back."""

import os
from collections import defaultdict
from typing import NamedTuple

from lsadesk.formats.document import ReadOptions
from lsadesk.store.entries import Stamp
from lsadesk.store.rows import Row, StoredText

_BATCH_BYTES = 600_000
_BYTES_FOR_A_FILE = 2000
"""What opening a file costs, as the bytes that could be read in that time."""


class Job(NamedTuple):
    path: str
    stamp: Stamp
    options: ReadOptions
    known: frozenset[bytes] = frozenset()
    """Content hashes that need no parsing, because the catalog has a file like that."""

    @property
    def cost(self) -> int:
        return self.stamp.size + _BYTES_FOR_A_FILE


class Batch(NamedTuple):
    folder: str
    jobs: list[Job]
    language: str
    """For texts too short to show their own."""


Prepared = tuple[Row, StoredText | None, bytes]
"""A document, ready to store: its description, its text, and what the keyword index holds."""


class Piece(NamedTuple):
    """Some of a file's documents. A large file comes in many pieces."""

    path: str
    stamp: Stamp
    documents: list[Prepared]
    last: bool = True
    digest: bytes | None = None
    needs_ocr: bool = False
    is_known: bool = False
    """The file was not parsed, since its digest is one that the job named."""
    is_thinned: bool = False
    """Some of its members were left out."""


def suffix(path: str) -> str:
    """Two files with the same bytes read alike only if this is the same too."""
    return os.path.splitext(path)[1].lower()


def known_digests(files: list[tuple[str, int, bytes]]) -> dict[tuple[int, str], frozenset[bytes]]:
    """The digests of (path, size, digest) files, by size and suffix."""
    alike = defaultdict(set)
    for path, size, digest in files:
        alike[size, suffix(path)].add(digest)
    return {key: frozenset(digests) for key, digests in alike.items()}


def batches(jobs: list[Job], workers: int) -> list[list[Job]]:
    """Large files first, so that no worker ends alone with one; the rest in folder order, for the disk's sake.

    One batch of small files goes ahead of all, so that there is soon something to search.
    """
    size = min(_BATCH_BYTES, sum(job.cost for job in jobs) // workers + 1)
    large = [[job] for job in sorted((job for job in jobs if job.cost >= size), key=lambda job: -job.cost)]
    small, room = list[list[Job]](), 0
    for job in sorted((job for job in jobs if job.cost < size), key=lambda job: job.path):
        if room <= 0:
            small.append([])
            room = size
        small[-1].append(job)
        room -= job.cost
    return [*small[:1], *large, *small[1:]]

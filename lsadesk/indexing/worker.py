"""The program that a worker process runs: read each batch of files, and send back what is to be stored."""

import gc
import os
import time
from collections.abc import Callable, Iterable, Iterator
from io import FileIO
from itertools import islice

from xxhash import xxh3_128_digest

from lsadesk.errors import UnreadableError
from lsadesk.formats.document import LEFT_OUT, Document
from lsadesk.formats.reading import is_picture, read_documents, refusal
from lsadesk.indexing.jobs import Batch, Job, Piece
from lsadesk.indexing.preparing import prepare
from lsadesk.indexing.processes import Parent
from lsadesk.indexing.scan import IN_THE_CLOUD, reason_for, stamp_of
from lsadesk.store.entries import UNSETTLED, Stamp

END_OF_BATCH = None
_HEAD = 4096
_SEND_AT_CHARACTERS = 1_000_000
_SEND_AT_DOCUMENTS = 2000
_COARSEST_CLOCK_NS = 2 * 10**9


class _BatchReader:
    def __init__(self, batch: Batch, send: Callable[[list[Piece] | None], None]) -> None:
        self._batch, self._send = batch, send
        self._waiting: list[tuple[Piece, list[Document]]] = []
        self._characters = self._documents = 0

    def run(self) -> None:
        for job in self._batch.jobs:
            self._read(job)
        self._flush()
        self._send(END_OF_BATCH)

    def _read(self, job: Job) -> None:
        piece, documents, count = Piece(job.path, job.stamp, []), list[Document](), 0
        try:
            stamp, digest, content = self._open(job)
            piece = piece._replace(stamp=stamp, digest=digest, is_known=digest in job.known)
            for document in () if piece.is_known else content:
                if document.kind == LEFT_OUT:
                    piece = piece._replace(is_thinned=True)
                    continue
                count += 1
                documents.append(document)
                self._characters += len(document.text)
                self._documents += 1
                if document.needs_ocr and not job.options.ocr_languages:
                    piece = piece._replace(needs_ocr=True)
                if self._characters > _SEND_AT_CHARACTERS or self._documents > _SEND_AT_DOCUMENTS:
                    self._waiting.append((piece._replace(last=False), documents))
                    self._flush()
                    documents = []
        except UnreadableError as error:
            documents.append(Document("", "", part="the rest" if count else "", problem=str(error)))
        except OSError as error:  # It may be locked or still being written, so it is tried again next time.
            piece = piece._replace(stamp=job.stamp._replace(changed_ns=UNSETTLED), digest=None)
            documents.append(Document("", "", problem=reason_for(error)))
        if not (count or documents or piece.is_known):
            documents.append(Document("", ""))
        self._waiting.append((piece, documents))

    def _open(self, job: Job) -> tuple[Stamp, bytes, Iterable[Document]]:
        """The file's stamp and digest, and its documents, which are parsed only when asked for."""
        if job.stamp.changed_ns == IN_THE_CLOUD:
            raise UnreadableError("it is kept in the cloud, and has not been downloaded")
        with open(os.path.join(self._batch.folder, job.path), "rb", buffering=0, opener=_open_in_place) as file:
            stamp = stamp_of(os.fstat(file.fileno()))
            # On a coarse clock, a file written just now can change again without its stamp changing.
            if stamp.modified_ns % 10**7 == 0 and abs(time.time_ns() - stamp.modified_ns) < _COARSEST_CLOCK_NS:
                stamp = stamp._replace(changed_ns=UNSETTLED)
            head = file.read(_HEAD)
            if reason := refusal(job.path, stamp.size, head):
                return stamp, _sampled_digest(file, head, stamp.size), [Document("", "", problem=reason)]
            picture_digest = _sampled_digest(file, head, stamp.size) if is_picture(job.path) else b""
            if picture_digest and not job.options.ocr_languages:
                return stamp, picture_digest, [Document("", "", needs_ocr=True)]
            file.seek(0)
            data = file.readall()
        return stamp, picture_digest or xxh3_128_digest(data), _parsed(job, data)

    def _flush(self) -> None:
        read = [(piece.path, piece.stamp, each) for piece, documents in self._waiting for each in documents]
        prepared = iter(prepare(read, self._batch.language) if read else ())
        self._send([piece._replace(documents=list(islice(prepared, len(own)))) for piece, own in self._waiting])
        self._waiting, self._characters, self._documents = [], 0, 0


def _parsed(job: Job, data: bytes) -> Iterator[Document]:
    yield from read_documents(job.path, data, job.options)


def _sampled_digest(file: FileIO, head: bytes, size: int) -> bytes:
    """Tells one film or photo from another without reading gigabytes."""
    file.seek(size // 2)
    return xxh3_128_digest(head + file.read(_HEAD), size)


def _open_in_place(path: str, flags: int) -> int:
    """The file may have become a link or a pipe since the scan."""
    return os.open(path, flags | getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0))


def main() -> None:
    parent = Parent()
    gc.freeze()
    gc.set_threshold(50_000)  # Reading makes many objects and few cycles.
    while True:
        _BatchReader(parent.receive(), parent.send).run()


if __name__ == "__main__":
    main()

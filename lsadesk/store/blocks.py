"""Text is stored in compressed blocks, so that a snippet from a book costs one block and not the book."""

import threading
from collections.abc import Callable
from dataclasses import dataclass

import zstandard

from lsadesk.errors import DamagedError

BLOCK = 16384
"""Characters in a block."""
BLOCK_BITS = 20
"""A block's row number is its text's number shifted by this, plus its own."""


class _Codecs(threading.local):
    def __init__(self) -> None:
        self.compressor = zstandard.ZstdCompressor(level=1, write_checksum=True)
        self.decompressor = zstandard.ZstdDecompressor()


_codecs = _Codecs()


def compress(text: str) -> list[bytes]:
    pack = _codecs.compressor.compress
    return [pack(text[start : start + BLOCK].encode()) for start in range(0, len(text), BLOCK)]


def expand(blocks_at: Callable[[slice], list[bytes]], start: int, end: int) -> str:
    """The characters from `start` up to `end`. `blocks_at` is asked for just the blocks that hold them."""
    first, skipped = divmod(start, BLOCK)
    try:
        whole = b"".join(map(_codecs.decompressor.decompress, blocks_at(slice(first, -(-end // BLOCK))))).decode()
    except zstandard.ZstdError as error:
        raise DamagedError("The library's stored text is damaged. Update the library to repair it.") from error
    return whole[skipped : skipped + max(end - start, 0)]


@dataclass(frozen=True)
class PackedText:
    """A text kept compressed, so that opening a book unpacks only the pages that are looked at. It slices as a str."""

    blocks: list[bytes]
    length: int

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, part: slice) -> str:
        start, end, _ = part.indices(self.length)
        return expand(self.blocks.__getitem__, start, end)

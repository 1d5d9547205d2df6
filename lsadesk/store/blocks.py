"""Text is stored in compressed blocks, so that a snippet from a book costs one block and not the book."""

import threading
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


def expand(blocks: list[bytes]) -> str:
    try:
        return b"".join(map(_codecs.decompressor.decompress, blocks)).decode()
    except zstandard.ZstdError as error:
        raise DamagedError("The library's stored text is damaged. Update the library to repair it.") from error


@dataclass(frozen=True)
class PackedText:
    """A text kept compressed, so that opening a book unpacks only the pages that are looked at. It slices as a str."""

    blocks: list[bytes]
    length: int

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, part: slice) -> str:
        start, end, _ = part.indices(self.length)
        first = start // BLOCK
        return expand(self.blocks[first : -(-end // BLOCK)])[start - first * BLOCK : max(end, start) - first * BLOCK]

"""Text is stored in compressed blocks, so that a snippet from a book costs one block and not the book."""

import threading
from collections.abc import Iterable
from dataclasses import dataclass

import zstandard

from lsadesk.errors import DamagedError

BLOCK = 16384
"""Characters in a block."""
BLOCK_BITS = 20
"""A block's row number is its text's number shifted by this, plus its own."""
_FEW_LINES = 400


class _Codecs(threading.local):
    def __init__(self) -> None:
        self.compressor = zstandard.ZstdCompressor(level=1, write_checksum=True)
        self.quick = zstandard.ZstdCompressor(level=-1, write_checksum=True)
        """It builds no table of letters, which a few lines would hardly repay."""
        self.decompressor = zstandard.ZstdDecompressor()


_codecs = _Codecs()


def compress(text: str) -> list[bytes]:
    if 0 < len(text) < _FEW_LINES:
        return [_codecs.quick.compress(text.encode())]
    pack = _codecs.compressor.compress
    return [pack(text[start : start + BLOCK].encode()) for start in range(0, len(text), BLOCK)]


def blocks_holding(start: int, end: int) -> slice:
    return slice(start // BLOCK, -(-end // BLOCK))


def expand(blocks: Iterable[bytes], start: int, end: int) -> str:
    """The characters from `start` up to `end`, given the `blocks_holding` them."""
    try:
        whole = b"".join(map(_codecs.decompressor.decompress, blocks)).decode()
    except zstandard.ZstdError as error:
        raise DamagedError("The library's stored text is damaged. Update the library to repair it.") from error
    return whole[start % BLOCK : start % BLOCK + max(end - start, 0)]


@dataclass(frozen=True)
class PackedText:
    """A text kept compressed, so that opening a book unpacks only the pages that are looked at. It slices as a str."""

    blocks: list[bytes]
    length: int

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, part: slice) -> str:
        start, end, _ = part.indices(self.length)
        return expand(self.blocks[blocks_holding(start, end)], start, end)

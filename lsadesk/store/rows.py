"""A text as the catalog stores it, made ready in a worker."""

from typing import Any

from xxhash import xxh3_128_digest

from lsadesk.store.blocks import compress
from lsadesk.text.analysis import Analysis

Row = tuple[Any, ...]
StoredText = tuple[Row, Row, list[bytes]]
"""A text's rows in `texts` and `counts`, and its blocks. Plain tuples cross a pipe for less than named ones."""


def stored_text(text: str, language: str, found: Analysis, clutter: bool) -> StoredText:
    return (
        (xxh3_128_digest(text.encode()), language, int(clutter), found.length, len(text), found.counts.passages),
        (found.heading, found.peaks, *found.counts, found.spellings.encode()),
        compress(text),
    )

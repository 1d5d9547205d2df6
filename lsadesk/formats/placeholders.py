"""The titles and bullet points that PowerPoint 97 to 2003 keeps in one list, apart from their slides (MS-PPT).

The library that reads the slides misses some of them.
"""

import io
import struct
from collections.abc import Iterator
from itertools import zip_longest

_HEADER = struct.Struct("<HHI")
_DOCUMENT, _SLIDE_LIST, _NEXT_SLIDE = 1000, 4080, 1011
_ENCODINGS = {4000: "utf-16-le", 4008: "latin-1"}


def with_placeholders(slides: list[str], data: bytes) -> list[str]:
    """Each slide's text, after those lines of its placeholders that it lacks."""
    completed = []
    for slide, listed in zip_longest(slides, _listed_texts(data), fillvalue=""):
        present = "".join(slide.split())
        lacking = [line for line in listed.splitlines() if "".join(line.split()) not in present]
        completed.append("\n".join([*lacking, slide]).strip())
    return completed


def _listed_texts(data: bytes) -> list[str]:
    import olefile

    with olefile.OleFileIO(io.BytesIO(data)) as storage:
        stream = memoryview(storage.openstream("PowerPoint Document").read())
    # A fast save appends a new version of the document, and leaves the old ones.
    versions = [content for kind, _, content in _records(stream) if kind == _DOCUMENT]
    texts: list[str] = []
    for kind, instance, content in _records(versions[-1]) if versions else ():
        if kind == _SLIDE_LIST and instance == 0:  # The other instances list masters and notes.
            for inner, _, value in _records(content):
                if inner == _NEXT_SLIDE:
                    texts.append("")
                elif inner in _ENCODINGS and texts:
                    texts[-1] += str(value, _ENCODINGS[inner], "replace") + "\n"
    return texts


def _records(container: memoryview) -> Iterator[tuple[int, int, memoryview]]:
    """Each record's type, instance and content."""
    start = 0
    while start + _HEADER.size <= len(container):
        flags, kind, size = _HEADER.unpack_from(container, start)
        start += _HEADER.size + size
        yield kind, flags >> 4, container[start - size : start]

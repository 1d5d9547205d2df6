"""The last step for every document: text that is safe to store, without blobs or keys."""

import re
from itertools import accumulate, pairwise

from lsadesk.formats.decoding import unix_lines
from lsadesk.formats.document import Document
from lsadesk.formats.secrets import without_keys

_INVISIBLE = ("\x00", "\xad", "\ufeff")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*[mK]")
_BASE64 = r"[A-Za-z0-9+/]"
_BLOB = re.compile(rf"(?<!{_BASE64})(?:{_BASE64}{{60,}}+={{0,2}}\n?)++(?:(?<=\n){_BASE64}*+={{1,2}})?")
_SHORTEST_BLOB = 256
_STRIDE = _SHORTEST_BLOB // 2
_LONGEST_TITLE = 300


def cleaned(document: Document) -> Document:
    text, pages = clean(document.text), document.pages
    if pages and len(text) != len(document.text):
        pieces = [clean(document.text[start:end]) for start, end in pairwise([*pages, len(document.text)])]
        text, pages = paged(pieces, separator="")
    return document._replace(
        text=text,
        pages=pages,
        title=_line(document.title)[:_LONGEST_TITLE],
        authors=_lines(document.authors),
        subjects=_lines(document.subjects),
        margins=clean(document.margins),
        part=document.part.replace("\x00", "").encode("utf-8", "backslashreplace").decode(),
        problem=_line(document.problem),
    )


def paged(pages: list[str], separator: str = "\n\n") -> tuple[str, tuple[int, ...]]:
    """Join pages into one text, and give the offset at which each starts."""
    return separator.join(pages), tuple(accumulate((len(page) + len(separator) for page in pages[:-1]), initial=0))


def clean(text: str) -> str:
    if len(text) < _SHORTEST_BLOB and text.replace("\n", "").isprintable():  # A catalogue has millions like this.
        return without_keys(text)
    text = unix_lines(text)
    for invisible in _INVISIBLE:
        text = text.replace(invisible, "")
    if "\x1b" in text:
        text = _COLOUR_CODE.sub("", text)
    try:
        if not text.isascii():
            text.encode("utf-32")  # The quickest encoding to find half of a surrogate pair.
    except UnicodeEncodeError:
        text = text.encode("utf-8", "replace").decode()
    return _without_blobs(without_keys(text))


def _without_blobs(text: str) -> str:
    # A blob covers at least one whole stride, so most texts are cleared without the far slower pattern.
    for start in range(0, len(text) - _STRIDE, _STRIDE):
        if text.find(" ", start, start + _STRIDE) < 0 and _is_encoded(text[start : start + _STRIDE]):
            return _BLOB.sub(lambda run: "\n" if len(run[0]) >= _SHORTEST_BLOB else run[0], text)
    return text


def _is_encoded(stretch: str) -> bool:
    return stretch.isascii() and stretch.replace("\n", "").replace("+", "").replace("/", "").isalnum()


def _line(text: str) -> str:
    return " ".join(clean(text).split()) if text else ""


def _lines(texts: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(_line, texts)))) if texts else ()

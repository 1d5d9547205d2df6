"""Turning a read document into what the catalog and the keyword index store."""

from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence

from xxhash import xxh3_128_digest

from lsadesk.formats.document import Document
from lsadesk.indexing.jobs import Prepared
from lsadesk.store.blocks import compress
from lsadesk.store.entries import LIST_SEPARATOR, Description, Stamp, StoredText
from lsadesk.store.keyword_fields import keyword_fields
from lsadesk.text.analysis import analyse
from lsadesk.text.clutter import is_clutter
from lsadesk.text.counts import PackedCounts
from lsadesk.text.languages import ENGLISH, detect_language
from lsadesk.text.terms import read_words
from lsadesk.text.words import displayable

NEEDS_OCR = "no text: needs OCR"
_LONGEST_OPENING = 160
_LONGEST_HEADING = 300
_QUOTES = "'\"‘“„«¿¡£$€"
_PROSE = ("txt", "docx", "doc", "odt", "rtf")


def name_only(path: str, stamp: Stamp, reason: str) -> Prepared:
    """A file that could not be read, and is still found by its name."""
    about = Description(problem=reason)
    return Prepared(about, None, keyword_fields(path, stamp, about, ENGLISH, "", ""))


def _opening(document: Document) -> str:
    """The first line, if it stands alone like a heading."""
    if document.title or document.kind not in _PROSE:
        return ""
    line, gap, _ = document.text[: 3 * _LONGEST_OPENING].lstrip().partition("\n\n")
    is_heading = gap and len(line) <= _LONGEST_OPENING and "\n" not in line and line.lstrip(_QUOTES)[:1].isalnum()
    return " ".join(line.split()) if is_heading and not line.endswith((",", ":")) else ""


def _heading_terms(document: Document, language: str, counts: PackedCounts) -> bytes:
    """A short first paragraph says what a text is about, as a title does."""
    first, gap, _ = document.text[:_LONGEST_HEADING].lstrip().partition("\n\n")
    heading = document.title[:_LONGEST_HEADING] or (first if gap else "")
    keys, wanted = memoryview(counts.keys).cast("Q"), sorted({word.key for word in read_words(heading, language)})
    places = [at for key in wanted if (at := bisect_left(keys, key)) < len(keys) and keys[at] == key]
    return array("I", places).tobytes()


def _described(document: Document, has_text: bool) -> Description:
    return Description(
        displayable(document.part),
        document.kind,
        " ".join(document.title.split()),
        LIST_SEPARATOR.join(document.authors),
        document.date,
        LIST_SEPARATOR.join(document.subjects),
        LIST_SEPARATOR.join(document.isbns),
        document.margins,
        array("I", document.pages).tobytes(),
        document.problem or (NEEDS_OCR if document.needs_ocr and not has_text else ""),
        _opening(document),
    )


def prepare(read: Sequence[tuple[str, Stamp, Document]], usual_language: str) -> list[Prepared]:
    """A text too short to show its language takes the library's, or in a new library that of those beside it."""
    texts = [document.text for _, _, document in read]
    detected = list(map(detect_language, texts))
    commonest = Counter(filter(None, detected)).most_common(1)
    usual = usual_language or (commonest[0][0] if commonest else ENGLISH)
    languages = [language or usual for language in detected]
    prepared = []
    for (path, stamp, document), language, found in zip(read, languages, analyse(texts, languages), strict=True):
        text, stored = document.text, None
        if text and not text.isspace():
            stored = StoredText(
                xxh3_128_digest(text.encode()),
                language,
                is_clutter(text, found),
                found.length,
                len(text),
                found.counts,
                found.spellings.encode(),
                found.peaks,
                _heading_terms(document, language, found.counts),
                compress(text),
            )
        about = _described(document, stored is not None)
        prepared.append(Prepared(about, stored, keyword_fields(path, stamp, about, language, found.words, found.stems)))
    return prepared

"""Turning a read document into what the catalog and the keyword index store."""

from array import array
from collections.abc import Sequence

from lsadesk.formats.document import Document
from lsadesk.indexing.jobs import Prepared
from lsadesk.store.entries import LIST_SEPARATOR, Description, Stamp
from lsadesk.store.keyword_fields import Indexed, keyword_fields
from lsadesk.store.rows import stored_text
from lsadesk.text.analysis import analyse
from lsadesk.text.clutter import is_clutter
from lsadesk.text.detection import settled_languages
from lsadesk.text.languages import ENGLISH
from lsadesk.text.words import displayable

NEEDS_OCR = "no text: needs OCR"
_LONGEST_OPENING = 160
_LONGEST_HEADING = 300
_QUOTES = "'\"‘“„«¿¡£$€"
_PROSE = ("txt", "docx", "doc", "odt", "rtf")


def name_only(path: str, stamp: Stamp, reason: str) -> Prepared:
    """A file that could not be read, and is still found by its name."""
    about = Description(problem=reason)
    return about, None, keyword_fields([Indexed(path, stamp, about, ENGLISH)])[0]


def _opening(document: Document) -> str:
    """The first line, if it stands alone like a heading."""
    if document.title or document.kind not in _PROSE:
        return ""
    line, gap, _ = document.text[: 3 * _LONGEST_OPENING].lstrip().partition("\n\n")
    is_heading = gap and len(line) <= _LONGEST_OPENING and "\n" not in line and line.lstrip(_QUOTES)[:1].isalnum()
    return " ".join(line.split()) if is_heading and not line.endswith((",", ":")) else ""


def _heading(document: Document) -> str:
    """A short first paragraph says what a text is about, as a title does."""
    if document.title:
        return document.title[:_LONGEST_HEADING]
    first, gap, _ = document.text[:_LONGEST_HEADING].lstrip().partition("\n\n")
    return first if gap else ""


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
    texts = [document.text for _, _, document in read]
    languages = settled_languages(texts, [document.language for _, _, document in read], usual_language)
    analyses = analyse(texts, languages, [_heading(each) for _, _, each in read])
    stored = [
        stored_text(text, language, found, is_clutter(text, found)) if text and not text.isspace() else None
        for text, language, found in zip(texts, languages, analyses, strict=True)
    ]
    documents = [
        Indexed(path, stamp, _described(document, own is not None), language, found.words, found.stems)
        for (path, stamp, document), own, language, found in zip(read, stored, languages, analyses, strict=True)
    ]
    return list(zip([tuple(each.about) for each in documents], stored, keyword_fields(documents), strict=True))

"""What the keyword index holds for a document. Text is analysed by us, and tantivy only splits it at spaces."""

import os
import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

import tantivy

from lsadesk.store.entries import Description, Stamp, day_of
from lsadesk.text.terms import Word, read_each
from lsadesk.text.words import displayable, fold, separated, spelling

WORDS, STEMS = "words", "stems"
PHRASE_FIELDS = ("name", "title", "author", "subject")
LABEL_FIELDS = ("type", "folder", "isbn", "language")

Fields = dict[str, Any]


@cache
def schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    for field in (WORDS, *PHRASE_FIELDS):
        builder.add_text_field(field, tokenizer_name="whitespace", index_option="position")
    builder.add_text_field(STEMS, tokenizer_name="whitespace", index_option="freq")
    for field in LABEL_FIELDS:
        builder.add_text_field(field, tokenizer_name="raw", index_option="basic")
    # Signed, because deleting by an unsigned number silently does nothing.
    for field in ("number", "text"):
        builder.add_integer_field(field, indexed=True, fast=True)
    for field in ("date", "size"):
        builder.add_integer_field(field, fast=True)
    return builder.build()


def label(text: str) -> str:
    """A type or folder name as it is matched."""
    return " ".join(_folded(text).split()) or text.strip()


def folder_label(folder: str) -> str:
    return "/".join(label(name) for name in re.split(r"[/\\]", displayable(folder)) if name not in ("", "."))


@lru_cache(maxsize=256)
def _folder_labels(folder: str) -> list[str]:
    """Every run of names in the path, so that `folder:` can start anywhere. A leading slash pins it to the top."""
    names = folder_label(folder).split("/") if folder else []
    runs = ["/".join(names[start:stop]) for stop in range(1, len(names) + 1) for start in range(stop)]
    return runs + ["/" + "/".join(names[:stop]) for stop in range(1, len(names) + 1)]


def isbn_label(isbn: str) -> str:
    """The nine digits that a book's ISBN-10 and ISBN-13 share."""
    digits = re.sub(r"[^0-9xX]", "", isbn.partition("(")[0]).lower()
    if len(digits) == 13 and digits.startswith("978"):
        return digits[3:12]
    return digits[:9] if len(digits) == 10 else digits


@lru_cache(maxsize=4096)
def date_number(date: str) -> int:
    """1999-05-17 as 19990517. A missing month or day counts as the first."""
    year, month, day = (*map(int, re.findall(r"\d+", date)[:3] or "0"), 1, 1)[:3]
    return year * 10000 + month * 100 + day


class Indexed(NamedTuple):
    """A document, with the `words` and `stems` of its text."""

    path: str
    stamp: Stamp
    about: Description
    language: str
    words: str = ""
    stems: str = ""


class _File(NamedTuple):
    """What a document is known by through its file's path."""

    name: str
    """Its folded words."""
    base: str
    extension: str
    folders: list[str]


@lru_cache(maxsize=2048)
def _file(path: str) -> _File:
    """Remembered, since a catalogue is one file for all its records."""
    folder, _, name = displayable(path).rpartition("/")
    base, extension = os.path.splitext(name)
    return _File(_folded(name), base, extension[1:].lower(), _folder_labels(folder))


def _folded(text: str) -> str:
    spaced = separated(text).decode()
    return spaced if spaced.isascii() else fold(" ".join(map(spelling, spaced.split())))


def _member(about: Description) -> str:
    """Its name in an archive."""
    return about.part if about.kind not in ("", "record", "email") else ""


def _beside(document: Indexed) -> str:
    """What a document is known by beside its text. A record's text already holds its title and subjects."""
    about = document.about
    stated = about.authors if about.kind == "record" else f"{about.title} {about.authors} {about.subjects}"
    return f"{_file(document.path).base} {_member(about)} {stated} {about.margins}"


def keyword_fields(documents: Sequence[Indexed]) -> list[Fields]:
    beside = read_each(list(map(_beside, documents)), [document.language for document in documents])
    return list(map(_fields, documents, beside))


def _fields(document: Indexed, beside: list[Word]) -> Fields:
    path, stamp, about, language, words, stems = document
    file = _file(path)
    names = [file.name, _folded(member)] if (member := _member(about)) else [file.name]
    fields: Fields = {
        "name": names,
        "title": _folded(about.title or about.opening),
        WORDS: [words, " ".join([word.folded for word in beside]), *names],
        STEMS: [stems, " ".join([word.stem for word in beside])],
        "type": list({about.kind, file.extension} - {""}),
        "folder": file.folders,
        "language": language,
        "date": date_number(about.date or day_of(stamp.modified_ns)),
        "size": stamp.size,
    }
    if about.authors:
        fields["author"] = list(map(_folded, about.authors.splitlines()))
    if about.subjects:
        fields["subject"] = list(map(_folded, about.subjects.splitlines()))
    if about.isbns:
        fields["isbn"] = list(map(isbn_label, about.isbns.splitlines()))
    return fields

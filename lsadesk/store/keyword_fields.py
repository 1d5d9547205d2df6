"""What the keyword index holds for a document. Text is analysed by us, and tantivy only splits it at spaces."""

import os
import re
from functools import cache, lru_cache
from typing import Any, NamedTuple

import tantivy

from lsadesk.store.entries import Description, Stamp, day_of
from lsadesk.text.terms import Word, read_words
from lsadesk.text.words import displayable, fold, spelling, split_words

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
    return " ".join(fold(spelling(word.decode())) for word in split_words(text)) or text.strip()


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


class _File(NamedTuple):
    """What a document is known by through its file's path."""

    name: str
    """Its folded words."""
    base: list[Word]
    extension: str
    folders: list[str]


@lru_cache(maxsize=16)
def _file(path: str, language: str) -> _File:
    """Remembered, since a catalogue is one file for all its records."""
    folder, _, name = displayable(path).rpartition("/")
    base, extension = os.path.splitext(name)
    return _File(_folded(name, language), read_words(base, language), extension[1:].lower(), _folder_labels(folder))


def _folded(text: str, language: str) -> str:
    return " ".join([word.folded for word in read_words(text, language)]) if text else ""


def keyword_fields(path: str, stamp: Stamp, about: Description, language: str, words: str, stems: str) -> Fields:
    """`words` and `stems` are those of the document's text; what else it is known by is added to them."""
    file, is_member = _file(path, language), about.part and about.kind not in ("", "record", "email")
    fields: Fields = {
        "name": [file.name, _folded(about.part, language)] if is_member else [file.name],
        "title": _folded(about.title or about.opening, language),
    }
    for field, values in (("author", about.authors), ("subject", about.subjects)):
        if values:
            fields[field] = [_folded(value, language) for value in values.splitlines()]
    # A record's text already holds its title and subjects.
    stated = about.authors if about.kind == "record" else f"{about.title} {about.authors} {about.subjects}"
    beside = file.base + read_words(f"{about.part if is_member else ''} {stated} {about.margins}", language)
    fields[WORDS] = [words, " ".join([word.folded for word in beside]), *fields["name"]]
    fields[STEMS] = [stems, " ".join([word.stem for word in beside])]
    fields["type"] = list({about.kind, file.extension} - {""})
    fields["folder"] = file.folders
    if about.isbns:
        fields["isbn"] = list(map(isbn_label, about.isbns.splitlines()))
    fields["language"] = language
    fields["date"] = date_number(about.date or day_of(stamp.modified_ns))
    fields["size"] = stamp.size
    return fields

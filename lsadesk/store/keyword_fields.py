"""What the keyword index holds for a document."""

import os
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import msgspec

from lsadesk.store.entries import Description, Stamp, date_of
from lsadesk.store.keyword_schema import date_number, folder_label, isbn_label
from lsadesk.text.word_table import words_and_stems
from lsadesk.text.words import displayable, folded_words


class _Fields(msgspec.Struct, gc=False):
    """Those of the schema, but for the numbers that the catalog has yet to give."""

    name: list[str]
    title: str
    words: list[str]
    stems: list[str]
    type: list[str]
    folder: list[str]
    language: str
    date: list[int]
    size: int
    author: list[str]
    subject: list[str]
    isbn: list[str]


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


@lru_cache(maxsize=256)
def _folder_labels(folder: str) -> list[str]:
    """Every run of names in the path, so that `folder:` can start anywhere. A leading slash pins it to the top."""
    names = folder_label(folder).split("/") if folder else []
    runs = ["/".join(names[start:stop]) for stop in range(1, len(names) + 1) for start in range(stop)]
    return runs + ["/" + "/".join(names[:stop]) for stop in range(1, len(names) + 1)]


@lru_cache(maxsize=2048)
def _file(path: str) -> _File:
    """Remembered, since a catalogue is one file for all its records."""
    folder, _, name = displayable(path).rpartition("/")
    base, extension = os.path.splitext(name)
    return _File(folded_words(name), base, extension[1:].lower(), _folder_labels(folder))


def _member(about: Description) -> str:
    """Its name in an archive."""
    return about.part if about.kind not in ("", "record", "email") else ""


def _beside(document: Indexed) -> str:
    """What a document is known by beside its text. A record's text already holds its title and subjects."""
    about = document.about
    stated = about.authors if about.kind == "record" else f"{about.title} {about.authors} {about.subjects}"
    return f"{_file(document.path).base} {_member(about)} {stated} {about.margins}"


def keyword_fields(documents: Sequence[Indexed]) -> list[bytes]:
    """Each document's as a JSON object, which crosses a pipe and enters tantivy for less than a dictionary."""
    beside = words_and_stems(list(map(_beside, documents)), [document.language for document in documents])
    return list(map(msgspec.json.encode, map(_fields, documents, beside)))


def _fields(document: Indexed, beside: tuple[str, str]) -> _Fields:
    path, stamp, about, language, words, stems = document
    file = _file(path)
    names = [file.name, folded_words(member)] if (member := _member(about)) else [file.name]
    return _Fields(
        name=names,
        title=folded_words(about.title or about.opening),
        words=[words, beside[0], *names],
        stems=[stems, beside[1]],
        type=list({about.kind, file.extension} - {""}),
        folder=file.folders,
        language=language,
        date=[date_number(date)] if (date := date_of(about, stamp.modified_ns)) else [],
        size=stamp.size,
        author=list(map(folded_words, about.authors.splitlines())),
        subject=list(map(folded_words, about.subjects.splitlines())),
        isbn=list(map(isbn_label, about.isbns.splitlines())),
    )

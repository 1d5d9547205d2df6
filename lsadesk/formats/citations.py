"""Bibliographies: RIS and BibTeX."""

import re
from collections.abc import Iterator

from lsadesk.formats.bibtex import Entry, entries
from lsadesk.formats.decoding import file_text
from lsadesk.formats.document import Document
from lsadesk.formats.latex import latex_text
from lsadesk.formats.records import Record
from lsadesk.formats.source import Source


def _roles(**keys: str) -> dict[str, str]:
    return {key: role for role, listed in keys.items() for key in listed.split()}


_RIS_FIELD = re.compile(r"^\ufeff?([A-Z][A-Z\d])  ?-(?: |$)(.*(?:\n(?!\ufeff?[A-Z][A-Z\d]  ?-(?: |$)).*)*+)", re.M)
_RIS_ROLES = _roles(
    title="TI T1 CT",
    authors="AU A1",
    year="PY Y1 DA",
    subjects="KW",
    isbn="SN",
    language="LA",
    text="AB N2 N1",
    ignore="TY ER",
)
_AND = re.compile(r" and (?![^{]*\})", re.I)
_BIBTEX_ROLES = _roles(
    title="title subtitle",
    authors="author",
    year="year date",
    subjects="keywords keyword",
    isbn="isbn",
    language="language langid",
    text="abstract note annote annotation",
)


def read_ris(source: Source) -> Iterator[Document]:
    text = file_text(source.data)
    record, found, has_ended = Record(), False, False
    for field in _RIS_FIELD.finditer(text):
        tag, value = field.groups()
        if tag == "TY" or (has_ended and tag in _RIS_ROLES):
            if record != Record():
                yield record.document()
                record, found = Record(), True
            has_ended = False
        if tag == "ER":
            has_ended = True
        elif has_ended:  # Ovid puts the journal and a link after the end mark.
            record.add("details", value)
        elif tag in ("DO", "AN"):
            record.add("id", value)
        elif tag == "ID" and not value.strip().isdigit():  # A bare number is often just the place in this export.
            record.id.insert(0, value.strip())
        else:
            record.add(_RIS_ROLES.get(tag, "details"), value if tag == "KW" else value.replace("\n", " "))
    if record != Record():
        yield record.document()
    elif not found:
        yield Document(text, "ris")


def read_bibtex(source: Source) -> Iterator[Document]:
    text = file_text(source.data)
    malformed, found = [], False
    for entry in entries(text):
        if isinstance(entry, Entry):
            found = True
            yield _bibtex_record(entry).document()
        else:
            malformed.append(entry)
    if malformed or not found:
        yield Document("\n\n".join(malformed) if found else text, "bib")


def _bibtex_record(entry: Entry) -> Record:
    record = Record()
    record.add("id", entry.key)
    has_author = any(name == "author" for name, _ in entry.fields)
    for name, value in entry.fields:
        role, value = _BIBTEX_ROLES.get(name, "details"), " ".join(value.split())
        if role == "authors" or (name == "editor" and not has_author):
            role, value = "authors", _AND.sub(";", value.removesuffix(" and others"))
        elif role == "subjects" and ";" not in value:
            value = value.replace(",", ";")
        elif role == "title":
            value = value.replace("``", "“").replace("''", "”").replace("---", "—").replace("--", "–")
        record.add(role, latex_text(value))
    return record

"""Bibliographies: RIS and BibTeX."""

import logging
import re
from collections.abc import Iterator

from lsadesk.formats.decoding import file_text
from lsadesk.formats.document import Document
from lsadesk.formats.latex import latex_text
from lsadesk.formats.records import Record
from lsadesk.formats.source import Source

logging.getLogger("bibtexparser").setLevel(logging.CRITICAL)


def _roles(**keys: str) -> dict[str, str]:
    return {key: role for role, listed in keys.items() for key in listed.split()}


_RIS_FIELD = re.compile(r"^\ufeff?([A-Z][A-Z\d])  ?-(?: |$)(.*(?:\n(?!\ufeff?[A-Z][A-Z\d]  ?-(?: |$)).*)*+)", re.M)
_RIS_ROLES = _roles(
    title="TI T1 CT", authors="AU A1", year="PY Y1 DA", subjects="KW", isbn="SN", text="AB N2 N1", ignore="TY ER"
)
_BIBTEX_ROLES = _roles(
    title="title subtitle",
    authors="author",
    year="year date",
    subjects="keywords keyword",
    isbn="isbn",
    text="abstract note annote annotation",
)


def read_ris(source: Source) -> Iterator[Document]:
    text = file_text(source.data)
    record, found = Record(), False
    for field in _RIS_FIELD.finditer(text):
        tag, value = field.groups()
        if tag in ("TY", "ER") and record != Record():
            yield record.document()
            record, found = Record(), True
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
    from bibtexparser.entrypoint import parse_string
    from bibtexparser.model import Entry

    text = file_text(source.data)
    library = parse_string(text)
    unparsed = []
    entries = list(library.entries)
    for failed in library.failed_blocks:
        # An entry with a repeated key or field is still an entry.
        if isinstance(failed.ignore_error_block, Entry):
            entries.append(failed.ignore_error_block)
        else:
            unparsed.append(failed.raw or "")
    for entry in entries:
        record = Record()
        record.add("id", entry.key)
        has_author = any(field.key.lower() == "author" for field in entry.fields)
        for field in entry.fields:
            role, value = _BIBTEX_ROLES.get(field.key.lower(), "details"), " ".join(str(field.value).strip('"').split())
            if role == "authors" or (field.key.lower() == "editor" and not has_author):
                role, value = "authors", re.sub(r"(?i) and (?![^{]*\})", ";", value.removesuffix(" and others"))
            elif role == "subjects" and ";" not in value:
                value = value.replace(",", ";")
            record.add(role, latex_text(value))
        yield record.document()
    if unparsed or not entries:
        yield Document("\n\n".join(unparsed) if entries else text, "bib")

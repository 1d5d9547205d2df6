"""Bibliographies: RIS, BibTeX, and PubMed's and EndNote's own."""

import re
from collections.abc import Iterable, Iterator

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
    year="PY Y1",
    subjects="KW",
    isbn="SN",
    id="DO AN",
    language="LA",
    text="AB N2 N1",
    ignore="TY ER",
) | {"BT": "title?", "A2": "authors?", "ED": "authors?", "DA": "year?"}
_TAGGED = {
    "nbib": (
        "PMID-",
        re.compile(r"^([A-Z]{2,4}) *- (.*(?:\n {6}.*)*)", re.M),
        _roles(
            title="TI", authors="FAU CN", year="DP", subjects="MH OT", isbn="ISBN", id="PMID", language="LA", text="AB"
        )
        | {"BTI": "title?", "AU": "authors?"},
    ),
    "enw": (
        "%0 ",
        re.compile(r"^%(\S) (.*(?:\n(?!%\S ).+)*)", re.M),
        _roles(title="T", authors="A", year="D", subjects="K", isbn="@", id="R", language="G", text="X Z", ignore="0")
        | {"E": "authors?"},
    ),
}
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
    return _or_whole(map(_ris_record, _ris_fields(text)), text, "ris")


def _ris_fields(text: str) -> Iterator[list[tuple[str, str]]]:
    fields, has_ended = list[tuple[str, str]](), False
    for tag, value in (field.groups() for field in _RIS_FIELD.finditer(text)):
        if tag == "TY" or (has_ended and tag in _RIS_ROLES):
            yield fields
            fields, has_ended = [], False
        # Ovid puts the journal and a link after the end mark.
        fields.append(("" if has_ended and tag != "ER" else tag, value))
        has_ended = has_ended or tag == "ER"
    yield fields


def _ris_record(fields: list[tuple[str, str]]) -> Record:
    record = _tagged_record(fields, _RIS_ROLES)
    # A bare number is often just the place in this export.
    record.id[:0] = [key for tag, value in fields if tag == "ID" and (key := value.strip()) and not key.isdigit()]
    return record


def _tagged_record(fields: list[tuple[str, str]], roles: dict[str, str]) -> Record:
    """A role with a question mark holds only where no other tag has filled it, as a book's editors do for authors."""
    record, filled = Record(), {roles.get(tag) for tag, value in fields if value.strip()}
    for tag, value in fields:
        role = roles.get(tag, "details")
        role = "details" if role.endswith("?") and role[:-1] in filled else role.rstrip("?")
        record.add(role, value if role == "subjects" and "\n " not in value else " ".join(value.split()))
    return record


def _or_whole(records: Iterable[Record], text: str, kind: str) -> Iterator[Document]:
    found = False
    for record in records:
        if record != Record():
            found = True
            yield record.document()
    if not found:
        yield Document(text, kind)


def read_tagged(source: Source) -> Iterator[Document]:
    """PubMed's and EndNote's exports, in which a record starts at its first tag."""
    text, (first, pattern, roles) = file_text(source.data), _TAGGED[source.kind]
    records = (_tagged_record(pattern.findall(each), roles) for each in re.split(f"(?m)^(?={first})", text))
    return _or_whole(records, text, source.kind)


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
        record.add(role, value if name in ("url", "doi", "file") and "\\" not in value else latex_text(value))
    return record

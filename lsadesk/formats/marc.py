"""MARC 21 records, binary (UTF-8 or MARC-8) and XML."""

import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from operator import itemgetter

from lxml import etree

from lsadesk.formats.document import Document
from lsadesk.formats.markup import SAFELY
from lsadesk.formats.records import Record
from lsadesk.formats.source import Source, content_name

_LEADER = 24
_ENTRY = re.compile(r"(...)....(.....)")
_RECORD = re.compile(rb"\d[^\x1d]+\x1d?")
_NAMES = ("100", "110", "111", "700", "710", "711")
_PROSE = ("130", "240", "246", "440", "490", "500", "502", "505", "520", "545", "730", "740", "830", "880")
_CLOSED = re.compile(r"\w\w|.\)")  # An initial keeps its full stop.


def read_marc(source: Source) -> Iterator[Document]:
    # Splitting at the terminators, and not by stated lengths, keeps one bad record from costing the rest.
    for found in _RECORD.finditer(source.data):
        try:
            fields = _fields(found[0])
        except (ValueError, IndexError):
            yield Document("", "record", part=content_name(found[0]), problem="a damaged record")
        else:
            yield _document(fields)


def read_marc_xml(source: Source) -> Iterator[Document]:
    for _, element in etree.iterparse(io.BytesIO(source.data), tag="{*}record", recover=True, **SAFELY):
        fields = [(each.get("tag", ""), [("", each.text or "")]) for each in element.iterfind("{*}controlfield")]
        for each in element.iterfind("{*}datafield"):
            fields.append((each.get("tag", ""), [(sub.get("code", ""), sub.text or "") for sub in each]))
        element.clear()
        if fields:
            yield _document(fields)


def _fields(data: bytes) -> list[tuple[str, list[tuple[str, str]]]]:
    directory, *values, _ = data[_LEADER:].split(b"\x1e")
    # The directory gives each field's tag and order. Its lengths are often wrong, so the terminators divide the fields.
    entries = sorted(_ENTRY.findall(directory.decode()), key=itemgetter(1))
    if not entries:
        raise ValueError("no fields")
    # Many exports are UTF-8 under a leader that says MARC-8, whose accents are never valid UTF-8.
    is_unicode = data[9:10] == b"a" or (b"\x1b" not in data and "\ufffd" not in data.decode(errors="replace"))
    fields = []
    for (tag, _), value in zip(entries, values, strict=False):
        text = value.decode(errors="replace") if is_unicode else _from_marc8(value)
        subfields = [("", text)] if tag < "010" else [(each[0], each[1:]) for each in text.split("\x1f")[1:] if each]
        fields.append((tag, subfields))
    return fields


def _from_marc8(value: bytes) -> str:
    if value.isascii() and b"\x1b" not in value:
        return value.decode()
    from pymarc.marc8 import marc8_to_unicode

    return "\x1f".join(marc8_to_unicode(subfield, hide_utf8_warnings=True) for subfield in value.split(b"\x1f"))


def _document(fields: Iterable[tuple[str, list[tuple[str, str]]]]) -> Document:
    record = Record()
    for tag, subfields in fields:
        if tag == "001":
            record.add("id", subfields[0][1])
        elif tag == "008":
            year, language = subfields[0][1][7:11], subfields[0][1][35:38]
            record.add("year", year if year.isdigit() else "")
            record.add("language", language if language.isalpha() else "")
        elif tag == "020":
            record.add("isbn", _joined(subfields, "az"))
        elif tag == "245":
            record.add("title", _joined(subfields, "abnp"))
            record.add("details", _joined(subfields, "c"))
        elif tag in _NAMES:
            record.add("authors", _joined(subfields, "abc"))
        elif tag in ("260", "264"):
            record.add("year", _joined(subfields, "c"))
            record.add("details", _joined(subfields, "ab"))
        elif tag.startswith("6"):
            divisions = (_joined([subfield], "xzyv") for subfield in subfields[1:])
            record.add("subjects", " -- ".join(filter(None, [_joined(subfields, "abcdt"), *divisions])))
        elif tag >= "010":
            record.add("text" if tag in _PROSE else "details", _joined(subfields, "abcdefghijklmnopqrstuvwxyz"))
    return record.document()


def _joined(subfields: list[tuple[str, str]], codes: str) -> str:
    text = " ".join([value.strip() for code, value in subfields if code in codes])
    if text.endswith(("/", ":", ";", ",", "=")):
        text = text[:-1].rstrip()
    elif text.endswith(".") and _CLOSED.match(text[-3:]):
        text = text[:-1]
    return unicodedata.normalize("NFC", text)

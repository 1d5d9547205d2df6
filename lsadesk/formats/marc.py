"""MARC 21 records, binary (UTF-8 or MARC-8) and XML."""

import io
import logging
import re
import unicodedata
import warnings
from collections.abc import Iterable, Iterator

import pymarc
from lxml import etree

from lsadesk.formats.document import Document
from lsadesk.formats.markup import SAFELY
from lsadesk.formats.records import Record
from lsadesk.formats.source import Source, content_name

logging.getLogger("pymarc").setLevel(logging.ERROR)

_RECORD = re.compile(rb"\d[^\x1d]+\x1d?")
_NAMES = ("100", "110", "111", "700", "710", "711")
_PROSE = ("130", "240", "246", "440", "490", "500", "502", "505", "520", "545", "730", "740", "830", "880")
_CLOSING_PUNCTUATION = re.compile(r"\s*[/:;,=]$|(?<=\w\w)\.$|(?<=\))\.$")


def read_marc(source: Source) -> Iterator[Document]:
    # Splitting at the terminators, and not by stated lengths, keeps one bad record from costing the rest.
    for found in _RECORD.finditer(source.data):
        try:
            fields = _fields(found[0])
        except (pymarc.PymarcException, ValueError, IndexError):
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
    # Many exports are UTF-8 under a leader that says MARC-8, whose accents are never valid UTF-8.
    is_utf8 = not data.isascii() and "\ufffd" not in data.decode(errors="replace")
    with warnings.catch_warnings(action="ignore"):
        record = pymarc.Record(data, force_utf8=is_utf8, hide_utf8_warnings=True, utf8_handling="replace")
    return [
        (each.tag, [("", each.data or "")] if each.control_field else list(each.subfields)) for each in record.fields
    ]


def _document(fields: Iterable[tuple[str, list[tuple[str, str]]]]) -> Document:
    record = Record()
    for tag, subfields in fields:
        if tag == "001":
            record.add("id", subfields[0][1])
        elif tag == "008" and subfields[0][1][7:11].isdigit():
            record.add("year", subfields[0][1][7:11])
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
            record.add(
                "subjects", " -- ".join(filter(None, (_joined(subfields, codes) for codes in ("abcdt", *"xzyv"))))
            )
        elif tag >= "010":
            record.add("text" if tag in _PROSE else "details", _joined(subfields, "abcdefghijklmnopqrstuvwxyz"))
    return record.document()


def _joined(subfields: list[tuple[str, str]], codes: str) -> str:
    text = " ".join(value.strip() for code, value in subfields if code in codes)
    return unicodedata.normalize("NFC", _CLOSING_PUNCTUATION.sub("", text) if text.endswith(tuple("/:;,=.")) else text)

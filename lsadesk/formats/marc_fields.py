"""What the numbered fields of a MARC 21 or UNIMARC record mean."""

import re
import unicodedata
from string import ascii_lowercase

from lsadesk.formats.document import Document
from lsadesk.formats.records import Record

Subfields = list[tuple[str, str]]
"""Codes and values. A control field has one, without a code."""
Field = tuple[str, Subfields]

_NAMES = ("100", "110", "111", "700", "710", "711")
_PROSE = ("130", "240", "246", "440", "490", "500", "502", "505", "520", "545", "730", "740", "830", "880")
_IN_ANOTHER_SCRIPT = "880"
_UNIMARC = {
    "010": ("isbn", "az"),
    "101": ("language", "a"),
    "210": ("year", "d"),
    "214": ("year", "d"),
    **dict.fromkeys(["710", "711"], ("authors", "ab")),
    **dict.fromkeys(["225", "300", "327", "330", "500", "510", "517"], ("text", "ae")),
}
_CLOSED = re.compile(r"\w\w|.\)")  # An initial keeps its full stop.
_NUMBERED_LETTER = re.compile(r"&#x((?![dD][89a-fA-F])[\da-fA-F]{4});")
"""How MARC-8 writes what it has no code for."""


def marc_document(fields: list[Field]) -> Document:
    record, tags = Record(), {tag for tag, _ in fields}
    add = _add_unimarc if "200" in tags and "245" not in tags else _add_marc21
    for tag, subfields in fields:
        if tag == "001":
            record.add("id", subfields[0][1])
        else:
            add(record, tag, subfields)
    return record.document()


def _add_marc21(record: Record, tag: str, subfields: Subfields) -> None:
    if tag == _IN_ANOTHER_SCRIPT and "010" <= (linked := _joined(subfields, "6")[:3]) <= "999":
        tag = linked
    if tag == "008":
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
        record.add("subjects", _subject(subfields, "xzyv"))
    elif tag >= "010":
        record.add("text" if tag in _PROSE else "details", _joined(subfields, ascii_lowercase))


def _add_unimarc(record: Record, tag: str, subfields: Subfields) -> None:
    role, codes = _UNIMARC.get(tag, ("ignore", ""))
    if tag == "100":
        record.add("year", year if (year := _joined(subfields, "a")[9:13]).isdigit() else "")
    elif tag == "200":
        for subfield in subfields:
            record.add("title" if subfield[0] in "aehi" else "details", _joined([subfield], ascii_lowercase))
    elif tag in ("700", "701", "702"):
        record.add("authors", ", ".join(filter(None, (_joined(subfields, code).strip(", ") for code in "ab"))))
    elif "600" <= tag < "620":
        record.add("subjects", _subject(subfields, "jxyz"))
    elif tag >= "010":
        record.add(role, _joined(subfields, codes))
        record.add("details", _joined([each for each in subfields if each[0] not in codes], ascii_lowercase))


def _subject(subfields: Subfields, dividing: str) -> str:
    divisions = (_joined([subfield], dividing) for subfield in subfields[1:])
    return " -- ".join(filter(None, [_joined(subfields, "abcdt"), *divisions]))


def _joined(subfields: Subfields, codes: str) -> str:
    text = " ".join([value.strip() for code, value in subfields if code in codes])
    if "&#x" in text:
        text = _NUMBERED_LETTER.sub(lambda letter: chr(int(letter[1], 16)), text)
    if text.endswith(("/", ":", ";", ",", "=")):
        text = text[:-1].rstrip()
    elif text.endswith(".") and _CLOSED.match(text[-3:]):
        text = text[:-1]
    return unicodedata.normalize("NFC", text)

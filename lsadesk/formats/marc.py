"""MARC records in their three forms: binary, XML, and MarcEdit's text."""

import io
import re
from collections.abc import Callable, Iterator
from functools import cache, partial
from operator import itemgetter

from lxml import etree

from lsadesk.errors import UnreadableError
from lsadesk.formats.decoding import encoding_of, file_text, is_mostly_utf8
from lsadesk.formats.document import Document
from lsadesk.formats.marc_fields import Field, marc_document
from lsadesk.formats.markup import SAFELY
from lsadesk.formats.source import Source, content_name

Decoder = Callable[[bytes], str]

_LEADER = 24
_ENTRY = re.compile(r"(...)....(.....)")
_RECORD = re.compile(rb"\d[^\x1d]+\x1d?")
_SAMPLE, _LONGEST_PROLOG = 2_000_000, 100_000
_WITH_ACCENTS = re.compile(rb"(?<=\x1f.)[^\x1d-\x1f\x80-\xff]*+[\x80-\xff][^\x1d-\x1f]*")
_ODD_IN_MARC8 = re.compile(rb"[\xc9-\xdf\xed\xf3\xf5\xf6\xfc\xfd\xff]|[\xe0-\xfe](?![a-zA-Z\xa1-\xfe])")
"""Codes that it lacks or hardly uses, and an accent with no letter after it."""
_FIRST_ELEMENT = re.compile(rb"<([a-zA-Z][\w:.-]+)")
_DECLARATION = re.compile(rb"<\?xml\s[^>]*>")
_CUT_OFF = (etree.ErrorTypes.ERR_TAG_NOT_FINISHED, etree.ErrorTypes.ERR_TAG_NAME_MISMATCH)
_TEXT_RECORD = re.compile(r"^=LDR .*((?:\n=(?!LDR).*)*)", re.M)
_NAMED_ACCENTS = {
    "grave": "\u0300", "acute": "\u0301", "circ": "\u0302", "tilde": "\u0303", "macr": "\u0304", "breve": "\u0306",
    "dot": "\u0307", "uml": "\u0308", "ring": "\u030a", "dblac": "\u030b", "caron": "\u030c", "dotb": "\u0323",
    "cedil": "\u0327", "ogon": "\u0328", "llig": "\ufe20", "rlig": "\ufe21",
}  # fmt: skip
_NAMED_SIGNS = {
    "dollar": "$", "copy": "©", "pound": "£", "aelig": "æ", "AElig": "Æ", "oelig": "œ", "OElig": "Œ", "ostrok": "ø",
    "Ostrok": "Ø", "lstrok": "ł", "Lstrok": "Ł", "dstrok": "đ", "Dstrok": "Đ", "softsign": "\u02b9",
}  # fmt: skip
_NAMED_SIGN = re.compile(rf"\{{({'|'.join(_NAMED_SIGNS)})\}}")
_NAMED_ACCENT = re.compile(rf"\{{({'|'.join(_NAMED_ACCENTS)})\}}(\w)")


def read_marc(source: Source) -> Iterator[Document]:
    older = cache(partial(_older_decoder, source.data))
    # Splitting at the terminators, and not by stated lengths, keeps one bad record from costing the rest.
    for found in _RECORD.finditer(source.data):
        try:
            fields = _fields(found[0], _from_utf8 if _is_utf8(found[0]) else older())
        except (ValueError, IndexError):
            yield Document("", "record", part=content_name(found[0]), problem="a damaged record")
        else:
            yield marc_document(fields)


def _is_utf8(record: bytes) -> bool:
    """The leader is often wrong, either way. MARC-8 writes other scripts in ASCII, after an escape code."""
    return b"\x1b" not in record if record.isascii() else is_mostly_utf8(record)


def _older_decoder(data: bytes) -> Decoder:
    """MARC-8, unless the file was saved in a Windows code page, which no leader can say."""
    sample = b"\n".join(each for each in _WITH_ACCENTS.findall(data, 0, _SAMPLE) if not is_mostly_utf8(each))
    accents = len(sample) - len(sample.decode("ascii", "ignore"))
    if b"\x1b" not in sample and 10 * len(_ODD_IN_MARC8.findall(sample)) > accents and (found := encoding_of(sample)):
        return lambda value: value.decode(found, "replace")
    return _from_marc8


def _from_utf8(value: bytes) -> str:
    return value.decode(errors="replace")


def _from_marc8(value: bytes) -> str:
    if value.isascii() and b"\x1b" not in value:
        return value.decode()
    from pymarc.marc8 import marc8_to_unicode

    return "\x1f".join(marc8_to_unicode(subfield, hide_utf8_warnings=True) for subfield in value.split(b"\x1f"))


def _fields(data: bytes, decode: Decoder) -> list[Field]:
    directory, *values, _ = data[_LEADER:].split(b"\x1e")
    # The directory gives each field's tag and order. Its lengths are often wrong, so the terminators divide the fields.
    entries = sorted(_ENTRY.findall(directory.decode()), key=itemgetter(1))
    if not entries:
        raise ValueError("no fields")
    return [_field(tag, decode(value)) for (tag, _), value in zip(entries, values, strict=False)]


def _field(tag: str, text: str) -> Field:
    return tag, [("", text)] if tag < "010" else [(each[0], each[1:]) for each in text.split("\x1f")[1:] if each]


def read_marc_xml(source: Source) -> Iterator[Document]:
    records = etree.iterparse(io.BytesIO(_under_one_root(source.data)), tag="{*}record", recover=True, **SAFELY)
    for _, element in records:
        fields = [(each.get("tag", ""), [("", each.text or "")]) for each in element.iterfind("{*}controlfield")]
        for each in element.iterfind("{*}datafield"):
            fields.append((each.get("tag", ""), [(sub.get("code", ""), sub.text or "") for sub in each]))
        element.clear()
        if fields:
            yield marc_document(fields)
    if any(error.type in _CUT_OFF for error in records.error_log) and not _ends_as_it_starts(source.data):
        raise UnreadableError("damaged or incomplete")


def _ends_as_it_starts(data: bytes) -> bool:
    root = _FIRST_ELEMENT.search(data, 0, _LONGEST_PROLOG)
    return root is not None and data.rstrip().endswith(b"</%s>" % root[1])


def _under_one_root(data: bytes) -> bytes:
    """Exports are often joined end to end, and a parser would stop after the first."""
    if not (first := _FIRST_ELEMENT.search(data, 0, _LONGEST_PROLOG)):
        return data
    elements = _DECLARATION.sub(b"", data[first.start() :])
    return b"%s<all>%s</all>" % (data[: first.start()], elements)


def read_marc_text(source: Source) -> Iterator[Document]:
    for record in _TEXT_RECORD.finditer(file_text(source.data)):
        text = _NAMED_SIGN.sub(lambda sign: _NAMED_SIGNS[sign[1]], record[1].replace("$", "\x1f"))
        text = _NAMED_ACCENT.sub(lambda accent: accent[2] + _NAMED_ACCENTS[accent[1]], text)
        yield marc_document([_field(line[:3], line[5:].replace("\\", " ")) for line in text.split("\n=")[1:]])

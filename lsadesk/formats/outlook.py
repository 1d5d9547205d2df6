"""Outlook's .msg files (MS-OXMSG): a tree of storages in which each property is a stream."""

import io
import struct
from collections.abc import Iterator
from datetime import datetime, timedelta

import olefile

from lsadesk.formats.decoding import declared_text
from lsadesk.formats.document import Document, ReadOptions
from lsadesk.formats.limits import DEEPEST_NESTING
from lsadesk.formats.mail import letter, with_attachments
from lsadesk.formats.source import Member, Source
from lsadesk.formats.web import html_document

_SUBJECT, _SENDER, _SENDER_ADDRESS, _SENDER_SMTP = "0037", "0C1A", "0C1F", "5D01"
_BODY, _RTF_BODY, _HTML_BODY = "1000", "1009", "1013"
_NAME, _ADDRESS, _SMTP = "3001", "3003", "39FE"
_CONTENT, _SHORT_FILE_NAME, _FILE_NAME, _CONTENT_ID = "3701", "3704", "3707", "3712"
_SENT, _DELIVERED, _CODE_PAGE, _INTERNET_CODE_PAGE = 0x00390040, 0x0E060040, 0x3FFD0003, 0x3FDE0003
_PROPERTY = struct.Struct("<IIQ")
_LATEST_TIME = 2**61


class _Storage:
    def __init__(self, file: olefile.OleFileIO, entry: olefile.olefile.OleDirectoryEntry, path: str, charset: str):
        self._file, self._entry, self._path, self.charset = file, entry, path, charset

    def stream(self, name: str) -> bytes:
        return bytes(self._file.openstream(self._path + name).read()) if name.lower() in self._entry.kids_dict else b""

    def binary(self, key: str) -> bytes:
        return self.stream(f"__substg1.0_{key}0102")

    def text(self, key: str) -> str:
        wide = self.stream(f"__substg1.0_{key}001F").decode("utf-16-le", "replace")
        return (wide or declared_text(self.stream(f"__substg1.0_{key}001E").rstrip(b"\0"), self.charset)).rstrip("\0")

    def children(self, prefix: str) -> list["_Storage"]:
        entries = (entry for entry in self._entry.kids if entry.name.startswith(prefix))
        return [_Storage(self._file, entry, f"{self._path}{entry.name}/", self.charset) for entry in entries]


def read_outlook(source: Source) -> Iterator[Document | Member]:
    with olefile.OleFileIO(io.BytesIO(source.data)) as file:
        yield from _found_in(_Storage(file, file.root, "", ""), source.options, part="", depth=0)


def _found_in(message: _Storage, options: ReadOptions, part: str, depth: int) -> Iterator[Document | Member]:
    table = message.stream("__properties_version1.0")[24 if depth else 32 :]
    whole = len(table) - len(table) % _PROPERTY.size
    numbers = {tag: value for tag, _, value in _PROPERTY.iter_unpack(table[:whole])}
    if page := (numbers.get(_CODE_PAGE) or numbers.get(_INTERNET_CODE_PAGE) or 0) & 0xFFFFFFFF:
        message.charset = f"cp{page}"
    ticks = numbers.get(_SENT) or numbers.get(_DELIVERED) or 0
    date = f"{datetime(1601, 1, 1) + timedelta(microseconds=ticks // 10):%Y-%m-%d}" if 0 < ticks < _LATEST_TIME else ""
    people = [f"{message.text(_SENDER)} {message.text(_SENDER_SMTP) or message.text(_SENDER_ADDRESS)}"]
    people += [f"{to.text(_NAME)} {to.text(_SMTP) or to.text(_ADDRESS)}" for to in message.children("__recip_")]
    files, forwarded = [], []
    for attachment in message.children("__attach_"):
        name = (
            attachment.text(_FILE_NAME) or attachment.text(_SHORT_FILE_NAME) or attachment.text(_NAME) or "attachment"
        )
        if inner := attachment.children(f"__substg1.0_{_CONTENT}000D"):
            if depth < DEEPEST_NESTING and inner[0].stream("__properties_version1.0"):
                forwarded.append(_found_in(inner[0], options, f"{part}/{name}".lstrip("/"), depth + 1))
        elif not (attachment.text(_CONTENT_ID) and name.lower().startswith("image")):
            files.append(Member(name, attachment.binary(_CONTENT)))
    written = letter(message.text(_SUBJECT), message.text(_SENDER), people, date, _body(message))
    yield from with_attachments(written, files, part, options)
    for found in forwarded:
        yield from found


def _body(message: _Storage) -> str:
    if (plain := message.text(_BODY)).strip():
        return plain
    if markup := message.text(_HTML_BODY) or declared_text(message.binary(_HTML_BODY), None):
        return html_document(markup).text
    if packed := message.binary(_RTF_BODY):
        from compressed_rtf import decompress

        from lsadesk.formats.rtf import rtf_text

        return rtf_text(decompress(packed))
    return ""

"""Calendars, contact cards and subtitles, whose lines cut words and sentences apart."""

import quopri
import re
from collections.abc import Iterator

from lsadesk.formats.decoding import declared_text, file_text
from lsadesk.formats.document import Document
from lsadesk.formats.source import Source, extension

_FOLDED_BYTES, _FOLD = re.compile(rb"\r?\n[ \t](?=[\x80-\xbf])"), re.compile(r"\n[ \t]")
_PROPERTY = re.compile(r'^(?:\w+\.)?([\w-]+(?=;|:(?! )))((?:;(?:"[^"\n]*"|[^:"\n])*+)?):(.*)', re.M)
_SOFT_BREAKS = re.compile(r"(?i:quoted-printable)(?:.*=\n)++")
_CHARSET = re.compile(r"charset=([\w-]+)")
_ESCAPE = re.compile(r"\\(.)")
_WRITTEN = frozenset(["SUMMARY", "DESCRIPTION", "LOCATION", "COMMENT", "CATEGORIES", "FN", "ORG", "TITLE", "NOTE"])
_UNREAD = frozenset(["BEGIN", "END", "VERSION", "PRODID", "UID", "KEY"])
_BINARY = re.compile(r"encoding=b|:data:", re.I)
_SPOKEN = re.compile(r'(?:CN|EMAIL|FILENAME|X-TITLE|X-ADDRESS|LABEL)=("[^"]*"|[^;]*)', re.I)
_VOICE = re.compile(r"<v(?:\.\S+)? ([^<>\n]*)>")
_CUE = re.compile(
    r"^(?:\S+\n)?[\d:.,]+ +--> .*\n|\AWEBVTT.*|</?(?:[ibucv]|font|ruby|rt|lang)\b[^<>\n]*>|<[\d:.]+>|\{\\[^{}\n]*\}",
    re.M,
)
_LINE_BREAK = re.compile(r"\n|<br ?/?>")


def read_cards(source: Source) -> Iterator[Document]:
    """iCalendar and vCard, which may fold a line even within a letter."""
    text = file_text(_FOLDED_BYTES.sub(b"", source.data))
    text = _FOLD.sub("", _SOFT_BREAKS.sub(lambda lines: lines[0].replace("=\n", ""), text))
    written, details = [], []
    for name, parameters, value in _PROPERTY.findall(text):
        if "quoted-printable" in parameters.lower():
            charset = _CHARSET.search(parameters.lower())
            value = declared_text(quopri.decodestring(value.encode()), charset[1] if charset else None)
        value = _ESCAPE.sub(lambda escape: "\n" if escape[1] in "nN" else escape[1], value)
        if name.upper() in _WRITTEN:
            written.append(value)
        elif name.upper() not in _UNREAD:
            details += _SPOKEN.findall(parameters)
            details += [] if _BINARY.search(f"{parameters}:{value}") else [value]
    written.append("\n".join(filter(None, _PROPERTY.sub("", text).split("\n"))))  # Such as a note below a pasted card.
    margins = "\n".join(dict.fromkeys(details))
    yield Document("\n\n".join(filter(None, written)) or margins, extension(source.name) or "txt", margins=margins)


def read_subtitles(source: Source) -> Iterator[Document]:
    """SubRip and WebVTT, without the cues' numbers and times."""
    lines = _LINE_BREAK.split(_CUE.sub("", _VOICE.sub(r"\1: ", file_text(source.data))))
    yield Document("\n".join(filter(None, map(str.strip, lines))), extension(source.name))

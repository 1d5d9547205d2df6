"""Bytes to text."""

from collections.abc import Sequence

from lsadesk.errors import UnreadableError
from lsadesk.formats.secrets import SECRET, is_secret
from lsadesk.formats.source import NO_TEXT

# Mail programs name the standard and write its Windows superset.
_SUPERSETS = {
    "iso-8859-1": "cp1252",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "shift_jis": "cp932",
    "euc-kr": "cp949",
    "ks_c_5601-1987": "cp949",
    "big5": "cp950",
    "windows-874": "cp874",
    "tis-620": "cp874",
    "iso-8859-8-i": "cp1255",
}


def encoding_of(data: bytes, among: Sequence[str] | None = None) -> str | None:
    import chardet  # Slow to import, and PDFs and most web pages never need it.

    found = chardet.detect(
        data, max_bytes=len(data) + 1, prefer_superset=True, compat_names=False, include_encodings=among
    )
    return found["encoding"]


def is_mostly_utf8(data: bytes) -> bool:
    """Whether it is, but for a stray byte or a letter cut short. Other encodings' accents are all but never valid."""
    text = data.decode(errors="replace")
    return "\ufffd" not in text or 3 * text.count("\ufffd") <= len(text) - len(text.encode("ascii", "ignore"))


def decode(data: bytes) -> str:
    encoding = encoding_of(data)
    # To chardet, a coloured log or a text padded with zeros is binary. Real binary is not valid UTF-8.
    try:
        return data.decode(encoding, "replace") if encoding else data.decode()
    except UnicodeDecodeError as error:
        raise UnreadableError(NO_TEXT) from error


def declared_text(data: bytes, charset: str | None) -> str:
    """Text in the character set that its sender declared. Senders omit and mistake it, or paste in a stray byte."""
    text = data.decode(errors="replace")
    if charset in ("utf-8", "iso-8859-1", "windows-1252") and "\ufffd" not in text:
        return text  # Western accents are all but never valid UTF-8 by chance.
    try:
        return data.decode(_SUPERSETS.get(charset or "", charset or "ascii"))
    except (LookupError, ValueError):
        if charset == "utf-8" and is_mostly_utf8(data):
            return text
        try:
            return decode(data)
        except UnreadableError:
            return text


def file_text(data: bytes) -> str:
    """The text of a whole file, unless that is a key or a list of passwords."""
    text = unix_lines(decode(data).removeprefix("\ufeff"))
    if is_secret(text):
        raise UnreadableError(SECRET)
    return text


def unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text

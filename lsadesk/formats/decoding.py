"""Bytes to text."""

import chardet

from lsadesk.errors import UnreadableError
from lsadesk.formats.secrets import SECRET, is_secret
from lsadesk.formats.source import NO_TEXT


def decode(data: bytes) -> str:
    encoding = chardet.detect(data, max_bytes=len(data) + 1, prefer_superset=True, compat_names=False)["encoding"]
    if encoding is None:
        raise UnreadableError(NO_TEXT)
    return data.decode(encoding, "replace")


def file_text(data: bytes) -> str:
    """The text of a whole file, unless that is a key or a list of passwords."""
    text = unix_lines(decode(data).removeprefix("\ufeff"))
    if is_secret(text):
        raise UnreadableError(SECRET)
    return text


def unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text

"""Zip and tar archives, and single files packed by gzip, bzip2 or xz."""

import bz2
import gzip
import io
import lzma
import posixpath
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from typing import IO, Any

from lsadesk.errors import UnreadableError
from lsadesk.formats.decoding import encoding_of, is_mostly_utf8
from lsadesk.formats.limits import MEGABYTE
from lsadesk.formats.recognition import HEAD, format_of, reason_to_refuse
from lsadesk.formats.source import LOCKED, Member, Source

_OPENERS: dict[str, Callable[[IO[bytes]], Any]] = {"gz": gzip.open, "bz2": bz2.open, "xz": lzma.open}
_PASSED_OVER = re.compile(r"(?:^|/)(?:\.[^./]|~\$|(?:__MACOSX|node_modules|__pycache__|site-packages)/|Thumbs\.db$)")
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_UNICODE_PATH = re.compile(rb"up(..)\x01....", re.S)
"""An extra field's tag, size, version and checksum. The name in UTF-8 follows."""
_DOS_CODE_PAGES = ("cp850", "cp852", "cp866", "cp932", "gb18030", "cp949", "cp950")
_WESTERN_DOS = re.compile(rb"(?:[\x00-\x7f]|[\x80-\xa8\xb5\xb7\xc6\xc7\xd6\xe0-\xe9\xf8]{1,2}+(?![\x80-\xff]))*+")
"""A few Western accents are too little for chardet to tell."""
_UNIX_CODE_PAGES = ("cp1252", "cp1251", "koi8-r", "euc-jp", "gb18030")


def zip_members(archive: zipfile.ZipFile) -> Iterator[Member]:
    entries = [entry for entry in archive.infolist() if not entry.is_dir()]
    if entries and all(entry.flag_bits & _ENCRYPTED for entry in entries):
        raise UnreadableError(LOCKED)
    encoding = _zip_encoding(list(map(_stored_name, entries)))
    for entry in entries:
        name = _decoded(_stored_name(entry), encoding).replace("\\", "/")
        if _PASSED_OVER.search(name):
            continue
        if entry.flag_bits & _ENCRYPTED:
            yield Member(name, problem=LOCKED)
            continue
        try:
            with archive.open(entry) as stream:
                member = _member(name, entry.file_size, stream)
        except (zipfile.BadZipFile, zlib.error, lzma.LZMAError, NotImplementedError, EOFError, OSError) as error:
            member = Member(name, problem=f"it cannot be unpacked ({error})")
        yield member


def read_tar(source: Source) -> Iterator[Member]:
    return _tar_members(io.BytesIO(source.data), source)


def read_compressed(source: Source) -> Iterator[Member]:
    name = re.sub(r"\.(?:gz|bz2|xz)$", "", source.name, flags=re.I)
    with _OPENERS[source.kind](io.BytesIO(source.data)) as stream:
        kind = format_of(name, stream.read(HEAD))
        stream.seek(0)
        if kind == "tar":
            yield from _tar_members(stream, source)
            return
        # The unpacked size is not stated reliably, so it is checked on the way.
        unpacked = io.BytesIO()
        while piece := stream.read(16 * MEGABYTE):
            source.allowance.spend(len(piece), members=0)
            if reason := reason_to_refuse(kind, unpacked.tell() + len(piece)):
                raise UnreadableError(reason)
            unpacked.write(piece)
    yield Member(name, unpacked.getvalue(), is_whole_file=True)


def _tar_members(stream: IO[bytes], source: Source) -> Iterator[Member]:
    with tarfile.open(fileobj=stream, mode="r:", encoding="utf-8") as archive:
        for entry in archive:
            source.allowance.spend(entry.size)
            name = posixpath.normpath(_tar_name(entry)).lstrip("/")
            if entry.isfile() and not _PASSED_OVER.search(name) and (content := archive.extractfile(entry)):
                yield _member(name, entry.size, content)


def _member(name: str, size: int, stream: IO[bytes]) -> Member:
    head = stream.read(HEAD)
    if head and (reason := reason_to_refuse(format_of(name, head), size)):
        return Member(name, problem=reason)
    return Member(name, head + stream.read(size - len(head)))


def _tar_name(entry: tarfile.TarInfo) -> str:
    stored = entry.name.encode(errors="surrogateescape")
    return _decoded(stored, None if is_mostly_utf8(stored) else encoding_of(stored, _UNIX_CODE_PAGES))


def _stored_name(entry: zipfile.ZipInfo) -> bytes:
    if found := _UNICODE_PATH.search(entry.extra):
        return entry.extra[found.end() : found.end() + int.from_bytes(found[1], "little") - 5]
    return entry.orig_filename.encode("utf-8" if entry.flag_bits & _UTF8_NAME else "cp437")


def _zip_encoding(names: list[bytes]) -> str | None:
    """Windows writes them in the code page of the user's country, without saying which."""
    older = b" ".join(name for name in names if not is_mostly_utf8(name))
    return "cp850" if _WESTERN_DOS.fullmatch(older) else encoding_of(older, _DOS_CODE_PAGES)


def _decoded(name: bytes, encoding: str | None) -> str:
    try:  # macOS writes UTF-8 without saying so.
        return name.decode()
    except UnicodeError:
        return name.decode(encoding or "latin-1", "replace")

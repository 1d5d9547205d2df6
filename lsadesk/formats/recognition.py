"""Telling a file's format from its first bytes, and from its name only where they leave it open."""

import re

from lsadesk.formats import limits
from lsadesk.formats.secrets import SECRET
from lsadesk.formats.source import NO_TEXT, extension

HEAD = 4096
PICTURES = frozenset({"png", "jpg", "jpeg", "jfif", "tif", "tiff", "gif", "bmp", "webp", "jp2", "pbm", "pgm", "ppm"})
OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
ZIP = (b"PK\x03\x04", b"PK\x05\x06")

_SIGNATURES = re.compile(
    rb"(?P<pdf>\s*%PDF-)|(?P<zip>PK\x03\x04|PK\x05\x06)|(?P<ole>" + OLE + rb")|(?P<rtf>\s*\{\\rtf)"
    rb"|(?P<gz>\x1f\x8b\x08)|(?P<bz2>BZh\d1AY&SY)|(?P<xz>\xfd7zXZ\x00)|(?P<tar>.{257}ustar(?:\x00|  \x00))"
    rb"|(?P<picture>\x89PNG\r\n|\xff\xd8\xff|II\*\x00|MM\x00\*|GIF8[79]a|BM.{4}\x00{4}|RIFF.{4}WEBP|\x00{3}\x0cjP  "
    rb"|P[456]\n[#\d])"
    rb"|(?P<marc>(?:\xef\xbb\xbf)?\s*\d{5}[a-z ][a-z].{3}22\d{5}.{7}\w{3}\d{9})"
    rb"|(?P<secret>\x03\xd9\xa2\x9a|PWS3|\xfe\xed\xfe\xed|\xce\xce\xce\xce|kych\x00|GnomeKeyring\n|KWALLET\n)"
    rb"|(?P<binary>\x7fELF|\xcf\xfa\xed\xfe|\xca\xfe\xba\xbe|\x00...ftyp|\x1aE\xdf\xa3|OggS\x00|ID3[\x02-\x04]"
    rb"|7z\xbc\xaf|Rar!\x1a|SQLite format 3\x00)",
    re.S,
)
_HEADER = rb"[!-9;-~]+:.*\n(?:[ \t].*\n)*"
_TEXT_SIGNATURES = re.compile(
    rb"(?P<mbox>From \S+ .*\d.*\n" + _HEADER + rb")"
    rb"|\s*(?:<\?xml[^>]*>\s*|<!--(?s:.*?)-->\s*)*+(?:(?P<html>(?i:<!doctype html|<html[\s>]))"
    rb"|(?P<marcxml><(?:\w+:)?(?:collection|records?|bibs?|OAI-PMH|searchRetrieveResponse)\b(?s:.*)"
    rb"<(?:\w+:)?(?:leader\b|controlfield\s|datafield\s))"
    rb"|(?P<flat><office:document\s))"
    rb"|(?P<mrk>\s*=LDR  .{20,30}\n=\w{3}  )"
    rb"|(?P<cards>\s*(?i:BEGIN:VCA(?:RD|LENDAR))\s)"
    rb"|(?P<nbib>\s*PMID- \d+\s*\n[A-Z]{2,4} *- )|(?P<enw>\s*%0 [A-Z].*\n%\S )"
    rb"|(?P<ris>(?:.*\n){0,6}?TY  - \w+\s*\n[A-Z][A-Z\d]  -)"
)
_HEADERS = re.compile(rb"(?:" + _HEADER + rb"){2,}")
_TRANSPORT = re.compile(rb"^(?:received|return-path|message-id|mime-version|delivered-to):", re.I | re.M)
_MARKS = {b"\xff\xfe": "utf-16", b"\xfe\xff": "utf-16"}
_CONTROLS = bytes([*range(1, 8), *range(14, 26), 28])

_BY_EXTENSION = {
    **dict.fromkeys(["html", "htm", "xhtml", "shtml"], "html"),
    **dict.fromkeys(["mht", "mhtml"], "mhtml"),
    **dict.fromkeys(["csv", "tsv", "tab"], "csv"),
    **dict.fromkeys(["xml", "svg", "fb2", "tei", "rss", "atom", "dita", "xliff"], "xml"),
    **dict.fromkeys(["json", "jsonl", "ndjson"], "json"),
    **dict.fromkeys(["srt", "vtt"], "subtitles"),
    "ipynb": "ipynb",
    "eml": "email",
    "emlx": "email",
    "ris": "ris",
    "bib": "bib",
    "bibtex": "bib",
}
_SECRET_EXTENSIONS = frozenset({"p12", "pfx", "ppk", "kdbx", "kdb", "jks", "keystore", "1pif", "1pux", "keychain-db"})
_REFUSED = {"binary": NO_TEXT, "secret": SECRET}
_SIZE_LIMITS = dict.fromkeys(["text", "json", "ipynb", "xml", "html", "csv", "cards", "subtitles"], limits.LARGEST_TEXT)


def size_limit(kind: str) -> int:
    return _SIZE_LIMITS.get(kind, limits.LARGEST_FILE)


def reason_to_refuse(kind: str, size: int) -> str:
    return _REFUSED.get(kind) or (limits.too_large(size_limit(kind)) if size > size_limit(kind) else "")


def format_of(name: str, head: bytes) -> str:
    """Name the format: a key of the readers' table, "binary" or "secret". `head` is the file's first HEAD bytes."""
    suffix = extension(name)
    if suffix in _SECRET_EXTENSIONS:
        return "secret"
    if found := _SIGNATURES.match(head):
        return str(found.lastgroup)
    if suffix == "pdf" and b"%PDF-" in head:
        return "pdf"
    if _is_binary(head):
        return "binary"
    head = head.removeprefix(b"\xef\xbb\xbf")
    if wide := _MARKS.get(head[:2]):
        head = head.decode(wide, "ignore").encode()
    if found := _TEXT_SIGNATURES.match(head):
        return str(found.lastgroup)
    if suffix in _BY_EXTENSION:
        return _BY_EXTENSION[suffix]
    if _is_message(name, head):
        return "email"
    if suffix in ("doc", "xls") and head.lstrip().startswith(b"<"):
        return "xml" if head.lstrip().startswith(b"<?xml") else "html"
    return "text"


def _is_binary(head: bytes) -> bool:
    if head[:2] in _MARKS:
        return False
    # UTF-16 without a mark has single zero bytes; binary formats have runs of them, or many control codes.
    if bytes(4) in (head.rstrip(b"\x00") or head):
        return True
    return len(head.translate(None, _CONTROLS)) < 0.94 * len(head)


def _is_message(name: str, head: bytes) -> bool:
    headers = _HEADERS.match(head)
    if headers is None:
        return False
    return name.split("/")[-2:-1] in (["cur"], ["new"]) or _TRANSPORT.search(headers[0]) is not None

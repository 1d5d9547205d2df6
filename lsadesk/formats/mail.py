"""Mail as it travels: .eml, Maildir and mbox, with attachments; and web pages saved in the same wrapping."""

import re
from collections.abc import Iterator
from dataclasses import replace
from email import message_from_bytes
from email.errors import HeaderParseError
from email.header import Header, decode_header
from email.message import Message
from email.utils import getaddresses, parsedate_tz

from lsadesk.errors import UnreadableError
from lsadesk.formats.decoding import declared_text
from lsadesk.formats.document import Document, ReadOptions
from lsadesk.formats.properties import iso_date
from lsadesk.formats.recognition import HEAD, format_of
from lsadesk.formats.source import Member, Source, content_name, extension
from lsadesk.formats.web import html_document

# An unescaped "From " in a body has no time of day and no header after it.
_SEPARATOR = re.compile(rb"\nFrom \S+ .*\d:\d\d.*\n(?=[!-9;-~]+:)")
_ESCAPED_FROM = re.compile(rb"\n>(?=>*From )")
_APPLE_LENGTH = re.compile(rb"(\d+) *\n")
_SOFT_BREAK = re.compile(r"(?<!^--) \r?\n>*", re.M)
_WORD = re.compile(r"[^\W_]+")
_PICTURES_BEYOND_OCR = ("heic", "heif", "avif", "emf", "wmf", "emz", "wmz", "ico")
_SIGNATURES = ("application/pgp-signature", "application/pkcs7-signature", "application/x-pkcs7-signature")


def read_message(source: Source) -> Iterator[Document | Member]:
    data = source.data.removeprefix(b"\xef\xbb\xbf")
    if length := _APPLE_LENGTH.match(data):
        data = data[length.end() :][: int(length[1])]
    return with_attachments(*_opened(message_from_bytes(data)), "", source.options)


def read_mailbox(source: Source) -> Iterator[Document | Member]:
    start = source.data.find(b"\n") + 1
    for separator in _SEPARATOR.finditer(source.data):
        yield from _boxed(source.data[start : separator.start()], source.options)
        start = separator.end()
    yield from _boxed(source.data[start:], source.options)


def read_saved_page(source: Source) -> Iterator[Document]:
    parts = [part for part in message_from_bytes(source.data).walk() if part.get_content_type() == "text/html"]
    pages = [html_document(declared_text(_payload(part), part.get_content_charset())) for part in parts]
    if not pages:
        raise UnreadableError("damaged or incomplete (it holds no web page)")
    yield pages[0]._replace(text="\n\n".join(page.text for page in pages))


def letter(subject: str, sender: str, people: list[str], date: str, body: str) -> Document:
    """A message as a document. Who wrote to whom is found by keyword, and says nothing of its concepts."""
    text = f"{subject}\n\n{body.strip()}".strip()
    return Document(text, "email", subject, (sender,), date, margins="\n".join(dict.fromkeys(filter(None, people))))


def with_attachments(
    message: Document, attachments: list[Member], part: str, options: ReadOptions
) -> Iterator[Document | Member]:
    """A picture that is not to be read is no skipped file: its name finds the message, which waits for OCR instead."""
    members, names, needs_ocr = [], [], False
    for each in attachments:
        waits = format_of(each.name, each.data[:HEAD]) == "picture"
        waits = waits and not (options.ocr_languages and options.ocr_pictures)
        if waits or extension(each.name) in _PICTURES_BEYOND_OCR:
            names.append(each.name)
            needs_ocr = needs_ocr or waits
        else:
            members.append(replace(each, inside=part))
    yield message._replace(part=part, margins="\n".join([message.margins, *names]).strip(), needs_ocr=needs_ocr)
    yield from members


def _boxed(data: bytes, options: ReadOptions) -> Iterator[Document | Member]:
    message = message_from_bytes(_ESCAPED_FROM.sub(b"\n", data))
    part = str(message.get("Message-ID", "")).strip().strip("<>")
    if not part:
        # Mail programs rewrite their status headers, so the name rests on what they leave alone.
        lasting = "".join(str(message.get(key)) for key in ("Date", "From", "Subject")).encode(errors="replace")
        part = content_name(lasting + re.split(rb"\n\r?\n", data, maxsplit=1)[-1].rstrip())
    return with_attachments(*_opened(message), part, options)


def _opened(message: Message) -> tuple[Document, list[Member]]:
    attachments: list[Member] = []
    body = _body(message, attachments)
    people = [_header(value) for key in ("From", "To", "Cc", "Bcc") for value in message.get_all(key, [])]
    # A name is decoded after it is told from the address, since it may hold a comma.
    stated = message["From"] if isinstance(message["From"], str) else _header(message["From"])
    name, address = next(iter(getaddresses([stated])), ("", ""))
    sender = _header(name) or address or _header(message["From"])
    sent = parsedate_tz(str(message.get("Date", "")))
    date = iso_date("{:04}-{:02}-{:02}".format(*sent[:3])) if sent else ""
    return letter(_header(message["Subject"]), sender, people, date, body), attachments


def _body(part: Message, attachments: list[Member]) -> str:
    """The text of a part; files met on the way are added to `attachments`."""
    kind, name = part.get_content_type(), _header(part.get_filename()).replace("\\", "/").rpartition("/")[2]
    if part.is_multipart():
        children = [child for child in part.get_payload() if isinstance(child, Message)]
        if kind == "message/rfc822":
            if "base64" in str(part["Content-Transfer-Encoding"]).lower():  # Against the standard, but common.
                children = [child if child.keys() else _from_base64(child) for child in children]
            texts = []
            for forwarded, its_attachments in map(_opened, children):
                texts += [forwarded.margins, forwarded.text]
                attachments += its_attachments
            return "\n\n".join(texts)
        texts = [_body(child, attachments) for child in children]
        return _merged(texts) if kind == "multipart/alternative" else "\n\n".join(filter(None, texts))
    if kind in _SIGNATURES or (kind.startswith("image/") and part["Content-ID"] and not _is_attached(part)):
        return ""
    if kind.startswith(("text/plain", "text/html", "multipart/")) and not (name or _is_attached(part)):
        text = declared_text(_payload(part), part.get_content_charset())
        if str(part.get_param("delsp")).lower() == "yes":  # A line may then be wrapped within a word.
            text = _SOFT_BREAK.sub("", text)
        return html_document(text).text if kind == "text/html" else text
    attachments.append(Member(name or f"attachment.{part.get_content_subtype()}", _payload(part)))
    return ""


def _from_base64(undecoded: Message) -> Message:
    undecoded["Content-Transfer-Encoding"] = "base64"
    return message_from_bytes(_payload(undecoded))


def _merged(alternatives: list[str]) -> str:
    """The fullest alternative, and what only the others say. The plain one may be just "view this in a browser"."""
    text = max(alternatives, key=len, default="")
    said = set(_WORD.findall(text))
    lines = (line for other in alternatives if other is not text for line in other.split("\n"))
    return "\n\n".join([text, *(line for line in lines if not said.issuperset(_WORD.findall(line)))])


def _is_attached(part: Message) -> bool:
    return part.get_content_disposition() == "attachment"


def _payload(part: Message) -> bytes:
    data = part.get_payload(decode=True)
    return data if isinstance(data, bytes) else b""


def _header(value: str | Header | None) -> str:
    try:
        pieces = decode_header(value or "")
    except HeaderParseError:
        pieces = [(str(value), None)]
    texts = (piece if isinstance(piece, str) else declared_text(piece, charset) for piece, charset in pieces)
    return " ".join("".join(texts).split())

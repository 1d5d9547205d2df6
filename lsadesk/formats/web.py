"""HTML, as a reader sees it."""

import re
from collections.abc import Iterator
from itertools import chain, islice

import numpy as np
from selectolax.lexbor import LexborHTMLParser, LexborNode

from lsadesk.formats.decoding import declared_text, decode
from lsadesk.formats.document import Document
from lsadesk.formats.properties import iso_date, real_authors, real_title
from lsadesk.formats.source import Source

_UNSEEN = ["script", "style", "template", "noframes", "iframe", "rp"]
_PARAGRAPHS = "p,h1,h2,h3,h4,h5,h6,pre,blockquote,table,ul,ol,dl,hr,section,article,header,footer,nav,aside,figure"
_LINES = "div,li,tr,dt,dd,caption,figcaption,address,summary,option,legend,center,form,main"
# Control codes stand for the layout while the source's own white space is collapsed.
_PARAGRAPH, _LINE = "\x01", "\x02"
_MARKS = (
    dict.fromkeys(_PARAGRAPHS.split(","), _PARAGRAPH)
    | dict.fromkeys([*_LINES.split(","), "br"], _LINE)
    | dict.fromkeys(["td", "th", "button", "label", "rt", "img", "text"], " ")
)
_TO_SPACES = bytes.maketrans(b"\t\n\v\f\r", b"     ")
_SAYS_UTF8 = re.compile(rb"(?:charset|encoding)=[\"']?(?i:utf-8)")
_SELF_CLOSED = re.compile(r"<(?:title|script|style|iframe|textarea)\b[^<>]*/>")


def read_html(source: Source) -> Iterator[Document]:
    yield html_document(markup_text(source.data))


def markup_text(data: bytes) -> str:
    """A page that says it is UTF-8, and is, is spared the detection."""
    return declared_text(data, "utf-8") if _SAYS_UTF8.search(data, 0, 2048) else decode(data)


def html_document(markup: str) -> Document:
    markup = markup.removeprefix("\ufeff")
    # XHTML may close these in their opening tag; to an HTML parser they would swallow the page.
    tree = LexborHTMLParser(_SELF_CLOSED.sub("", markup) if "xmlns" in markup[:1000] else markup)
    stated: dict[str, list[str]] = {}
    for meta in tree.tags("meta"):
        attributes = meta.attributes
        key = attributes.get("name") or attributes.get("property") or ""
        stated.setdefault(key.lower(), []).append(attributes.get("content") or "")

    def values(*keys: str) -> list[str]:
        return next((stated[key] for key in keys if key in stated), [""])

    titles = (node for node in tree.tags("title") if not _is_in_a_drawing(node))
    headings = (node.text() for node in chain(islice(titles, 1), tree.tags("h1")[:1]))
    title = values("citation_title")[0] or next(filter(None, map(real_title, headings)), "")
    return Document(
        _visible_text(tree),
        "html",
        title,
        real_authors(";".join(values("citation_author", "author", "dc.creator"))),
        iso_date(values("citation_publication_date", "article:published_time", "date", "dc.date", "dcterms.date")[0]),
        margins="\n".join(values("description") + values("keywords")).strip(),
    )


def _is_in_a_drawing(node: LexborNode | None) -> bool:
    while node is not None and node.tag != "svg":
        node = node.parent
    return node is not None


def _visible_text(tree: LexborHTMLParser) -> str:
    body = tree.body
    if body is None:
        return ""
    tree.strip_tags(_UNSEEN, recursive=True)
    listings = tree.tags("pre")
    for line_break in tree.tags("br") if listings else ():
        line_break.replace_with(_LINE)
    for listing in reversed(listings):
        listing.replace_with(_PARAGRAPH + listing.text().replace("\n", _LINE) + _PARAGRAPH)
    for raised in tree.tags("sup"):  # A footnote's number is no part of the word before it, as "th" is of "19th".
        if not raised.text().strip().isalpha():
            raised.insert_before(" ")
    for node in body.traverse():
        if mark := _MARKS.get(node.tag or ""):
            node.insert_before(mark)
            node.insert_after(mark)
    text = _single_spaced(body.text())
    paragraphs = (
        "\n".join(filter(None, map(str.strip, piece.split(_LINE)))) if _LINE in piece else piece.strip()
        for piece in text.split(_PARAGRAPH)
    )
    return "\n\n".join(filter(None, paragraphs))


def _single_spaced(text: str) -> str:
    """Without the spaces that follow a space or a mark, and without making an object of each word."""
    codes = np.frombuffer((" " + text.replace("\xa0", " ")).encode().translate(_TO_SPACES), np.uint8)
    return str(codes[1:][(codes[1:] != ord(" ")) | (codes[:-1] > ord(" "))].data, "utf-8")

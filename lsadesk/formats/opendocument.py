"""OpenDocument text, spreadsheets and presentations, zipped or flat."""

import zipfile
from collections.abc import Iterator

from lxml import etree

from lsadesk.errors import UnreadableError
from lsadesk.formats.cleaning import paged
from lsadesk.formats.document import Document
from lsadesk.formats.markup import Element, local_name, parse_xml
from lsadesk.formats.properties import iso_date, real_authors, real_title
from lsadesk.formats.source import LOCKED, Source
from lsadesk.formats.spreadsheets import records_or_whole, refuse_passwords

_KINDS = {"spreadsheet": "ods", "presentation": "odp", "drawing": "odg"}
_COMMENT_STAMP = ("{http://purl.org/dc/elements/1.1/}date", "{http://purl.org/dc/elements/1.1/}creator")
_UNSEEN = (
    "{*}tracked-changes",
    "{*}binary-data",
    "{*}note-citation",
    "{*}page-number",
    "{*}ruby-text",
    "{*}sheet-name",
)
# In a page header these hold stand-ins, such as "???" and "00/00/0000", until it is printed.
_FILLED_IN = ("{*}title", "{*}date", "{*}time", "{*}page-count")
_SHAPES = ("frame", "custom-shape", "rect", "ellipse", "circle", "polygon", "path", "line", "connector", "caption")
_SET_APART = tuple(f"{{*}}{name}" for name in ("note", "annotation", *_SHAPES))


def read_package(package: zipfile.ZipFile, source: Source) -> Iterator[Document]:
    if b"encryption-data" in package.read("META-INF/manifest.xml"):
        raise UnreadableError(LOCKED)
    names = package.namelist()
    content, styles, meta = (
        parse_xml(package.read(name) if name in names else b"") for name in ("content.xml", "styles.xml", "meta.xml")
    )
    document = _document(content, styles, meta)
    return records_or_whole(source, document) if document.kind == "ods" else iter([document])


def read_flat(source: Source) -> Iterator[Document]:
    root = parse_xml(source.data)
    document = _document(root, root, root)
    if document.kind == "ods":
        refuse_passwords(document)
    yield document


def _document(content: Element, styles: Element, meta: Element) -> Document:
    body = content.find("{*}body")
    if body is None:
        raise UnreadableError("damaged or incomplete (it has no body)")
    kind = next((_KINDS[name] for name in map(local_name, body) if name in _KINDS), "odt")
    pages: tuple[int, ...] = ()
    if kind in ("odp", "odg"):
        text, pages = paged([_text(slide) for slide in body.iterfind("*/{*}page")])
    else:
        text = _text(body)
    heads = (head for page in styles.iterfind("{*}master-styles/*") for head in page)
    margins = [_text(head, *_FILLED_IN) for head in heads if local_name(head).startswith(("header", "footer"))]
    margins += [element.text or "" for element in meta.iterfind("{*}meta/{*}keyword")]
    return Document(
        text,
        kind,
        real_title(meta.findtext("{*}meta/{*}title")),
        real_authors(meta.findtext("{*}meta/{*}initial-creator") or meta.findtext("{*}meta/{*}creator")),
        iso_date(meta.findtext("{*}meta/{*}creation-date")),
        pages=pages,
        margins="\n".join(dict.fromkeys(filter(None, margins))),
    )


def _text(root: Element, *unwanted: str) -> str:
    etree.strip_elements(root, *unwanted, *_UNSEEN, *_COMMENT_STAMP, with_tail=False)
    for space in root.iter("{*}s", "{*}tab", "{*}line-break"):
        space.text = "\n" if local_name(space) == "line-break" else " "
    # Notes and boxes sit inside a sentence; they go after the text, so that they do not split it.
    for aside in list(root.iter(*_SET_APART)):
        moved = etree.SubElement(root, "aside")
        moved.extend(aside)
    return "\n\n".join(filter(None, _blocks(root)))


def _blocks(parent: Element) -> Iterator[str]:
    for element in parent:
        name = local_name(element)
        if name in ("p", "h"):
            yield "".join(element.itertext()).strip()
        elif name == "table":
            rows = ("\t".join(" ".join(_blocks(cell)) for cell in row).strip() for row in _rows(element))
            yield "\n".join(filter(None, rows))
        else:
            yield from _blocks(element)


def _rows(table: Element) -> Iterator[Element]:
    for child in table:
        if local_name(child) == "table-row":
            yield child
        else:
            yield from _rows(child)

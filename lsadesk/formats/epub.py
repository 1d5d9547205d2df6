"""EPUB books: the chapters in reading order."""

import posixpath
import zipfile
from urllib.parse import unquote

from lsadesk.errors import UnreadableError
from lsadesk.formats.document import Document
from lsadesk.formats.markup import parse_xml
from lsadesk.formats.properties import isbns_in, iso_date, real_title
from lsadesk.formats.web import html_document, markup_text


def epub_document(package: zipfile.ZipFile) -> Document:
    names = set(package.namelist())
    index_path = parse_xml(package.read("META-INF/container.xml")).find(".//{*}rootfile").get("full-path")
    index = parse_xml(package.read(index_path))
    paths = {
        item.get("id"): posixpath.normpath(posixpath.join(posixpath.dirname(index_path), unquote(item.get("href", ""))))
        for item in index.iter("{*}item")
    }
    in_order = dict.fromkeys(paths.get(entry.get("idref"), "") for entry in index.iter("{*}itemref"))
    chapters = [path for path in in_order if path in names]
    if "META-INF/encryption.xml" in names:
        references = parse_xml(package.read("META-INF/encryption.xml")).iter("{*}CipherReference")
        if any(unquote(reference.get("URI", "")) in in_order for reference in references):
            raise UnreadableError("locked by a password or by copy protection")

    def stated(key: str) -> list[str]:
        return [element.text or "" for element in index.iterfind(f"{{*}}metadata//{{*}}{key}")] or [""]

    return Document(
        "\n\n".join(filter(None, (html_document(markup_text(package.read(path))).text for path in chapters))),
        "epub",
        real_title(stated("title")[0]),
        tuple(stated("creator")),
        iso_date(stated("date")[0]),
        subjects=tuple(stated("subject")),
        isbns=isbns_in(" ; ".join(value for value in stated("identifier") if "uuid" not in value)),
    )

"""Word, Excel and PowerPoint, old and new."""

from collections.abc import Iterator

from office_oxide import Document as OfficeFile

from lsadesk.formats.document import Document
from lsadesk.formats.source import Source


def read_office(source: Source) -> Iterator[Document]:
    yield Document(OfficeFile.from_bytes(source.data, source.kind).plain_text(), source.kind)  # type: ignore[arg-type]

"""The door to every format: recognise a file, hand it to its family's reader, and open what is nested in it."""

from collections.abc import Iterator
from importlib import import_module

from lsadesk.errors import UnreadableError
from lsadesk.formats import limits
from lsadesk.formats.cleaning import cleaned
from lsadesk.formats.document import LEFT_OUT, Document, ReadOptions
from lsadesk.formats.recognition import HEAD, PICTURES, format_of, reason_to_refuse
from lsadesk.formats.source import Member, Source, base_name, extension

# Named and not imported, so that a worker loads only the libraries that its files need.
_READERS = {
    "text": "plain.read_text",
    "json": "structured.read_json",
    "ipynb": "structured.read_notebook",
    "xml": "structured.read_xml",
    "cards": "line_formats.read_cards",
    "subtitles": "line_formats.read_subtitles",
    "html": "web.read_html",
    "mhtml": "mail.read_saved_page",
    "pdf": "pdf.read_pdf",
    "picture": "ocr.read_picture",
    "zip": "packages.read_zip",
    "ole": "packages.read_ole",
    "flat": "opendocument.read_flat",
    "rtf": "rtf.read_rtf",
    "csv": "spreadsheets.read_csv",
    "email": "mail.read_message",
    "mbox": "mail.read_mailbox",
    "tar": "archives.read_tar",
    "gz": "archives.read_compressed",
    "bz2": "archives.read_compressed",
    "xz": "archives.read_compressed",
    "marc": "marc.read_marc",
    "marcxml": "marc.read_marc_xml",
    "mrk": "marc.read_marc_text",
    "ris": "citations.read_ris",
    "nbib": "citations.read_tagged",
    "enw": "citations.read_tagged",
    "bib": "citations.read_bibtex",
}


def is_picture(name: str) -> bool:
    return extension(name) in PICTURES


def refusal(name: str, size: int, head: bytes) -> str:
    """Why the rest of a file is not worth loading, judged from its first 4 KB; empty if it is."""
    return reason_to_refuse(format_of(name, head[:HEAD]), size)


def read_documents(name: str, data: bytes, options: ReadOptions) -> Iterator[Document]:
    """Yield the documents in a file, one at a time, or raise UnreadableError with the reason to show the user."""
    repeats: dict[str, int] = {}
    for document in _read(name, data, options, limits.Allowance(), depth=0):
        document = cleaned(document)
        count = repeats[document.part] = repeats.get(document.part, 0) + 1
        yield document if count == 1 else document._replace(part=f"{document.part} ({count})")
    if not repeats:
        yield Document("", extension(name) or "txt")


def _read(name: str, data: bytes, options: ReadOptions, allowance: limits.Allowance, depth: int) -> Iterator[Document]:
    if not data:
        return
    if depth > limits.DEEPEST_NESTING:
        raise UnreadableError(f"nested deeper than the limit of {limits.DEEPEST_NESTING} levels")
    kind = format_of(name, data[:HEAD])
    if reason := reason_to_refuse(kind, len(data)):
        raise UnreadableError(reason)
    for found in _found_in(Source(name, data, kind, options, allowance)):
        if isinstance(found, Document):
            yield found
        elif found.is_whole_file:
            yield from _read(found.name, found.data, options, allowance, depth + 1)
        elif options.leaves_out(found.name):
            yield Document("", LEFT_OUT)
        else:
            yield from _read_member(found, options, allowance, depth + 1)


def _found_in(source: Source) -> Iterator[Document | Member]:
    module, function = _READERS[source.kind].split(".")
    reader = getattr(import_module(f"{__package__}.{module}"), function)
    try:
        yield from reader(source)
    except UnreadableError:
        raise
    except MemoryError as error:
        raise UnreadableError("reading it needs more memory than a file is allowed") from error
    except Exception as error:  # Each library has its own ways to fail on a damaged file.
        raise UnreadableError(f"damaged or incomplete ({str(error)[:120] or type(error).__name__})") from error


def _read_member(member: Member, options: ReadOptions, allowance: limits.Allowance, depth: int) -> Iterator[Document]:
    path = f"{member.inside}/{member.name}" if member.inside else member.name
    label = base_name(member.name)
    problem, read = member.problem, False
    try:
        for document in _read(member.name, member.data, options, allowance, depth):
            read = True
            part = f"{path}/{document.part}" if document.part else path
            yield document._replace(part=part, title=document.title or label)
    except limits.OverLimitError:
        raise
    except UnreadableError as error:
        problem = str(error)
    if problem or not read:
        yield Document("", extension(member.name) or "file", title=label, part=path, problem=problem)

"""Plain text, source code and the light markups: Markdown, reStructuredText and LaTeX."""

import re
from collections.abc import Iterator

from lsadesk.formats.decoding import file_text
from lsadesk.formats.document import Document, ReadOptions
from lsadesk.formats.headings import TITLES
from lsadesk.formats.properties import iso_date, real_authors
from lsadesk.formats.source import Source, extension

_TOP = 4000
_FRONT_MATTER = re.compile(r"---\n(.*?)\n(?:---|\.\.\.)\n", re.S)
_STATED = re.compile(r"^(?::|#\+)?(title|author|date)s?: *(.*(?:\n *- .*)*)", re.M | re.I)
_LIST_MARK = re.compile(r"\n *- (?:name: *)?|[\"'], *[\"']")
_BARE_LIST = re.compile(r"\[[^\"']*\] *")
_CODE = re.compile(r"^```.*?(?:^```|\Z)", re.M | re.S)
_HEADING = re.compile(r"^# +(.+)$|^(\S.*)\n===+ *$|\A\s*##+ +(.+)$", re.M)
_UNDERLINED = re.compile(r"^ *([^\s=*#~^-].*)\n([=*#~^-])\2{2,} *$", re.M)
_TABLE_TOP, _MANY_COLUMNS = 1000, 20
_HEADING_CELL = re.compile(rf"(?:{TITLES}|\tti\b).{{0,20}}?[\t;,|]|[\t;,|].{{0,20}}?(?:{TITLES}).{{0,20}}\n")
"""It spares most writing a closer look."""
_INLINE = re.compile(r":[\w:]+:(?=`)|[`*]|!?\[(?=[^\]]*\]\()|\]\([^)]*\)|\{#[^}]*\}")


def read_text(source: Source) -> Iterator[Document]:
    text, suffix = file_text(source.data), extension(source.name)
    if suffix in ("md", "markdown", "mdx", "rmd", "qmd"):
        yield markdown(text, "md")
    elif suffix in ("rst", "rest") or source.name.lower().endswith(".rst.txt"):
        heading = _UNDERLINED.search(text, 0, _TOP)
        yield _described(text, "txt" if suffix == "txt" else "rst", heading[1] if heading else "", text[:_TOP])
    elif suffix == "org":
        yield _described(text, "org", "", text[:_TOP])
    elif suffix in ("tex", "ltx", "latex"):
        from lsadesk.formats.latex import latex_document

        yield latex_document(text)
    elif suffix in ("txt", "xls") and is_catalogue_text(text, source.options):
        from lsadesk.formats.spreadsheets import read_csv

        yield from read_csv(source)
    elif source.options.as_records is False:  # Its kind says that the choice can be made again.
        yield Document(text, "table")
    else:
        yield Document(text, suffix if suffix.isalnum() and not suffix.isdigit() and len(suffix) < 8 else "txt")


def is_catalogue_text(text: str, options: ReadOptions) -> bool:
    """Excel's "Unicode Text" and many databases' exports are tables in a text file."""
    is_wide = text.count("\t", 0, _TABLE_TOP) > _MANY_COLUMNS
    if options.as_records is None and not _HEADING_CELL.search(text[: _TOP if is_wide else _TABLE_TOP].lower()):
        return False
    from lsadesk.formats.spreadsheets import holds_catalogue

    return holds_catalogue(text, options)


def markdown(text: str, kind: str) -> Document:
    front = _FRONT_MATTER.match(text, 0, _TOP)
    heading = _HEADING.search(_CODE.sub("", text[front.end() if front else 0 : _TOP]))
    title = "".join(heading.groups("")).rstrip("# ") if heading else ""
    return _described(text, kind, title, front[1] if front else "")


def _described(text: str, kind: str, heading: str, fields: str) -> Document:
    """`fields` is where the markup may state a title, authors and a date."""
    stated: dict[str, list[str]] = {"title": [], "author": [], "date": []}
    for key, value in _STATED.findall(fields):
        if key.lower() == "author" and _BARE_LIST.fullmatch(value):
            value = value.replace(",", ";")
        stated[key.lower()] += filter(None, (each.strip("\"'[] ") for each in _LIST_MARK.split(value)))
    title, date = next(iter(stated["title"]), _INLINE.sub("", heading)), next(iter(stated["date"]), "")
    return Document(text, kind, title, real_authors(";".join(stated["author"])), iso_date(date))

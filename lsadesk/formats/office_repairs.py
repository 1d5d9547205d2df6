"""What office-oxide would misread in a Word or Excel file, rewritten as plain text before it is given the file."""

import io
import re
import zipfile
from html import escape, unescape

from lsadesk.formats.markup import parse_xml
from lsadesk.formats.number_formats import BUILT_IN, is_writable, writer_for
from lsadesk.formats.symbol_font import FROM_SYMBOL

_WRITING = re.compile(r"word/(?:document|footnotes|endnotes)\.xml")
_MISREAD = (b"<w:sym ", b"<w:ruby>", b"<w:ptab ", b'w:ascii="Symbol"')
_ALIGNMENT_TAB = re.compile(r"<w:ptab [^<>]*/>")
_RUBY = re.compile(r"<w:ruby>.{0,4000}?<w:rubyBase>(.{0,4000}?)</w:rubyBase>\s*</w:ruby>", re.S)
"""A word with its reading above it."""
_LETTERS = re.compile(r"<w:t(?: [^<>]*)?>([^<]*)")
_SYMBOL = re.compile(r'<w:sym (?=[^<>]*w:font="Symbol")[^<>]*w:char="(?:[fF0]0)?([2-9a-fA-F][\da-fA-F])"[^<>]*/>')
_SYMBOL_RUN = re.compile(r'(w:ascii="Symbol"[^<>]*/>(?:<[^<>]*/>)*+</w:rPr>(?:<[^<>]*/>)*+<w:t(?: [^<>]*)?>)([^<]*)')
_NUMBER_CELL = re.compile(rb'(<c r="\w+") s="(\d+)"(?: t="n")?>(?:<f[^>]*/>|<f[^>]*>[^<]*</f>)?<v>([\d.E-]+)</v>')


def repaired(data: bytes, kind: str) -> bytes:
    """The same bytes, where nothing needs it."""
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        changed = _word_parts(package) if kind == "docx" else _sheets(package) if kind == "xlsx" else {}
        if not changed:
            return data
        with zipfile.ZipFile(copy := io.BytesIO(), "w") as out:
            for name in dict.fromkeys(package.namelist()):
                out.writestr(name, b"" if "/media/" in name else changed.get(name) or package.read(name))
    return copy.getvalue()


def _word_parts(package: zipfile.ZipFile) -> dict[str, bytes]:
    parts = ((name, package.read(name)) for name in filter(_WRITING.fullmatch, package.namelist()))
    return {name: _plain_runs(part) for name, part in parts if any(sign in part for sign in _MISREAD)}


def _plain_runs(part: bytes) -> bytes:
    """By patterns, since parsing the whole part once more would treble the time that it takes."""
    text = _ALIGNMENT_TAB.sub("<w:tab/>", part.decode(errors="surrogateescape"))
    text = _RUBY.sub(lambda ruby: _letters("".join(_LETTERS.findall(ruby[1]))), text)
    text = _SYMBOL_RUN.sub(lambda run: run[1] + escape(unescape(run[2]).translate(FROM_SYMBOL)), text)
    text = _SYMBOL.sub(lambda symbol: _letters(escape(chr(int(symbol[1], 16)).translate(FROM_SYMBOL))), text)
    return text.encode(errors="surrogateescape")


def _letters(escaped: str) -> str:
    return f'<w:t xml:space="preserve">{escaped}</w:t>'


def _sheets(package: zipfile.ZipFile) -> dict[str, bytes]:
    """With times of day, durations, postcodes and phone numbers as they are shown."""
    if "xl/styles.xml" not in package.namelist():
        return {}
    styles = parse_xml(package.read("xl/styles.xml"))
    codes = {str(number): code for number, code in BUILT_IN.items()}
    codes |= {each.get("numFmtId"): each.get("formatCode", "") for each in styles.iterfind("{*}numFmts/*")}
    used = (codes.get(style.get("numFmtId"), "") for style in styles.iterfind("{*}cellXfs/*"))
    writers = {b"%d" % style: write for style, code in enumerate(used) if (write := writer_for(code))}

    def shown(cell: re.Match[bytes]) -> bytes:
        if not (write := writers.get(cell[2])) or not is_writable(value := float(cell[3])):
            return cell[0]
        return b'%s t="inlineStr"><is><t>%s</t></is>' % (cell[1], escape(write(value)).encode())

    sheets = [name for name in package.namelist() if writers and re.fullmatch(r"xl/worksheets/[^/]+\.xml", name)]
    return {name: _NUMBER_CELL.sub(shown, package.read(name)) for name in sheets}

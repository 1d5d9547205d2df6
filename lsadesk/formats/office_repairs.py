"""What office-oxide would misread in a Word or Excel file, rewritten as plain text before it is given the file."""

import io
import re
import zipfile
from collections.abc import Callable
from functools import partial
from html import escape, unescape

from lsadesk.formats.markup import parse_xml
from lsadesk.formats.symbol_font import FROM_SYMBOL

_WRITING = re.compile(r"word/(?:document|footnotes|endnotes)\.xml")
_MISREAD = (b"<w:sym ", b"<w:ruby>", b"<w:ptab ", b'w:ascii="Symbol"')
_ALIGNMENT_TAB = re.compile(r"<w:ptab [^<>]*/>")
_RUBY = re.compile(r"<w:ruby>.{0,4000}?<w:rubyBase>(.{0,4000}?)</w:rubyBase>\s*</w:ruby>", re.S)
"""A word with its reading above it."""
_LETTERS = re.compile(r"<w:t(?: [^<>]*)?>([^<]*)")
_SYMBOL = re.compile(r'<w:sym (?=[^<>]*w:font="Symbol")[^<>]*w:char="(?:[fF0]0)?([2-9a-fA-F][\da-fA-F])"[^<>]*/>')
_SYMBOL_RUN = re.compile(r'(w:ascii="Symbol"[^<>]*/>(?:<[^<>]*/>)*+</w:rPr>(?:<[^<>]*/>)*+<w:t(?: [^<>]*)?>)([^<]*)')
_BUILT_IN = {"18": "h:mm AM/PM", "19": "h:mm:ss AM/PM", "20": "h:mm", "21": "h:mm:ss", "45": "mm:ss", "46": "[h]:mm:ss"}
_DECORATION = re.compile(r'\[[$<>=][^\]]*\]|[\\"]|;@')
_TIME = re.compile(r"\[?hh?\]?:mm(?::ss)?(?: am/pm)?|mm:ss")
_DIGIT_MASK = re.compile(r"00000*|(?:\(?[0#]+\)?[ -])+[0#]{2,}")
_LABELLED_NUMBER = re.compile(r'((?:"[^"]*"|\\.|-)+)(000*)')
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
    codes = _BUILT_IN | {each.get("numFmtId"): each.get("formatCode", "") for each in styles.iterfind("{*}numFmts/*")}
    used = (codes.get(style.get("numFmtId"), "") for style in styles.iterfind("{*}cellXfs/*"))
    writers = {b"%d" % style: write for style, code in enumerate(used) if (write := _writer(code))}

    def shown(cell: re.Match[bytes]) -> bytes:
        if not (write := writers.get(cell[2])) or not 0 <= (value := float(cell[3])) < 1e15:
            return cell[0]
        return b'%s t="inlineStr"><is><t>%s</t></is>' % (cell[1], escape(write(value)).encode())

    sheets = [name for name in package.namelist() if writers and re.fullmatch(r"xl/worksheets/[^/]+\.xml", name)]
    return {name: _NUMBER_CELL.sub(shown, package.read(name)) for name in sheets}


def _writer(code: str) -> Callable[[float], str] | None:
    if labelled := _LABELLED_NUMBER.fullmatch(code):
        return lambda value: re.sub(r'[\\"]', "", labelled[1]) + _digits(labelled[2], value)
    plain = _DECORATION.sub("", code).lower().rpartition(";")[2]
    if _TIME.fullmatch(plain):
        return partial(_time, plain)
    return partial(_digits, plain) if _DIGIT_MASK.fullmatch(plain) else None


def _time(code: str, days: float) -> str:
    minutes, seconds = divmod(round(days * 86400), 60)
    hours, noon = minutes // 60 if "[" in code else minutes // 60 % 24, ""
    if "am/pm" in code:
        hours, noon = hours % 12 or 12, " PM" if hours >= 12 else " AM"
    parts = [f"{hours:02}" if "hh" in code else str(hours)] * ("h" in code) + [f"{minutes % 60:02}"]
    return ":".join(parts + [f"{seconds:02}"] * ("ss" in code)) + noon


def _digits(mask: str, value: float) -> str:
    """Filled from the right."""
    digits, written = list(str(round(value))), []
    for sign in reversed(mask):
        written.append(sign if sign not in "0#" else digits.pop() if digits else sign.strip("#"))
    return ("".join(digits) + "".join(reversed(written))).removeprefix("() ")

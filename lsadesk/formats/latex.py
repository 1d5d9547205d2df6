"""LaTeX source as the words that it would print."""

import re
from functools import lru_cache

from lsadesk.formats.document import Document

_COMMENT = re.compile(r"%(?<!\\%)(.*)")
_LETTER = re.compile(
    r"\\(?:[\"'`^~=.] ?|[uvHcdbkr](?: |(?=\{)))(?:\{\\?[A-Za-z]\}|\\[ij](?![a-z]) ?|[A-Za-z])"
    r"|\\(?:ss|ae|AE|oe|OE|aa|AA|[oOlLi]|alpha|beta|gamma|delta|mu|LaTeX|TeX)(?![A-Za-z]) ?"
)
_UNPRINTED = re.compile(
    r"\\(?:begin|end|label|(?:eq|page|auto|c)?ref|usepackage|documentclass|includegraphics|input|include"
    r"|bibliography(?:style)?|[vh]space|(?:re)?newcommand|setlength|pagestyle)\*?(?:\[[^\[\]]*\])?\{[^{}]*\}"
)
_COMMAND = re.compile(r"\\([&%$#_{}])|(\\[-/]|[{}$])|\\(?:emph|text[a-z]{2})(?=\{)()|\\[A-Za-z]+\*?|\\.|~")
_BRACED = r"(?:\[[^\[\]]*\])?\{((?:[^{}]++|\{(?:[^{}]++|\{[^{}]*+\})*+\})*+)\}"
_ASIDE = re.compile(r"\\(?:thanks|footnote|inst)" + _BRACED)


def latex_document(source: str) -> Document:
    printed = _COMMENT.sub("", source)
    titles = _arguments(printed, "title") or _arguments(printed, "(?:chapter|section)") or [""]
    authors = (
        name.split("\\\\")[0] for names in _arguments(printed, "author") for name in re.split(r"\\[Aa]nd\b", names)
    )
    return Document(
        latex_text(printed),
        "tex",
        latex_text(titles[0]),
        tuple(map(latex_text, authors)),
        margins="\n".join(filter(None, map(str.strip, _COMMENT.findall(source)))),
    )


def latex_text(source: str) -> str:
    text = _UNPRINTED.sub("", _LETTER.sub(lambda found: _letter(found[0]), source)).replace("}{", "} {")
    return _COMMAND.sub(lambda found: found[1] or ("" if found.lastindex else " "), text).strip()


def _arguments(source: str, command: str) -> list[str]:
    return [_ASIDE.sub("", found) for found in re.findall(rf"\\{command}\*?\s*{_BRACED}", source)]


@lru_cache(maxsize=1024)
def _letter(command: str) -> str:
    # The converter is too slow for whole files, and knows every accent.
    from pylatexenc.latex2text import LatexNodes2Text

    return str(LatexNodes2Text().latex_to_text(command)).strip()

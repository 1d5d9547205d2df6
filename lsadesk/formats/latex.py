"""LaTeX source as the words that it would print."""

import re
from functools import lru_cache

from lsadesk.formats.document import Document
from lsadesk.formats.properties import iso_date

_MARKUP = re.compile(r"[\\{}$~]")
_COMMENT = re.compile(r"%(?<!\\%)(.*)")
_LINK = re.compile(r"\\(?:url|href)\{[^{}\s]*\}")
"""A per cent sign in one starts no comment."""
_BARE_PER_CENT = re.compile(r"(?<!\\)%")
_LETTER = re.compile(
    r"\\(?:[\"'`^~=.] ?|[uvHcdbkr](?: |(?=\{)))(?:\{\\?[^\W\d_]\}|\\[ij](?![a-z]) ?|[A-Za-z])"
    r"|\\(?:ss|ae|AE|oe|OE|aa|AA|dj|DJ|dh|DH|th|TH|[oOlLi]|textquote(?:single|left|right)|texte[nm]dash)(?![A-Za-z]) ?"
)
_GREEK = re.compile(
    r"\\(alpha|beta|[gG]amma|[dD]elta|epsilon|zeta|eta|[tT]heta|kappa|[lL]ambda|mu|nu|[xX]i|[pP]i|rho|[sS]igma|tau"
    r"|[pP]hi|chi|[pP]si|[oO]mega)(?![A-Za-z])"
)
# Logos and abbreviations print their own names.
_LOGO = re.compile(r"\\([A-Za-z]*TeX[a-z]?|(?!LARGE|HUGE)[A-Z]{2,})(?![A-Za-z])")
_HEADING = re.compile(r"^\\(?:chapter|(?:sub)?section)\*?[\[{]", re.M)
_BETWEEN_CAPITALS = re.compile(r"(?<=\{[A-Z])\}\{(?=[A-Z]\})")
"""BibTeX files guard each capital of {D}{N}{A}."""
_BRACED_LETTER = re.compile(r"\{([^\x00-\x7f])\}")
_UNPRINTED = re.compile(
    r"\\(?:begin|end|label|(?:eq|page|auto|c)?ref|usepackage|documentclass|includegraphics|input|include"
    r"|bibliography(?:style)?|[vh]space|(?:re)?newcommand|setlength|pagestyle)\*?(?:\[[^\[\]]*\])?\{[^{}]*\}"
)
_COMMAND = re.compile(r"\\([&%$#_{}])|(\\[-/]|[{}$])|\\(?:emph|text[a-z]{2})(?=\{)()|\\[A-Za-z]+\*?|\\.|~")
_BRACED = r"(?:\[[^\[\]]*\])?\{((?:[^{}]++|\{(?:[^{}]++|\{[^{}]*+\})*+\})*+)\}"
_ASIDE = re.compile(r"\\(?:thanks|footnote|inst)" + _BRACED)


def latex_document(source: str) -> Document:
    source = _LINK.sub(lambda link: _BARE_PER_CENT.sub(r"\\%", link[0]), source)
    printed = _COMMENT.sub("", source)
    titles = _arguments(printed, "title") or _arguments(printed, "(?:chapter|section)") or [""]
    authors = (
        name.split("\\\\")[0] for names in _arguments(printed, "author") for name in re.split(r"\\[Aa]nd\b", names)
    )
    # The preamble is mostly settings: found by keyword, like the comments, and kept out of the space.
    preamble, begins, body = printed.partition("\\begin{document}")
    if not begins or _HEADING.search(preamble):  # A chapter in a file of its own may quote a whole document.
        preamble, body = "", printed
    unprinted = [
        *_COMMENT.findall(source),
        " ".join(latex_text(preamble).split()),
        *dict.fromkeys(_GREEK.findall(body)),
    ]
    return Document(
        latex_text("\n\n".join([*_arguments(preamble, "title"), body.strip()])),
        "tex",
        latex_text(titles[0]),
        tuple(map(latex_text, authors)),
        next(map(iso_date, _arguments(printed, "date")), ""),
        margins="\n".join(filter(None, map(str.strip, unprinted))),
    )


def latex_text(source: str) -> str:
    if not _MARKUP.search(source):
        return source.strip()
    source = _GREEK.sub(lambda found: _letter(found[0]), source)
    text = _BETWEEN_CAPITALS.sub("", source)
    for _ in range(2):  # Vietnamese puts one accent on another.
        text = _LETTER.sub(lambda found: _letter(found[0]), text)
    text = _UNPRINTED.sub("", text)
    text = _BRACED_LETTER.sub(r"\1", _LOGO.sub(r"{\1}", text)).replace("}{", "} {")
    return _COMMAND.sub(lambda found: found[1] or ("" if found.lastindex else " "), text).strip()


def _arguments(source: str, command: str) -> list[str]:
    return [_ASIDE.sub("", found) for found in re.findall(rf"\\{command}\*?\s*{_BRACED}", source)]


@lru_cache(maxsize=1024)
def _letter(command: str) -> str:
    # The converter is too slow for whole files, and knows every accent.
    from pylatexenc.latex2text import LatexNodes2Text

    return str(LatexNodes2Text().latex_to_text(command)).strip()

"""The query language. Whoosh's parser finds the structure; what it cannot parse is searched as plain words."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Any

from lsadesk.store.keyword_schema import LABEL_FIELDS, PHRASE_FIELDS
from lsadesk.text.words import displayable

FILTER_FIELDS = (*LABEL_FIELDS, "date", "size", "tag", "note")
_ALIASES = {"ext": "type", "year": "date", "lang": "language", "filename": "name"}
_FIELD = re.compile(rf"(?<![^\s(-])({'|'.join((*PHRASE_FIELDS, *FILTER_FIELDS, *_ALIASES))}):(?=\S)", re.IGNORECASE)
_SYNTAX = re.compile(r'["():]|(?<!\S)-\S|\b(?:AND|OR|NOT)\b')
_NOT = r'(?:^|(?<=[\s(]))(?:NOT(?=[\s(])|-(?=[\w"(]))'
_FUZZY = re.compile(r"(\w{3,})~([12]?)")
_WILD = re.compile(r"\*|\?(?=\w)(?<=\w\?)")
_ADDRESS = re.compile(r"://|\.\w+/|\?\w+=")
_IN_SINGLE_QUOTES = re.compile(r"(?<![^\s(:-])['‘](\w[^'‘’\" ]* [^'‘’\"]{0,200}\w)['’](?![^\s)~])")
_QUOTES = str.maketrans(dict.fromkeys("“”„«»＂", '"'))
_PASTED_FROM = 40
"""So many words are a pasted text, whose brackets and dashes mean nothing."""
_DEEPEST = 20
LONGEST_QUERY = 200_000
"""Characters beyond this many are not searched for."""


@dataclass(frozen=True, slots=True)
class Token:
    """A word as typed. If it splits into several, as a hyphenated one does, they are a phrase."""

    text: str
    field: str = ""
    unfinished: bool = False


@dataclass(frozen=True, slots=True)
class Phrase:
    text: str
    field: str = ""
    slop: int = 0


@dataclass(frozen=True, slots=True)
class Wildcard:
    pattern: str
    field: str = ""


@dataclass(frozen=True, slots=True)
class Fuzzy:
    text: str
    field: str = ""
    distance: int = 1


@dataclass(frozen=True, slots=True)
class Filter:
    value: str
    field: str


@dataclass(frozen=True, slots=True)
class Not:
    child: "Node"


@dataclass(frozen=True, slots=True)
class Group:
    children: tuple["Node", ...]
    needs_all: bool


Node = Token | Phrase | Wildcard | Fuzzy | Filter | Not | Group


@dataclass(frozen=True, slots=True)
class ParsedQuery:
    wanted: tuple[Node, ...] = ()
    """The more of these that a document has, the better."""
    filters: tuple[Node, ...] = ()
    """Clauses on fields, which bind both panes."""
    unwanted: tuple[Node, ...] = ()
    """These exclude keyword hits, and steer the concept away."""


def parse(text: str, typing: bool = False) -> ParsedQuery:
    """Never raises. With `typing`, a last word that nothing follows may be unfinished."""
    text = displayable(text[:LONGEST_QUERY]).translate(_QUOTES)
    tokens = text.split()
    if len(tokens) >= _PASTED_FROM and not (tokens[0].startswith('"') or " OR " in text or _FIELD.search(text)):
        return ParsedQuery(tuple(map(Token, re.split(r"[\s/–—-]+", text))))
    text = _IN_SINGLE_QUOTES.sub(r'"\1"', text)
    clauses = _structure(text) if _SYNTAX.search(text) else [_leaf(token, "") for token in tokens]
    wanted, filters, unwanted = list[Node](), list[Node](), list[Node]()
    for clause in clauses:
        if _is_filter(clause):
            filters.append(clause)
        elif isinstance(clause, Not):
            unwanted.append(clause.child)
        else:
            wanted.append(clause)
    if typing and wanted and isinstance(last := clauses[-1], Token) and not last.field and text[-1].isalnum():
        wanted[-1] = Token(last.text, unfinished=True)
    return ParsedQuery(tuple(wanted), tuple(filters), tuple(unwanted))


def unquoted(value: str) -> str:
    """Without quotation marks of any kind, so that it can stand between two."""
    return " ".join(value.translate(_QUOTES).replace('"', " ").split())


def _is_filter(node: Node) -> bool:
    if isinstance(node, Group):
        return all(map(_is_filter, node.children))
    return _is_filter(node.child) if isinstance(node, Not) else bool(node.field)


@cache
def _parser() -> Any:
    from whoosh import qparser

    operators = qparser.OperatorsPlugin(Not=_NOT, AndNot=None, AndMaybe=None, Require=None)
    plugins = [qparser.FieldsPlugin(), qparser.PhrasePlugin(), qparser.GroupPlugin(), operators]
    parser = qparser.QueryParser("", None, plugins=plugins)
    parser.schema = {*PHRASE_FIELDS, *FILTER_FIELDS}  # It only asks whether a name is in here; others stay text.
    return parser


def _structure(text: str) -> list[Node]:
    text = _FIELD.sub(lambda field: f"{_ALIASES.get(field[1].lower(), field[1].lower())}:", " ".join(text.split()))
    try:
        nodes = [_converted(node, text, 0) for node in _parser().process(text)]
    except Exception:  # Whoosh raises all manner of things on half-typed operators.
        return [Token(token) for token in text.split() if token not in ("AND", "OR", "NOT")]
    return [clause for node in nodes if node for clause in _lifted(node)]


def _lifted(node: Node) -> list[Node]:
    """`cats AND type:pdf` filters both panes, just as `cats type:pdf` does."""
    if not (isinstance(node, Group) and node.needs_all):
        return [node]
    children = [clause for child in node.children for clause in _lifted(child)]
    lifted = [child for child in children if _is_filter(child) or isinstance(child, Not)]
    rest = _group([child for child in children if child not in lifted], needs_all=True)
    return [rest, *lifted] if rest else lifted


def _group(children: list[Node], needs_all: bool) -> Node | None:
    return Group(tuple(children), needs_all) if len(children) > 1 else next(iter(children), None)


def _converted(node: Any, text: str, depth: int) -> Node | None:
    from whoosh.qparser import plugins, syntax

    if depth > _DEEPEST:
        raise RecursionError
    if isinstance(node, syntax.GroupNode):
        children = [child for each in node if (child := _converted(each, text, depth + 1))]
        group = _group(children, needs_all=not isinstance(node, syntax.OrGroup))
        return Not(group) if group and isinstance(node, syntax.NotGroup) else group
    if not getattr(node, "has_text", False):
        return None
    field = node.fieldname or ""
    if isinstance(node, plugins.PhrasePlugin.PhraseNode) and field not in FILTER_FIELDS:
        return Phrase(node.text, field, 0 if text[: node.endchar].endswith('"') else min(node.slop, 255))
    return _leaf(node.text, field)


def _leaf(text: str, field: str) -> Node:
    if field in FILTER_FIELDS:
        return Filter(text.strip('"'), field)
    if fuzzy := _FUZZY.fullmatch(text):
        return Fuzzy(fuzzy[1], field, int(fuzzy[2] or (1 if len(fuzzy[1]) < 6 else 2)))
    if extension := re.fullmatch(r"\*\.(\w+)", text):
        return Filter(extension[1], "type")
    if _WILD.search(text) and not _ADDRESS.search(text):
        return Wildcard(text.rstrip("?"), field)
    return Token(text, field)

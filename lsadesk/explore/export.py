"""Writing documents as a table, as references or as a report. Text stays text in each."""

import csv
import html
import io
import json
import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from lsadesk.errors import UsageError
from lsadesk.explore.filing import Filed
from lsadesk.search.request import Hit
from lsadesk.store.snapshot import Snapshot
from lsadesk.text.words import displayable, fold

_FORMULA = re.compile(r"\s*[=+\-@]")
_LATEX = str.maketrans(
    {sign: f"\\{sign}" for sign in "&%$#_"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"{": r"\textbraceleft{}", "}": r"\textbraceright{}"}
)
_STYLE = """body{font:16px/1.5 system-ui,sans-serif;max-width:46em;margin:3em auto;padding:0 1em}
li{margin:1.2em 0}small{color:#666}mark{background:#ffe89a}p{margin:.2em 0;white-space:pre-wrap}"""


@dataclass(frozen=True)
class _Row:
    hit: Hit
    filed: Filed
    file: Path

    def fields(self) -> dict[str, object]:
        return {name: value(self) for name, value in _FIELDS.items()}


_FIELDS: dict[str, Callable[[_Row], object]] = {
    "title": lambda row: row.hit.title,
    "authors": lambda row: row.hit.entry.authors,
    "date": lambda row: row.hit.entry.date,
    "id": lambda row: row.hit.id,
    "path": lambda row: row.hit.path,
    "page": lambda row: row.hit.page or "",
    "score": lambda row: round(row.hit.score, 4),
    "snippet": lambda row: row.hit.snippet,
    "why": lambda row: list(row.hit.why),
    "subjects": lambda row: row.hit.entry.subjects,
    "isbns": lambda row: row.hit.entry.isbns,
    "tags": lambda row: list(row.filed.tags),
    "note": lambda row: row.filed.note,
}


def spreadsheet_cell(value: object) -> object:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    text = "; ".join(value) if isinstance(value, list) else value
    return f"'{text}" if isinstance(text, str) and _FORMULA.match(text) else text


def _csv(rows: list[_Row], _: str) -> str:
    out = io.StringIO()
    csv.writer(out).writerows([_FIELDS, *(map(spreadsheet_cell, row.fields().values()) for row in rows)])
    return "\ufeff" + out.getvalue()  # Without the mark, Excel guesses the encoding.


def _json(rows: list[_Row], _: str) -> str:
    return json.dumps([row.fields() for row in rows], indent=1) + "\n"


def _ris(rows: list[_Row], _: str) -> str:
    def tagged(row: _Row) -> Iterator[tuple[str, str]]:
        entry = row.hit.entry
        yield from (("TY", "BOOK" if entry.isbns else "GEN"), ("TI", entry.title), ("PY", entry.description.date[:4]))
        for tag, values in (("AU", entry.authors), ("KW", [*entry.subjects, *row.filed.tags]), ("SN", entry.isbns)):
            yield from ((tag, value) for value in values)
        yield from (("N1", row.filed.note), ("L1", row.file.as_uri()))

    lines = [[f"{tag}  - {' '.join(value.split())}" for tag, value in tagged(row) if value] for row in rows]
    return "".join("\r\n".join([*own, "ER  - ", "", ""]) for own in lines)


def _latex(text: str) -> str:
    return " ".join(text.split()).translate(_LATEX)


def _keywords(terms: list[str]) -> str:
    """Commas separate them, unless a term has its own."""
    return "".join(f"{term}; " for term in terms) if any("," in term for term in terms) else ", ".join(terms)


def _bibtex(rows: list[_Row], _: str) -> str:
    entries = []
    for number, row in enumerate(rows, 1):
        entry = row.hit.entry
        year = entry.description.date[:4]
        fields = {
            "title": entry.title,
            "year": year,
            "isbn": ", ".join(entry.isbns),
            "keywords": _keywords([*entry.subjects, *row.filed.tags]),
            "annote": row.filed.note,
        }
        # Without braces, BibTeX would take "Food and Drug Administration" for two people.
        authors = " and ".join(f"{{{name}}}" if " and " in name else name for name in map(_latex, entry.authors))
        written = ({"author": authors} if authors else {}) | {
            name: _latex(text) for name, text in fields.items() if text
        }
        body = "".join(f",\n  {name} = {{{value}}}" for name, value in (written | {"url": row.file.as_uri()}).items())
        stem = re.findall("[a-z]+", fold(" ".join([*entry.authors, entry.title]).lower()))[:1] or ["item"]
        entries.append(f"@{'book' if entry.isbns else 'misc'}{{{stem[0]}{year}-{number}{body}\n}}\n")
    return "\n".join(entries)


def _html(rows: list[_Row], heading: str) -> str:
    items = []
    for row in rows:
        hit, marked, cursor = row.hit, "", 0
        for start, end, _ in hit.excerpt.highlights:
            marked += f"{html.escape(hit.snippet[cursor:start])}<mark>{html.escape(hit.snippet[start:end])}</mark>"
            cursor = end
        facts = [*hit.entry.authors, hit.entry.date, hit.id, f"p. {hit.page}" if hit.page else "", *row.filed.tags]
        items.append(
            f'<li><a href="{html.escape(row.file.as_uri())}">{html.escape(hit.title)}</a><br>'
            f"<small>{html.escape(' · '.join(filter(None, facts)))}</small>"
            f"<p>{marked}{html.escape(hit.snippet[cursor:])}</p><p><i>{html.escape(row.filed.note)}</i></p></li>\n"
        )
    head = f'<meta charset="utf-8"><title>{html.escape(heading)}</title><style>{_STYLE}</style>'
    return f"<!doctype html>\n{head}\n<h1>{html.escape(heading)}</h1>\n<ol>\n{''.join(items)}</ol>\n"


WRITERS: dict[str, Callable[[list[_Row], str], str]] = {
    ".csv": _csv,
    ".json": _json,
    ".ris": _ris,
    ".bib": _bibtex,
    ".html": _html,
}


def export_hits(
    snapshot: Snapshot, hits: Sequence[Hit], filed: Mapping[str, Filed], path: str | os.PathLike[str], heading: str
) -> None:
    if not (writer := WRITERS.get(Path(path).suffix.lower())):
        raise UsageError(f"Give {Path(path).name} one of the endings {', '.join(WRITERS)}.")
    distinct = {hit.id: hit for hit in reversed(hits)}
    ordered = [distinct[name] for name in dict.fromkeys(hit.id for hit in hits)]
    rows = [_Row(hit, filed.get(hit.id, Filed()), snapshot.home.folder / hit.path) for hit in ordered]
    snapshot.home.export_target(path).write_bytes(displayable(writer(rows, heading)).encode())


def export_vectors(snapshot: Snapshot, path: str | os.PathLike[str]) -> None:
    """A NumPy .npz file of `terms`, `term_vectors`, `documents`, `document_vectors` and `singular_values`."""
    concepts = snapshot.concepts
    held = set(concepts.texts[concepts.alive].tolist())
    documents = [(text, name) for text, _, name in snapshot.catalog.ids() if text in held]
    in_use = [column for column in range(len(concepts.spellings)) if concepts.is_in_use(column)]
    with snapshot.home.export_target(path).open("wb") as out:
        np.savez(
            out,
            terms=np.array(concepts.spellings)[in_use],
            term_vectors=concepts.term_vectors[in_use],
            documents=np.array([name for _, name in documents]),
            document_vectors=concepts.vectors(concepts.rows_of(text for text, _ in documents)),
            singular_values=concepts.space.singular_values,
        )

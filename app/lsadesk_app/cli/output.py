"""Printing: JSON Lines for programs, plain lines for people. Text from a file never controls the terminal."""

import json
import re
import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import typer

if TYPE_CHECKING:
    from lsadesk.search.request import Hit

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def emit(record: object) -> None:
    sys.stdout.write(json.dumps(record) + "\n")


def safe(text: object) -> str:
    from lsadesk.text.words import displayable

    return _CONTROLS.sub(" ", displayable(str(text)))


def warn(message: str) -> None:
    print(f"lsadesk: {safe(message)}", file=sys.stderr)


def say(text: object = "") -> None:
    print(safe(text))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def heading(text: object) -> None:
    typer.secho(safe(text), bold=True)


def table(rows: Iterable[Sequence[object]]) -> None:
    """Columns lined up; fractions get two decimals."""
    cells = [[safe(f"{cell:.2f}" if isinstance(cell, float) else cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        print("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())


def show_hits(hits: "list[Hit]") -> None:
    divided = False
    for rank, hit in enumerate(hits, 1):
        if not hit.complete and not divided:
            divided = True
            typer.secho("     ── with some of the words ──", dim=True)
        place = (
            safe(hit.id) + (f"  p. {hit.page}" if hit.page else "") + ("  [concept only]" if hit.concept_only else "")
        )
        typer.echo(f"{rank:3}. {typer.style(safe(hit.title), bold=True)}")
        typer.secho(f"     {place}" + (f"  via {safe(', '.join(hit.why))}" if hit.why else ""), dim=True)
        line, cursor = "", 0
        for start, end, related in hit.excerpt.highlights:
            word = typer.style(safe(hit.snippet[start:end]), fg="cyan" if related else "yellow", underline=related)
            line, cursor = line + safe(hit.snippet[cursor:start]) + word, end
        if hit.snippet:
            typer.echo(f"     {line}{safe(hit.snippet[cursor:])}")
    if not hits:
        say("     No results.")

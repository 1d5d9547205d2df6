"""`search` and `similar`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from lsadesk.errors import UsageError
from lsadesk_app.cli.opening import AsJson, Cached, DocumentId, Folder, opened
from lsadesk_app.cli.output import emit, heading, say, show_hits, warn

if TYPE_CHECKING:
    from lsadesk.search.request import Results

commands = typer.Typer()

Depth = Annotated[int | None, typer.Option("-n", min=0, help="How many hits to list, however weak. [default: 10]")]
NoSnippets = Annotated[bool, typer.Option("--no-snippets", help="Leave out snippets and reasons.")]
_SHOWN = 10


def _lines(source: Path) -> list[str]:
    from lsadesk.formats.decoding import file_text

    lines = file_text(sys.stdin.buffer.read() if str(source) == "-" else source.read_bytes()).split("\n")
    return lines if lines[-1] else lines[:-1]


@commands.command()
def search(
    folder: Folder,
    query: Annotated[list[str] | None, typer.Argument(metavar="[QUERY]")] = None,
    queries: Annotated[
        Path | None, typer.Option(help="A file of queries, one a line.", exists=True, dir_okay=False, allow_dash=True)
    ] = None,
    mode: Annotated[Literal["keyword", "concept", "both"], typer.Option(help="Which panes answer.")] = "both",
    limit: Depth = None,
    like: Annotated[list[str] | None, typer.Option(metavar="PATH", help="More like this document.")] = None,
    unlike: Annotated[list[str] | None, typer.Option(metavar="PATH", help="Less like this document.")] = None,
    no_snippets: NoSnippets = False,
    as_json: AsJson = False,
    cached: Cached = False,
) -> None:
    """Search by keyword and by concept."""
    if (queries and query) or not (queries or query or like):
        raise UsageError("Give either a QUERY or --queries FILE.")
    asked = _lines(queries) if queries else [" ".join(query or ()).strip()]
    with opened(folder, cached) as library:
        examples = {"like": tuple(like or ()), "unlike": tuple(unlike or ())}
        for text in asked:
            results = library.search(
                text,
                _SHOWN if limit is None else limit,
                cut_off=limit is None,
                mode=mode,
                snippets=not no_snippets,
                **examples,
            )
            for notice in filter(None, (*results.notices, results.waiting if text is asked[0] else "")):
                warn(notice)
            if as_json:
                emit(results.record(not no_snippets))
            else:
                _show(results, mode)


def _show(results: "Results", mode: str) -> None:
    for word, suggestions in results.unknown:
        say(f"“{word}” is not in this library." + (f" Did you mean {' or '.join(suggestions)}?" if suggestions else ""))
    if mode != "concept":
        heading(f"Keyword results for {results.query} ({results.keyword_total:,})")
        show_hits(results.keyword)
    if mode != "keyword":
        heading(f"Concept results for {results.query}")
        show_hits(results.concept)


@commands.command()
def similar(
    folder: Folder,
    document: DocumentId,
    limit: Depth = None,
    no_snippets: NoSnippets = False,
    as_json: AsJson = False,
    cached: Cached = False,
) -> None:
    """List the documents most like one."""
    with opened(folder, cached) as library:
        hits = library.similar(
            document, _SHOWN if limit is None else limit, cut_off=limit is None, snippets=not no_snippets
        )
        if as_json:
            for hit in hits:
                emit(hit.record(not no_snippets, with_why=True))
        else:
            show_hits(hits)

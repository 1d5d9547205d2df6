"""Commands that show what is in a library."""

from typing import Annotated

import typer

from lsadesk_app.cli.opening import AsJson, Cached, Count, DocumentId, Folder, opened
from lsadesk_app.cli.output import emit, say, table, warn

commands = typer.Typer()


@commands.command()
def terms(
    folder: Folder,
    word: Annotated[str, typer.Argument(metavar="WORD")],
    limit: Count = 10,
    as_json: AsJson = False,
    cached: Cached = False,
) -> None:
    """List the terms nearest to a word."""
    with opened(folder, cached) as library:
        found = library.explore.terms(word, limit)
        if not found:
            warn(f"The library has learnt nothing about “{word}”.")
        if as_json:
            for term in found:
                emit(
                    {"term": term.term, "score": round(term.score, 4)}
                    | ({"counterpart": True} if term.counterpart else {})
                )
        else:
            table((term.term, term.score, "counterpart" if term.counterpart else "") for term in found)


@commands.command()
def related(
    folder: Folder, document: DocumentId, limit: Count = 8, as_json: AsJson = False, cached: Cached = False
) -> None:
    """List a document's strongest terms, and near ones that it does not contain."""
    with opened(folder, cached) as library:
        found = library.explore.related(document, limit)
        for label, contained, group in (("In it", True, found.own), ("Near it", False, found.near)):
            if as_json:
                for term in group:
                    emit({"term": term.term, "score": round(term.score, 4), "contained": contained})
            else:
                say(f"{label}: {', '.join(term.term for term in group)}")

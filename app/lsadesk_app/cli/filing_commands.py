"""Commands that file documents, follow interests and export."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from lsadesk.errors import LsaDeskError, UsageError
from lsadesk_app.cli.opening import AsJson, Cached, Count, DocumentId, Folder, opened
from lsadesk_app.cli.output import emit, heading, say, show_hits, table, warn

commands = typer.Typer()

Documents = Annotated[list[str] | None, typer.Option(metavar="PATH")]


@commands.command()
def classify(
    folder: Folder,
    examples: Annotated[
        Path | None, typer.Option(help="A table of paths and labels. [default: your tags]", exists=True, dir_okay=False)
    ] = None,
    accept: Annotated[
        float | None, typer.Option(min=0, max=1, help="Tag the documents with at least this confidence.")
    ] = None,
    as_json: AsJson = False,
    cached: Cached = False,
) -> None:
    """Suggest a label for every other document from a few examples."""
    with opened(folder, cached) as library:
        found = library.filing.suggest(examples, warn)
        if accept is not None:
            library.filing.accept(each for each in found if each.confidence >= accept)
        if as_json:
            for each in found:
                entry = each.entry
                emit({"id": entry.id, "path": entry.path, "label": each.label, "confidence": round(each.confidence, 4)})
        else:
            table((each.label, each.confidence, each.entry.id) for each in found)


@commands.command()
def mark(
    folder: Folder,
    document: DocumentId,
    tag: Annotated[list[str] | None, typer.Option(help="Add a tag.")] = None,
    untag: Annotated[list[str] | None, typer.Option(help="Take a tag away.")] = None,
    star: Annotated[bool | None, typer.Option("--star/--unstar")] = None,
    note: Annotated[str | None, typer.Option(help="Replace the note.")] = None,
    cached: Cached = False,
) -> None:
    """Tag, star or write a note on a document."""
    with opened(folder, cached) as library:
        for names, on in ((tag, True), (untag, False)):
            for name in names or ():
                library.filing.tag([document], name, on)
        if star is not None:
            library.filing.star([document], star)
        if note is not None:
            library.filing.note(document, note)


@commands.command()
def notes(
    folder: Folder,
    export: Annotated[Path | None, typer.Option(help="Write them to this file.", dir_okay=False)] = None,
    source: Annotated[Path | None, typer.Option("--import", help="Add those in this file.", dir_okay=False)] = None,
    as_json: AsJson = False,
    cached: Cached = False,
) -> None:
    """List, export or import your tags, stars and notes."""
    with opened(folder, cached) as library:
        if source:
            library.filing.import_notes(source)
        if export:
            library.filing.export_notes(export)
        filed = library.filing.everything().items()
        if as_json:
            for document, own in filed:
                emit({"id": document, **asdict(own)})
        elif not filed:
            say("No document has a tag, a star or a note.")
        else:
            table(("★" * own.starred, document, ", ".join(own.tags), own.note) for document, own in filed)


@commands.command()
def interest(
    folder: Folder,
    name: Annotated[str | None, typer.Argument(metavar="[NAME]")] = None,
    want: Documents = None,
    reject: Documents = None,
    seen: Annotated[bool, typer.Option("--seen", help="Empty its inbox.")] = False,
    limit: Count = 10,
    as_json: AsJson = False,
    cached: Cached = False,
) -> None:
    """Rank the library by an interest, and teach it. Without NAME, list the new arrivals for each."""
    if not name and (want or reject or seen):
        raise UsageError("Give the interest's NAME.")
    with opened(folder, cached) as library:
        for documents, wanted in ((want, True), (reject, False)):
            if name and documents:
                library.interests.mark(name, documents, wanted)
        if name and seen:
            library.interests.mark_seen(name)
        lists = {name: library.interests.ranked(name, limit)} if name else library.interests.inbox()
        for title, hits in lists.items():
            if as_json:
                for hit in hits:
                    emit({"interest": title, **hit.record(with_why=True)})
            else:
                heading(title)
                show_hits(hits)
        if not lists and not as_json:
            say("Nothing new has arrived for your interests.")


@commands.command()
def export(
    folder: Folder,
    target: Annotated[Path, typer.Argument(metavar="FILE", dir_okay=False)],
    query: Annotated[str, typer.Argument(metavar="[QUERY]")] = "",
    limit: Count = 100,
    cached: Cached = False,
) -> None:
    """Write a query's results as .csv, .json, .ris, .bib or .html; or the library's vectors as .npz."""
    with opened(folder, cached) as library:
        if target.suffix.lower() == ".npz":
            if query:
                raise UsageError("A .npz file holds the vectors of the whole library, and takes no QUERY.")
            if reason := library.searcher().snapshot.waiting_for():
                raise LsaDeskError(reason)
            library.export_vectors(target)
        elif query:
            results = library.search(query, limit)
            library.export([*results.concept, *results.keyword], target, query)
        else:
            raise UsageError("Give a QUERY whose results to export.")

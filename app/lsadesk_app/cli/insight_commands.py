"""Commands for the map, the concept graph, words, topics and duplicates."""

import sys
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from lsadesk.errors import UsageError
from lsadesk_app.cli.cluster_commands import numbered_cluster
from lsadesk_app.cli.opening import AsJson, Cached, Count, Folder, opened
from lsadesk_app.cli.output import emit, heading, say, table, warn

if TYPE_CHECKING:
    from lsadesk.explore.graph import ConceptGraph
    from lsadesk.library import Library

commands = typer.Typer()

OneDocument = Annotated[str | None, typer.Argument(metavar="[PATH]", help="A document's path, or its id.")]


@commands.command("map")
def show_map(folder: Folder, as_json: AsJson = False, cached: Cached = False) -> None:
    """List each document's place on the map, and its cluster."""
    with opened(folder, cached) as library:
        found = library.explore.map()
        points = dict(zip(found.texts.tolist(), found.points.tolist(), strict=True))
        labels = {text: each.label for each in library.explore.clusters() for text in each.texts.tolist()}
        for entry in library.explore.entries(points):
            (x, y), label = points[entry.text], labels.get(entry.text, "")
            if as_json:
                emit({"id": entry.id, "path": entry.path, "x": round(x, 5), "y": round(y, 5), "cluster": label})
            else:
                say(f"{x:7.3f} {y:7.3f}  {entry.id}  ({label})")


def _graph(library: "Library", document: str | None, chapter: int, cluster: str, query: str) -> "ConceptGraph":
    explore = library.explore
    if cluster:
        return explore.graph_of_texts(explore.texts(numbered_cluster(library, cluster)))
    if not document:
        return explore.graph_of_texts(library.search(query, snippets=False).texts)
    chapters = explore.chapters(document) if chapter else []
    if chapter > len(chapters):
        raise UsageError(f"{document} has {len(chapters)} chapters, so there is no chapter {chapter}.")
    return explore.graph(document, chapters[chapter - 1] if chapter else None)


@commands.command()
def graph(
    folder: Folder,
    document: OneDocument = None,
    chapter: Annotated[int, typer.Option(min=0, help="Only this chapter of the document, from 1.")] = 0,
    cluster: Annotated[str, typer.Option(help="A cluster, by its number in `clusters`.")] = "",
    query: Annotated[str, typer.Option(help="The results of this search.")] = "",
    threshold: Annotated[float | None, typer.Option(min=0, max=1, help="Drop weaker edges.")] = None,
    unfiltered: Annotated[bool, typer.Option("--unfiltered", help="Keep every node and edge.")] = False,
    graphml: Annotated[bool, typer.Option("--graphml", help="Print GraphML.")] = False,
    as_json: AsJson = False,
    cached: Cached = False,
) -> None:
    """Show how the key concepts of a document, a cluster or a search hang together."""
    if sum(map(bool, (document, cluster, query))) != 1 or (chapter and not document):
        raise UsageError("Give one of PATH (with --chapter, if you like), --cluster and --query.")
    if graphml and as_json:
        raise UsageError("Give --graphml or --json, not both.")
    with opened(folder, cached) as library:
        found = _graph(library, document, chapter, cluster, query)
        found = found if unfiltered else found.pruned(threshold)
        if graphml:
            sys.stdout.write(found.graphml())
        elif as_json:
            edges = [{"source": edge.source, "target": edge.target, "weight": edge.weight} for edge in found.edges]
            emit({"nodes": list(map(asdict, found.nodes)), "edges": edges, "components": found.components()})
        else:
            for component in found.components():
                heading(" ".join(component))
            table((edge.source, "→", edge.target, edge.weight) for edge in found.edges)


@commands.command()
def senses(
    folder: Folder,
    word: Annotated[str, typer.Argument(metavar="WORD")],
    limit: Count = 3,
    as_json: AsJson = False,
    cached: Cached = False,
) -> None:
    """List the senses in which the library uses a word, with passages."""
    with opened(folder, cached) as library:
        found = library.explore.senses(word)
        if not found:
            warn(f"The library has learnt nothing about “{word}”.")
        for sense in found:
            uses = [{"id": use.entry.id, "path": use.entry.path, "snippet": use.excerpt.text} for use in sense.uses]
            if as_json:
                emit({"label": sense.label, "share": round(sense.share, 4), "terms": sense.terms, "uses": uses[:limit]})
            else:
                heading(f"{sense.label}  ({sense.share:.0%})")
                for use in uses[:limit]:
                    say(f"  {use['id']}: {use['snippet']}")


@commands.command()
def compare(
    folder: Folder,
    first: Annotated[str, typer.Argument(metavar="FIRST", help="A word, a text, or a document's path.")],
    second: Annotated[str, typer.Argument(metavar="SECOND")],
    as_json: AsJson = False,
    cached: Cached = False,
) -> None:
    """Say how alike two words, texts or documents are."""
    with opened(folder, cached) as library:
        found = library.explore.compare(first, second)
        words = {"shared": found.shared, "only_first": found.only_first, "only_second": found.only_second}
        if as_json:
            emit({"cosine": round(found.cosine, 4), **words, "ids": [each and each.id for each in found.documents]})
        else:
            kinds = " and ".join(f"the document {each.id}" if each else "words" for each in found.documents)
            say(f"Similarity {found.cosine:.2f}, comparing {kinds}")
            table((name.replace("_", " ").capitalize(), ", ".join(own)) for name, own in words.items() if own)


@commands.command()
def topics(
    folder: Folder,
    document: OneDocument = None,
    count: Annotated[int | None, typer.Option("-k", min=1, help="How many topics.")] = None,
    as_json: AsJson = False,
    cached: Cached = False,
) -> None:
    """List the library's topics, or one document's mixture of them."""
    with opened(folder, cached) as library:
        for topic in library.explore.mixture(document, count) if document else library.explore.topics(count):
            words = [word.term for word in topic.words]
            if as_json:
                emit({"topic": topic.number, "share": round(topic.share, 4), "words": words})
            else:
                say(f"{topic.number:3}. {topic.share:4.0%}  {', '.join(words)}")


@commands.command()
def dimensions(folder: Folder, limit: Count = 10, as_json: AsJson = False, cached: Cached = False) -> None:
    """List the singular values, and the terms at both ends of each dimension."""
    with opened(folder, cached) as library:
        for each in library.explore.dimensions(limit):
            high, low = ([word.term for word in end] for end in (each.positive, each.negative))
            if as_json:
                emit(
                    {"dimension": each.number, "singular_value": each.singular_value, "positive": high, "negative": low}
                )
            else:
                say(f"{each.number:3}. {each.singular_value:6.2f}  + {', '.join(high[:6])}  − {', '.join(low[:6])}")


@commands.command()
def duplicates(
    folder: Folder,
    limit: Annotated[int, typer.Option("-n", min=0, help="How many differences to list for each near-copy.")] = 3,
    as_json: AsJson = False,
    cached: Cached = False,
) -> None:
    """List exact copies and near-copies, with what differs. No file is changed."""
    with opened(folder, cached) as library:
        if not (groups := library.explore.duplicates()) and not as_json:
            say("No copies or near-copies were found.")
        for found in groups:
            original = found.original
            if not as_json:
                heading(original.id)
            for copy in found.copies:
                changes = (
                    [] if copy.exact or not limit else library.explore.differences(original.id, copy.entry.id, limit)
                )
                if as_json:
                    record = {
                        "id": copy.entry.id,
                        "path": copy.entry.path,
                        "original": original.id,
                        "exact": copy.exact,
                    }
                    emit(record | {"similarity": round(copy.similarity, 4), "differences": list(map(asdict, changes))})
                    continue
                say(f"  {'same text' if copy.exact else f'{copy.similarity:.0%} alike'}  {copy.entry.id}")
                for change in changes:
                    say(f"      {change.before} [{change.removed[:80]} → {change.added[:80]}] {change.after}")

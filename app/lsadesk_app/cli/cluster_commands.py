"""Commands that group and describe documents."""

from typing import TYPE_CHECKING, Annotated

import typer

from lsadesk.errors import LsaDeskError, NotReadyError, UsageError
from lsadesk_app.cli.opening import AsJson, Cached, Count, Folder, opened
from lsadesk_app.cli.output import emit, say

if TYPE_CHECKING:
    from lsadesk.explore.clusters import Cluster
    from lsadesk.library import Library

commands = typer.Typer()

ClusterCount = Annotated[int | None, typer.Option("-k", min=1, help="How many clusters. By default, it is chosen.")]


def _record(library: "Library", cluster: "Cluster", depth: int) -> dict[str, object]:
    members = library.explore.members(cluster)
    record = {"id": cluster.id, "label": cluster.label, "size": cluster.size, "terms": cluster.terms}
    record |= {"paths": [entry.path for entry in members], "ids": [entry.id for entry in members]}
    if depth > 1:
        record["clusters"] = [_record(library, child, depth - 1) for child in library.explore.subclusters(cluster)]
    return record


def _show(library: "Library", cluster: "Cluster", number: str, depth: int) -> None:
    say(f"{'  ' * len(cluster.above)}{number}  {cluster.label}  ({cluster.size:,})")
    for place, child in enumerate(library.explore.subclusters(cluster) if depth > 1 else (), 1):
        _show(library, child, f"{number}.{place}", depth - 1)


def numbered_cluster(library: "Library", number: str, k: int | None = None) -> "Cluster":
    """The cluster that `clusters` lists under a number such as 2 or 2.1."""
    found = None
    for place in number.split("."):
        level = library.explore.subclusters(found) if found else library.explore.clusters(k)
        if not (place.isdecimal() and 1 <= int(place) <= len(level)):
            raise UsageError(f"There is no cluster {number}. See the numbers with: lsadesk clusters FOLDER --depth 2")
        found = level[int(place) - 1]
    assert found is not None
    return found


@commands.command()
def clusters(
    folder: Folder,
    k: ClusterCount = None,
    depth: Annotated[int, typer.Option(min=1, help="How many levels to list.")] = 1,
    as_json: AsJson = False,
    cached: Cached = False,
) -> None:
    """List the library's subjects."""
    with opened(folder, cached) as library:
        for place, cluster in enumerate(library.explore.clusters(k), 1):
            if as_json:
                emit(_record(library, cluster, depth))
            else:
                _show(library, cluster, str(place), depth)


@commands.command("name-cluster")
def name_cluster(
    folder: Folder,
    number: Annotated[str, typer.Argument(metavar="NUMBER", help="As `clusters` lists it, such as 2 or 2.1.")],
    name: Annotated[str, typer.Argument(metavar="NAME", help="An empty name brings back the automatic one.")],
    cached: Cached = False,
) -> None:
    """Give a cluster a name of your own."""
    with opened(folder, cached) as library:
        try:
            cluster = numbered_cluster(library, number)
        except NotReadyError as error:  # A listing may be empty, but a name that was not kept is a failure.
            raise LsaDeskError(f"There are no clusters to name. {error}") from error
        say(f"{number}  {library.explore.rename(cluster, name).label}")


@commands.command()
def groups(
    folder: Folder,
    query: Annotated[str, typer.Argument(metavar="QUERY")],
    limit: Count = 50,
    as_json: AsJson = False,
    cached: Cached = False,
) -> None:
    """Group and name the results of a search."""
    with opened(folder, cached) as library:
        results = library.search(query, limit)
        hits = results.concept + results.keyword
        for group in library.explore.result_clusters(hits):
            entries = {hit.id: hit.path for hit in hits if hit.entry.text in group.texts}
            if as_json:
                emit({"label": group.label, "paths": list(entries.values()), "ids": list(entries)})
            else:
                say(f"{group.label}  ({len(entries)})")


@commands.command()
def keyphrases(
    folder: Folder,
    document: Annotated[str | None, typer.Argument(metavar="[PATH]", help="One document. By default, all.")] = None,
    limit: Count = 10,
    as_json: AsJson = False,
    cached: Cached = False,
) -> None:
    """List each document's key phrases."""
    with opened(folder, cached) as library:
        for entry, found in library.explore.all_keyphrases(limit, document):
            if as_json:
                emit({"id": entry.id, "path": entry.path, "keyphrases": found})
            else:
                say(f"{entry.id}: {'; '.join(found)}")

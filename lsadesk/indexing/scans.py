"""OCR of the files that await it: smallest first, and once for each content."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing

from lsadesk.formats.document import ReadOptions
from lsadesk.formats.ocr import installed_languages
from lsadesk.formats.reading import is_picture
from lsadesk.indexing.jobs import Job, Piece, suffix
from lsadesk.indexing.members import left_out_now
from lsadesk.indexing.pool import Failure, Pool, workers_for
from lsadesk.indexing.preparing import name_only
from lsadesk.indexing.progress import Monitor, Stage
from lsadesk.store.catalog import Catalog
from lsadesk.store.entries import UNSETTLED
from lsadesk.store.home import Home
from lsadesk.store.settings import Settings


def recognised(
    home: Home, catalog: Catalog, settings: Settings, monitor: Monitor
) -> Iterator[tuple[bytes, list[Piece]]]:
    """For each content: the digest that it had, and the pieces that replace its file and that file's copies."""
    alike = defaultdict(list)
    for path, stamp, digest in catalog.awaiting_ocr() if settings.ocr else ():
        if settings.ocr_pictures or (not is_picture(path) and _holds_a_pdf(catalog, path)):
            alike[digest, suffix(path)].append(Piece(path, stamp, [], digest=digest, is_known=True))
    installed = installed_languages() if alike else ()
    languages = tuple(each for each in settings.ocr_languages if each in installed)
    if not languages:
        return
    twins = {group[0].path: group for group in alike.values()}
    options = ReadOptions(languages, settings.ocr_pictures, left_out=left_out_now(catalog))
    jobs = [Job(path, group[0].stamp, options) for path, group in twins.items()]
    gathered, done = defaultdict(list), 0
    with closing(Pool(home.folder, catalog.main_language())) as pool:
        for result in pool.read([[job] for job in jobs], workers_for(jobs)):
            for piece in _pieces(result, twins):
                gathered[piece.path].append(piece)
                if piece.last:
                    done += 1
                    first, *copies = twins[piece.path]
                    pieces = gathered.pop(piece.path)
                    if piece.digest or piece.stamp.changed_ns != UNSETTLED:  # Otherwise it could not be opened.
                        yield first.digest or b"", pieces + copies
            monitor.report(Stage.OCR, done, len(jobs))


def _holds_a_pdf(catalog: Catalog, path: str) -> bool:
    """Otherwise it awaits OCR for photos in an archive or a message, which need the user's consent like any others."""
    return any(entry.description.kind == "pdf" for entry in catalog.entries_of_file(path))


def _pieces(result: list[Piece] | Failure, twins: dict[str, list[Piece]]) -> list[Piece]:
    if not isinstance(result, Failure):
        return result
    known = twins[result.job.path][0]
    return [known._replace(documents=[name_only(known.path, known.stamp, result.reason)], is_known=False)]

"""How a library's author divided it, into folders and numbered chapters, and what each part is called."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from lsadesk.store.catalog import Catalog
from lsadesk.store.census import count_files, paths_and_titles, titles_under
from lsadesk.store.concepts import ConceptIndex, Rows
from lsadesk.text.phrases import is_vague

_SECTION = re.compile(r"(\d{1,3}|[A-Z])\.\d{1,2}\b")
"""As in "12.3. Controlling text search"."""
_CHAPTER = re.compile(r"(?:[^\W\d]+\s(\d{1,3}|[A-Z]|[IVX]+)(?:[.:]|\s[-–])|第\s?(\d+)\s?章)\s(?=\S)")
"""As in "Chapter 12. Full text search"."""
_FILLER = re.compile(r"^The\s|\sdocumentation$", re.IGNORECASE)
_SAYS_NOTHING = re.compile(r"(?:table of )?contents|read ?me|welcome|home ?page|index of .*", re.IGNORECASE)
_FRONT_PAGES = ("index.", "Index.", "readme", "Readme", "README")
_OF_THE_GROUP, _OF_THE_PART, _FEWEST = 0.15, 0.45, 3
"""What a group and a part must share, for the part's heading to be in the group's label."""
MOSTLY_ONE_CHAPTER = 0.6
"""A chapter is small, so its title fits a group that has this share of its texts there, wherever the rest went."""
_LONGEST_HEADING = 48


class Place(NamedTuple):
    folder: str
    """With its final slash."""
    chapter: str = ""


class Heading(NamedTuple):
    title: str
    holds: list[bool]
    """For each of a group's places, whether it is under this heading."""
    share: float
    """How much of the part is in the group."""


def chapter_of(title: str) -> str:
    found = _SECTION.match(title) or _CHAPTER.match(title)
    return found[found.lastindex or 1] if found else ""


def places_of(concepts: ConceptIndex, catalog: Catalog, rows: Rows) -> list[Place]:
    """Where each text's first copy is."""
    found = paths_and_titles(catalog, concepts.texts[rows].tolist())
    return [Place(path[: path.rfind("/") + 1], chapter_of(title)) for path, title in found]


def _as_heading(title: str) -> str:
    """Empty for a title that says nothing, such as "Contents"."""
    title = _FILLER.sub("", _CHAPTER.sub("", title, 1) if _CHAPTER.match(title) else title)
    title = re.split(": |：", title)[0].strip() if len(title) > _LONGEST_HEADING else title
    return "" if len(title) > _LONGEST_HEADING or is_vague(title) or _SAYS_NOTHING.fullmatch(title) else title


def headings_of(catalog: Catalog, places: Sequence[Sequence[Place]], sizes: Sequence[int]) -> Iterator[list[Heading]]:
    """For each of some groups, given a sample of its places: the parts that lie mostly in it, largest first."""
    titles_in, usual = cache(partial(titles_under, catalog)), Counter(place.folder for own in places for place in own)
    for own, size in zip(places, sizes, strict=True):
        found = [*_of_folders(catalog, own, size), *_of_chapters(titles_in, usual, own, size)]
        kept: list[Heading] = []
        for heading in sorted(found, key=lambda each: -sum(each.holds)):
            if heading.title and not any(any(map(min, heading.holds, other.holds)) for other in kept):
                kept.append(heading)
        yield kept


def _of_folders(catalog: Catalog, places: Sequence[Place], size: int) -> Iterator[Heading]:
    """A folder is called what its front page is. Of two that hold the same, the inner one says more."""
    within = Counter(place.folder[: cut.end()] for place in places for cut in re.finditer("/", place.folder))
    for folder in sorted(_sizeable(within, len(places)), key=len, reverse=True):
        if (share := within[folder] * size / len(places) / max(count_files(catalog, folder), 1)) >= _OF_THE_PART:
            titles = (title for name in _FRONT_PAGES for title in titles_under(catalog, folder + name))
            yield Heading(_as_heading(next(titles, "")), [place.folder.startswith(folder) for place in places], share)


def _of_chapters(
    titles_in: Callable[[str], list[str]], usual: Counter[str], places: Sequence[Place], size: int
) -> Iterator[Heading]:
    """Translations of a chapter count together, and it is named from the folder that most texts around it are in."""
    for chapter in _sizeable(Counter(place.chapter for place in places if place.chapter), len(places)):
        folders = Counter(place.folder for place in places if place.chapter == chapter)
        folder = max(folders, key=lambda each: folders[each] * usual[each])
        titles = [title for title in titles_in(folder) if chapter_of(title) == chapter]
        share = folders[folder] * size / len(places) / max(len(titles), 1)
        if share >= _OF_THE_PART or folders.total() >= MOSTLY_ONE_CHAPTER * len(places):
            title = next(filter(_CHAPTER.match, titles), "")
            yield Heading(_as_heading(title), [place.chapter == chapter for place in places], share)


def _sizeable(counts: Counter[str], total: int) -> list[str]:
    return [name for name, count in counts.items() if count >= max(_OF_THE_GROUP * total, _FEWEST)]

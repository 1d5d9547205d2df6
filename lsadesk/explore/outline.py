"""How a library's author divided it, into folders and numbered chapters, and what each part is called."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from lsadesk.store.catalog import Catalog
from lsadesk.store.census import count_texts_under, paths_and_titles, titles_under
from lsadesk.store.concepts import ConceptIndex, Rows
from lsadesk.text.phrases import is_vague

_SECTION = re.compile(r"(\d{1,3}|[A-Z])\.\d{1,2}\b[.\d]*")
"""As in "12.3. Controlling text search"."""
_CHAPTER = re.compile(
    r"(?:(?i:chapter|part|appendix|lecture|lesson|unit|week|kapitel|teil|anhang|chapitre|partie|annexe|cap[ií]tulo"
    r"|capitolo|parte|ap[eéê]ndice|hoofdstuk|rozdział|глава|часть|приложение)\s(\d{1,3}|[A-Z]|[IVX]+)(?:[.:]|\s[-–])"
    r"|第\s?(\d+)\s?章)\s(?=\S)"
)
"""As in "Chapter 12. Full text search"."""
_FRONT_PAGE = re.compile(r"(?:index|readme)(?:\.(?:\w\w|rst|txt|x?html?|org|markdown))*", re.IGNORECASE)
_FRONT_PAGE_STARTS = ("index.", "Index.", "INDEX.", "readme", "Readme", "ReadMe", "README")
_FILLER = re.compile(r"^The\s|\sdocumentation$", re.IGNORECASE)
_SAYS_NOTHING = re.compile(
    r"(?:table of )?contents|read ?me|welcome|home ?page|index of .*|inhalt(?:sverzeichnis)?|table des matières"
    r"|sommaire|[ií]ndice|содержание|оглавление|目[录錄次]|untitled.*|.*[^.][.!]",
    re.IGNORECASE,
)
_OF_THE_GROUP, _FEWEST = 0.15, 3
"""What a part must be of a group, for its heading to be in the group's label."""
_OF_A_FOLDER, _OF_A_CHAPTER = 0.55, 0.45
"""And how much of the part must be there."""
_MOSTLY_ONE_CHAPTER = 0.6
"""A chapter is small, so its title fits a group that has this share of its texts there, wherever the rest went."""
_LONGEST_HEADING = 48


class Place(NamedTuple):
    folder: str
    """With its final slash."""
    chapter: str
    name: str
    title: str


class Heading(NamedTuple):
    title: str
    holds: list[bool]
    """For each of a group's places, whether it is under this heading."""
    share: float
    """How much of the part is in the group."""
    chapter: str = ""
    """Its folder and number, if it is one."""

    @property
    def is_whole_chapter(self) -> bool:
        return bool(self.chapter) and sum(self.holds) >= _MOSTLY_ONE_CHAPTER * len(self.holds)


def chapter_of(title: str) -> str:
    found = _SECTION.match(title) or _CHAPTER.match(title)
    return found[found.lastindex or 1] if found else ""


def places_of(concepts: ConceptIndex, catalog: Catalog, rows: Rows) -> list[Place]:
    """Where each text's first copy is."""
    found = ((path.rpartition("/"), title) for path, title in paths_and_titles(catalog, concepts.texts[rows].tolist()))
    return [Place(folder + slash, chapter_of(title), name, title) for (folder, slash, name), title in found]


def _as_heading(title: str) -> str:
    """Empty for a title that says nothing, such as "Contents"."""
    title = _FILLER.sub("", title[numbered.end() :] if (numbered := _CHAPTER.match(title)) else title)
    title = re.split(": |：", title)[0].strip() if len(title) > _LONGEST_HEADING else title
    return "" if len(title) > _LONGEST_HEADING or is_vague(title) or _SAYS_NOTHING.fullmatch(title) else title


def _sizeable(counts: Counter[str], total: int) -> list[str]:
    return [name for name, count in counts.items() if count >= max(_OF_THE_GROUP * total, _FEWEST)]


class Outline:
    """For some sibling groups, each given as a sample of its places and its size."""

    def __init__(self, catalog: Catalog, places: Sequence[Sequence[Place]]) -> None:
        self._catalog, self._titles = catalog, cache(partial(titles_under, catalog))
        self._usual = Counter(place.folder for own in places for place in own)

    def headings(self, places: Sequence[Place], size: int) -> list[Heading]:
        """Of the parts that lie mostly in the group, largest first, and none inside another."""
        kept: list[Heading] = []
        found = [*self._folders(places, size), *self.chapters(places, size)]
        for heading in sorted(found, key=lambda each: -sum(each.holds)):
            if heading.title and not any(any(map(min, heading.holds, other.holds)) for other in kept):
                kept.append(heading)
        return kept

    def _folders(self, places: Sequence[Place], size: int) -> Iterator[Heading]:
        """A folder is called what its front page is. Of two that hold the same, the inner one says more."""
        within = Counter(place.folder[: cut.end()] for place in places for cut in re.finditer("/", place.folder))
        for folder in sorted(_sizeable(within, len(places)), key=len, reverse=True):
            pages = (page for start in _FRONT_PAGE_STARTS for page in self._titles(folder + start).items())
            if title := next((title for name, title in pages if _FRONT_PAGE.fullmatch(name)), ""):
                held = within[folder] * size / len(places)
                share = held / max(count_texts_under(self._catalog, folder, 2 * size), 1)
                if share >= _OF_A_FOLDER:
                    yield Heading(_as_heading(title), [place.folder.startswith(folder) for place in places], share)

    def chapters(self, places: Sequence[Place], size: int) -> Iterator[Heading]:
        """A section in another folder counts as a translation, if its file has the same name."""
        for chapter in _sizeable(Counter(place.chapter for place in places if place.chapter), len(places)):
            folders = Counter(place.folder for place in places if place.chapter == chapter)
            folder = max(folders, key=lambda each: folders[each] * self._usual[each])
            titles = {name: title for name, title in self._titles(folder).items() if chapter_of(title) == chapter}
            numbers = [section[0] if (section := _SECTION.match(title)) else "" for title in titles.values()]
            if len(set(numbers)) < len(numbers):  # Several books share the folder.
                continue
            title = _as_heading(next(filter(_CHAPTER.match, titles.values()), ""))
            holds = [place.chapter == chapter and place.name in titles for place in places]
            heading = Heading(
                title, holds, folders[folder] * size / len(places) / max(len(titles), 1), folder + chapter
            )
            if heading.share >= _OF_A_CHAPTER or heading.is_whole_chapter:
                yield heading

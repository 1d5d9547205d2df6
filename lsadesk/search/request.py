"""What a search is asked, and what it answers."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from lsadesk.errors import UsageError
from lsadesk.search.marking import Highlight, Marker
from lsadesk.store.entries import Entry

Mode = Literal["keyword", "concept", "both"]
Order = Literal["relevance", "newest", "oldest", "title"]


@dataclass(frozen=True)
class Request:
    query: str = ""
    limit: int = 50
    """Hits in each pane."""
    cut_off: bool = True
    """End the concept list where relevance does, even short of the limit."""
    mode: Mode = "both"
    snippets: bool = True
    typing: bool = False
    """The last word may be unfinished."""
    like: tuple[str, ...] = ()
    """Ids of documents that the concept should move towards."""
    unlike: tuple[str, ...] = ()
    like_texts: tuple[str, ...] = ()
    filters: tuple[str, ...] = ()
    """Clauses such as `type:pdf`, as if they were part of the query."""
    within: Collection[int] | None = None
    """Only documents with one of these text numbers, such as those of a cluster or a selection."""
    fold_copies: bool = False
    """Give exact copies one hit, with the others in its `copies`."""
    order: Order = "relevance"
    """Any other order sorts the matching documents, and not only those within the limit."""

    def __post_init__(self) -> None:
        if self.limit < 0:
            raise UsageError("The number of results cannot be negative.")
        if self.mode not in ("keyword", "concept", "both"):
            raise UsageError(f"The mode must be keyword, concept or both, not {self.mode!r}.")


@dataclass(frozen=True, slots=True)
class Excerpt:
    """A piece of one passage, on one line."""

    text: str = ""
    highlights: tuple[Highlight, ...] = ()
    offset: int = 0
    """Where its first marked word is in the document's text."""
    page: int | None = None


@dataclass(frozen=True, slots=True)
class Hit:
    entry: Entry
    score: float
    excerpt: Excerpt = field(default_factory=Excerpt)
    why: tuple[str, ...] = ()
    """The document's words that gave most to a concept hit's score."""
    complete: bool = True
    """A keyword hit has all of the query's words."""
    concept_only: bool = False
    copies: tuple[Entry, ...] = ()
    marker: Marker | None = field(default=None, repr=False, compare=False)

    @property
    def id(self) -> str:
        return self.entry.id

    @property
    def path(self) -> str:
        return self.entry.path

    @property
    def title(self) -> str:
        return self.entry.title

    @property
    def part(self) -> str:
        return self.entry.description.part

    @property
    def snippet(self) -> str:
        return self.excerpt.text

    @property
    def page(self) -> int | None:
        return self.excerpt.page

    def record(self, snippets: bool = True, with_why: bool = False) -> dict[str, object]:
        """As `--json` prints it."""
        record: dict[str, object] = {
            "id": self.id,
            "path": self.path,
            "title": self.title,
            "score": round(self.score, 4),
        }
        if self.part:
            record["part"] = self.part
        if snippets:
            record["snippet"] = self.snippet
            if self.page:
                record["page"] = self.page
            record |= {"why": self.why, "concept_only": self.concept_only} if with_why else {"all_words": self.complete}
        return record


class UnknownWord(NamedTuple):
    word: str
    suggestions: tuple[str, ...]


@dataclass(frozen=True)
class Results:
    query: str
    keyword: list[Hit]
    concept: list[Hit]
    keyword_total: int = 0
    """How many documents match, beyond those listed."""
    unknown: tuple[UnknownWord, ...] = ()
    notices: tuple[str, ...] = ()
    waiting: str = ""
    """Why the concept pane cannot answer yet."""
    ms: float = 0

    @property
    def texts(self) -> set[int]:
        """The text numbers of both panes' hits."""
        return {hit.entry.text for hit in self.keyword + self.concept}

    def record(self, snippets: bool = True) -> dict[str, object]:
        return {
            "query": self.query,
            "keyword": [hit.record(snippets) for hit in self.keyword],
            "concept": [hit.record(snippets, with_why=True) for hit in self.concept],
            "unknown": [word._asdict() for word in self.unknown],
            "ms": round(self.ms, 2),
        }

"""The fields that narrow a search without ranking it."""

from fnmatch import fnmatchcase

from tantivy import FieldType, Query

from lsadesk.errors import UsageError
from lsadesk.search.query import Filter, unquoted
from lsadesk.search.ranges import date_range, size_range
from lsadesk.store.keyword_schema import folder_label, isbn_label, schema
from lsadesk.store.marks import Mark, all_marks
from lsadesk.store.snapshot import Snapshot
from lsadesk.text.detection import language_code
from lsadesk.text.words import folded_words

STARRED = "starred"
"""`tag:starred` also finds the documents with a star."""

_FAMILIES = {
    "word": ("doc", "docx", "docm"),
    "excel": ("xls", "xlsx", "xlsm", "xlsb"),
    "powerpoint": ("ppt", "pptx"),
    "text": ("txt", "text"),
    "markdown": ("md", "markdown"),
    "mail": ("email",),
    "htm": ("html", "htm"),
}


class Filters:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self.notices: list[str] = []
        """Why a filter was left out."""
        self.tagged: list[list[int]] = []
        """The documents of each tag or note asked for, which change without the snapshot changing."""

    def query(self, wanted: Filter) -> Query | None:
        field, value = wanted.field, wanted.value
        if not value.strip():
            return None
        if field in ("date", "size"):
            try:
                low, high = (date_range if field == "date" else size_range)(value)
            except UsageError as error:
                self.notices.append(str(error))
                return None
            if low > high:
                return Query.empty_query()
            return Query.range_query(schema(), field, FieldType.Integer, low, high)
        if field in ("tag", "note"):
            marks = self._tags(value) if field == "tag" else self._notes(value)
            found = (self._snapshot.catalog.find(mark.document) for mark in marks)
            self.tagged.append([entry.number for entry in found if entry])
            return Query.term_set_query(schema(), "number", self.tagged[-1])
        return Query.term_set_query(schema(), field, self._labels(field, value))

    def _labels(self, field: str, value: str) -> list[str]:
        if field == "folder":
            inside = value.removeprefix(self._snapshot.home.folder.as_posix() + "/")
            top, pieces = "/" if value.startswith("/") else "", inside.removesuffix("/*").split("*")
            if len(pieces) == 1:
                return [top + folder_label(pieces[0])]
            pattern = top + "*".join(map(folder_label, pieces))
            known = self._snapshot.keyword.terms("folder", pattern.partition("*")[0])
            return [top + folder_label(inside), *(label for label, _ in known if fnmatchcase(label, pattern))]
        if field == "isbn":
            return [isbn_label(value)]
        names = [name.strip(" *.") for name in value.lower().split(",")]
        if field == "language":
            return list(map(language_code, names))
        return [member for name in names for member in _FAMILIES.get(name, (name,))]

    def _tags(self, tag: str) -> list[Mark]:
        tag = unquoted(tag).casefold()
        marks = [mark for mark in all_marks(self._snapshot.notes, "tag") if unquoted(mark.name).casefold() == tag]
        if tag == STARRED:
            marks += all_marks(self._snapshot.notes, "star")
        return marks

    def _notes(self, words: str) -> list[Mark]:
        """Those with a word that starts with each of these; so all, for a lone `*`."""
        starts = [f" {word}" for word in folded_words(words).split()]
        notes = all_marks(self._snapshot.notes, "note")
        return [mark for mark in notes if all(map(f" {folded_words(mark.value or '')}".__contains__, starts))]

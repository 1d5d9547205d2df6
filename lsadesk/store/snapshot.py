"""An unchanging view of a library, on which searches run while an update goes on."""

from functools import cached_property
from pathlib import Path

from lsadesk.errors import NotReadyError, UsageError
from lsadesk.store.bridge import Bridge
from lsadesk.store.catalog import Catalog
from lsadesk.store.concepts import FEWEST_PASSAGES, ConceptIndex
from lsadesk.store.embeddings import embeddings_token
from lsadesk.store.entries import Entry
from lsadesk.store.home import Home
from lsadesk.store.keyword_index import KeywordReader, keyword_token
from lsadesk.store.notes import Notes
from lsadesk.store.saved_space import SavedSpace, published_space, space_token


def version_of(home: Home) -> object:
    """Differs whenever there is something new to search."""
    return keyword_token(home.keyword), space_token(home.spaces), embeddings_token(home.embeddings)


class Snapshot:
    """A document deleted since is left out when its entry is fetched, so it never shows."""

    def __init__(self, home: Home, catalog: Catalog, notes: Notes, earlier: "Snapshot | None" = None) -> None:
        self.version = version_of(home)
        self.home, self.catalog, self.notes = home, catalog, notes
        self.keyword = KeywordReader(home.keyword)
        self._space_version: object = space_token(home.spaces), catalog.identity
        # A changed file leaves the space as it was, with all that has been worked out from it.
        kept = earlier.saved_space if earlier and earlier._space_version == self._space_version else None
        self.saved_space: SavedSpace | None = kept or published_space(home.spaces, catalog.identity)

    @cached_property
    def concepts(self) -> ConceptIndex:
        if self.saved_space is None:
            raise NotReadyError(self.waiting_for())
        return ConceptIndex(self.saved_space, self.catalog)

    @cached_property
    def bridge(self) -> Bridge | None:
        """Between the library's two languages, if they have been aligned."""
        return Bridge(self.concepts, self.catalog) if "bridge_keys" in self.concepts.saved.arrays else None

    def waiting_for(self) -> str:
        """Why there are no concepts; empty if there are."""
        if self.saved_space is not None:
            return ""
        if self.catalog.fact("updated") and self.catalog.count_concept_texts()[1] < FEWEST_PASSAGES:
            return f"Too little text to learn concepts from: it takes at least {FEWEST_PASSAGES} different documents."
        return "The concepts are not ready yet. They are learnt once the files have been read."

    def entry(self, document: str) -> Entry:
        """The document with this id or path. The path may be absolute."""
        path = Path(document)
        forms = [document, path.as_posix()]
        if path.is_absolute() and path.resolve().is_relative_to(self.home.folder):
            forms.append(path.resolve().relative_to(self.home.folder).as_posix())
        for form in forms:
            if entry := self.catalog.find(form):
                return entry
            if parts := self.catalog.entries_of_file(form):
                if len(parts) == 1:
                    return parts[0]
                raise UsageError(f"{document} holds {len(parts)} documents. Name one by its id, such as {parts[0].id}.")
        raise UsageError(f"There is no document {document} in {self.home.folder}.")

"""`library.explore`: what is in a library, and what goes with what."""

from collections.abc import Callable

from lsadesk.explore.related import RelatedTerms, Term, nearest_terms, related_terms
from lsadesk.search.searcher import Searcher


class Explorer:
    """Everything here raises NotReadyError while the library has no concepts."""

    def __init__(self, searcher: Callable[[], Searcher]) -> None:
        self._searcher = searcher

    def terms(self, word: str, limit: int = 10) -> list[Term]:
        """The terms nearest to a word or a few words."""
        return nearest_terms(self._searcher(), word, limit)

    def related(self, document: str, limit: int = 8) -> RelatedTerms:
        searcher = self._searcher()
        return related_terms(searcher, searcher.snapshot.entry(document), limit)

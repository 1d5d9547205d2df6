"""`library.assess`: judging texts in the library's space, or in one of their own where it knows too little of them."""

import os
from collections.abc import Callable, Mapping, Sequence

from lsadesk.assess.choice import Answer, Question, answer_questions
from lsadesk.assess.coherence import Coherence, measure_coherence
from lsadesk.assess.difficulty import difficulty
from lsadesk.assess.grading import Grading, grade_essays
from lsadesk.assess.idea import Idea, words_for_idea
from lsadesk.assess.lens import language_of
from lsadesk.assess.next_reading import ReadingList, suggest_reading
from lsadesk.assess.prose import Supplied, read_prose, text_of
from lsadesk.assess.questions import read_questions
from lsadesk.assess.scores import read_scores
from lsadesk.assess.summary import SummaryFeedback, review_summary
from lsadesk.search.searcher import Searcher

Named = Mapping[str, Supplied]


def _texts(named: Named | None) -> dict[str, str]:
    return {name: text_of(supplied) for name, supplied in (named or {}).items()}


class Assessor:
    """Wherever a text is wanted, a string is the text itself and a `Path` is a file to read."""

    def __init__(self, searcher: Callable[[], Searcher]) -> None:
        self._searcher = searcher

    def grade(self, scores: str | os.PathLike[str], texts: Named | None = None, within: str = "") -> Grading:
        """From a table of paths and scores, grade `texts`; or else the other documents, in one subfolder or in all."""
        snapshot = self._searcher().snapshot
        return grade_essays(snapshot, read_scores(snapshot, scores), _texts(texts), within)

    def summary(self, source: Supplied, summary: Supplied) -> SummaryFeedback:
        return review_summary(self._searcher().snapshot, text_of(source), text_of(summary))

    def coherence(self, text: Supplied) -> Coherence:
        return measure_coherence(self._searcher().snapshot, text_of(text))

    def read_next(self, known: Supplied, subject: str = "", texts: Named | None = None, limit: int = 10) -> ReadingList:
        """For a reader who knows this sample, rank `texts`; or else the library's documents on the subject."""
        return suggest_reading(self._searcher(), text_of(known), subject.strip(), _texts(texts), limit)

    def difficulty(self, text: Supplied) -> float:
        """The level that `read_next` uses: about 5 for a newspaper."""
        whole = text_of(text)
        return difficulty(read_prose(whole, language_of(self._searcher().snapshot, [whole])))

    def choose(self, question: str, options: Sequence[str], source: Supplied = "") -> Answer:
        """The option nearest to a word or question. `source` is a text on the subject, in case the library has none."""
        return answer_questions(self._searcher().snapshot, [Question(question, tuple(options))], text_of(source))[0]

    def choose_all(self, table: str | os.PathLike[str], source: Supplied = "") -> list[Answer]:
        return answer_questions(self._searcher().snapshot, read_questions(table), text_of(source))

    def words_for(self, passage: Supplied, count: int = 5, new_words: bool = False) -> Idea:
        """With `new_words`, only words that the passage does not use."""
        return words_for_idea(self._searcher().snapshot, text_of(passage), count, new_words)

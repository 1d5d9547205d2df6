"""Multiple choice: the option nearest to a word or a question, as in Landauer and Dumais's synonym test."""

from collections.abc import Sequence
from dataclasses import dataclass

from lsadesk.assess.lens import Lens, Words, covers, language_of, library_lens, own_lens
from lsadesk.assess.prose import read_prose
from lsadesk.errors import UsageError
from lsadesk.space.arrays import Floats, unit_rows
from lsadesk.store.snapshot import Snapshot
from lsadesk.text.terms import read_words

_CLEARLY_NEAR = 0.6
"""Beside an unknown option, which might be the right one, only an option this near is chosen."""
_TIE = 1e-4


@dataclass(frozen=True, slots=True)
class Question:
    text: str
    options: tuple[str, ...]
    key: int | None = None
    """The place of the right option, if that is known."""

    def __post_init__(self) -> None:
        if not self.text.strip() or len(self.options) < 2:
            asked = f"“{self.text}”" if self.text.strip() else "Give a word or a question. It"
            raise UsageError(f"{asked} needs at least two options.")


@dataclass(frozen=True, slots=True)
class Answer:
    question: Question
    choice: int | None
    """The place of the nearest option; None to abstain."""
    similarities: tuple[float | None, ...]
    """None where the option or the question is unknown."""
    unknown: tuple[str, ...]
    own_space: bool

    @property
    def chosen(self) -> str | None:
        return None if self.choice is None else self.question.options[self.choice]

    @property
    def is_right(self) -> bool | None:
        return None if self.question.key is None or self.choice is None else self.choice == self.question.key


def _direction(lens: Lens, words: Words) -> Floats:
    columns = lens.columns(words)
    return unit_rows(lens.space.weighting.term_weights[columns] @ lens.term_vectors[columns])


def _answer(lens: Lens, question: Question, parts: Sequence[Words]) -> Answer:
    asked, *options = directions = [_direction(lens, words) for words in parts]
    texts = (question.text, *question.options)
    unknown = tuple(text for text, direction in zip(texts, directions, strict=True) if not direction.any())
    similarities = tuple(float(asked @ option) if asked.any() and option.any() else None for option in options)
    best, second = [*sorted((each for each in similarities if each is not None), reverse=True), -1, -1][:2]
    decided = best - second > _TIE and best > (_CLEARLY_NEAR if unknown else 0)
    return Answer(question, similarities.index(best) if decided else None, similarities, unknown, lens.is_own)


def answer_questions(snapshot: Snapshot, questions: Sequence[Question], source: str) -> list[Answer]:
    """If the library knows too few of the questions' words, they are judged in a space built from `source`."""
    if not questions:
        return []
    language = language_of(snapshot, [source or " ".join(" ".join((each.text, *each.options)) for each in questions)])
    parts = [[read_words(text, language) for text in (each.text, *each.options)] for each in questions]
    pieces = read_prose(source, language).words if source else []
    use_source = pieces and not covers(snapshot, [words for each in parts for words in each])
    lens = own_lens(pieces) if use_source else library_lens(snapshot)
    return [_answer(lens, *pair) for pair in zip(questions, parts, strict=True)]

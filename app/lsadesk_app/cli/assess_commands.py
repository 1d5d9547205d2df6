"""Commands that judge texts: `grade`, `summary`, `coherence`, `read-next`, `choose` and `words`."""

import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lsadesk.errors import UsageError
from lsadesk_app.cli.opening import AsJson, Cached, Count, Folder, opened
from lsadesk_app.cli.output import emit, heading, say, table, warn

if TYPE_CHECKING:
    from lsadesk.assess.choice import Answer
    from lsadesk.assess.grading import Grade
    from lsadesk.library import Library

commands = typer.Typer()

_TEXT = "A file, a document of the library, or - for standard input."
Text = Annotated[str, typer.Argument(metavar="FILE", help=_TEXT)]
Texts = Annotated[list[str] | None, typer.Option("--text", metavar="FILE", help="Judge this, not the library's files.")]
_SHOWN = 70


def _supplied(library: "Library", name: str) -> str | Path:
    if name == "-":
        from lsadesk.formats.decoding import file_text

        return file_text(data) if (data := sys.stdin.buffer.read()) else ""
    if Path(name).is_file():
        return Path(name)
    try:
        return library.text(name)
    except UsageError as error:
        raise UsageError(f"There is no file {name}. {error}") from error


def _note_space(own_space: bool) -> None:
    if own_space:
        warn("The library knows little of this subject, so the concepts were learnt from the text given.")


def _short(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= _SHOWN else line[: _SHOWN - 1] + "…"


def _grade_record(grade: "Grade") -> dict[str, object]:
    return {
        "id": grade.essay.name,
        "path": grade.essay.path,
        "score": grade.score,
        "confidence": round(grade.confidence, 3),
        "flags": grade.flags,
        **({"copy_of": grade.copy_of} if grade.copy_of else {}),
        "neighbours": [
            {
                "id": near.essay.name,
                "path": near.essay.path,
                "score": near.score,
                "similarity": round(near.similarity, 3),
            }
            for near in grade.neighbours
        ],
    }


def _grade_row(grade: "Grade") -> tuple[object, ...]:
    if grade.flags:
        return grade.essay.name, ", ".join(grade.flags), "", f"copy of {grade.copy_of}" if grade.copy_of else ""
    return (
        grade.essay.name,
        f"{grade.score:g}",
        f"{grade.confidence:.0%}",
        " ".join(f"{n.score:g}" for n in grade.neighbours),
    )


@commands.command()
def grade(
    folder: Folder,
    scores: Annotated[Path, typer.Option(metavar="CSV", help="A table of paths, or of answers, and your scores.")],
    within: Annotated[str, typer.Option(metavar="SUBFOLDER", help="Grade only what is in here.")] = "",
    texts: Texts = None,
    out: Annotated[Path | None, typer.Option(metavar="CSV", help="Also save the grades as a table.")] = None,
    as_json: AsJson = False,
    cached: Cached = False,
) -> None:
    """Suggest scores for essays, from those already scored."""
    with opened(folder, cached) as library:
        grading = library.assess.grade(scores, {name: _supplied(library, name) for name in texts or ()}, within)
        if out:
            grading.save(out)
        for notice in grading.notices:
            warn(notice)
        _note_space(grading.own_space)
        if as_json:
            for each in grading.grades:
                emit(_grade_record(each))
        elif grading.grades:
            table([("Essay", "Score", "Confidence", "Nearest scored essays"), *map(_grade_row, grading.grades)])
        agreed, margin = grading.agreement, grading.scale.margin
        (warn if as_json else say)(
            f"Graded from each other, your {agreed.essays:,} scored essays agree with you at kappa {agreed.kappa:.2f}: "
            + f"{agreed.exact:.0%} exactly"
            + (f", {agreed.within_margin:.0%} within {margin:g}" if margin else "")
            + ". These scores are an aid to a marker, not a verdict."
        )


@commands.command()
def summary(
    folder: Folder,
    source: Annotated[str, typer.Argument(metavar="SOURCE", help=_TEXT)],
    text: Annotated[str, typer.Argument(metavar="SUMMARY", help=_TEXT)],
    as_json: AsJson = False,
    cached: Cached = False,
) -> None:
    """Show what a summary covers and misses, and its redundant, irrelevant or copied sentences."""
    with opened(folder, cached) as library:
        found = library.assess.summary(_supplied(library, source), _supplied(library, text))
        _note_space(found.own_space)
        if as_json:
            sections = [asdict(section) | {"covered": section.covered} for section in found.sections]
            emit({"sections": sections, "sentences": list(map(asdict, found.sentences)), "own_space": found.own_space})
            return
        heading("Sections of the source")
        table(("covered" if each.covered else "missed", each.coverage, each.title) for each in found.sections)
        heading("Sentences of the summary")
        table((", ".join(each.faults) or "fine", _short(each.text)) for each in found.sentences)


@commands.command()
def coherence(
    folder: Folder,
    text: Text,
    paragraphs: Annotated[bool, typer.Option("--paragraphs", help="List paragraphs, not sentences.")] = False,
    as_json: AsJson = False,
    cached: Cached = False,
) -> None:
    """Show how each sentence and paragraph leads to the next, and where the thread breaks."""
    with opened(folder, cached) as library:
        found = library.assess.coherence(_supplied(library, text))
        _note_space(found.own_space)
        if as_json:
            emit({"mean": found.mean} | {name: value for name, value in asdict(found).items() if name != "text"})
            return
        table(
            (link.similarity, "break" if link.is_break else "", _short(found.text[slice(*link.after)]))
            for link in (found.paragraphs if paragraphs else found.sentences)
        )
        say(f"Mean similarity to the sentence before: {found.mean:.2f}. Order: {found.order:.1f} (a shuffle gives 0).")


@commands.command()
def read_next(
    folder: Folder,
    known: Annotated[str, typer.Argument(metavar="FILE", help=f"What the reader knows. {_TEXT}")],
    subject: Annotated[str, typer.Option(help="What to read about. [default: the sample's subject]")] = "",
    texts: Texts = None,
    limit: Count = 10,
    as_json: AsJson = False,
    cached: Cached = False,
) -> None:
    """List texts that are neither too close to what a reader knows, nor too far."""
    with opened(folder, cached) as library:
        others = {name: _supplied(library, name) for name in texts or ()}
        found = library.assess.read_next(_supplied(library, known), subject, others, limit)
        _note_space(found.own_space)
        if not found.suggestions:
            warn("The library has nothing on this subject.")
        elif as_json:
            for each in found.suggestions:
                figures = {name: round(getattr(each, name), 3) for name in ("fit", "closeness", "difficulty")}
                path = each.entry.path if each.entry else each.name
                emit({"id": each.name, "path": path, "title": each.title, "verdict": each.verdict} | figures)
        else:
            say(f"The sample's difficulty is {found.level:.1f}.")
            rows = [(each.verdict, each.closeness, f"{each.difficulty:.1f}", each.name) for each in found.suggestions]
            table([("Verdict", "Closeness", "Difficulty", "Text"), *rows])


def _answer_row(answer: "Answer") -> tuple[object, ...]:
    unknown = f"unknown: {', '.join(answer.unknown)}" if answer.unknown else ""
    verdict = {True: "right", False: "wrong", None: ""}[answer.is_right]
    return _short(answer.question.text), answer.chosen or "(no answer)", verdict, unknown


@commands.command()
def choose(
    folder: Folder,
    question: Annotated[list[str] | None, typer.Argument(metavar="[QUESTION OPTION OPTION...]")] = None,
    questions: Annotated[Path | None, typer.Option(metavar="CSV", help="A table: question, options, answer.")] = None,
    source: Annotated[str, typer.Option(metavar="FILE", help="A text to learn from, if the library has none.")] = "",
    as_json: AsJson = False,
    cached: Cached = False,
) -> None:
    """Pick the option nearest to a word or a question."""
    if bool(question) == bool(questions):
        raise UsageError("Give either a QUESTION and its options, or --questions CSV.")
    with opened(folder, cached) as library:
        text, (asked, *options) = _supplied(library, source) if source else "", question or [""]
        assess = library.assess
        answers = assess.choose_all(questions, text) if questions else [assess.choose(asked, options, text)]
        _note_space(answers[0].own_space)
        if as_json:
            for each in answers:
                posed = {"question": each.question.text, "options": each.question.options, "choice": each.chosen}
                emit(posed | {"similarities": each.similarities, "unknown": each.unknown, "right": each.is_right})
            return
        table(map(_answer_row, answers))
        if marked := [each.is_right for each in answers if each.question.key is not None]:
            say(f"{marked.count(True)} right, {marked.count(False)} wrong, {marked.count(None)} not answered.")


@commands.command()
def words(
    folder: Folder,
    text: Text,
    limit: Count = 5,
    new: Annotated[bool, typer.Option("--new", help="Only words that the passage does not use.")] = False,
    as_json: AsJson = False,
    cached: Cached = False,
) -> None:
    """Find the few words that together come closest to a passage."""
    with opened(folder, cached) as library:
        idea = library.assess.words_for(_supplied(library, text), limit, new)
        _note_space(idea.own_space)
        if as_json:
            for each in idea.words:
                emit(asdict(each))
        else:
            table((each.word, each.closeness) for each in idea.words)

import csv
import random

import numpy as np
import pytest

from lsadesk.assess import flags
from lsadesk.assess.prose import read_prose
from lsadesk.assess.regression import _gaussian_process, build_kernel, quadratic_kappa
from lsadesk.errors import UsageError
from lsadesk.text.sentences import sentences
from tests.assess.examples import EXAMPLES, essay


@pytest.fixture
def marked(library, write, folder):
    """Forty scored essays, with their table in the folder, and four more."""
    write({f"old/{number}.txt": essay(1 + number % 8, number) for number in range(40)})
    write({f"new/{points}.txt": essay(points, 100 + points) for points in (2, 4, 6, 8)})
    write({"scores.csv": "path,score\n" + "".join(f"old/{n}.txt,{1 + n % 8}\n" for n in range(40))})
    library.update()
    return folder / "scores.csv"


def test_other_essays_get_the_scores_that_their_like_were_given(library, marked):
    grading = library.assess.grade(marked)
    assert [each.essay.name for each in grading.grades] == [f"new/{points}.txt" for points in (2, 4, 6, 8)]
    assert [each.score for each in grading.grades] == [2, 4, 6, 8]
    assert grading.agreement.essays == 40 and grading.agreement.kappa > 0.9
    for grade in grading.grades:
        assert not grade.flags and 0.5 < grade.confidence <= 1
        assert len(grade.neighbours) == 5 and grade.neighbours[0].essay.name.startswith("old/")
    assert library.assess.grade(marked, within="OLD/").grades == []


def test_scores_given_at_random_show_no_agreement(library, marked):
    draw = random.Random(0)
    marked.write_text("".join(f"old/{number}.txt,{draw.randint(1, 8)}\n" for number in range(40)))
    grading = library.assess.grade(marked, within="new")
    assert grading.agreement.kappa < 0.3
    assert max(grade.confidence for grade in grading.grades) < 0.4


def test_attempts_to_fool_it_are_flagged(library, marked):
    good = essay(8, 999).split()
    texts = {
        "off-topic": "Beat the butter with sugar, add eggs and flour, and bake the cake in a moderate oven.",
        "repetitive": essay(2, 998) * 4,
        "shuffled": " ".join(random.Random(0).sample(good, len(good))),
        "near-copy": essay(8, 7).replace("town", "city"),
        "empty": " ",
    }
    grades = {grade.essay.name: grade for grade in library.assess.grade(marked, texts).grades}
    for flag, grade in grades.items():
        assert flag in grade.flags and grade.confidence == 0 and 1 <= grade.score <= 8
    assert grades["near-copy"].copy_of == "old/7.txt"


def test_sentences_out_of_order_are_flagged_where_the_scored_essays_keep_one():
    texts = [essay(8, seed) for seed in range(31)]
    texts.append(" ".join(reversed(sentences(texts[-1]))))
    assert flags.shuffled_sentences([read_prose(text, "en") for text in texts], 30)[30:].tolist() == [False, True]


def test_answers_in_a_table_are_graded_without_a_library_on_their_subject(library):
    library.update()
    grading = library.assess.grade(EXAMPLES / "answers.csv")
    best, middling, worst = (grade.score for grade in grading.grades[:3])
    assert grading.own_space and best > middling > worst
    assert "only 12" in grading.notices[0]


@pytest.mark.parametrize(("scores", "cause"), [("1234", "at least 5"), ("33333", "same score")])
def test_too_little_to_learn_from_is_said(library, marked, scores, cause):
    marked.write_text("".join(f"old/{number}.txt,{score}\n" for number, score in enumerate(scores)))
    with pytest.raises(UsageError, match=cause):
        library.assess.grade(marked)


def test_saved_grades_hold_no_formula_and_never_replace_the_markers_table(library, marked, tmp_path):
    grading, before = library.assess.grade(marked, {"=1+1": essay(4, 500), "blank": ""}), marked.read_bytes()
    grading.save(tmp_path / "out.csv")
    _, first, second = csv.reader((tmp_path / "out.csv").read_text(encoding="utf-8-sig").splitlines())
    assert first[0] == "'=1+1" and float(first[1]) == 4 and second[1:4] == ["", "", "empty"]
    with pytest.raises(UsageError, match="your own scores"):
        grading.save(marked)
    assert marked.read_bytes() == before
    with pytest.raises(UsageError, match="no file is replaced"):
        grading.save(library.folder / "old/0.txt")


def test_a_scored_essays_own_score_does_not_reach_its_estimate():
    draw = np.random.default_rng(0)
    measures = draw.normal(size=(200, 3))
    scores = measures[:, 0] + draw.normal(size=200)
    fit = lambda given: _gaussian_process(*build_kernel(measures, 200), np.eye(200, dtype=np.float32), given)[0]  # noqa: E731
    changed = scores.copy()
    changed[0] += 3
    assert abs(fit(changed)[0] - fit(scores)[0]) < 0.1


def test_kappa_matches_its_definition_by_a_table_of_counts():
    one, other = np.random.default_rng(0).integers(0, 4, (2, 50))
    seen = np.histogram2d(one, other, bins=range(5))[0]
    weights = np.subtract.outer(range(4), range(4)) ** 2
    expected = np.outer(seen.sum(axis=1), seen.sum(axis=0)) / 50
    assert quadratic_kappa(one, other) == pytest.approx(1 - (weights * seen).sum() / (weights * expected).sum())


def test_a_one_word_answer_that_was_scored_before_is_not_off_topic(sample_library, tmp_path):
    (tmp_path / "scores.csv").write_text("answer,score\n" + "rain,1\nno,0\n" * 3 + "No.,\n")
    (grade,) = sample_library.assess.grade(tmp_path / "scores.csv").grades
    assert (grade.score, grade.flags) == (0, ())

import numpy as np
import pytest

from lsadesk.assess.scores import Scale, read_scores
from lsadesk.errors import UsageError
from lsadesk.explore.examples import read_examples
from lsadesk.explore.finding import DocumentFinder

CAFE, PLAIN = "Class A/Café essay.txt", "Class A/second.md"


@pytest.fixture
def snapshot(library, write):
    names = [CAFE, PLAIN, "Class A/same.txt", "Class B/same.txt", "1.txt", "2.txt", "3.txt"]
    write({name: f"An essay about rivers, number {number}." for number, name in enumerate(names)})
    library.update()
    return library.searcher().snapshot


@pytest.fixture
def scores(snapshot, tmp_path):
    def read(content):
        (tmp_path / "scores.csv").write_bytes(content.encode() if isinstance(content, str) else content)
        table = read_scores(snapshot, tmp_path / "scores.csv")
        return {essay.name: score for essay, score in table.scores.items()}, table.notices

    return read


def test_a_document_is_found_however_its_path_is_typed(snapshot, folder):
    finder = DocumentFinder(snapshot)
    for typed in (
        "class a\\CAFÉ ESSAY.TXT",
        "./Class A/Cafe\u0301 essay.txt",
        '"C:\\Users\\me\\documents\\Class A\\Café essay.txt"',
        str(folder / CAFE),
        (folder / CAFE).as_uri(),
        "Café\u00a0essay",
    ):
        assert finder.find(typed).path == CAFE, typed
    assert finder.find("Class B/Café essay.txt") is None
    assert finder.find("class b/same").path == "Class B/same.txt"
    with pytest.raises(UsageError, match=r"Class A/same\.txt or Class B/same\.txt"):
        finder.find("same.txt")


@pytest.mark.parametrize(
    "content",
    [
        f"path,score\n{CAFE},3.5\n{PLAIN},2\n",
        f"{CAFE},3.5\n{PLAIN},2",
        f"Spring marks\r\n\r\nNote;Datei\r\n3,5;{CAFE}\r\n;\r\n2;{PLAIN}\r\n".encode("utf-16"),
        f"Pupil,Year,File,Score (of 5)\nA,9,{CAFE},3.5/5\nB,9,{PLAIN},2 / 5\nC,9,1.txt,\n",
        f"essay,mark\n{CAFE},3.5\n{PLAIN},2\n{PLAIN},2\n",
    ],
)
def test_tables_give_the_same_scores_however_they_are_saved(scores, content):
    assert scores(content) == ({CAFE: 3.5, PLAIN: 2}, ())


def test_scores_are_not_taken_for_numbered_files(scores):
    assert scores("score,file\n2,1\n2,2\n1,3\n")[0] == {"1.txt": 2, "2.txt": 2, "3.txt": 1}


def test_rows_that_are_left_out_are_named(scores):
    found, notices = scores(f"path,score\n{CAFE},3\n1.txt,1\n{PLAIN},absent\nAverage,2\n")
    assert found == {CAFE: 3, "1.txt": 1}
    assert "Average" in notices[0] and "absent" in notices[1]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (f"path,score\n{CAFE},3\n{CAFE},4\n", "both “3” and “4”"),
        (f"path,score\n{CAFE},B+\n{PLAIN},A\n", "plain number"),
        (f"path,score\n{CAFE},07-Oct\n{PLAIN},2\n1.txt,3\n", "07-Oct"),
        (f"path,score\n{CAFE},7/10\n{PLAIN},7/20\n", "different totals"),
        (f"path;score\n{CAFE};1,250\n{PLAIN};900\n", "thousands or a fraction"),
        (f"path,first,second\n{CAFE},7,8\n{PLAIN},5,6\n", "could be the score"),
        ("path,score\nnowhere.txt,3\n", "names a document"),
        ("", "no rows"),
    ],
)
def test_an_ambiguous_table_is_refused_with_its_cause(scores, content, cause):
    with pytest.raises(UsageError, match=cause):
        scores(content)


def test_a_table_may_hold_the_answers_themselves(scores):
    found, _ = scores("Name,Response,Mark\nAl,It rains a lot,1\nAl,Rivers rise after rain,2\nBo,No idea,0\nCy,Rain,\n")
    assert found == {"Al 1": 1, "Al 2": 2, "Bo": 0}


def test_labels_are_read_from_a_table_inside_the_library(snapshot, folder):
    (folder / "labels.csv").write_text("Label,Path\nrivers,second\nfood,1.txt\n")
    found = read_examples(snapshot, folder / "labels.csv")
    assert [(each.entry.path, each.value) for each in found.examples] == [(PLAIN, "rivers"), ("1.txt", "food")]
    assert found.table == "labels.csv"


def test_suggested_scores_stay_on_the_markers_scale():
    scale = Scale.of(np.array([1, 2.5, 6]))
    assert scale.nearest(np.array([-3, 2.3, 9])).tolist() == [1, 2.5, 6]
    assert scale.margin == 0.5


@pytest.mark.parametrize(
    "content",
    [
        "Student Name,Answer,Score (out of 4)\nAl Ash,Rain,1\nBo Oak,Floods,3",
        "First name,Last name,Answer,Marks,Note\nAl,Ash,Rain,1,late\nBo,Oak,Floods,3,",
        "Name,Answer,Total,Marks\nAl Ash,Rain,4,1\nBo Oak,Floods,4,3",
        "Name,Answer,Mark 1,Mark 2,Total\nAl Ash,Rain,0,1,1\nBo Oak,Floods,1,2,3",
        "Name,Answer,Final mark,Notes\nAl Ash,Rain,1,ok\nBo Oak,Floods,3,late",
        "Name,Answer,Score\nAl Ash,Rain,1,too short\nBo Oak,Floods,3,good",
        "Class,7b,2024\nTeacher,Ms Elm,Geography\nName,Answer,Score\nAl Ash,Rain,1\nBo Oak,Floods,3",
    ],
)
def test_names_and_scores_are_found_however_they_are_headed(scores, content):
    assert scores(content) == ({"Al Ash": 1, "Bo Oak": 3}, ())


def test_of_two_apt_columns_the_one_that_was_read_is_named(scores):
    found, (notice,) = scores("Name,Grade,Answer,Score (out of 4)\nAl,7,Rain,1\nBo,8,Floods,3")
    assert found == {"Al": 1, "Bo": 3} and "“Score (out of 4)”, and not “Grade”" in notice


def test_unnamed_answers_are_numbered_by_their_rows_and_dashes_are_unscored(scores):
    assert scores("Answer,Score\n,0\nRain,1\nFog,-\nSnow,-")[0] == {"Answer 2": 1}


def test_a_remark_beside_the_last_row_costs_no_other(scores):
    assert scores("1.txt,7\n2.txt,8\n3.txt,9,late")[0] == {"1.txt": 7, "2.txt": 8, "3.txt": 9}


def test_points_among_per_cents_are_refused(scores):
    with pytest.raises(UsageError, match="per cent and some are points"):
        scores("Answer,Score\nRain,4\nFog,75%")
    assert list(scores("Answer,Score\nRain,40\nFog,75%")[0].values()) == [40, 75]

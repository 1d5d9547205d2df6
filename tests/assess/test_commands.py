import json
import shutil

import pytest

from lsadesk_app.cli.main import run
from tests.assess.examples import EXAMPLES


@pytest.fixture
def lines(capsys):
    def call(*arguments):
        assert run([*map(str, arguments), "--json"]) == 0
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return call


def test_grade_gives_every_other_document_a_number(lines, sample_library, tmp_path):
    scored = sorted((sample_library.folder / "Money").iterdir())[:10]
    (tmp_path / "s.csv").write_text("path,score\n" + "".join(f"{path.name},{n % 4}\n" for n, path in enumerate(scored)))
    records = lines("grade", sample_library.folder, "--scores", tmp_path / "s.csv", "--cached")
    assert len(records) == sample_library.status().documents - 10
    assert all(0 <= each["score"] <= 3 and 0 <= each["confidence"] <= 1 for each in records)
    flagged = {each["path"]: each["flags"] for each in records}
    assert flagged["Insects/Why crickets sing.md"] == ["off-topic"]


def test_each_tool_prints_json(lines, sample_library):
    def tool(name, *arguments):
        return lines(name, sample_library.folder, *arguments, "--cached")

    assert not tool("summary", EXAMPLES / "bees.md", EXAMPLES / "bees-summary.txt")[0]["sections"][3]["covered"]
    assert len(tool("coherence", "Insects/Inside a beehive.md")[0]["paragraphs"]) == 1
    assert tool("read-next", EXAMPLES / "known.txt", "-n", 1)[0]["verdict"] == "good fit"
    assert tool("choose", "automobile", "oven", "car")[0]["choice"] == "car"
    assert len(tool("words", EXAMPLES / "draft.txt", "-n", 2)) == 2


def test_align_is_kept_for_later_searches(lines, folder):
    shutil.copytree(EXAMPLES / "translations", folder, dirs_exist_ok=True)
    assert lines("align", folder, "english", "french")[0]["pairs"] == 12
    assert "french/grippe.txt" in [hit["path"] for hit in lines("search", folder, "doctor fever")[0]["concept"]]
    assert lines("align", folder, "--remove") == [{"pairs": 0}]


@pytest.mark.parametrize(
    "arguments",
    [("grade", "--scores", "missing.csv"), ("coherence", "missing.txt"), ("choose", "car"), ("align", "Money")],
)
def test_a_wrong_call_ends_with_one_line(sample_library, capsys, arguments):
    assert run([arguments[0], str(sample_library.folder), *arguments[1:], "--cached"]) == 2
    printed = capsys.readouterr()
    assert not printed.out and printed.err.count("\n") == 1

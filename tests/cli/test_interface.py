import json
import os
import subprocess
import sys

import pytest

from lsadesk_app.cli.main import run
from lsadesk_app.launch import missing_library

STEW = "Cooking/A slow winter stew.txt"


@pytest.fixture
def lines(sample_library, capsys):
    def call(verb, *arguments):
        assert run([verb, str(sample_library.folder), *map(str, arguments), "--json"]) == 0
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return call


def test_index_reports_its_figures(lines):
    (report,) = lines("index")
    assert (report["documents"], report["read"], report["skipped"]) == (120, 0, [])
    assert min(report["passages"], report["terms"], report["dimensions"]) > 0
    assert report["seconds"]["keyword"] <= report["seconds"]["concept"]


def test_search_answers_in_both_panes(lines):
    (answer,) = lines("search", "automobile", "-n", 30)
    assert answer["keyword"][0].keys() >= {"id", "path", "title", "score", "snippet"}
    assert (len(answer["concept"]), "automobile" in answer["concept"][0]["why"]) == (30, True)
    (bare,) = lines("search", "automobile", "--no-snippets", "--mode", "concept")
    assert (bare["keyword"], bare["concept"][0].keys() & {"snippet", "why"}) == ([], set())


def test_each_line_of_a_query_file_gets_one_answer(lines, tmp_path):
    (tmp_path / "queries.txt").write_text("café\r\n\r\n-river\r\nstew", encoding="utf-16", newline="")
    assert [each["query"] for each in lines("search", "--queries", tmp_path / "queries.txt")] == [
        "café",
        "",
        "-river",
        "stew",
    ]


def test_similar_terms_and_classify(lines, tmp_path):
    assert [hit["path"][:7] for hit in lines("similar", STEW, "-n", 3)] == ["Cooking"] * 3
    assert "car" in [each["term"] for each in lines("terms", "automobile", "-n", 30)]
    (tmp_path / "examples.csv").write_text(f"path,label\n{STEW},food\nRivers/Why rivers bend.txt,water\n")
    labels = {each["path"]: each["label"] for each in lines("classify", "--examples", tmp_path / "examples.csv")}
    assert (len(labels), labels["Cooking/A simple loaf of bread.txt"]) == (118, "food")


@pytest.mark.parametrize(
    "arguments",
    [
        ["search", "{}"],
        ["search", "{}/missing", "x"],
        ["similar", "{}", "missing.txt"],
        ["search", "{}", "x", "-n", "-1"],
        ["nonsense"],
    ],
)
def test_wrong_call_is_one_line_and_status_two(sample_library, capsys, arguments):
    assert run([each.format(sample_library.folder) for each in arguments]) == 2
    output = capsys.readouterr()
    assert (output.out, output.err.count("\n")) == ("", 1)


def test_file_text_cannot_control_the_terminal(folder, write, capsys):
    write({"a\x1b[2J.txt": "apple \x1b[31m pie"})
    assert run(["search", str(folder), "apple"]) == 0
    assert "\x1b" not in (output := capsys.readouterr().out)
    assert "apple" in output


def test_searching_imports_neither_qt_nor_the_slow_libraries(sample_library):
    command = [sys.executable, "-X", "importtime", "-m", "lsadesk_app", "search", sample_library.folder, "car"]
    imported = {
        line.split("|")[-1].strip()
        for line in subprocess.run(command, capture_output=True, text=True, check=True).stderr.splitlines()
    }
    assert "tantivy" in imported
    assert not imported & {"PySide6", "scipy", "nltk", "onnxruntime"}


def test_shell_completion_offers_commands():
    asked = {"_LSADESK_COMPLETE": "complete_bash", "COMP_WORDS": "lsadesk sim", "COMP_CWORD": "1"}
    done = subprocess.run([sys.executable, "-m", "lsadesk_app"], env=os.environ | asked, capture_output=True, text=True)
    assert done.stdout.split() == ["similar"]


def test_missing_system_library_names_the_packages():
    message = str(missing_library(ImportError("libEGL.so.1: cannot open shared object file")))
    assert ("libEGL.so.1" in message, "apt install libegl1" in message) == (True, True)


def test_accents_are_understood_under_an_ascii_locale(folder, write):
    write({"thé.txt": "A café by the river"})
    command = [sys.executable, "-m", "lsadesk_app", "search", folder, "café", "--json"]
    done = subprocess.run(command, env=os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0"}, capture_output=True, check=True)
    assert [hit["path"] for hit in json.loads(done.stdout)["keyword"]] == ["thé.txt"]


@pytest.mark.parametrize(
    ("verb", "said"), [("index", "1 document in 1 passage;"), ("notes", "No document"), ("duplicates", "No copies")]
)
def test_one_or_none_is_said_plainly(folder, write, capsys, verb, said):
    write({"a.txt": "apple pie"})
    assert run([verb, str(folder)]) == 0
    assert said in capsys.readouterr().out


def test_a_name_with_a_comma_is_one_exclusion_and_a_list_is_several(library, write):
    write({"People/Ash, Ann/a.txt": "alpha"})
    assert run(["settings", str(library.folder), "exclude=Ash, Ann", "exclude+=*.log, Drafts"]) == 0
    assert library.settings.exclude == ("Ash, Ann", "*.log", "Drafts")

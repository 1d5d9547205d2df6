import json

import pytest

from lsadesk_app.cli.main import run

STEW = "Cooking/A slow winter stew.txt"


@pytest.fixture
def ask(sample_library, capsys):
    def lines(command, *arguments):
        call = [command, str(sample_library.folder), *arguments, "--cached"]
        assert run(call) == 0
        assert capsys.readouterr().out.strip()
        assert run([*call, "--json"]) == 0
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return lines


def test_clusters_list_their_documents_and_take_a_name(ask, sample_library):
    found = ask("clusters", "-k", "2", "--depth", "2")
    assert sum(len(cluster["paths"]) for cluster in found) == 120
    assert sorted(path for child in found[0]["clusters"] for path in child["ids"]) == sorted(found[0]["ids"])
    assert run(["name-cluster", str(sample_library.folder), "2", "Mine", "--cached"]) == 0
    assert ask("clusters")[1]["label"] == "Mine"


def test_each_command_answers(ask):
    assert [len(line["keyphrases"]) for line in ask("keyphrases", "-n", "3")] == [3] * 120
    assert len(ask("groups", "bank")) >= 2
    assert len(ask("senses", "fly")) == 2
    assert ask("compare", STEW, STEW)[0]["cosine"] == pytest.approx(1)
    assert len(ask("topics", "-k", "4")) == 4
    assert ask("topics", STEW)[0]["share"] > 0.5
    assert [line["dimension"] for line in ask("dimensions", "-n", "2")] == [1, 2]
    assert len({(line["x"], line["y"]) for line in ask("map")}) == 120
    for subject in ([STEW], ["--cluster", "1"], ["--query", "river"]):
        assert 0 < len(ask("graph", *subject)[0]["edges"]) < len(ask("graph", *subject, "--unfiltered")[0]["edges"])


def test_duplicates_say_what_differs(folder, write, capsys):
    text = "The quick brown fox jumps over the lazy dog beside the old stone mill near our village pond at {} daily."
    write({"a.txt": text.format(5), "b.txt": text.format(6)})
    assert run(["duplicates", str(folder), "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert not found["exact"]
    assert {found["differences"][0]["removed"], found["differences"][0]["added"]} == {"5", "6"}


@pytest.mark.parametrize(
    "call",
    [["graph"], ["graph", "--cluster", "99"], ["graph", STEW, "--chapter", "7"], ["clusters", "-k", "0"],
     ["keyphrases", "missing.txt"], ["name-cluster", "x", "y"]],
)  # fmt: skip
def test_a_wrong_call_gets_one_line(sample_library, capsys, call):
    assert run([call[0], str(sample_library.folder), *call[1:], "--cached"]) == 2
    assert len(capsys.readouterr().err.splitlines()) == 1


def test_naming_a_cluster_fails_where_there_are_too_few_documents_for_any(folder, write, capsys):
    write({"a.txt": "red apples grow"})
    assert run(["name-cluster", str(folder), "1", "Fruit"]) == 1
    assert "no clusters to name" in capsys.readouterr().err

import re
import shlex
import shutil
from pathlib import Path

import pytest

from lsadesk_app.cli.main import run
from tests.conftest import SAMPLE

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLE = re.compile(r"^```(console|python)\n(.*?)^```", re.S | re.M)


def text_of(page):
    return page.read_text(encoding="utf-8")


@pytest.mark.parametrize("page", [page for page in PAGES if EXAMPLE.search(text_of(page))], ids=lambda page: page.name)
def test_examples_run(page, tmp_path, monkeypatch):
    shutil.copytree(SAMPLE, tmp_path / "sample")
    shutil.copytree(ROOT / "docs/examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    for kind, example in EXAMPLE.findall(text_of(page)):
        if kind == "python":
            exec(example, {})
        for command in re.findall(r"^\$ lsadesk (.*)", example.replace("\\\n", ""), re.M):
            assert run(shlex.split(command)) == 0, command


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", text_of(page))
    assert [target for target in targets if not (page.parent / target).exists()] == []

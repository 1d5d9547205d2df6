"""Selecting and exporting reach the rows that have not been scrolled to."""

import csv

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from lsadesk_app.gui.browse import view as browse_view
from lsadesk_app.gui.search import view as search_view
from tests.conftest import SAMPLE
from tests.gui.driver import Driver


@pytest.fixture
def desk(qtbot):
    driver = Driver()
    driver.open(SAMPLE)
    yield driver
    driver.close()


def tag_all(desk, rows):
    desk.pick(rows, 0)
    QTest.keyClick(rows, Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
    desk.settle()
    assert len(rows.selectionModel().selectedRows()) == len(rows.hits)
    desk.menu("Document", "Add Tag…")
    desk.answer("all")
    return len(desk.session.filed)


def exported(desk, path):
    desk.menu("File", "Export", "Results…")
    desk.give_path(path)
    with path.open(encoding="utf-8-sig") as file:
        return len(list(csv.DictReader(file)))


def test_every_keyword_hit_is_selected_and_exported(desk, tmp_path, monkeypatch):
    monkeypatch.setattr(search_view, "_MOST", 50)
    desk.type("size:>1")
    assert len(desk.view.keyword.list.hits) == 25
    assert tag_all(desk, desk.view.keyword.list) == exported(desk, tmp_path / "all.csv") == 120
    desk.pick(desk.view.keyword.list, 1)
    assert len(desk.session.selection) == 1


def test_browse_selects_and_exports_its_whole_cluster_and_not_the_last_search(desk, tmp_path, monkeypatch):
    monkeypatch.setattr(browse_view, "_PAGE", 5)
    desk.type('"slow winter stew"')
    desk.menu("View", "Browse")
    browse = desk.workspace.browse
    assert exported(desk, tmp_path / "library.csv") == 120
    browse.tree.choose(cluster := browse.tree.top[0])
    desk.settle()
    assert len(browse.documents.hits) < cluster.size
    assert tag_all(desk, browse.documents) == exported(desk, tmp_path / "cluster.csv") == cluster.size


def test_exporting_nothing_says_so(desk):
    said = []
    desk.session.message.connect(said.append)
    desk.menu("File", "Export", "Results…")
    assert said == ["There are no results to export"]

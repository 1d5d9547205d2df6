import shutil

import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtTest import QTest

from lsadesk_app.gui.query import Refinement
from tests.conftest import SAMPLE
from tests.gui.driver import Driver


@pytest.fixture
def desk(qtbot):
    driver = Driver()
    yield driver
    driver.close()


def tab_round(desk):
    """Every stop, from the search box until Tab leads back to it."""
    desk.workspace.box.setFocus()
    stops = []
    while (focused := desk.window.focusWidget()) not in stops:
        stops.append(focused)
        QTest.keyClick(focused, Qt.Key.Key_Tab)
    return stops


def test_tab_meets_the_chips_where_they_are_seen(desk, folder):
    shutil.copytree(SAMPLE, folder, dirs_exist_ok=True)
    desk.open(folder)
    desk.type("water")
    desk.session.refine(Refinement("filter", "Type: txt", ("type:txt",)))
    desk.settle()
    view = desk.view
    desk.pick(view.concept.list, 0)
    # Entering a list selects in it, which would replace the chips along the way.
    desk.session.blockSignals(True)
    stops = tab_round(desk)
    desk.session.blockSignals(False)
    refinements, groups, words, clusters = rows = [
        [each for each in row.items if each.isVisible() and each.focusPolicy() != Qt.FocusPolicy.NoFocus]
        for row in (view.hints.refinements, view.hints.advice, view.related.words, view.related.clusters)
    ]
    assert all(rows)
    lists = view.keyword.list, view.concept.list, view.preview.text
    seen = [desk.workspace.box, *refinements, *groups, *lists, *words, *clusters, view.related.similar]
    assert [each for each in stops if each in seen] == seen


def test_a_drag_offers_each_file_once_and_only_as_a_copy(desk, folder):
    essay, catalogue = folder / "Café été #1 100%.txt", folder / "books.csv"
    essay.write_text("The heron waits by the weir.")
    catalogue.write_text("Title,Author\nThe heron,Ann\nA grey heron,Bo\n")
    desk.open(folder)
    desk.type("heron")
    model = desk.view.keyword.list.model()
    rows = [model.index(row) for row in range(model.rowCount())]
    assert len(rows) == 3
    assert all(model.flags(row) & Qt.ItemFlag.ItemIsDragEnabled for row in rows)
    assert model.supportedDragActions() == Qt.DropAction.CopyAction
    data = model.mimeData(rows)
    assert sorted(map(QUrl.toLocalFile, data.urls())) == sorted(each.as_posix() for each in (essay, catalogue))

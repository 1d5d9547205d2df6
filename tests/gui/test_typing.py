"""Keys, clicks and notes that arrive while the window is busy with something else."""

import shutil
import threading

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QWidget

from lsadesk.text.terms import read_words
from lsadesk_app.gui import right_of_way
from tests.conftest import SAMPLE
from tests.gui.driver import Driver, until

CONTROL = Qt.KeyboardModifier.ControlModifier
STEW = "Cooking/A slow winter stew.txt"


@pytest.fixture
def desk(qtbot, folder):
    shutil.copytree(SAMPLE, folder, dirs_exist_ok=True)
    driver = Driver()
    driver.open(folder)
    yield driver
    driver.close()


def press(key, modifier=Qt.KeyboardModifier.NoModifier):
    QTest.keyClick(QApplication.focusWidget(), key, modifier)


def write_on(text):
    QTest.keyClicks(QApplication.focusWidget(), text)


def offer(desk, text):
    desk.workspace.focus_search.trigger()
    write_on(text)
    desk.settle()
    assert desk.workspace.box.completions.isVisible()


def test_completions_take_only_their_own_keys_and_clicks(desk):
    box = desk.workspace.box
    offer(desk, "automob")
    press(Qt.Key.Key_Down)
    press(Qt.Key.Key_Return)
    assert (box.text(), box.completions.isVisible()) == ("automobile ", False)

    offer(desk, "automob")
    press(Qt.Key.Key_Escape)
    assert (box.text(), box.completions.isVisible()) == ("automob", False)

    offer(desk, "automob")
    results = desk.view.keyword.list
    spot = results.viewport().mapTo(desk.window, results.visualRect(results.model().index(2, 0)).center())
    QTest.mouseClick(desk.window.windowHandle(), Qt.MouseButton.LeftButton, pos=spot)
    assert (desk.session.selection, box.completions.isVisible()) == ([results.hits[2]], False)
    press(Qt.Key.Key_Escape)
    assert box.hasFocus()

    offer(desk, "riv")
    spot, word = box.completions.mapTo(desk.window, QPoint(20, 12)), box.words.stringList()[0]
    QTest.mouseClick(desk.window.windowHandle(), Qt.MouseButton.LeftButton, pos=spot)
    assert box.text() == f"{word} "

    offer(desk, "automob")
    press(Qt.Key.Key_E, CONTROL)
    assert not box.completions.isVisible()
    desk.dialog(QFileDialog).reject()


def test_return_reaches_results_that_come_later(desk):
    desk.type("automobile")
    assert desk.view.keyword.list.hasFocus()
    press(Qt.Key.Key_Tab)
    assert desk.view.concept.list.hasFocus()


def test_note_is_not_reverted_while_its_write_waits(desk):
    desk.type("automobile")
    first, note, gate = desk.session.selection[0].id, desk.view.preview.card.note, threading.Event()
    desk.session.write(desk.view, gate.wait)
    try:
        press(Qt.Key.Key_N, CONTROL)
        write_on("Sunday")
        for row in (1, 0):
            desk.view.keyword.list.choose(row)
            until(lambda: desk.view.preview.reading.entry == desk.session.selection[0].entry)
        assert note.toPlainText() == "Sunday"
    finally:
        gate.set()
    desk.view.keyword.list.choose(1)
    press(Qt.Key.Key_N, CONTROL)
    write_on("Monday")
    second = desk.session.selection[0].id
    until(lambda: second in desk.session.filed)
    assert {key: each.note for key, each in desk.session.filed.items()} == {first: "Sunday", second: "Monday"}


def test_selection_likes_and_note_follow_a_file_and_go_with_it(desk, folder):
    session, preview = desk.session, desk.view.preview
    desk.type('"slow winter stew"')
    desk.menu("Document", "More Like This")
    desk.pick(desk.view.keyword.list, 0)
    assert session.selection[0].id == STEW
    desk.menu("Document", "Note")
    write_on("Sun")
    moved = (folder / STEW).rename(folder / "stew.txt")
    until(lambda: preview.reading.entry.id == "stew.txt", 20)
    write_on("day")
    until(lambda: session.note_on("stew.txt") == "Sunday", 20)
    assert session.query.request().like == ("stew.txt",)

    moved.write_text(moved.read_text() + " Add dumplings.")
    until(lambda: "dumplings" in preview.reading.text[:], 20)
    moved.unlink()
    until(lambda: not session.query.refinements and "stew.txt" not in [hit.id for hit in session.selection], 20)


def test_related_words_do_not_wait_for_clusters(desk, monkeypatch):
    gate, explore, related = threading.Event(), desk.session.library.explore, desk.view.related
    clusters_of = explore.clusters_of
    monkeypatch.setattr(explore, "clusters_of", lambda document: gate.wait() and clusters_of(document))
    try:
        write_on("stew")
        until(lambda: related.words.items and related.similar.hits, 20)
        like_stew = related.similar.hits
        desk.workspace.box.selectAll()
        write_on("automobile")
        until(lambda: related.similar.hits[0] not in like_stew, 20)
        assert not related.members.hits
    finally:
        gate.set()
    until(lambda: related.members.hits)


def test_the_last_documents_relations_do_not_stay_beside_the_next(desk, monkeypatch):
    desk.type("automobile")
    gate, library, related = threading.Event(), desk.session.library, desk.view.related
    similar = library.similar
    monkeypatch.setattr(library, "similar", lambda *given, **options: gate.wait() and similar(*given, **options))
    assert related.similar.isVisible()
    try:
        desk.view.keyword.list.choose(1)
        until(lambda: not related.similar.isVisible(), 20)
    finally:
        gate.set()
    until(related.similar.isVisible)


def test_background_reading_stands_still_while_the_window_paints(desk, monkeypatch):
    monkeypatch.setattr(right_of_way, "_LONGEST_WAIT", 60)
    reader = threading.Thread(target=lambda: (right_of_way.give_way(), read_words("stew", "en")))
    was_held = []

    class Slow(QWidget):
        def paintEvent(self, event):
            if not was_held:
                reader.start()
                reader.join(0.2)
                was_held.append(reader.is_alive())

    Slow(desk.window).show()
    until(lambda: was_held and not reader.is_alive(), 20)
    assert was_held == [True]


def test_narrow_preview_gives_the_title_a_whole_line(desk):
    desk.type("stew")
    desk.window.resize(900, 560)
    desk.settle()
    card = desk.view.preview.card
    assert card.title.width() > 0.8 * card.width()


def test_dialogs_go_with_their_library(desk, tmp_path):
    desk.type("stew")
    desk.menu("Library", "Interests and Inbox…")
    desk.menu("Document", "Add Tag…")
    (other := tmp_path / "other").mkdir()
    desk.open(other)
    assert not [each for each in desk.window.findChildren(QDialog) if each.isVisible()]


def test_welcome_works_by_keyboard(qtbot):
    driver = Driver()
    driver.settle()
    press(Qt.Key.Key_Tab)
    press(Qt.Key.Key_Return)
    driver.ready(20)
    assert driver.session.status.documents == 120
    driver.close()

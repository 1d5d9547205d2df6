import csv
import gc
import shutil
import subprocess
import sys
import threading

import psutil
import pytest
from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication, QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QApplication, QLabel, QLineEdit, QMessageBox

from lsadesk import Library
from lsadesk_app.gui.dialogs.libraries import LibrariesDialog
from lsadesk_app.gui.dialogs.settings import SettingsDialog
from lsadesk_app.gui.dialogs.skipped import SkippedDialog
from lsadesk_app.gui.dialogs.table import TableDialog
from lsadesk_app.gui.dialogs.trouble import show_failure
from lsadesk_app.gui.filing.interests import InterestsDialog
from lsadesk_app.gui.filing.suggestions import SuggestionsDialog
from lsadesk_app.gui.single_instance import listen
from tests.conftest import SAMPLE
from tests.gui.driver import Driver, click, until
from tests.pdfs import Page, pdf, placed

CONTROL = Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def desk(qtbot):
    driver = Driver()
    yield driver
    driver.close()
    assert not psutil.Process().children(recursive=True)


@pytest.fixture
def sample(desk, folder):
    shutil.copytree(SAMPLE, folder, dirs_exist_ok=True)
    desk.open(folder)
    return desk


def paths(pane):
    return [hit.path for hit in pane.list.hits]


def test_from_choosing_a_folder_to_clicking_a_related_term(desk, folder, qtmodeltester):
    shutil.copytree(SAMPLE, folder, dirs_exist_ok=True)
    click(desk.window.centralWidget().choose)
    desk.give_path(folder)
    desk.ready()
    assert desk.workspace.status.documents.text() == "120 documents"
    QTest.keyClicks(desk.workspace.box, "automob")
    desk.settle()
    assert desk.workspace.box.words.stringList()[0] == "automobile"
    assert {path.split("/")[0] for path in paths(desk.view.keyword)} == {"Motoring"}

    desk.type("automobile")
    qtmodeltester.check(desk.view.concept.list.model())
    QTest.mouseClick(desk.view.only_concept, Qt.MouseButton.LeftButton, pos=QPoint(8, 8))
    desk.settle()
    assert paths(desk.view.concept)
    assert not set(paths(desk.view.concept)) & set(paths(desk.view.keyword))
    desk.pick(desk.view.concept.list, 1)
    hit, related = desk.view.concept.list.hits[1], desk.view.related
    assert desk.view.preview.card.title.text() == hit.title
    assert hit.why[0] in [each.cursor.selectedText().lower() for each in desk.view.preview.text.extraSelections()]

    similar = related.similar.hits[0]
    desk.pick(related.similar, 0)
    assert desk.view.preview.card.title.text() == similar.title
    word = related.words.items[0].label
    click(related.words.items[0])
    desk.settle()
    assert desk.workspace.box.text() == desk.view.results.query == f"automobile {word}"
    click(related.clusters.items[0])
    desk.settle()
    assert [path.split("/")[0] for path in paths(desk.view.keyword)] == ["Motoring"] * 15
    desk.menu("View", "Back")
    assert desk.workspace.box.text() == f"automobile {word}"


def test_job_find_a_half_remembered_passage(sample, write):
    pages = [[f"Chapter {name} is about other things entirely."] for name in ("one", "two", "three", "four")]
    pages[2] = ["The keeper of the lighthouse trimmed the wick", "and watched the ships go by."]
    write({"memoir.pdf": pdf(*pages)})
    until(lambda: sample.session.status.documents == 121)
    sample.type("lighthous keeper wicks oil")
    sample.type("lighthuose keeper")
    click(sample.view.hints.advice.items[1])
    sample.settle()
    preview = sample.view.preview
    until(lambda: 2 in preview.pages.pages)
    assert (sample.workspace.box.text(), len(preview.pages.pages[2].marks)) == ("lighthouse keeper", 2)

    boxes, view = preview.pages.pages[2].marks, preview.pages
    start, end = (
        view.place_of(2, point)
        for point in (boxes[0][0][0].topLeft() + QPointF(2, 5), boxes[1][0][0].bottomRight() - QPointF(2, 5))
    )
    QTest.mousePress(view.viewport(), Qt.MouseButton.LeftButton, pos=start)
    QTest.mouseMove(view.viewport(), end)
    QTest.mouseRelease(view.viewport(), Qt.MouseButton.LeftButton, pos=end)
    sample.settle()
    sample.menu("Edit", "Copy Quotation")
    quoted = QGuiApplication.clipboard().text()
    assert (quoted.startswith("“keeper of the lighthouse”"), quoted.endswith("p. 3 (memoir.pdf)")) == (True, True)


def test_job_sort_unknown_articles_into_subjects(sample):
    for query, tag in (("engine brakes", "Motoring"), ("oven butter", "Cooking")):
        sample.type(query)
        sample.pick(sample.view.concept.list, 1)
        sample.pick(sample.view.concept.list, 2, CONTROL)
        sample.menu("Document", "Add Tag…")
        sample.answer(tag)
    sample.menu("Library", "Suggest Tags…")
    click(sample.dialog(SuggestionsDialog).accept_all)
    sample.settle()
    filed = sample.session.filed
    assert len(filed) >= 26
    assert all(document.startswith(own.tags[0]) for document, own in filed.items())
    sample.menu("Edit", "Undo Filing")
    assert len(sample.session.filed) == 4


def test_job_build_a_reading_list_and_export_it(sample, tmp_path):
    sample.type("bank")
    sample.pick(sample.view.keyword.list, paths(sample.view.keyword).index("Rivers/A walk along the bank.txt"))
    sample.menu("Document", "More Like This")
    chosen = paths(sample.view.concept)[:3]
    for row in range(3):
        sample.pick(sample.view.concept.list, row)
        sample.menu("Document", "Star")
    sample.menu("Document", "Note")
    QTest.keyClicks(sample.view.preview.card.note, "Read first")
    sample.menu("Library", "Starred")
    sample.pick(sample.view.keyword.list, 0)
    until(lambda: sample.session.filed[chosen[2]].note)
    sample.menu("File", "Export", "Results…")
    sample.give_path(tmp_path / "list.csv")
    rows = csv.DictReader((tmp_path / "list.csv").read_text(encoding="utf-8-sig").splitlines())
    assert {row["path"]: row["note"] for row in rows} == dict(zip(chosen, ["", "", "Read first"], strict=True))
    assert all(path.startswith("Rivers") for path in chosen)


def test_added_changed_moved_and_deleted_files_show_in_both_panes(sample, write, folder):
    def shows(expected):
        until(lambda: paths(sample.view.keyword) == paths(sample.view.concept)[:1] == expected, 30)
        return paths(sample.view.keyword)

    sample.type("quasar")
    QTest.mouseMove(sample.workspace.box)
    write({"sky.txt": "A quasar shines."})
    assert shows(["sky.txt"])
    (folder / "sky.txt").rename(folder / "Rivers/far.txt")
    assert shows(["Rivers/far.txt"])
    write({"Rivers/far.txt": "A comet shines."})
    assert not shows([])
    sample.type("comet")
    (folder / "Rivers/far.txt").unlink()
    assert not shows([])


def test_no_row_moves_under_the_pointer(sample, write):
    sample.type("automobile")
    pane, before = sample.view.keyword, paths(sample.view.keyword)
    pane.setAttribute(Qt.WidgetAttribute.WA_UnderMouse)
    (resting := pane.findChild(QTimer, options=Qt.FindChildOption.FindDirectChildrenOnly)).setInterval(10**6)
    write({"automobile.txt": "automobile automobile"})
    until(lambda: "automobile.txt" in paths(sample.view.concept))
    assert paths(pane) == before
    QApplication.sendEvent(pane, QEvent(QEvent.Type.Leave))
    assert paths(pane)[0] == "automobile.txt"

    resting.setInterval(10)  # A pointer that lies still is not about to click.
    write({"automobile 2.txt": "automobile automobile automobile"})
    until(lambda: "automobile 2.txt" in paths(pane))


def test_filter_is_a_chip_that_can_be_saved_and_removed(sample):
    sample.type("bank")
    everything = paths(sample.view.keyword)
    sample.menu("View", "Filters")
    tree = sample.view.filters.tree
    item = tree.findItems("Rivers", Qt.MatchFlag.MatchRecursive)[-1]  # The folder; a cluster has the same name.
    tree.itemActivated.emit(item, 0)
    sample.settle()
    assert {path[:6] for path in paths(sample.view.keyword) + paths(sample.view.concept)} == {"Rivers"}
    sample.menu("Library", "Saved Searches", "Save This Search…")
    sample.answer("Banks")
    click(sample.view.hints.refinements.items[0])
    sample.settle()
    assert paths(sample.view.keyword) == everything
    sample.menu("Library", "Saved Searches", "Banks")
    assert {path[:6] for path in paths(sample.view.keyword)} == {"Rivers"}


def test_selected_passage_is_searched_and_long_text_is_stepped_through(sample, write):
    write(
        {
            "long.txt": "😀 A quasar rose. "
            + "Filler stands between the two.\n\n" * 3000
            + "😀 Simmer the stew by the quasar."
        }
    )
    until(lambda: sample.session.status.documents == 121)
    sample.type("quasar")
    text, shown = sample.view.preview.text, []
    for _ in range(2):
        sample.menu("Edit", "Next Match")
        shown.append(text.selection())
    assert sorted((word, offset > 90_000) for word, offset in shown) == [("quasar", False), ("quasar", True)]
    while text.selection()[1] < 90_000:
        sample.menu("Edit", "Next Match")
    (cursor := text.textCursor()).select(QTextCursor.SelectionType.BlockUnderCursor)
    text.setTextCursor(cursor)
    sample.menu("Edit", "More Like This Passage")
    assert "Cooking/A slow winter stew.txt" in paths(sample.view.concept)[:3]


def test_arrival_for_an_interest_reaches_the_inbox(sample, write):
    sample.type("stew")
    sample.menu("Document", "Wanted For", "New Interest…")
    sample.answer("Food")
    write({"soup.txt": "Fry onion in butter, add stock and salt, and simmer in a pan."})
    until(sample.workspace.inbox.isVisible)
    click(sample.workspace.inbox)
    sample.settle()
    dialog = sample.dialog(InterestsDialog)
    assert paths(dialog.arrivals) == ["soup.txt"]
    click(dialog.seen)
    sample.settle()
    assert not sample.workspace.inbox.isVisible()


def test_indexing_can_be_paused_cancelled_and_resumed(desk, folder):
    shutil.copytree(SAMPLE, folder, dirs_exist_ok=True)
    desk.window.open_folder(folder)
    until(lambda: desk.workspace)
    status = desk.workspace.status
    status.pause.click()
    until(lambda: status.stage.text() == "Paused")
    desk.type("car")
    assert "not ready" in desk.view.concept.empty.detail.text()
    status.cancel.click()
    until(lambda: "stopped" in status.stage.text())
    click(status.pause)
    until(lambda: paths(desk.view.concept))


def test_unplugged_folder_is_said_searched_and_found_again(sample, folder):
    moved = folder.rename(folder.with_name("moved"))
    until(sample.workspace.notice.isVisible)
    sample.type("automobile")
    assert paths(sample.view.keyword)
    click(sample.workspace.notice.accept)
    sample.give_path(moved)
    sample.ready()
    assert (sample.workspace.notice.isVisible(), [home.folder for home in Library.known()]) == (False, [moved])


def test_sample_drop_switching_and_forgetting(desk, write, folder):
    write({"a.txt": "apple"})
    click(desk.window.centralWidget().sample)
    desk.ready()
    assert len(desk.view.start.subjects.items) == 8
    (data := QMimeData()).setUrls([QUrl.fromLocalFile(folder)])
    desk.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, CONTROL))
    desk.ready()
    desk.type("apple")
    assert "Too little text" in desk.view.concept.empty.detail.text()
    desk.menu("File", "Libraries…")
    dialog = desk.dialog(LibrariesDialog)
    desk.pick(dialog.table, [row[0] for row in dialog.table.cells.rows].index(str(folder)))
    click(dialog.forget)
    click(next(each for each in desk.dialog(QMessageBox).buttons() if each.text() == "Forget"))
    desk.settle()
    assert (desk.workspace, [home.folder.name for home in Library.known()]) == (None, ["Sample library"])


def test_settings_skipped_files_and_table_columns(sample, write):
    write({"broken.pdf": b"%PDF-1.4", "shelf.csv": "Label,Maker\nWinter birds,Ovid\nSpring moths,Pliny\n"})
    until(sample.workspace.status.skipped.isVisible)
    click(sample.workspace.status.skipped)
    dialog = sample.dialog(SkippedDialog)
    assert dialog.table.cells.rows[0][0] == "broken.pdf"
    click(dialog.retry)
    dialog.close()
    sample.type("shelf")
    sample.menu("Document", "Table Columns…")
    (dialog := sample.dialog(TableDialog)).as_records.setChecked(True)
    click(dialog.save)
    until(lambda: sample.session.status.documents == 122)
    sample.menu("Library", "Settings…")
    (dialog := sample.dialog(SettingsDialog)).dimensions.setValue(10)
    dialog.exclude.appendPlainText("Cooking")
    click(dialog.save)
    until(lambda: (sample.session.status.dimensions, sample.session.status.documents) == (10, 107))


def test_text_stays_text_and_every_control_has_a_name(sample, write):
    write({"x.html": "<title>&lt;img src=x> &amp;b</title><p>quasar &lt;b>bold&lt;/b>"})
    until(lambda: sample.session.status.documents == 121)
    sample.type("quasar")
    assert sample.view.preview.card.title.text() == "<img src=x> &b"
    assert "<b>bold</b>" in sample.view.preview.text.toPlainText()
    assert "<img" not in sample.view.keyword.list.model().index(0).data(Qt.ItemDataRole.ToolTipRole)
    assert {label.textFormat() for label in sample.window.findChildren(QLabel) if label.text()} == {
        Qt.TextFormat.PlainText
    }
    controls = [
        each for kind in (QAbstractButton, QAbstractItemView, QLineEdit) for each in sample.workspace.findChildren(kind)
    ]
    reachable = [each for each in controls if each.isVisible() and each.focusPolicy() != Qt.FocusPolicy.NoFocus]
    assert all(each.accessibleName() or each.text() for each in reachable)
    assert sample.window.minimumSizeHint().width() <= 1280


def test_second_launch_hands_over_to_the_first(desk, folder):
    asked = []
    listen(desk.window, asked.append)
    with subprocess.Popen([sys.executable, "-m", "lsadesk_app", folder]) as second:
        until(lambda: asked and second.poll() is not None)
    assert (asked, second.returncode) == ([folder], 0)


def test_failure_offers_details_without_the_users_text(desk):
    show_failure(desk.window, ValueError("private words"))
    click(next(each for each in desk.dialog(QMessageBox).buttons() if each.text() == "Copy Details"))
    details = QGuiApplication.clipboard().text()
    assert ("ValueError" in details, "private" in details) == (True, False)


def test_last_library_and_window_size_are_remembered(sample, folder):
    sample.window.resize(910, 600)
    sample.window.close()
    again = type(sample.window)()
    again.resume()
    until(lambda: again.workspace)
    assert (again.workspace.session.library.folder, again.height()) == (folder, 600)
    again.close()
    again.finish()


def test_garbage_is_never_collected_on_a_background_thread(sample):
    threads = set()
    gc.callbacks.append(lambda *_: threads.add(threading.current_thread()))
    try:
        sample.session.read(sample.window, "litter", lambda: [[] for _ in range(100_000)], len)
        sample.settle()
    finally:
        gc.callbacks.pop()
    assert threads == {threading.main_thread()}


def test_the_match_stays_in_sight_when_the_window_is_resized(desk, library, write):
    write({"a.txt": "The fens are wide and wet in every season of the year. " * 40 + "A heron. " + "More fens. " * 300})
    library.update()
    desk.open(library.folder)
    desk.type("heron")
    text = desk.view.preview.text
    for size in ((1024, 600), (1900, 700)):
        desk.window.resize(*size)
        desk.settle()
        assert 0 <= text.cursorRect(text.document().find("heron")).top() < text.viewport().height()


def test_the_current_match_is_brought_into_view_and_is_not_the_running_head(desk, folder, write):
    head, filler = placed("Heron Quarterly", 200, 30), placed("Reeds", 72, 200) + placed("and sedge", 72, 220)
    pages = [Page(head + placed(word, 250, 100) + filler + placed(word * 2, 72, 700)) for word in ("ab", "cd", "ef")]
    pages[1].drawing += placed("heron", 560, 400)
    write({"a.pdf": pdf(*pages)})
    desk.open(folder)
    desk.type("heron")
    view = desk.view.preview.pages
    until(lambda: 1 in view.pages)
    desk.settle()
    box = view.pages[1].marks[-1][0][0]
    assert view.viewport().rect().contains(view.place_of(1, box.bottomRight()))


def test_no_results_blames_the_filter_when_there_is_one(sample):
    sample.type("engine folder:cooking")
    assert any("filters" in label.text() for label in sample.view.keyword.empty.findChildren(QLabel))

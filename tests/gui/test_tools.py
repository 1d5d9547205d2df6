import shutil

import pytest
from PySide6.QtCore import QMimeData, QUrl
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit, QMenu, QPlainTextEdit, QTreeWidget, QWidget

from lsadesk import Library
from lsadesk_app.gui.session import Session
from lsadesk_app.gui.theme import apply_theme
from lsadesk_app.gui.tools.frame import ToolDialog
from lsadesk_app.gui.tools.menu import fill_tools_menu
from tests.assess.examples import EXAMPLES

pytestmark = pytest.mark.qt_log_ignore("This plugin does not support", extend=True)


class Desk:
    """A session with a Tools menu."""

    def __init__(self, qtbot, folder):
        self.qtbot, self.window, self.session = qtbot, QWidget(), Session(Library.open(folder))
        qtbot.addWidget(self.window)
        self.menu = QMenu(self.window)
        fill_tools_menu(self.menu, self.session, self.window)

    def settle(self):
        self.qtbot.waitUntil(lambda: self.session.background.is_idle, timeout=60_000)

    def open(self, name):
        next(each for each in self.menu.actions() if name in each.text().replace("&", "")).trigger()
        self.settle()
        return self.window.findChildren(ToolDialog)[-1]

    def run(self, dialog):
        self.settle()
        dialog.run_button.click()
        self.settle()
        dialog.grab()


@pytest.fixture
def open_desk(qtbot, qapp):
    apply_theme(qapp, False)
    desks = []

    def opened(folder):
        desks.append(Desk(qtbot, folder))
        return desks[-1]

    yield opened
    for desk in desks:
        desk.settle()
        desk.session.close().result()


@pytest.fixture
def desk(open_desk, sample_library):
    return open_desk(sample_library.folder)


def rows(table):
    items = map(table.topLevelItem, range(table.topLevelItemCount()))
    return [[item.text(column) for column in range(table.columnCount())] for item in items]


def test_every_tool_fits_a_small_screen_names_its_controls_and_says_what_it_lacks(desk):
    for action in filter(lambda each: each.text(), desk.menu.actions()):
        dialog = desk.open(action.text().replace("&", ""))
        assert desk.open(action.text().replace("&", "")) is dialog
        assert dialog.width() <= 1280 and dialog.height() <= 660
        for kind in (QPlainTextEdit, QComboBox, QTreeWidget):
            assert all(each.accessibleName() for each in dialog.findChildren(kind))
        assert all(each.accessibleName() or each.objectName() for each in dialog.findChildren(QLineEdit))
        assert all(each.accessibleName() or each.text() for each in dialog.findChildren(QAbstractButton))
        invitation = dialog.empty.heading.text()
        desk.run(dialog)
        assert dialog.empty.isVisible() and dialog.empty.heading.text() != invitation and dialog.empty.detail.text()


def test_grading_shows_flags_in_place_of_scores_and_the_neighbours(desk, tmp_path):
    dialog = desk.open("Grade")
    dialog.table.set_path(EXAMPLES / "answers.csv")
    desk.run(dialog)
    assert [row[1] for row in rows(dialog.grades)] == ["4", "2", "1", "Off topic", "Repetitive", "Near-copy"]
    assert "only 12" in dialog.notice.text() and dialog.sheet.toPlainText().startswith("Interest is paid")
    dialog.grades.setCurrentItem(dialog.grades.topLevelItem(5))
    dialog.nearest.setCurrentItem(dialog.nearest.topLevelItem(0))
    desk.settle()
    assert dialog.shown.text() == "S01, which you scored 4"
    dialog.export(tmp_path / "grades.csv")
    desk.settle()
    assert "near-copy,S01" in (tmp_path / "grades.csv").read_text(encoding="utf-8")
    dialog.what.setCurrentIndex(1)
    dialog.essay.editor.setPlainText("<img src=x> The bank adds interest to savings.")
    desk.run(dialog)
    assert len(rows(dialog.grades)) == 1 and dialog.sheet.toPlainText().startswith("<img src=x>")


def test_a_missed_section_leads_to_its_place_in_the_source(desk):
    dialog, dropped = desk.open("Summary"), QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(EXAMPLES / "bees.md")])
    dialog.source.editor.insertFromMimeData(dropped)
    dialog.summary.open_file(EXAMPLES / "bees-summary.txt")
    desk.run(dialog)
    assert [row[2] for row in rows(dialog.sections)] == ["Covered", "Covered", "Covered", "Missed"]
    assert "Copied" in dialog.sheet.toPlainText()
    dialog.sections.setCurrentItem(dialog.sections.topLevelItem(3))
    assert dialog.source.editor.textCursor().selectedText().startswith("When frost comes")


def test_the_coherence_plot_dips_beside_the_break(desk):
    dialog = desk.open("Coherence")
    dialog.text.open_file(EXAMPLES / "draft.txt")
    desk.run(dialog)
    points = dialog.sheet.plot.points()
    assert len(points) == 8 and min(points, key=lambda each: each[0].x())[1].is_break
    assert "Break" in dialog.sheet.toPlainText().split("\n")[6]
    dialog.unit.setCurrentIndex(1)
    assert len(dialog.sheet.plot.points()) == 2


def test_a_suggested_text_opens_in_the_main_window_and_feeds_another_tool(desk):
    dialog = desk.open("Read Next")
    dialog.known.open_file(EXAMPLES / "known.txt")
    desk.run(dialog)
    dialog.texts.setCurrentItem(dialog.texts.topLevelItem(0))
    assert desk.session.selection[0].path.startswith("Gardening/")
    idea = desk.open("Idea")
    idea.passage.use_selected.click()
    desk.run(idea)
    next(each for each in idea.findChildren(QAbstractButton) if "Search" in each.text()).click()
    assert desk.session.query.text.split() == [row[0] for row in rows(idea.words)] != []


def test_questions_are_answered_singly_and_from_a_table(desk):
    dialog = desk.open("Choice")
    dialog.question.setText("automobile")
    dialog.options.setPlainText("oven\n\ncar\n")
    desk.run(dialog)
    assert dialog.verdict.text() == "car" and [row[2] for row in rows(dialog.nearness)] == ["", "Chosen"]
    dialog.what.setCurrentIndex(1)
    dialog.table.set_path(EXAMPLES / "synonyms.csv")
    desk.run(dialog)
    assert dialog.verdict.text() == "5 of 6 right" and rows(dialog.answers)[-1][1] == "No answer"


def test_languages_are_linked_and_unlinked(open_desk, library, folder):
    shutil.copytree(EXAMPLES / "translations", folder, dirs_exist_ok=True)
    library.update()
    desk = open_desk(folder)
    dialog = desk.open("Languages")
    dialog.first.choose("english")
    dialog.second.choose("french")
    desk.run(dialog)
    assert dialog.verdict.isVisible() and dialog.verdict.text() == "English and French are linked"
    assert "french/grippe.txt" in [hit.path for hit in library.search("doctor").concept]
    dialog.unlink.click()
    desk.settle()
    assert dialog.empty.isVisible() and library.languages.alignment() is None

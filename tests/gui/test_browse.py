import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QAbstractSlider, QMainWindow, QScrollBar

from lsadesk.explore.clusters import Cluster
from lsadesk.explore.map import DocumentMap
from lsadesk.search.request import Hit
from lsadesk_app.gui.browse import tools
from lsadesk_app.gui.browse.map_canvas import MapCanvas
from lsadesk_app.gui.browse.palette import cluster_colour
from lsadesk_app.gui.browse.topics_dialog import TopicsDialog
from lsadesk_app.gui.browse.view import BrowseView
from lsadesk_app.gui.document_actions import actions_of
from lsadesk_app.gui.query import Query
from lsadesk_app.gui.session import Session

pytestmark = pytest.mark.qt_log_ignore("This plugin does not support")

STEW = "Cooking/A slow winter stew.txt"
LEFT = Qt.MouseButton.LeftButton


class Desk:
    """A window on a library, whose background work can be waited for."""

    def __init__(self, qtbot, library):
        self.qtbot, self.window = qtbot, QMainWindow()
        self.session = Session(library, self.window)
        self.window.resize(1280, 640)
        qtbot.addWidget(self.window)

    def settle(self, result=None):
        self.qtbot.waitUntil(lambda: self.session.is_settled and self.session.background.is_idle, timeout=90_000)
        return result

    def browse(self):
        self.window.setCentralWidget(view := BrowseView(self.session))
        self.window.show()
        self.settle()
        view.grab()
        return view


@pytest.fixture
def desk_of(qtbot):
    desks = []
    yield lambda library: desks.append(Desk(qtbot, library)) or desks[-1]
    for desk in desks:
        desk.session.close().result()


@pytest.fixture
def desk(desk_of, sample_library):
    return desk_of(sample_library)


def folders(hits):
    return {hit.path.split("/")[0] for hit in hits}


def test_the_tree_and_the_map_lead_to_documents(desk, qtbot, tmp_path):
    view, session = desk.browse(), desk.session
    canvas = view.map.canvas
    assert view.tree.topLevelItemCount() == len(canvas.signposts) == len(folders(view.documents.hits)) == 8

    cluster = view.tree.top[2]
    desk.settle(view.tree.choose(cluster))
    assert (view.title.text(), len(view.documents.hits), len(canvas.focus)) == (cluster.label, *[cluster.size] * 2)
    view.search_within.click()
    assert session.query.request().within == set(cluster.texts.tolist())

    desk.settle(view.name(cluster, "<b>Mine</b>"))
    assert view.tree.topLevelItem(2).text(0) == view.title.text() == canvas.signposts[0].cluster.label == "<b>Mine</b>"

    desk.settle(session.ask(Query("onion"), typing=True))
    assert "Cooking" in folders(session.library.explore.entries(canvas.map.texts[canvas.lit].tolist()))
    assert 0 < len(canvas.lit) < 60

    desk.settle(view.tree.choose(None))
    canvas.signposts = ()
    canvas.redraw()
    canvas.grab()
    spots = canvas.to_screen(canvas.map.points)
    loneliest = np.sort(np.linalg.norm(spots[:, None] - spots, axis=2))[:, 1].argmax()
    desk.settle(qtbot.mouseClick(canvas, LEFT, pos=QPoint(*spots[loneliest].round().astype(int).tolist())))
    assert session.selection[0].entry.text == canvas.map.texts[loneliest]

    view.map.lasso.click()
    corners = [QPoint(1, 1), QPoint(300, 1), QPoint(300, canvas.height() - 1), QPoint(1, canvas.height() - 1)]
    qtbot.mousePress(canvas, LEFT, pos=corners[0])
    for corner in corners[1:]:
        qtbot.mouseMove(canvas, corner)
    desk.settle(qtbot.mouseRelease(canvas, LEFT, pos=corners[-1]))
    assert {hit.entry.text for hit in view.documents.hits} == set(canvas.map.texts[spots[:, 0] < 300].tolist())
    assert view.terms.items

    desk.settle(view.coarser.click())
    assert view.tree.topLevelItemCount() == 6
    desk.settle(view.tree.topLevelItem(0).setExpanded(True))
    assert view.tree.topLevelItem(0).childCount() >= 2

    desk.settle(canvas.save(session, tmp_path / "map.png"))
    assert QImage(str(tmp_path / "map.png")).width() > canvas.width()


def test_a_library_without_concepts_says_why(desk_of, library, write):
    write({"a.txt": "One lonely note"})
    library.update()
    view = desk_of(library).browse()
    assert view.currentWidget() is view.waiting
    assert "Too little text" in view.waiting.detail.text()


def test_a_hundred_thousand_points_are_drawn_and_zoom_keeps_the_spot_under_the_pointer(qtbot):
    qtbot.addWidget(canvas := MapCanvas())
    canvas.resize(600, 400)
    texts, points = np.arange(1, 100_001), np.random.default_rng(0).random((100_000, 2), np.float32)
    canvas.show_map(DocumentMap(texts, points), [Cluster(1, "All", len(texts), 1, texts=texts)])
    assert abs(canvas.picture(1).pixelColor(300, 200).hue() - cluster_colour(1).hue()) < 5
    spot = np.array([100.0, 90.0])
    before = canvas.from_screen(spot)
    canvas.zoom_by(8, spot)
    assert canvas.from_screen(spot) == pytest.approx(before)


def test_the_graph_prunes_searches_shows_passages_and_exports(desk, qtbot, tmp_path):
    session = desk.session
    dialog = desk.settle(tools.open_graph(session, desk.window, "Stew", session.library.document(STEW)))
    canvas = dialog.canvas
    canvas.grab()
    edge = max(canvas.lines, key=lambda each: canvas.lines[each].length())
    qtbot.mouseClick(canvas, LEFT, pos=canvas.lines[edge].center().toPoint())
    assert canvas.edge == edge
    assert len(dialog.passages.hits[0].excerpt.highlights) == 2
    qtbot.mouseClick(canvas, LEFT, pos=canvas.boxes[edge.source].center().toPoint())
    assert session.query.text == edge.source

    counts = [len(canvas.drawing.graph.edges)]
    for change in (lambda: dialog.slider.setValue(dialog.slider.maximum()), dialog.unfiltered.click):
        desk.settle(change())
        counts.append(len(canvas.drawing.graph.edges))
    assert counts[0] < counts[1] <= counts[2]
    desk.settle(canvas.save(session, tmp_path / "stew.graphml", canvas.drawing.graph.graphml))
    assert (tmp_path / "stew.graphml").read_text().count("<edge ") == counts[2]


def test_choosing_a_sense_steers_the_search(desk):
    dialog = desk.settle(tools.open_word(desk.session, desk.window, "bank"))
    assert dialog.near.topLevelItemCount() > 5
    dialog.senses.setCurrentItem(dialog.senses.topLevelItem(1))
    subject = folders(dialog.uses.hits[:1])
    dialog.steer()
    assert folders(desk.session.library.search(desk.session.query.request()).concept[:5]) == subject


def test_comparison_scores_or_says_what_is_unknown(desk):
    dialog = desk.settle(tools.open_comparison(desk.session, desk.window, STEW, STEW))
    assert dialog.score.text() == "1.00"
    desk.settle(dialog.sides[1].setPlainText("zzzz"))
    assert "zzzz" in dialog.face.notice.detail.text()


def test_the_selected_document_opens_its_topics(desk):
    session = desk.session
    tools.add_document_tools(session)
    session.select([Hit(session.library.document(STEW), 0)])
    desk.settle(next(each for each in actions_of(session).menu.actions() if each.iconText() == "Topics").trigger())
    dialog = desk.window.findChild(TopicsDialog)
    assert folders(dialog.documents.hits[:5]) == {"Cooking"}
    desk.settle(dialog.tabs.setCurrentIndex(1))
    assert dialog.dimensions.topLevelItemCount() == session.status.dimensions


def test_duplicates_show_what_differs_as_text(desk_of, library, write):
    text = "The quick brown fox jumps over the lazy dog beside the old stone mill near our village pond at {} daily."
    write({"a.txt": text.format("dawn"), "b.txt": text.format("dawn"), "c.txt": text.format("<i>dusk")})
    library.update()
    desk = desk_of(library)
    dialog = desk.settle(tools.open_duplicates(desk.session, desk.window))
    assert [hit.path for hit in dialog.documents.hits] == ["a.txt", "b.txt"]
    desk.settle(dialog.kinds.setCurrentIndex(1))
    assert "<i>dusk" in dialog.changes.toPlainText()


def test_every_control_of_the_tools_has_a_name(desk):
    session, window = desk.session, desk.window
    dialogs = [tools.open_graph(session, window, "", ()), tools.open_word(session, window, "")]
    dialogs += [tools.open_topics(session, window), tools.open_duplicates(session, window)]
    desk.settle()
    for dialog in dialogs:
        for kind in (QAbstractButton, QAbstractItemView, QAbstractSlider):
            for control in dialog.findChildren(kind):
                if control.isVisible() and not isinstance(control, QScrollBar) and not control.inherits("QHeaderView"):
                    assert control.accessibleName() or control.text()


def test_resizing_keeps_the_middle_of_a_zoomed_map(desk):
    canvas = desk.browse().map.canvas
    canvas.zoom_by(4, np.array([40.0, 40.0]))

    def middle():
        return canvas.from_screen(np.array([canvas.width(), canvas.height()]) / 2)

    before, height = middle(), canvas.height()
    desk.settle(desk.window.resize(1024, 600))
    assert canvas.height() < height
    assert np.allclose(middle(), before)

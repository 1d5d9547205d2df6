"""Renew the pictures in the user guide, from the sample library.

usage: python -m tests.gui.screenshots
"""

import os
import shutil
import tempfile
from pathlib import Path

from PySide6.QtGui import QFont, QPageSize, QPdfWriter, QTextDocument
from PySide6.QtWidgets import QApplication

from lsadesk_app.gui.application import prepare
from lsadesk_app.gui.filing.suggestions import SuggestionsDialog
from lsadesk_app.gui.theme import apply_theme
from lsadesk_app.gui.widgets.hit_list import HitList
from tests.conftest import SAMPLE
from tests.gui.driver import Driver, until

IMAGES = Path(__file__).parents[2] / "docs" / "images"


def write_booklet(path):
    """The sample's texts on rivers, as one PDF."""
    writer, booklet = QPdfWriter(str(path)), QTextDocument()
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A5))
    writer.setTitle("A book of rivers")
    booklet.setMarkdown("\n\n".join(f"## {each.read_text().lstrip('# ')}" for each in sorted(SAMPLE.glob("Rivers/*"))))
    booklet.print_(writer)


def main(scratch):
    application = QApplication([])
    application.setFont(QFont("Inter", 10))
    prepare(application)
    desk = Driver((1280, 800))

    def shoot(name, widget=None):
        desk.settle()
        (widget or desk.window).grab().save(str(IMAGES / f"{name}.png"))

    shoot("welcome")
    desk.open(folder := shutil.copytree(SAMPLE, scratch / "Sample library"))
    desk.type("automobile")
    first = next(row for row, hit in enumerate(desk.view.concept.list.hits) if hit.concept_only)
    desk.pick(desk.view.concept.list, first)
    desk.view.concept.list.scrollTo(desk.view.concept.list.model().index(first + 2))
    shoot("search")

    desk.session.search("")
    desk.menu("View", "Browse")
    desk.pick(desk.workspace.browse.findChild(HitList), 1)
    shoot("browse")

    for query, tag in (("engine", "Cars"), ("oven", "Recipes"), ("doctor", "Health")):
        desk.type(query)
        desk.menu("Document", "Add Tag…")
        desk.answer(tag)
    desk.menu("Library", "Suggest Tags…")
    shoot("suggestions", dialog := desk.dialog(SuggestionsDialog))
    dialog.close()

    write_booklet(folder / "Rivers" / "A book of rivers.pdf")
    until(lambda: desk.session.status.documents > 120)
    apply_theme(application, dark=True)
    desk.menu("View", "Filters")
    desk.type("salmon gravel")
    desk.pick(desk.view.concept.list, [hit.entry.kind for hit in desk.view.concept.list.hits].index("pdf"))
    shoot("reading")
    desk.close()


if __name__ == "__main__":
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    with tempfile.TemporaryDirectory() as directory:
        os.environ["LSADESK_HOME"] = f"{directory}/home"
        main(Path(directory))

"""The Tools menu's entries. A tool's code is loaded when it is first opened."""

from functools import partial
from importlib import import_module

from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QMenu, QWidget

from lsadesk_app.gui.session import Session
from lsadesk_app.gui.widgets.prompts import make_action


def _open(module: str, name: str, session: Session, parent: QWidget) -> None:
    """A tool that is already open comes forward, with what was typed in it."""
    kind = getattr(import_module(f"{__package__}.{module}"), name)
    dialog = next((each for each in parent.findChildren(kind) if each.isVisible()), None) or kind(session, parent)
    dialog.raise_()
    dialog.activateWindow()


def fill_tools_menu(menu: QMenu, session: Session, parent: QWidget) -> None:
    def add(text: str, module: str, name: str) -> None:
        menu.addAction(make_action(menu, text, partial(_open, module, name, session, parent)))

    tr = partial(QCoreApplication.translate, "Tools")
    add(tr("&Grade Essays…"), "grade", "GradeDialog")
    add(tr("&Summary Feedback…"), "summary", "SummaryDialog")
    add(tr("&Coherence…"), "coherence", "CoherenceDialog")
    menu.addSeparator()
    add(tr("What to &Read Next…"), "read_next", "ReadNextDialog")
    add(tr("&Multiple Choice…"), "choice", "ChoiceDialog")
    add(tr("Words for an &Idea…"), "idea", "IdeaDialog")
    menu.addSeparator()
    add(tr("Search Across &Languages…"), "align", "AlignDialog")

"""Opening the tools. Each is imported only then, and has a window of its own."""

from collections.abc import Collection
from functools import partial

from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from lsadesk.store.entries import Entry
from lsadesk_app.gui.document_actions import actions_of
from lsadesk_app.gui.session import Session
from lsadesk_app.gui.widgets.basics import tool
from lsadesk_app.gui.widgets.prompts import make_action


def open_graph(session: Session, parent: QWidget, title: str, subject: Entry | Collection[int]) -> QWidget:
    """`subject` is a document, or the text numbers of a cluster, a selection or the results."""
    from lsadesk_app.gui.browse.graph_dialog import GraphDialog

    return GraphDialog(session, parent.window(), title, subject)


def open_word(session: Session, parent: QWidget, word: str) -> QWidget:
    from lsadesk_app.gui.browse.word_dialog import WordDialog

    return WordDialog(session, parent.window(), word)


def open_comparison(session: Session, parent: QWidget, first: str = "", second: str = "") -> QWidget:
    from lsadesk_app.gui.browse.compare_dialog import CompareDialog

    return CompareDialog(session, parent.window(), first, second)


def open_topics(session: Session, parent: QWidget, document: Entry | None = None) -> QWidget:
    from lsadesk_app.gui.browse.topics_dialog import TopicsDialog

    return TopicsDialog(session, parent.window(), document)


def open_duplicates(session: Session, parent: QWidget) -> QWidget:
    from lsadesk_app.gui.browse.duplicates_dialog import DuplicatesDialog

    return DuplicatesDialog(session, parent.window())


def open_results_graph(session: Session, parent: QWidget) -> None:
    work, title = partial(session.library.search, session.query.request(snippets=False)), parent.tr("Results")
    session.read(parent, "results graph", work, lambda found: open_graph(session, parent, title, found.texts))


def open_selection_graph(session: Session, parent: QWidget) -> None:
    entries = [hit.entry for hit in session.selection]
    if len(entries) == 1:
        open_graph(session, parent, entries[0].title, entries[0])
    else:
        open_graph(session, parent, parent.tr("Selection"), {entry.text for entry in entries})


def open_selection_word(session: Session, parent: QWidget) -> None:
    """The word explorer, at the selected document's strongest word."""
    work = partial(session.library.explore.related, session.selection[0].id, 1)
    session.read(parent, "word", work, lambda found: open_word(session, parent, found.own[0].term if found.own else ""))


def document_links(session: Session, parent: QWidget) -> list[QToolButton]:
    """For a panel that is shown only while a document is selected."""
    return [
        tool(parent.tr("Graph"), partial(open_selection_graph, session, parent)),
        tool(parent.tr("Topics"), lambda: open_topics(session, parent, session.selection[0].entry)),
        tool(parent.tr("Senses"), partial(open_selection_word, session, parent)),
    ]


def add_document_tools(session: Session) -> None:
    """Put the tools in the Document menu, which every list of documents also offers."""
    actions = actions_of(session)

    def compare() -> None:
        open_comparison(session, actions, *(hit.id for hit in session.selection[:2]))

    actions.menu.addSeparator()
    actions.add(actions.tr("Concept &Graph"), partial(open_selection_graph, session, actions), "Ctrl+Shift+K", "graph")
    actions.add(actions.tr("Top&ics"), lambda: open_topics(session, actions, session.selection[0].entry))
    actions.add(actions.tr("Explore Its Wo&rds"), partial(open_selection_word, session, actions))
    actions.add(actions.tr("Comp&are…"), compare)


def add_library_tools(menu: QMenu, session: Session, parent: QWidget) -> None:
    results = make_action(
        parent, menu.tr("Concept Graph of the Res&ults"), partial(open_results_graph, session, parent)
    )
    results.setEnabled(bool(session.query))
    session.query_changed.connect(lambda: results.setEnabled(bool(session.query)))
    menu.addAction(
        make_action(parent, menu.tr("&Word Explorer"), lambda: open_word(session, parent, session.query.text))
    )
    menu.addAction(results)
    menu.addAction(make_action(parent, menu.tr("To&pics and Dimensions"), partial(open_topics, session, parent)))
    menu.addAction(make_action(parent, menu.tr("&Duplicates"), partial(open_duplicates, session, parent)))
    menu.addSeparator()

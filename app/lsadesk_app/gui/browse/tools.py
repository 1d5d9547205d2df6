"""Opening the tools. Each is imported only then, and has a window of its own."""

from collections.abc import Collection

from PySide6.QtWidgets import QWidget

from lsadesk.store.entries import Entry
from lsadesk_app.gui.document_actions import actions_of
from lsadesk_app.gui.session import Session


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
    request = session.query.request(snippets=False)

    def texts() -> set[int]:
        results = session.library.search(request)
        return {hit.entry.text for hit in results.keyword + results.concept}

    session.read(parent, "results graph", texts, lambda found: open_graph(session, parent, parent.tr("Results"), found))


def add_document_tools(session: Session) -> None:
    """Put the tools in the Document menu, which every list of documents also offers."""
    actions = actions_of(session)

    def graph() -> None:
        entries = [hit.entry for hit in session.selection]
        if len(entries) == 1:
            open_graph(session, actions, entries[0].title, entries[0])
        else:
            open_graph(session, actions, actions.tr("Selection"), {entry.text for entry in entries})

    def words() -> None:
        document, explore = session.selection[0].id, session.library.explore
        session.read(
            actions,
            "strongest word",
            lambda: explore.related(document, 1).own,
            lambda own: open_word(session, actions, own[0].term if own else ""),
        )

    actions.menu.addSeparator()
    actions.add(actions.tr("Concept &Graph"), graph, "Ctrl+Shift+K", "graph")
    actions.add(actions.tr("Top&ics"), lambda: open_topics(session, actions, session.selection[0].entry))
    actions.add(actions.tr("Explore Its Wo&rds"), words)
    actions.add(
        actions.tr("Comp&are…"), lambda: open_comparison(session, actions, *(hit.id for hit in session.selection[:2]))
    )

"""The menu of saved searches."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from lsadesk.search.request import Request
from lsadesk_app.gui.background import ignore
from lsadesk_app.gui.query import Kind, Query, Refinement
from lsadesk_app.gui.session import Session
from lsadesk_app.gui.widgets.basics import literal
from lsadesk_app.gui.widgets.prompts import ask_name, make_action


class SavedMenu(QMenu):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent.tr("&Saved Searches"), parent)
        self._session, self._parent = session, parent
        self._save = make_action(parent, self.tr("&Save This Search…"), self._ask_name, "Ctrl+S")
        self._removing = QMenu(self.tr("&Remove"), self)
        session.filing_changed.connect(self._load)
        self._load()

    def _load(self) -> None:
        self._session.read(self, "saved", self._session.library.saved_searches.all, self._show, ignore)

    def _show(self, searches: dict[str, Request]) -> None:
        self.clear()
        self._removing.clear()
        for name, request in searches.items():
            self.addAction(make_action(self, literal(name), partial(self._session.ask, self._query(name, request))))
            self._removing.addAction(make_action(self._removing, literal(name), partial(self._store, name, None)))
        self.addSeparator()
        self.addAction(self._save)
        self.addMenu(self._removing).setVisible(bool(searches))

    def _query(self, name: str, request: Request) -> Query:
        kinds: dict[Kind, tuple[str, tuple[str, ...]]] = {
            "filter": ("{}", request.filters),
            "like": (self.tr("Like: {}"), request.like),
            "unlike": (self.tr("Unlike: {}"), request.unlike),
            "passage": (self.tr("Like: “{}”"), request.like_texts),
        }
        chips = [
            Refinement(kind, form.format(each[:200]), (each,)) for kind, (form, own) in kinds.items() for each in own
        ]
        if request.within is not None:
            chips.append(Refinement("within", self.tr("In: {}").format(name), texts=frozenset(request.within)))
        return Query(request.query, tuple(chips))

    def _ask_name(self) -> None:
        request = self._session.query.request()
        ask_name(self._parent, self.tr("Save this search as:"), partial(self._store, request=request))

    def _store(self, name: str, request: Request | None) -> None:
        said = (self.tr("Saved “{}”") if request else self.tr("Removed “{}”")).format(name)
        self._session.file(partial(self._session.library.saved_searches.save, name, request), said)

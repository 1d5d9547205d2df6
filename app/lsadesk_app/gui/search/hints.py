"""The line under the search box: refinements to remove, unknown words to correct, and groups to narrow to."""

import re
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from lsadesk.explore.result_groups import Group
from lsadesk.search.request import Results
from lsadesk_app.gui.query import Refinement
from lsadesk_app.gui.session import Session
from lsadesk_app.gui.widgets.basics import Label, column
from lsadesk_app.gui.widgets.chips import Chip, ChipRow

_NAMED = 3


class Hints(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self.refinements, self.advice = session, ChipRow(), ChipRow(lines=1)
        self.setLayout(column(self.refinements, self.advice, spacing=5))
        self.refinements.hide()
        self._shown: tuple[Refinement, ...] = ()
        self._shows_groups = False
        session.query_changed.connect(self._show_refinements)

    def _show_refinements(self) -> None:
        if self._shown != (wanted := self._session.query.refinements):
            self._shown = wanted
            self.refinements.show_items(Chip(each.label, partial(self._remove, each), "removable") for each in wanted)
            self.refinements.setVisible(bool(wanted))

    def _remove(self, refinement: Refinement) -> None:
        self._session.ask(self._session.query.without(refinement))

    def show_results(self, results: Results) -> None:
        session, items = self._session, list[QWidget](map(Label, results.notices))
        is_reading = results.waiting and not session.is_settled
        for word, suggestions in () if is_reading else results.unknown[:_NAMED]:
            question = " " + self.tr("Did you mean") if suggestions else ""
            items.append(Label(self.tr("“{}” is not in this library.").format(word) + question))
            items += [Chip(each, partial(self._correct, word, each)) for each in suggestions]
        # Those with only some of the words are on other subjects.
        hits = [*results.concept, *(hit for hit in results.keyword if hit.complete)]
        # Without a ranking, the first rows of a long list say nothing of the rest.
        is_excerpt = not results.concept and results.keyword_total > 2 * len(results.keyword)
        if items or not hits or is_excerpt:
            session.background.drop(self, "groups")
            self.advice.show_items(items)
        else:
            if not self._shows_groups:
                self.advice.show_items([])
            session.read(
                self,
                "groups",
                lambda: session.library.explore.result_clusters(hits),
                self._show_groups,
                self._clear,
                aside=True,
            )

        self._shows_groups = not items

    def _clear(self, _: str) -> None:
        self.advice.show_items([])

    def _show_groups(self, groups: list[Group]) -> None:
        chips = [Chip(each.label, partial(self._session.search_within, each.label, each.texts)) for each in groups]
        self.advice.show_items([Label(self.tr("Narrow to"), "muted"), *chips] if len(chips) > 1 else [])

    def _correct(self, word: str, better: str) -> None:
        query = self._session.query
        text = re.sub(rf"(?<!\w){re.escape(word)}(?!\w)", lambda _: better, query.text, flags=re.IGNORECASE)
        self._session.ask(replace(query, text=text))

"""Forms that a phone has closed unsent, or whose move was refused. A form covers the table, so it is often closed
just to take a look."""

from typing import NamedTuple

from referee.live.game import LiveGame
from screens.phone.acts import Act, Fields
from screens.phone.dialogs import Dialog, FormDialog


class _Draft(NamedTuple):
    form: FormDialog
    moment: object


class Drafts:
    """Each lasts until play moves on, or an entry is made for its player."""

    def __init__(self, live: LiveGame, seat: int) -> None:
        self._live, self._seat = live, seat
        self._drafts: dict[Act, _Draft] = {}

    def keep(self, form: Dialog, fields: Fields) -> None:
        if not isinstance(form, FormDialog):
            return
        if fields:  # a tap that was made before the form showed has none
            form.take("", fields)
        moment = self._moment()
        self._drafts = {origin: draft for origin, draft in self._drafts.items() if draft.moment == moment}
        self._drafts[form.origin] = _Draft(form, moment)

    def take(self, origin: Act) -> FormDialog | None:
        draft = self._drafts.pop(origin, None)
        return draft.form if draft and draft.moment == self._moment() else None

    def _moment(self) -> object:
        live = self._live
        name = live.table.seat(self._seat).name
        return live.presenter.occasion(live.table), sum(entry.player == name for entry in live.entries)

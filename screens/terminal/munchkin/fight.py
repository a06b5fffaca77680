"""The panel under the seats: the fight, the running, or what to do in a turn."""

from collections.abc import Mapping
from functools import partial

from textual.app import ComposeResult
from textual.content import Content

from referee.common.prose import Term
from referee.games.munchkin.fight_view import FightView, SideView
from referee.games.munchkin.view import TurnView
from screens.terminal.links import to_action, to_offer
from screens.terminal.text import MUTED, clip, drawn, flow, key_hint, row, styled, wrapped
from screens.terminal.widgets.cached import Group, retitle
from screens.terminal.widgets.lines import Lines
from screens.terminal.widgets.numeral import Numeral

_MOST_OUTCOME_ROWS = 4
_NUMBER, _UP_DOWN, _LEFT_RIGHT = (styled(key, "bold") for key in ("number", "↑↓", "←→"))
_FIRST_KEYS = row("Press a seat's ", _NUMBER, ", then ", _UP_DOWN, " for Level or ", _LEFT_RIGHT, " for gear.")
_THAT_IS_ALL = row("That is all it needs. ", key_hint("H", "shows how to set up and play.", to_action("H")))


class FightPanel(Group):
    def __init__(self) -> None:
        super().__init__(classes="boxed")
        self._totals, self._sums = (Numeral(), Numeral()), (Lines(), Lines())
        self._sides = Group(
            self._totals[0], self._sums[0], self._totals[1], self._sums[1], id="sides", classes="across"
        )
        self._sums[1].link = to_offer("monsters", "details")
        self._outcome, self._reminders = Lines(id="outcome"), Lines(id="reminders")

    def compose(self) -> ComposeResult:
        yield from (self._outcome, self._sides, self._reminders)

    def show(self, panel: FightView | TurnView, keys: Mapping[str, str]) -> None:
        if self.is_showing(panel):
            return
        self._sides.display = self._reminders.display = isinstance(panel, FightView)
        self.set_class(isinstance(panel, TurnView), "at-rest")
        if isinstance(panel, FightView):
            self._show_fight(panel)
            return
        lines = [drawn(line, keys) for line in panel.lines]
        lines = [_FIRST_KEYS, *lines, _THAT_IS_ALL] if panel.is_fresh else lines
        retitle(self, panel.title)
        self._outcome.show_fitted(lambda width, height: [part for line in lines for part in wrapped(line, width)])

    def _show_fight(self, fight: FightView) -> None:
        retitle(self, fight.title, fight.stakes)
        outcome = [drawn(part, name_width=10) for part in fight.outcome]
        self._outcome.show_fitted(partial(_outcome, outcome))
        reminders = [drawn(reminder) for reminder in fight.reminders]
        self._reminders.show_fitted(
            lambda width, height: [line for text in reminders for line in wrapped(text, width, 2)]
        )
        for total, lines, side in zip(self._totals, self._sums, (fight.players, fight.foes), strict=True):
            total.show(side.total)
            lines.show_fitted(partial(_side, side))


def _outcome(parts: list[Content], width: int, height: int) -> list[Content]:
    return [line for whole in flow(parts, width) for line in wrapped(whole, width, 2)][:_MOST_OUTCOME_ROWS]


def _side(side: SideView, width: int, height: int) -> list[Content]:
    terms = [_term(term, width, is_first=not index) for index, term in enumerate(side.terms)]
    return [drawn(side.who), *flow(terms, width, " ")]


def _term(term: Term, width: int, is_first: bool) -> Content:
    sign = "" if is_first else "+ "
    if term.value < 0:
        sign = "− "
    return row(styled(row(sign, clip(term.caption, width - 6)), MUTED), f" {abs(term.value)}")

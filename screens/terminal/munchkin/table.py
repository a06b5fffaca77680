"""The Munchkin table: the seats, and the fight under them."""

from collections.abc import Iterator

from textual.app import ComposeResult

from referee.games.munchkin.views.table import MunchkinView
from referee.live.client import Client
from referee.live.offers.model import Fill, find
from screens.terminal.actions import Action, Listed
from screens.terminal.munchkin import keys
from screens.terminal.munchkin.fight import FightPanel
from screens.terminal.munchkin.seats import SeatCard, seat_line
from screens.terminal.play.table_screen import TableScreen
from screens.terminal.styles import STYLES
from screens.terminal.widgets.cached import Group
from screens.terminal.widgets.lines import Lines

_CARDS = 6  # more players than this get a line each


class Table(TableScreen):
    CSS_PATH = STYLES / "munchkin.tcss"
    DEFAULT_CLASSES = "munchkin"
    bindings_by_offer = keys.AT_THE_TABLE
    answer_bindings = keys.ANSWERS

    def __init__(self, client: Client, past: int | None = None) -> None:
        super().__init__(client, past)
        self._cards = [SeatCard() for _ in range(_CARDS)]
        self._lines, self._panel = Lines(id="seat-lines"), FightPanel()
        self._classify()

    @property
    def view(self) -> MunchkinView:
        body: MunchkinView = self.live.view().body
        return body

    def body(self) -> ComposeResult:
        yield from (Group(*self._cards, id="seats"), self._lines, self._panel, self.so_far)

    def verdict_rows(self) -> int:
        return 3 if self.view.in_a_fight else 4

    def _classify(self) -> None:
        seated = len(self.view.seats)
        for name, holds in {"four": seated == 4, "two-rows": seated > 3, "crowd": seated > _CARDS}.items():
            self.set_class(holds, name)

    def draw_body(self) -> None:
        seats, chosen = self.view.seats, self.seat
        self._classify()
        for index, card in enumerate(self._cards):
            card.display = index < len(seats)
            if card.display:
                card.show(seats[index], seats[index].label.id == chosen)
        self._lines.show_fitted(lambda width, height: [seat_line(seat, seat.label.id == chosen) for seat in seats])
        self._panel.show(self.view.panel, self.offer_keys)
        self.so_far.show_fitted(self.recent)

    def game_actions(self) -> Iterator[Action]:
        yield from self.bound(keys.IN_A_FIGHT | keys.LATE)
        between_fights = Listed.IN_HELP if self.view.in_a_fight else Listed.NOW
        yield from self.seat_actions(between_fights)
        yield from self.bound(keys.COUNTS | keys.CARD)
        yield from self._fight_action()
        yield from self.bound(keys.NEXT)
        yield from self.bound(keys.LEVEL)
        yield Action("enter", "sheet", self._open_sheet, between_fights, help="the chosen seat's cards")
        yield from self.bound(keys.RARE | keys.CARDS)

    def _fight_action(self) -> Iterator[Action]:
        """The fighter is named if the seat that is chosen leaves room for doubt."""
        seat = None if self.client.is_choice_spent else self.chosen
        own, *others = (find(self.live.offers(whose), "fight") for whose in (seat, None, self.chosen))
        label = None
        if own and isinstance(own.action, Fill) and own.action.seat is not None and others != [own, own]:
            label = f"fight ({self.live.table.seat(own.action.seat)})"
        return self.bound_for(seat, {"fight": keys.FIGHT["fight"]._replace(label=label)})

    def click_seat(self, seat: int) -> None:
        """The second click opens the sheet."""
        if seat == self.seat:
            self._open_sheet()
        else:
            super().click_seat(seat)

    def _open_sheet(self) -> None:
        from screens.terminal.munchkin.sheet import SheetScreen  # not needed at the start

        self.shell.open(SheetScreen(self.client, self.seat))

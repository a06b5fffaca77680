"""A player's sheet: what fills their slots, everything they have in play, and the sum."""

from collections.abc import Callable, Iterator
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from referee.answer import Answer
from referee.common.prose import signed
from referee.games.munchkin.views.sheet import CardView, SheetView, sale_summary
from referee.games.munchkin.views.table import MunchkinView
from referee.live.client import Client
from referee.live.offers.model import Fill
from referee.live.requests import Request
from screens.terminal.actions import Action, Listed
from screens.terminal.links import Link, to_action
from screens.terminal.memo import Memo
from screens.terminal.munchkin import keys
from screens.terminal.play.bindings import up_and_down
from screens.terminal.play.offer_screen import OfferScreen
from screens.terminal.text import BAD, MUTED, WARN, Text, fit, join, player, row, stepper, styled, wrapped
from screens.terminal.widgets.cached import retitle
from screens.terminal.widgets.lines import Lines
from screens.terminal.widgets.long_list import LongList


class SheetScreen(OfferScreen):
    bindings_by_offer = keys.AT_THE_TABLE
    answer_bindings = keys.ANSWERS

    def __init__(self, client: Client, owner: int) -> None:
        super().__init__(client, unasked=False)
        self._owner = owner
        self._summary = Lines(id="summary", classes="boxed")
        self._cards = LongList[CardView](self._line, id="cards", classes="boxed")
        self._cards.empty = "No named cards, and none are needed.\nPress Space to play one by its name."
        self._cards.on_enter = "wear"
        self._ticks: set[str] = set()
        self._shown: tuple[object, SheetView] | None = None

    @property
    def chosen(self) -> int:
        return self._owner if self._owner in self.seats else self.seats[0]

    def choose(self, seat: int) -> None:
        if seat != self._owner:
            self._owner, self._ticks = seat, set()

    @property
    def _sheet(self) -> SheetView:
        """The list of cards follows it."""
        if not self._shown or self._shown[0] != (self.live.revision, self.chosen):
            self._shown = (self.live.revision, self.chosen), self.live.own_view(self.chosen).body
            self._list_cards(self._shown[1])
        return self._shown[1]

    @property
    def _view(self) -> MunchkinView:
        body: MunchkinView = self.live.view().body
        return body

    def _list_cards(self, view: SheetView) -> None:
        rows: list[CardView | str] = []
        for heading, cards in view.groups.items():
            rows += [heading, *cards]
        was = self._cards.chosen
        same = [n for n, card in enumerate(rows) if was and not isinstance(card, str) and card.label == was.label]
        self._cards.fill(rows, same[0] if same else None)

    @property
    def _all_cards(self) -> list[CardView]:
        return [card for cards in self._sheet.groups.values() for card in cards]

    @property
    def _ticked(self) -> list[CardView]:
        return [card for card in self._all_cards if card.label in self._ticks and card.gold is not None]

    def body(self) -> ComposeResult:
        yield Horizontal(self._summary, self._cards)

    def _line(self, card: CardView, width: int) -> Text:
        tick = "[x] " if card.label in self._ticks else "[ ] "
        box = " " * len(tick) if card.gold is None else styled(tick, "", Link("tick", card.label))
        longest = max(len(other.name) for other in self._all_cards)
        return row(
            box,
            fit(card.name, max(14, min(width - 22, longest))),
            " ",
            styled(join([card.details, card.reminder], " · "), MUTED),
        )

    def draw_body(self) -> None:
        owner = next(seat.label for seat in self._view.seats if seat.label.id == self.chosen)
        retitle(self._summary, row(f"{owner.number} ", player(owner.id, owner.name)), self._sheet.sex)
        self._summary.show_fitted(partial(_summary, self._sheet, self._cards.chosen))
        sale = styled(f"ticked: {sale_summary(self._ticked)}", WARN, to_action("sell")) if self._ticked else ""
        retitle(self._cards, "Cards in play", sale)
        self._cards.refresh()

    def own_actions(self) -> Iterator[Action]:
        if self._all_cards and (card := self._cards.chosen):
            yield from self._cards.actions("card")
            yield from self.bound(keys.ON_A_CARD, "cards", card.offer)
            if card.gold is not None:
                yield Action("$", "tick", partial(self._tick, card.label), help="tick Items, then s sells them")
        for action in self.bound(keys.CARD | keys.FIGHT | keys.NEXT | keys.CARDS):
            action = action._replace(run=self._sell) if action.offer == "sell" else action
            yield action._replace(listed=Listed.ALWAYS if action.offer in ("card", "sell", "more") else Listed.IN_HELP)
        yield from self.seat_actions(Listed.IN_HELP)
        yield Action("q", "home", self.go_home, Listed.IN_HELP, help="leave the table; the game is saved")
        level = up_and_down("level", "Level", "-", "+")
        yield from (
            action.in_help() for action in self.bound(level | keys.GEAR | keys.IN_A_FIGHT | keys.LATE | keys.RARE)
        )

    def send(self, request: Request, then: Callable[[Answer], object] | None = None) -> None:
        """A fight that is opened from here is watched at the table."""
        had_a_fight = self._view.in_a_fight
        super().send(request, then)
        if self is self.app.screen and self._view.in_a_fight and not had_a_fight:
            self.close()

    def memos(self) -> list[Memo]:
        return [*super().memos(), Memo(self, "_owner", "_ticks")]

    def _tick(self, label: str) -> None:
        self._ticks ^= {label}

    def _sell(self) -> None:
        """The sale's form, with what is ticked here."""
        selection = self.live.select(self.chosen, ["sell"])
        if selection and isinstance(fill := selection.offer.action, Fill):
            ticked = {"items": [card.label for card in self._ticked]}
            self.open_form(self.live.form(fill._replace(values=ticked)), selection)

    def follow_link(self, link: Link) -> None:
        if link.kind == "tick":
            self._tick(link.value)
        else:
            super().follow_link(link)


def _summary(view: SheetView, chosen: CardView | None, width: int, height: int) -> list[Content]:
    return [
        stepper(f"Level    {view.level:>3}", "level"),
        stepper(f"gear     {view.gear:>3}", "gear"),
        styled(f"Strength {view.strength:>3}", "bold"),
        *wrapped(styled(view.sum, MUTED), width, 3),
        styled(f"Run away {signed(view.run):>3}"),
        Content(),
        *(row(styled(f"{place:<6}", MUTED), name or styled("–", MUTED)) for place, name in view.slots),
        *(styled(f"! {debt}", BAD) for debt in view.debts),
        *(
            wrapped(row("\n", styled(f"{chosen.name}: ", MUTED), chosen.reminder), width)
            if chosen and chosen.reminder
            else ()
        ),
    ]

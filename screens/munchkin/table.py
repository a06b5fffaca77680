"""The Munchkin table: the seats, and the fight under them."""

from collections.abc import Iterator
from functools import partial
from math import ceil
from typing import cast

from textual.app import ComposeResult

from referee.language.arguments import word_for
from referee.language.words import quoted
from referee.munchkin.character import can
from referee.munchkin.death import looting_order
from referee.munchkin.debts import debts
from referee.munchkin.state import Munchkin, MunchkinTable
from referee.ruling import table_after
from screens.frame.desk import Desk
from screens.frame.dice import Dice
from screens.frame.keys import Act, numbered
from screens.frame.pane import Box, Pane
from screens.frame.play import move
from screens.frame.table import TableScreen
from screens.munchkin.cards import card_acts
from screens.munchkin.combat import ask_theft, fight_acts
from screens.munchkin.fight import FightPanel
from screens.munchkin.seats import SeatCard, seat_line

_CARDS = 6  # more players than this get a line each
_AROUND = 7  # the rows of the header, the verdict and the footer


class Screen(TableScreen[MunchkinTable, Munchkin]):
    DEFAULT_CSS = """
    #seats { layout: grid; grid-size-columns: 3; }
    #seat-lines { height: auto; }
    FightPanel { height: 1fr; }
    FightPanel.roomy { height: 10; }
    #recent { height: auto; padding: 0 1; }
    """

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._cards = [SeatCard() for _ in range(_CARDS)]
        self._grid, self._lines = Box(*self._cards, id="seats"), Pane(id="seat-lines")
        self._panel, self._gap, self._recent = FightPanel(), Pane(classes="fill"), Pane(id="recent")

    def body(self) -> ComposeResult:
        yield from (self._grid, self._lines, self._panel, self._gap, self._recent)

    def verdict_rows(self) -> int:
        return 3 if self.table.fight else 4

    def _when(self) -> object:
        return super()._when(), self.table.fight and self.table.fight.fighter

    def draw_body(self) -> None:
        table, chosen = self.table, self.seat
        players = table.players
        columns = 2 if len(players) == 4 else 3
        rows = ceil(len(players) / columns)
        roomy = self.height >= _AROUND + 10 + 8 * rows and self.width >= 100
        self._panel.set_class(roomy, "roomy")
        self._gap.display = roomy
        tall = (
            (8 if rows > 1 else min(13, self.height - _AROUND - 10))
            if roomy
            else min(7, max(5, (self.height - _AROUND - 8) // rows))
        )
        as_cards = len(players) <= _CARDS and self.height >= 14 + 5 * rows and self.width >= 72
        self._grid.display, self._lines.display = as_cards, not as_cards
        if as_cards:
            self._grid.styles.grid_size_columns, self._grid.styles.height = columns, rows * tall
            for number, card in enumerate(self._cards):
                card.display = number < len(players)
                if card.display:
                    seat = players[number]
                    card.show(table, seat, number + 1, seat is chosen, (self.width // columns, tall))
        else:
            self._lines.show([seat_line(table, seat, n, seat is chosen) for n, seat in enumerate(players, 1)])
        spare = self.height - _AROUND - (rows * tall if as_cards else len(players)) - (10 if roomy else 8)
        self._recent.show(self.recent(spare, self.width - 2))
        self._draw_panel()

    def _draw_panel(self) -> None:
        table, entries, width = self.table, self.desk.entries, self.width - 4
        urgent = any(debts(table, seat) or (seat.dead and seat.looters) for seat in table.players)
        if table.fight:
            self._panel.show_fight(table, self._as_fought(len(entries)), width)
        elif not urgent and (before := self._after(len(entries) - 1)).fight:
            self._panel.show_fight(before, self._as_fought(len(entries) - 1), width, finished=True)
        else:
            self._panel.show_turn(table, len(entries) < 6, width)

    def _after(self, entry: int) -> MunchkinTable:
        entries = self.desk.entries
        return self.table if entry == len(entries) else cast(MunchkinTable, table_after(entries[entry - 1]))

    def _as_fought(self, entry: int) -> MunchkinTable:
        """The table before the first roll to run, if the fight at this entry is lost."""
        tables = map(self._after, range(entry, 0, -1))
        return next((table for table in tables if table.fight and not table.fight.lost), None) or self._after(entry)

    def game_acts(self) -> Iterator[Act]:
        table, seat = self.table, self.seat
        calm = int(not table.fight)
        if table.fight:
            yield from fight_acts(self)
        yield from (act.at_row(act.row * calm) for act in self.seat_acts())
        yield Act("up", "Level", partial(self.play, move(seat, "level +1")), calm, "↑↓", "of the chosen seat")
        yield Act("down", "", partial(self.play, move(seat, "level -1")))
        yield Act("right", "gear", partial(self.play, move(seat, "gear +1")), calm, "←→", "the bonus of unnamed cards")
        yield Act("left", "", partial(self.play, move(seat, "gear -1")))
        yield Act("f", "fight", partial(self.form, "fight", seat), calm, help="the chosen seat fights a monster")
        yield Act("n", "next", partial(self.play, "next"), calm, help="end the turn; a fight does that by itself")
        yield Act("enter", "sheet", self._open_sheet, help="the chosen seat's cards")
        bodies = [body for body in table.players if body.body and looting_order(table, body)]
        if bodies:
            yield Act("t", "loot", partial(self._ask_looter, bodies[0]), help="take an Item from the body")
        if table.has("zombies"):
            yield Act("z", "zombie", partial(self._ask_zombie, seat), calm, help="a bite, turning, or an attack")
        if can(table, seat, "steal") and calm:
            yield Act("a", "steal", partial(ask_theft, self, seat), help="a Thief's theft")
        yield from card_acts(self, seat, calm)
        yield Act("d", "die", partial(self.play, move(seat, "die")), 0, help="the chosen seat dies")
        yield Act("w", "charity", partial(self.form, "charity", seat), 0, help="who gets the extra cards")

    def _open_sheet(self) -> None:
        from screens.munchkin.sheet import SheetScreen

        self.referee.open(SheetScreen(self))

    def _ask_looter(self, body: Munchkin) -> None:
        def ask_item(looter: Munchkin) -> None:
            takes = (
                (item.name, partial(self.play, move(looter, f"loot {word_for(item, body.body)}"))) for item in body.body
            )
            self.ask(f"What does {looter} take?", numbered(takes))

        looters = [looter for group in looting_order(self.table, body) for looter in group]
        self.ask(f"Who loots {body}? In order:", self.player_acts(looters, ask_item))

    def _ask_zombie(self, seat: Munchkin) -> None:
        if seat.zombie:
            living = [other for other in self.table.present if not other.zombie]
            acts = self.player_acts(living, lambda other: self.play(move(seat, f"attack {quoted(other.name)}")))
            self.ask(f"Whom does {seat} attack?", acts)
            return

        def finish(words: str) -> None:
            self.asker = None
            self.play(move(seat, words))

        dice, turn = Dice(lambda die: finish(f"bite {die}")), Act("z", "turns by choice", partial(finish, "zombie"))
        self.keep_asking(partial(dice.prompt, f"{seat} is bitten. A roll of 1 to 3 makes a zombie.", [turn]))

    def moment(self) -> list[str]:
        table = self.table
        if table.fight and table.fight.lost:
            return ["run.roll", "run.each", "run.bad-stuff", "run.committed", "zombie.ignored", "death.keep"]
        if table.victim:
            return ["zombie.attack", "zombie.ties", "zombie.help", "zombie.death"]
        if table.fight:
            return ["combat.strength", "combat.ties", "help.one", "combat.interfere", "combat.locked", "run.roll"]
        owed = [rule for seat in table.players for rule in debts(table, seat)]
        if any(seat.dead for seat in table.players):
            return ["death.looting", "death.keep", "death.return", *owed]
        return [*owed, "turn.order", "turn.door", "selling.levels", "items.slots", "charity.give"]

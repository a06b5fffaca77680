"""Running away, roll by roll, and the Bad Stuff after a failed one."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from referee.language.arguments import word_for
from referee.munchkin.character import can
from referee.munchkin.running import MOST_DISCARDS, Flight, flights
from referee.munchkin.state import Munchkin
from screens.frame.dice import Dice
from screens.frame.ink import player, row
from screens.frame.keys import Act, Prompt, numbered
from screens.frame.play import move

if TYPE_CHECKING:
    from screens.munchkin.table import Screen


class Running:
    """Asks for each roll that is owed, until none is."""

    def __init__(self, at: "Screen") -> None:
        self._at = at
        self._dice = Dice(partial(self._settle, "run"), modifiers=True)
        self._nth = 0
        self._caught: int | None = None

    def _owed(self) -> list[Flight]:
        return [flight for flight in flights(self._at.table) if flight.owed] if self._at.table.fight else []

    def __call__(self) -> Prompt | None:
        table = self._at.table
        if self._caught is not None and not table.seat(self._caught).dead:
            return self._bad_stuff(table.seat(self._caught))
        if not (owed := self._owed()):
            return None
        flight = owed[self._nth % len(owed)]
        acts = [
            Act("s", "saved, no roll", partial(self._settle, "escape")),
            Act("c", "caught, no roll", partial(self._settle, "caught")),
            *([Act("tab", "another roll first", self._next)] if len(owed) > 1 else []),
        ]
        who = row(player(flight.player), f" runs from {flight.monster}")
        if flight.let_go:
            go = Act("enter", "walk away", partial(self._settle, "run"))
            return Prompt(row(who, ", which lets a zombie go."), [go, *acts[1:]], stays=True)
        need = flight.spell_need(self._dice.bonus)
        return self._dice.prompt(row(who, f" and needs {need}."), acts)

    def _next(self) -> None:
        self._nth += 1

    def _settle(self, verb: str, dice: str = "") -> None:
        owed = self._owed()
        flight = owed[self._nth % len(owed)]
        monster = f"m{flight.monster.number}" if flight.monster.number else ""
        is_victim = flight.player is self._at.table.victim
        answer = self._at.play(move(flight.player, f"{verb} {monster} {dice}"))
        self._nth = 0
        self._caught = flight.player.id if answer.result.get("escaped") is False and not is_victim else None
        if is_victim:
            self._at.asker = None

    def _bad_stuff(self, seat: Munchkin) -> Prompt:
        play = self._at.play
        acts = [
            Act("l", "lose a Level", partial(play, move(seat, "level -1"))),
            *([Act("g", "lose 1 gear", partial(play, move(seat, "gear -1")))] if seat.gear > 0 else []),
            *([Act("i", "lose an Item", partial(self._lose_item, seat))] if seat.items else []),
            Act("d", "die", partial(play, move(seat, "die"))),
            *self._second_chances(seat),
            Act("enter", "done", self._done),
            Act("escape", "", self._done),
        ]
        return Prompt(row("Bad Stuff for ", player(seat), ":"), acts, stays=True)

    def _second_chances(self, seat: Munchkin) -> Iterator[Act]:
        """Abilities that are used after a failed roll. Flight amends that roll, and a second try takes it back."""
        table, roll = self._at.table, self._at.desk.entries[-1]
        if roll.verb != "run":
            return
        short = roll.result["needs"] - roll.result["die"]
        if can(table, seat, "flight") and short <= MOST_DISCARDS:
            yield Act("f", f"Flight: discard {short} to escape", partial(self._fly, short))
        if can(table, seat, "second-try"):
            yield Act("h", "Halfling's second try", self._retry)

    def _fly(self, discards: int) -> None:
        desk = self._at.desk
        self._done()
        if self._at.play(f"amend {len(desk.entries)} {desk.entries[-1].move} flight={discards}").ok:
            desk.answer = None  # the mended roll says it all

    def _retry(self) -> None:
        self._done()
        self._at.play("undo")

    def _done(self) -> None:
        self._caught = None

    def _lose_item(self, seat: Munchkin) -> None:
        def lose(word: str) -> None:
            self._at.play(move(seat, f"lose {word}"))
            self._at.keep_asking(self)

        self._at.ask("Which Item?", numbered((i.name, partial(lose, word_for(i, seat.cards))) for i in seat.items))

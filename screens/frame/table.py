"""What the table of every game has: a chosen seat, and the ways to the other screens."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from importlib import import_module
from typing import Generic

from textual.content import Content

from referee.call import T
from referee.history import SEATED
from referee.table import S
from screens.frame.desk import Desk
from screens.frame.ink import MUTED, Ink, fit, ink, player, row
from screens.frame.keys import Act, Prompt
from screens.frame.play import PlayScreen
from screens.frame.verdict import mark

SEAT_KEYS = "123456789"


class TableScreen(PlayScreen[T], Generic[T, S]):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._chosen: tuple[int, object] = (-1, None)

    def game_acts(self) -> Iterator[Act]:
        raise NotImplementedError

    def game_prompt(self) -> Prompt | None:
        return None

    @property
    def seat(self) -> S:
        """Whom keys act on: the chosen seat, until play moves on and the choice follows it."""
        table = self.table
        actor: S = table.rules.engine.actor(table)
        return next((seat for seat in table.players if self.has_choice and seat.id == self._chosen[0]), actor)

    @property
    def has_choice(self) -> bool:
        """Whether a seat was chosen since play last moved on."""
        return self._chosen[1] == self._when()

    def _when(self) -> object:
        return self.table.round, self.table.turn

    def choose(self, seat: S) -> None:
        self._chosen = seat.id, self._when()

    def number(self, seat: S) -> int:
        return [other.id for other in self.table.players].index(seat.id) + 1

    def seat_acts(self) -> Iterator[Act]:
        players = self.table.players
        for key, seat in zip(SEAT_KEYS, players, strict=False):
            label, shown = "seat" if key == "1" else "", f"1-{min(len(players), 9)}"
            yield Act(key, label, partial(self.choose, seat), shown=shown, help="choose whom the next keys are for")
        yield from self.tab_acts(row=0)

    def tab_acts(self, row: int) -> Iterator[Act]:
        players = self.table.players
        index = self.number(self.seat) - 1
        yield Act("tab", "player", partial(self.choose, players[(index + 1) % len(players)]), row, help="next player")
        yield Act("shift+tab", "", partial(self.choose, players[index - 1]))

    def player_acts(
        self, seats: Iterable[S], do: Callable[[S], object], note: Callable[[S], Ink] | None = None
    ) -> list[Act]:
        """Answers to "who?", each on the player's seat digit."""
        keys = SEAT_KEYS + "abc"
        return [
            Act(keys[self.number(seat) - 1], row(player(seat, 12), note(seat) if note else ""), partial(do, seat))
            for seat in seats
        ]

    def acts(self) -> Iterator[Act]:
        if not self.desk.past:
            yield from super().acts()
            return
        yield Act("left", "earlier", partial(self._browse, -1))
        yield Act("right", "later", partial(self._browse, 1))
        yield Act("/", "rules", self.open_rules)
        yield Act("escape", "back to the history", self.close)

    def _browse(self, step: int) -> None:
        self.desk.past = max(SEATED, min((self.desk.past or 0) + step, len(self.desk.game.entries)))

    def own_acts(self) -> Iterator[Act]:
        if self.table.over:
            yield Act("enter", "see the result", self.open_story)
        for act in self.game_acts():
            yield act.at_row(0) if self.table.over else act
        yield Act(
            "o", "all moves", partial(self._page, "moves", "MovesScreen"), row=2, help="pick any move from a list"
        )
        yield Act("e", "catch up", partial(self._page, "catch_up", "CatchUpScreen"), row=2, help="edit all the numbers")
        yield Act("l", "history", partial(self._page, "history", "HistoryScreen"), row=2, help="mend an old entry")
        yield Act("g", "chart", self.open_story, row=0, help="the game so far")
        yield Act(
            "H", "how to play", partial(self.open_rules, ["guide"]), row=0, help="set-up and a turn, on one screen"
        )
        yield Act("q", "home", self.go_home, row=2, help="leave the table; the game is saved")
        yield Act("escape", "", self._forget_answer)

    def _forget_answer(self) -> None:
        self.desk.answer = None

    def _page(self, module: str, name: str) -> None:
        """Pages are imported when first opened, to keep them out of start-up."""
        self.referee.open(getattr(import_module(f"screens.pages.{module}"), name)(self))

    def standing_prompt(self) -> Prompt | None:
        return None if self.desk.past or self.table.over else self.game_prompt()

    def follow_link(self, kind: str, value: str) -> None:
        if kind == "seat":
            self.asker = None
            self.choose(self.table.seat(int(value)))
        else:
            super().follow_link(kind, value)

    def recent(self, rows: int, width: int) -> list[Content]:
        """The entries before the last, for a window with room to spare."""
        entries = self.desk.entries[max(SEATED, len(self.desk.entries) - 1 - rows) : -1] if rows > 0 else []
        return [fit(row(mark(entry), ink(entry.text, MUTED)), width) for entry in entries]

"""Picking a spot on the board, by cursor or by mouse."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from referee.settlers.spots import describe_corner
from screens.frame.ink import BAD, MUTED, Ink, ink, row
from screens.frame.keys import Act, Prompt
from screens.settlers.layout import Cell, Spot

if TYPE_CHECKING:
    from screens.settlers.table import Screen

_DIRECTIONS = {"right": (1, 0), "left": (-1, 0), "up": (0, -1), "down": (0, 1)}


class Picker:
    """`move_at` gives the move for a spot. A spot is marked as legal if the referee would accept that move."""

    def __init__(self, at: "Screen", spots: list[Spot], move_at: Callable[[Spot], str], *, stays: bool = False) -> None:
        self._at, self.spots, self._move_at, self._stays = at, spots, move_at, stays
        self._checked: dict[str, str] = {}
        self._after = at.desk.entries[-1]
        self._cursor: Spot | None = None

    def _objection(self, spot: Spot) -> str:
        if self._after is not self._at.desk.entries[-1]:
            self._after, self._checked = self._at.desk.entries[-1], {}
        if (line := self._move_at(spot)) not in self._checked:
            answer = self._at.desk.game.check(line)
            self._checked[line] = "" if answer.ok else answer.text
        return self._checked[line]

    @property
    def legal(self) -> list[Spot]:
        return [spot for spot in self.spots if not self._objection(spot)]

    @property
    def cursor(self) -> Spot:
        """It starts on the legal spot nearest to the last one picked."""
        if self._cursor not in self.spots or self._cursor is None:
            shape = self._at.board.shape
            x, y = shape.centres[self._at.last_spot]
            self._cursor = shape.nearest((int(x), int(y)), self.legal or self.spots)
        return self._cursor

    def prompt(self, question: Ink, extra: Sequence[Act] = (), note: Callable[[Spot], str] | None = None) -> Prompt:
        self._at.picker, spot, table = self, self.cursor, self._at.table
        where = describe_corner(table, spot.name) if spot.kind == "corner" else spot.name
        where = table.describe(spot.name) if spot.kind == "hex" else where
        objection = self._objection(spot)
        about = ink(f" ✗ {objection}", f"not bold {BAD.split()[1]}") if objection else note(spot) if note else ""
        acts = [
            *(
                Act(key, "move" * (key == "right"), partial(self._go, step), shown="←↑↓→")
                for key, step in _DIRECTIONS.items()
            ),
            Act("space", "next marked", self._next_legal),
            Act("enter", "here", partial(self.pick, spot)),
        ]
        return Prompt(row(question, ink(f"  {where}", MUTED), about), [*extra, *acts], stays=True)

    def _go(self, step: Cell) -> None:
        self._cursor = self._at.board.shape.toward(self.cursor, step, self.spots)

    def _next_legal(self) -> None:
        index = self.spots.index(self.cursor) + 1
        self._cursor = next((s for s in self.spots[index:] + self.spots[:index] if not self._objection(s)), self.cursor)

    def click(self, cell: Cell) -> None:
        self.pick(self._at.board.shape.nearest(cell, self.spots))

    def pick(self, spot: Spot) -> None:
        self._at.last_spot = spot
        if self._at.play(self._move_at(spot)).ok:
            self._cursor = None
            if not self._stays:
                self._at.asker = None

"""Picking a spot on the board: by cursor, by mouse, or by the numbers around it."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from referee.settlers.geometry import CORNERS, SIDES
from referee.settlers.spots import describe_corner
from referee.verdicts import Answer
from screens.frame.ink import MUTED, Ink, ink, row
from screens.frame.keys import Act, Prompt
from screens.settlers.layout import Cell, Spot

if TYPE_CHECKING:
    from screens.settlers.table import Screen

_DIRECTIONS = {"right": (1, 0), "left": (-1, 0), "up": (0, -1), "down": (0, 1)}


def _hexes_at(spot: Spot) -> set[str]:
    if spot.kind == "side":
        one, other = (set(CORNERS[corner].hexes) for corner in SIDES[spot.name])
        return one & other
    return set(CORNERS[spot.name].hexes if spot.kind == "corner" else spot.name)


class Picker:
    """`move_at` gives the move for a spot. A spot is marked if the referee would accept that move, or would
    once it is that player's turn."""

    def __init__(self, at: "Screen", spots: list[Spot], move_at: Callable[[Spot], str], *, stays: bool = False) -> None:
        self._at, self.spots, self._move_at, self._stays = at, spots, move_at, stays
        self._checked: dict[Spot, Answer] = {}
        self._asked: object = None
        self._cursor: Spot | None = None
        self._typed = ""
        self.likely: list[Spot] = []  # where the cursor should start

    def _answer(self, spot: Spot) -> Answer:
        if self._asked != (asked := (self._at.desk.entries[-1], self._move_at(self.spots[0]))):
            self._asked, self._checked, self._cursor = asked, {}, None
        if spot not in self._checked:
            self._checked[spot] = self._at.desk.game.check(self._move_at(spot))
        return self._checked[spot]

    @property
    def legal(self) -> list[Spot]:
        self._answer(self.spots[0])
        answers = ((spot, self._checked.get(spot) or self._answer(spot)) for spot in self.spots)
        return [spot for spot, answer in answers if answer.ok or answer.rules == ["turn.own"]]

    @property
    def cursor(self) -> Spot:
        """It starts on a marked spot near the last one picked: for a city, on a settlement if it can."""
        legal = self.legal
        if self._cursor is None:
            shape, built = self._at.board.shape, self._at.table.buildings
            x, y = shape.centres[self._at.last_spot]
            likely = self.likely or [spot for spot in legal if spot.kind == "corner" and spot.name in built]
            self._cursor = shape.nearest((int(x), int(y)), likely or legal or self.spots)
        return self._cursor

    def prompt(self, question: Ink, extra: Sequence[Act] = (), note: Callable[[Spot], str] | None = None) -> Prompt:
        self._at.picker, spot, table = self, self.cursor, self._at.table
        where = describe_corner(table, spot.name) if spot.kind == "corner" else spot.name
        where = table.describe(spot.name) if spot.kind == "hex" else where
        answer = self._answer(spot)
        about = (note(spot) if note else "") if answer.ok else ink(f" ✗ {answer.text}", "not bold $error")
        acts = [Act(key, "", partial(self._go, step)) for key, step in _DIRECTIONS.items()]
        acts += [Act(digit, "", partial(self._find, digit)) for digit in "0123456789-"]
        acts += [Act(s.name.lower(), "", partial(self.pick, s)) for s in self.spots if s.kind == "hex"]
        acts += [
            Act("arrows", "move", lambda: None, shown="←↑↓→"),
            Act("typed", "its letter" if spot.kind == "hex" else "its numbers", lambda: None, shown="type"),
            Act("space", "next legal", self._next_legal),
            Act("enter", "here", partial(self.pick, spot)),
        ]
        return Prompt(row(question, ink(f" {where}", MUTED), about), [*extra, *acts], stays=True)

    def _go(self, step: Cell) -> None:
        self._cursor, self._typed = self._at.board.shape.toward(self.cursor, step, self.spots), ""

    def _next_legal(self) -> None:
        index, legal = self.spots.index(self.cursor) + 1, self.legal
        self._cursor = next((s for s in self.spots[index:] + self.spots[:index] if s in legal), self.cursor)

    def _find(self, digit: str) -> None:
        """`835` goes to the spot by an 8, a 3 and a 5. A digit that fits nothing starts again."""
        hexes, legal = self._at.table.hexes, self.legal
        for typed in (self._typed + digit, digit):
            self._typed = typed
            wanted = Counter(map(int, re.findall(r"1[012]|[2-9]", self._typed)))
            found = [s for s in self.spots if wanted <= Counter(hexes[name].number or 7 for name in _hexes_at(s))]
            if found:
                self._cursor = min(found, key=lambda s: (s not in legal, len(_hexes_at(s)), s != self._cursor))
                return

    def click(self, cell: Cell) -> None:
        self.pick(self._at.board.shape.nearest(cell, self.spots))

    def pick(self, spot: Spot) -> None:
        self._at.last_spot, self._typed = spot, ""
        if self._at.play(self._move_at(spot)).ok and not self._stays:
            self._at.asker = None

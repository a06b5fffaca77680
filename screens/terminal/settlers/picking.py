"""A cursor on the board, moved by arrows or by the numbers around a spot."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Literal

from referee.games.settlers.rules.geometry import SIDES
from referee.games.settlers.rules.spots import Spot
from referee.games.settlers.views.table import HexView
from referee.live.offers.model import Point, Target
from screens.terminal.actions import Action
from screens.terminal.settlers.layout import Cell, Layout

_DIRECTIONS = {"right": (1, 0), "left": (-1, 0), "up": (0, -1), "down": (0, 1)}
ONE_KEY_TEENS = {"0": 10, "e": 11, "t": 12}  # besides their two digits
_DESERT = 7  # the number to type for it
_AROUND = {"hex": 1, "corner": 3, "side": 3}  # numbers that say where it is
Pick = Callable[[Target, bool], object]  # the second says that it was taken without Enter


class Picker:
    def __init__(
        self, point: Point, legal: list[str], hexes: Mapping[str, HexView], layout: Layout, near: Spot
    ) -> None:
        """The cursor starts on a likely spot, or else a legal one, `near` the last that was picked."""
        self.targets = {Spot.called(target.spot): target for target in point.targets}
        self.legal = [Spot.called(spot) for spot in legal]
        self.layout, self._hexes = layout, hexes
        self.missed = ""  # numbers that were typed, and that no spot is by
        self.habitual_enter: Literal["", "expected", "passed over"] = ""  # any other key forgets it
        self._typed = ""
        self._found: list[Spot] = []
        self._origin = Spot.called(point.origin) if point.origin else None
        self._likely = [Spot.called(spot) for spot in point.likely if spot in legal]
        x, y = layout.centres[near]
        self.cursor = layout.nearest((int(x), int(y)), self._likely or self.legal or self.spots)

    @property
    def spots(self) -> list[Spot]:
        return list(self.targets)

    @property
    def doubt(self) -> str:
        """Why Enter, or numbers that would name a corner, haven't taken it."""
        if self.habitual_enter == "passed over":
            return "Enter again takes it"
        fitting = [spot for spot in self._found if spot in self.legal]
        is_whole = len(_numbers_in(self._typed)) == _AROUND["corner"]
        return f"{len(fitting)} fit: Space shows the next" if is_whole and len(fitting) > 1 else ""

    def take_over_from(self, other: "Picker") -> None:
        self.cursor, self._typed = other.cursor, other._typed

    def actions(self, pick: Pick) -> Iterator[Action]:
        for key, step in _DIRECTIONS.items():
            yield Action(key, "", partial(self._go, step, pick))
        for digit in "0123456789-" + ("" if self.cursor.kind == "hex" else "et"):
            yield Action(digit, "", partial(self._find, digit, pick))
        for spot, target in self.targets.items():
            if spot.kind == "hex":
                yield Action(spot.name.lower(), "", partial(pick, target, False))
        yield Action("arrows", "it goes that way" if self._origin else "move", lambda: None, shown="←↑↓→")
        typed = {"hex": "its letter", "corner": "its numbers", "side": "the numbers it leads to"}[self.cursor.kind]
        yield Action("typed", typed, lambda: None, shown="type")
        yield Action("space", "next legal", self._next_legal)
        yield Action("enter", "here", partial(self._pick_here, pick))

    def _start_again(self) -> None:
        self._typed, self.missed, self.habitual_enter = "", "", ""

    def _pick_here(self, pick: Pick) -> None:
        if self.missed:
            return
        is_from_habit = self.habitual_enter == "expected"
        self._start_again()
        if is_from_habit:
            self.habitual_enter = "passed over"
        else:
            pick(self.targets[self.cursor], False)

    def _go(self, step: Cell, pick: Pick) -> None:
        """From a starting settlement, a direction is all that its road needs."""
        self._start_again()
        if not self._origin:
            self.cursor = self.layout.toward(self.cursor, step, self.spots)
        elif (side := self.layout.toward(self._origin, step, self._likely)) != self._origin:
            is_level = self.layout.centres[side][0] != self.layout.centres[self._origin][0]
            if step[0] or not is_level:  # two sides may lead up, but only one leads straight up
                pick(self.targets[side], True)

    def _next_legal(self) -> None:
        """Of several spots by the numbers that were typed, the next of those."""
        spots = self._found if self._typed and len(self._found) > 1 and not self.missed else self.spots
        if spots is not self._found:
            self._start_again()
        index = spots.index(self.cursor) + 1
        self.cursor = next((spot for spot in spots[index:] + spots[:index] if spot in self.legal), self.cursor)

    def _find(self, digit: str, pick: Pick) -> None:
        """`835` goes to the corner by an 8, a 3 and a 5, and takes it if there is no doubt."""
        if self.missed or len(_numbers_in(self._typed)) == _AROUND[self.cursor.kind]:
            self._start_again()
        self._typed, self.habitual_enter = self._typed + digit, ""
        numbers = _numbers_in(self._typed)
        found = [spot for spot in self.spots if any(Counter(numbers) <= there for there in self._numbers_by(spot))]
        if not found:
            self.missed = "-".join(map(str, numbers))
            return
        self._found = found
        own = [spot for spot in found if Counter(numbers) <= self._numbers_at(spot.hexes)]
        self.cursor = min(
            found,
            key=lambda s: (s not in self.legal, s not in self._likely, s not in own, len(s.hexes), s != self.cursor),
        )
        if len(numbers) == _AROUND["corner"] and [spot for spot in found if spot in self.legal] == [self.cursor]:
            self._start_again()
            pick(self.targets[self.cursor], True)

    def _numbers_by(self, spot: Spot) -> list[Counter[int]]:
        """A side goes by the numbers at either of its ends, unless it is known where it starts."""
        if spot.kind != "side":
            return [self._numbers_at(spot.hexes)]
        ends = [Spot("corner", corner) for corner in SIDES[spot.name]]
        return [self._numbers_at(end.hexes) for end in ends if end != self._origin]

    def _numbers_at(self, hexes: Iterable[str]) -> Counter[int]:
        return Counter(self._hexes[name].number or _DESERT for name in hexes)


def _numbers_in(typed: str) -> list[int]:
    return [ONE_KEY_TEENS.get(number) or int(number) for number in re.findall(r"1[012]|[02-9et]", typed)]

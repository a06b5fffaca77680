"""Typing a board in, hex by hex, with the board drawn as it is typed."""

from collections import Counter
from functools import partial
from typing import TYPE_CHECKING

from referee.prose import listed
from referee.settlers.board import INITIALS, SPIRAL_TOKENS, TERRAINS, Tile, by_spiral, miscounts, written
from referee.settlers.geometry import HEXES, SPIRAL_STARTS
from referee.settlers.state import DESERT, Hex
from screens.frame.ink import BAD, ink, row
from screens.frame.keys import Act, Prompt
from screens.settlers.board import Picture
from screens.settlers.layout import Spot

if TYPE_CHECKING:
    from screens.settlers.table import Screen

_TEENS = {"0": 10, "1": 11, "2": 12}


class CustomBoard:
    """A letter sets the terrain under the cursor and digits its number. Nothing typed is lost to a mistake."""

    def __init__(self, at: "Screen") -> None:
        self._at = at
        self.hexes: dict[str, Hex] = {}
        self.index = 0
        self._teen = False

    def picture(self) -> Picture:
        """Hexes whose terrain or number there is too much of are marked."""
        terrains, numbers = Counter(t for t, _ in self._tiles()), Counter(n for _, n in self._tiles())
        suspects = [
            Spot("hex", name)
            for name, tile in self.hexes.items()
            if terrains[tile.terrain] > TERRAINS[tile.terrain]
            or (tile.number and numbers[tile.number] > SPIRAL_TOKENS.count(tile.number))
        ]
        return Picture(self.hexes, legal=suspects, cursor=Spot("hex", HEXES[self.index]))

    def _tiles(self) -> list[Tile]:
        return [(self.hexes[name].terrain, self.hexes[name].number) for name in HEXES if name in self.hexes]

    def _lacks_number(self, name: str) -> bool:
        return name in self.hexes and self.hexes[name].terrain != DESERT and not self.hexes[name].number

    def __call__(self) -> Prompt | None:
        if self._at.table.hexes:
            return None
        terrains_done = len(self.hexes) == len(HEXES)
        numbers_done = terrains_done and not any(map(self._lacks_number, HEXES))
        off = miscounts(self._tiles(), numbers=numbers_done) if terrains_done else []
        shown = not terrains_done or bool(off)
        acts = [Act(key, name * shown, partial(self._terrain, name)) for key, name in INITIALS.items()]
        acts += [Act(digit, "", partial(self._digit, digit)) for digit in "0123456789"]
        acts += [Act("right", "hex", partial(self._step, 1), shown="←→")]
        acts += [Act(key, "", partial(self._step, -1)) for key in ("left", "backspace")]
        if terrains_done:
            acts.append(Act("s", "numbers by the spiral", self._ask_spiral))
        if numbers_done:
            acts.insert(0, Act("!", "lay it anyway", self._lay) if off else Act("enter", "lay this board", self._lay))
        question = f"Terrain of hex {HEXES[self.index]}, in reading order:"
        if terrains_done:
            question = "Does it match the table?" if numbers_done else f"Type the number on hex {HEXES[self.index]}."
        if off:
            question = "Go to a marked hex, and type over it."
        return Prompt(
            row(ink(f"That makes {listed(off)}. ", BAD) if off else "", question), acts, stays=True, holds=True
        )

    def _step(self, step: int) -> None:
        self.index, self._teen = (self.index + step) % len(HEXES), False

    def _terrain(self, terrain: str) -> None:
        old = self.hexes.get(HEXES[self.index])
        self.hexes[HEXES[self.index]] = Hex(terrain=terrain, number=old.number if old and terrain != DESERT else None)
        self._step(1)
        if len(self.hexes) == len(HEXES) and not old:
            self._skip_desert()

    def _skip_desert(self) -> None:
        if (tile := self.hexes.get(HEXES[self.index])) and tile.terrain == DESERT:
            self._step(1)

    def _digit(self, digit: str) -> None:
        number = _TEENS.get(digit) if self._teen else int(digit) if digit not in "01" else None
        self._teen = digit == "1" and not self._teen
        if number and (tile := self.hexes.get(HEXES[self.index])) and tile.terrain != DESERT:
            tile.number = number
            self._step(1)
            self._skip_desert()

    def _ask_spiral(self) -> None:
        def spiral(start: str) -> None:
            tiles = by_spiral([terrain for terrain, _ in self._tiles()], start)
            self.hexes = {name: Hex(terrain=t, number=n) for name, (t, n) in zip(HEXES, tiles, strict=True)}
            self._at.keep_asking(self)

        acts = [Act(start.lower(), f"hex {start}", partial(spiral, start)) for start in SPIRAL_STARTS]
        back = Act("escape", "back", partial(self._at.keep_asking, self))
        self._at.ask("At which corner does the spiral start, with the 5?", [*acts, back])

    def _lay(self) -> None:
        tiles = self._tiles()
        self._at.play(" ".join(["force board" if miscounts(tiles) else "board", *map(written, tiles)]))

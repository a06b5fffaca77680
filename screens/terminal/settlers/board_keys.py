"""Typing a board in: a letter sets the terrain under the cursor, and digits its number."""

from collections.abc import Callable, Iterator
from functools import partial

from referee.games.settlers.rules.board import INITIALS
from referee.games.settlers.rules.geometry import SPIRAL_STARTS
from referee.games.settlers.rules.spots import Spot
from referee.games.settlers.views.board_draft import SPIRAL_QUESTION, BoardDraft
from screens.terminal.actions import Action, Prompt
from screens.terminal.settlers.board import Picture
from screens.terminal.settlers.picking import ONE_KEY_TEENS
from screens.terminal.text import drawn

_TEENS = {"0": 10, "1": 11, "2": 12}


class BoardKeys:
    def __init__(self, play: Callable[[str], object]) -> None:
        self.draft = BoardDraft()
        self.is_open = False
        self._play = play
        self._after_a_one = False
        self._asking_spiral = False

    def picture(self) -> Picture:
        hexes = dict(self.draft.hexes)
        if not self.is_open:
            return Picture(hexes)
        suspects = [Spot("hex", name) for name in self.draft.suspects]
        return Picture(hexes, legal=suspects, cursor=Spot("hex", self.draft.current))

    def prompt(self) -> Prompt:
        if not self._asking_spiral:
            return Prompt(drawn(self.draft.question), list(self._actions()), self._close, holds=True)
        starts = [Action(start.lower(), f"hex {start}", partial(self._spiral, start)) for start in SPIRAL_STARTS]
        return Prompt(SPIRAL_QUESTION, starts, partial(self._spiral, ""), holds=True)

    def _actions(self) -> Iterator[Action]:
        draft = self.draft
        if draft.has_numbers:
            key, label = ("!", "lay it anyway") if draft.miscounts else ("enter", "lay this board")
            yield Action(key, label, self._lay)
        wants_terrain = not draft.has_terrains or draft.miscounts
        for key, terrain in INITIALS.items():
            yield Action(key, terrain if wants_terrain else "", partial(self._then, draft.set_terrain, terrain))
        for digit in "123456789":
            yield Action(digit, "", partial(self._digit, digit))
        for key, number in ONE_KEY_TEENS.items():
            label = str(number) if draft.has_terrains and not draft.has_numbers else ""
            yield Action(key, label, partial(self._digit, key))
        yield Action("space", "", lambda: None)  # between rows, as they would be written
        yield Action("right", "hex", partial(self._then, draft.step, 1), shown="←→")
        for key in ("left", "backspace"):
            yield Action(key, "", partial(self._then, draft.step, -1))
        if draft.has_terrains:
            yield Action("s", "numbers by the spiral", self._ask_spiral)

    def _then(self, change: Callable[..., None], value: object) -> None:
        self._after_a_one = False
        change(value)

    def _digit(self, digit: str) -> None:
        if self._after_a_one:
            self._after_a_one = False
            if digit in _TEENS:
                self.draft.set_number(_TEENS[digit])
        elif digit == "1":
            self._after_a_one = True
        else:
            self.draft.set_number(ONE_KEY_TEENS.get(digit) or int(digit))

    def _ask_spiral(self) -> None:
        self._asking_spiral = True

    def _spiral(self, start: str) -> None:
        self._asking_spiral = False
        if start:
            self.draft.number_by_spiral(start)

    def _lay(self) -> None:
        self._close()
        self._play(self.draft.move())

    def _close(self) -> None:
        self.is_open = False

"""Entering dice, the same way in every game: the faces' digits, or `*` to have the referee roll."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from referee import limits
from referee.prose import signed
from screens.frame.ink import ACCENT, Ink, ink, row
from screens.frame.keys import Act, Prompt

ROLL_FOR_ME = "*"


@dataclass
class Dice:
    """`done` gets the move's words for what was entered. With no `count`, Enter ends the entry."""

    done: Callable[[str], object]
    count: int | None = 1
    sides: int = 6
    modifiers: bool = False
    faces: list[int] = field(default_factory=list)
    bonus: int = 0

    @property
    def words(self) -> str:
        return " ".join([*map(str, self.faces), *([f"{self.bonus:+}"] if self.bonus else [])])

    def prompt(self, question: Ink, extra: Sequence[Act] = ()) -> Prompt:
        acts = [Act(str(face), "", partial(self._add, face)) for face in range(1, self.sides + 1)]
        faces = row(*(ink(f"[{face}]", "", str(face)) for face in range(1, self.sides + 1)))
        acts.append(Act("dice", faces, lambda: None, shown="die" if self.count == 1 else "dice"))
        if self.count is not None:
            acts.append(Act(ROLL_FOR_ME, "roll for me", self._roll))
        elif self.faces:
            acts.append(Act("enter", "done", self._finish))
        if self.faces:
            acts.append(Act("backspace", "", self.faces.pop))
        if self.modifiers:
            acts += [Act("+", "add 1", partial(self._modify, 1)), Act("-", "take 1", partial(self._modify, -1))]
        blanks = ["_"] * ((self.count or 0) - len(self.faces)) if self.count != 1 else []
        entered = " ".join([*map(str, self.faces), *blanks, *([signed(self.bonus)] if self.bonus else [])])
        return Prompt(row(question, "  ", ink(entered, ACCENT)), [*acts, *extra], stays=True)

    def _add(self, face: int) -> None:
        if len(self.faces) < limits.DICE:
            self.faces.append(face)
        if self.count is not None and len(self.faces) >= self.count:
            self._finish()

    def _modify(self, step: int) -> None:
        self.bonus += step

    def _roll(self) -> None:
        self.faces.clear()
        self._finish()

    def _finish(self) -> None:
        words, self.faces, self.bonus = self.words, [], 0
        self.done(words)

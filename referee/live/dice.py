"""Dice while they are entered."""

from dataclasses import dataclass, field

from referee.common import limits
from referee.common.prose import count, signed
from referee.live.offers.model import Roll


@dataclass
class Dice:
    faces: list[int] = field(default_factory=list)
    bonus: int = 0
    extra: int = 0  # dice more or fewer than the roll calls for

    def wanted(self, roll: Roll) -> int | None:
        return None if roll.dice is None else max(0, roll.dice + self.extra)

    def add(self, face: int) -> None:
        if len(self.faces) < limits.DICE:
            self.faces.append(face)

    def is_complete(self, roll: Roll) -> bool:
        wanted = self.wanted(roll)
        return wanted is not None and len(self.faces) >= wanted

    def move(self, roll: Roll, *, with_faces: bool = True) -> str:
        words = [roll.move, *map(str, self.faces if with_faces else ())]
        if self.bonus:
            words.append(f"{self.bonus:+}")
        if self.extra:
            words.append(f"dice{self.extra:+}")
        return " ".join(words)

    def spell(self, roll: Roll) -> str:
        """`4 2 _ +1`."""
        words = [str(face) for face in self.faces]
        if (wanted := self.wanted(roll)) and (wanted > 1 or self.extra):
            words += ["_"] * (min(wanted, limits.DICE) - len(self.faces))
        if self.bonus:
            words.append(signed(self.bonus))
        if self.extra:
            words.append(f"({count(abs(self.extra), 'die', 'dice')} {'more' if self.extra > 0 else 'fewer'})")
        return " ".join(words)

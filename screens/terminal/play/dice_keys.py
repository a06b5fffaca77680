"""Entering dice, the same way in every game: the faces' digits, or `*` to have the referee roll."""

from collections.abc import Callable, Iterator
from functools import partial

from referee.live.dice import Dice
from referee.live.offers.model import Roll
from screens.terminal.actions import Action
from screens.terminal.links import to_action
from screens.terminal.play.bindings import ROLL_FOR_ME
from screens.terminal.text import row, styled


def dice_actions(roll: Roll, dice: Dice, finish: Callable[[str], object]) -> Iterator[Action]:
    """`finish` gets the whole move."""

    def add(face: int) -> None:
        dice.add(face)
        if dice.is_complete(roll):
            finish(dice.move(roll))

    def change(bonus: int = 0, extra: int = 0) -> None:
        dice.bonus, dice.extra = dice.bonus + bonus, dice.extra + extra

    yield from face_actions(roll.sides, add, "die" if dice.wanted(roll) == 1 else "dice")
    if roll.dice is not None:
        yield Action(ROLL_FOR_ME, "roll for me", partial(finish, dice.move(roll, with_faces=False)))
    elif dice.faces:
        yield Action("enter", "done", partial(finish, dice.move(roll)))
    if dice.faces:
        yield Action("backspace", "", dice.faces.pop)
    if roll.modifiers:
        yield Action("+", "add 1", partial(change, bonus=1))
        yield Action("-", "take 1", partial(change, bonus=-1))
    if roll.extra_dice:
        yield Action(">", "a die more", partial(change, extra=1))
        yield Action("<", "a die fewer", partial(change, extra=-1))


def face_actions(sides: int, take: Callable[[int], object], shown: str = "die") -> Iterator[Action]:
    faces = range(1, sides + 1)
    for face in faces:
        yield Action(str(face), "", partial(take, face))
    buttons = row(*(styled(f"[{face}]", "", to_action(str(face))) for face in faces))
    yield Action("dice", buttons, lambda: None, shown=shown)

"""Which key takes which offer."""

from collections.abc import Mapping, Sequence
from string import ascii_letters
from typing import NamedTuple

from referee.live.offers import Offer

SEAT_KEYS = "123456789abc"
FREE_LETTERS = ascii_letters.replace("u", "").replace("U", "")  # undo and redo work at every question
ROLL_FOR_ME = "*"
_COMMON_ANSWERS = {"go-on": "enter", "for-me": ROLL_FOR_ME, "other": "o", "yes": "y"}
_BY_INITIAL = ("name", "place")


class Binding(NamedTuple):
    key: str
    label: str | None = None  # in place of the offer's own; empty, it is listed nowhere
    shown: str = ""


Bindings = Mapping[str, Binding]  # by offer id, in the footer's order


def keys(**by_offer: str) -> dict[str, Binding]:
    """`keys(boost_foe="v")` binds the offer `boost-foe`."""
    return {offer.replace("_", "-"): Binding(key) for offer, key in by_offer.items()}


def up_and_down(count: str, label: str, less: str, more: str) -> dict[str, Binding]:
    """A count's two offers share one entry in the footer."""
    shown = {"up": "↑↓", "right": "←→"}.get(more, f"{less} {more}")
    return {f"{count}-up": Binding(more, label, shown), f"{count}-down": Binding(less, "")}


def answer_keys(answers: Sequence[Offer], bound: Mapping[str, str], seats: Sequence[int]) -> list[str]:
    """A key for each answer. An empty one leaves it to the next free digit."""
    fixed = [_fixed_key(answer, bound, seats) for answer in answers]
    found: list[str] = []
    for answer, key in zip(answers, fixed, strict=True):
        if not key and answer.kind in _BY_INITIAL:
            letters = (letter for letter in answer.label.lower() if letter in FREE_LETTERS)
            key = next((letter for letter in letters if letter not in found and letter not in fixed), "")
        found.append("" if key in found else key)
    return found


def _fixed_key(answer: Offer, bound: Mapping[str, str], seats: Sequence[int]) -> str:
    if key := bound.get(answer.id) or _COMMON_ANSWERS.get(answer.id):
        return key
    if answer.kind == "seat" and answer.seat in seats:
        return SEAT_KEYS[seats.index(answer.seat)]
    if answer.kind == "number":
        return answer.value[-1]
    return answer.value.lower() if answer.kind == "hex" else ""

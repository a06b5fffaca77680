"""Which key takes which offer."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from string import ascii_letters
from typing import NamedTuple

from referee.engine.table import Seat
from referee.live.offers.model import Offer
from screens.terminal.actions import Action, Listed

_LAST_DIGIT = 9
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


def seat_keys(players: Iterable[Seat]) -> dict[str, Seat]:
    """A seat's key is its number. One past 9 is reached by Tab or a click."""
    return {str(seat.number): seat for seat in sorted(players, key=lambda s: s.number) if seat.number <= _LAST_DIGIT}


def seat_actions(
    players: Iterable[Seat], label: str, take: Callable[[Seat], object], listed: Listed = Listed.NOW, help: str = ""
) -> Iterator[Action]:
    """They share one entry in the footer."""
    seats = seat_keys(players)
    shown = f"1-{len(seats)}" if str(len(seats)) == max(seats, default="") else " ".join(seats)
    for index, (key, seat) in enumerate(seats.items()):
        yield Action(key, "" if index else label, partial(take, seat), listed, shown, help)


def answer_keys(answers: Sequence[Offer], bound: Mapping[str, str], players: Iterable[Seat]) -> list[str]:
    """A key for each answer. An empty one leaves it to the next free digit."""
    seats = {f"seat:{seat.id}": key for key, seat in seat_keys(players).items()}
    fixed = [_fixed_key(answer, {**seats, **bound}) for answer in answers]
    found: list[str] = []
    for answer, key in zip(answers, fixed, strict=True):
        if not key and answer.kind in _BY_INITIAL:
            letters = (letter for letter in answer.label.lower() if letter in FREE_LETTERS)
            key = next((letter for letter in letters if letter not in found and letter not in fixed), "")
        found.append("" if key in found else key)
    return found


def _fixed_key(answer: Offer, bound: Mapping[str, str]) -> str:
    if key := bound.get(answer.id) or _COMMON_ANSWERS.get(answer.id):
        return key
    if answer.kind == "number":
        return answer.value[-1]
    return answer.value.lower() if answer.kind == "hex" else ""

"""After a 7: saying who is short, and choosing the pieces that go."""

from functools import partial
from typing import TYPE_CHECKING

from referee.prose import count
from referee.settlers.attack import COVERS, in_paying_order, is_short
from referee.settlers.state import Settler
from screens.frame.ink import player, row
from screens.frame.keys import Act, Prompt
from screens.frame.play import move
from screens.settlers.building import pieces
from screens.settlers.layout import Spot
from screens.settlers.picking import Picker

if TYPE_CHECKING:
    from screens.settlers.table import Screen


def ask_who_is_short(at: "Screen") -> None:
    def ask_cards(seat: Settler) -> None:
        too_few = range(min(seat.damage, 10))
        acts = [Act(str(n), count(n, "card").split()[1], partial(at.play, move(seat, f"cards {n}"))) for n in too_few]
        more = Act("m", "more…", partial(at.form, "cards", seat))
        at.ask(f"{seat} owes {seat.damage}, and holds how many?", [*acts, more])

    owing = [seat for seat in in_paying_order(at.table) if seat.damage]
    if len(owing) == 1:
        ask_cards(owing[0])
    else:
        at.ask("Who is short?", at.player_acts(owing, ask_cards, lambda seat: f" (owes {seat.damage})"))


class Razing:
    """Stands for as long as someone is short."""

    def __init__(self, at: "Screen") -> None:
        self._at = at
        self._picker: tuple[object, Picker] | None = None

    def _kind(self, spot: Spot) -> str:
        return "road" if spot.kind == "side" else self._at.table.buildings[spot.name].kind

    def choices(self) -> list[str]:
        """The pieces that may go, cheapest first, while the prompt stands."""
        if not self._picker or self._picker[1] is not self._at.picker:
            return []
        legal = sorted((COVERS[self._kind(spot)], self._kind(spot), spot.name) for spot in self._picker[1].legal)
        return [f"{kind} {name} covers {covers}" for covers, kind, name in legal]

    def __call__(self) -> Prompt | None:
        at, table = self._at, self._at.table
        if not (seat := next((seat for seat in in_paying_order(table) if is_short(table, seat)), None)):
            return None
        if not self._picker or self._picker[0] is not at.desk.entries[-1]:
            picker = Picker(at, pieces(table, seat), lambda spot: move(seat, f"raze {self._kind(spot)} {spot.name}"))
            picker.likely = sorted(picker.legal, key=lambda spot: COVERS[self._kind(spot)])[:1]
            self._picker = at.desk.entries[-1], picker
        road = Act("d", f"a road, for {COVERS['road']}", partial(at.play, move(seat, "raze road")))
        return self._picker[1].prompt(
            row(player(seat), " must destroy a piece:"),
            [road] if not table.has("roads") else [],
            lambda spot: f" {self._kind(spot)}, covers {COVERS[self._kind(spot)]}",
        )

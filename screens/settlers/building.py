"""Putting pieces on the board, and taking them off."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from referee.settlers.building import starting_piece
from referee.settlers.geometry import HEXES
from referee.settlers.spots import describe_corner
from referee.settlers.state import FULL, Settler, SettlersTable
from screens.frame.ink import player, row
from screens.frame.keys import Act, Prompt
from screens.frame.play import move
from screens.settlers.layout import SPOTS, Spot
from screens.settlers.picking import Picker

if TYPE_CHECKING:
    from screens.settlers.table import Screen

# By verb: the kind of spot that it takes, and what the player puts there.
_PIECES = {
    "settle": ("corner", "settlement"),
    "city": ("corner", "city"),
    "road": ("side", "road"),
    "soldier": ("hex", "Soldier"),
}


def pieces(table: SettlersTable, owner: Settler | None = None) -> list[Spot]:
    corners, sides = (table.buildings_of(owner), table.roads_of(owner)) if owner else (table.buildings, table.roads)
    return [s for s in SPOTS["corner"] if s.name in corners] + [s for s in SPOTS["side"] if s.name in sides]


def build(at: "Screen", verb: str) -> None:
    kind, piece = _PIECES[verb]
    picker = Picker(at, SPOTS[kind], lambda spot: move(at.seat, f"{verb} {spot.name}"))
    at.keep_asking(lambda: picker.prompt(row(player(at.seat), f"'s {piece}:"), list(at.tab_acts(1))))


def _clearing(spot: Spot) -> str:
    return f"clear {'road ' if spot.kind == 'side' else ''}{spot.name}"


def clear(at: "Screen") -> None:
    at.keep_asking(partial(Picker(at, pieces(at.table), _clearing).prompt, "Take off which piece?"))


def place_starting_pieces(at: "Screen") -> None:
    def move_at(spot: Spot) -> str:
        seat, verb, _ = starting_piece(at.table) or (at.seat, "settle", "")
        return move(seat, f"{verb} {spot.name}")

    pickers = {verb: Picker(at, SPOTS[_PIECES[verb][0]], move_at, stays=True) for verb in ("settle", "road")}

    def ask() -> Prompt | None:
        if not (due := starting_piece(at.table)):
            return None
        seat, verb, nth = due
        return replace(pickers[verb].prompt(row(player(seat), f"'s {nth} {_PIECES[verb][1]}:")), holds=True)

    at.keep_asking(ask)


def ask_hex(at: "Screen") -> None:
    acts = [Act(name.lower(), "", partial(offer, at, Spot("hex", name))) for name in HEXES]
    at.ask("Correct the zombies on which hex? Type its letter, or click it.", acts)


def offer(at: "Screen", spot: Spot) -> None:
    """What can be done at a spot that was clicked."""
    table, name = at.table, spot.name
    building = table.buildings.get(name) if spot.kind == "corner" else None
    seat = table.seat(building.owner) if building and not table.seat(building.owner).gone else at.seat
    remove = Act("x", "take it off", partial(at.play, _clearing(spot)))

    def act(key: str, verb: str) -> Act:
        return Act(key, f"{seat}'s {_PIECES[verb][1]}", partial(at.play, move(seat, f"{verb} {name}")))

    if spot.kind == "hex":
        acts = [Act(str(n), "●" * n or "none", partial(at.play, f"zombies {name} {n}")) for n in range(FULL + 1)]
        at.ask(f"How many zombies are on {table.describe(name)}?", [*acts, act("k", "soldier")])
    elif spot.kind == "side":
        at.ask(f"On the side {name}:", [remove if name in table.roads else act("d", "road")])
    else:
        acts = [act("c", "city")] if not building or not building.city else []
        at.ask(f"On {describe_corner(table, name)}:", [*acts, remove] if building else [act("s", "settle"), *acts])

"""Laying the board."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from referee.common.errors import Invalid
from referee.common.prose import count, listed
from referee.games.settlers.rules import geometry
from referee.games.settlers.state import DESERT, RESOURCES, Call, Hex
from referee.language import arguments as arg
from referee.language.names import pick
from referee.language.picks import one_of_named
from referee.language.verbs import Verbs, Who
from referee.language.words import Word

verbs = Verbs()
Tile = tuple[str, int | None]
TERRAINS = Counter({"ore": 3, "wool": 4, "lumber": 4, "grain": 4, "brick": 3, DESERT: 1})
INITIALS = {terrain[0]: terrain for terrain in TERRAINS}
SPIRAL_TOKENS = (5, 2, 6, 3, 8, 10, 9, 12, 11, 4, 8, 10, 9, 4, 5, 6, 3, 11)
OTHER_NAMES = {
    name: resource
    for resource, names in zip(
        RESOURCES,
        ("mountains stone rock", "sheep pasture", "wood forest", "wheat fields", "clay hills"),
        strict=True,
    )
    for name in names.split()
}
_BEGINNER = zip("owlgbwbgldlologwbgw", (10, 2, 9, 12, 6, 4, 10, 9, 11, None, 3, 8, 8, 3, 4, 5, 5, 6, 11), strict=True)
BEGINNER: list[Tile] = [(INITIALS[initial], number) for initial, number in _BEGINNER]
_HOT = (6, 8)


class _Tiles(arg.Arg):
    """`ore10` or `desert`."""

    shaped = False

    @property
    def notation(self) -> str:
        return "ore10 wool2 desert"

    def claims(self, word: Word) -> bool:
        return True

    def read(self, word: Word, scope: arg.Scope) -> tuple[Any, str]:
        match = re.fullmatch(r"([a-z]+)([0-9]*)", word.key)
        if not match:
            raise Invalid(f"“{word.text}” is no hex: write its terrain and number, as in ore10.")
        choices = [*INITIALS.items(), *((name, name) for name in TERRAINS), *OTHER_NAMES.items()]
        terrain = pick(match[1], choices, "terrain")[1]
        number = int(match[2]) if match[2] else None
        possible = [None] if terrain == DESERT else range(2, 13)
        if number not in possible:
            raise Invalid(f"“{word.text}” is no hex: the desert has no number, and the others have one from 2 to 12.")
        return (terrain, number), written((terrain, number))


def written(tile: Tile) -> str:
    return f"{tile[0]}{tile[1] or ''}"


def miscounts(tiles: Sequence[Tile], *, numbers: bool = True) -> list[str]:
    """Which terrains and numbers there are too many or too few of."""
    terrains, tokens = Counter(terrain for terrain, _ in tiles), Counter(number for _, number in tiles)
    off = [f"{terrains[name]} {name} instead of {due}" for name, due in TERRAINS.items() if terrains[name] != due]
    due = Counter(SPIRAL_TOKENS)
    spelt = {n: count(tokens[n], f"hex with {n}", f"hexes with {n}") for n in range(2, 13) if tokens[n] != due[n]}
    return off + [f"{words} instead of {due[n]}" for n, words in spelt.items() if numbers]


def by_spiral(terrains: Sequence[str], start: str) -> list[Tile]:
    terrain_at = dict(zip(geometry.HEXES, terrains, strict=True))
    numbers = dict(zip((h for h in geometry.spiral(start) if terrain_at[h] != DESERT), SPIRAL_TOKENS, strict=False))
    return [(terrain, numbers.get(name)) for name, terrain in terrain_at.items()]


def _require_nineteen(given: int) -> None:
    if given != len(geometry.HEXES):
        raise Invalid(f"A board has {len(geometry.HEXES)} hexes, and that is {given}.")


@verbs.add("board", "Lay the beginners' board.", arg.keyword("beginner"), who=Who.NOBODY)
def beginner(call: Call) -> None:
    lay(call, BEGINNER)


@verbs.add("board", "Lay a random board, with the 6s and 8s apart.", arg.keyword("random"), who=Who.NOBODY)
def random(call: Call) -> None:
    terrains = call.shuffled(list(TERRAINS.elements()))
    land = [name for name, terrain in zip(geometry.HEXES, terrains, strict=True) if terrain != DESERT]
    while True:
        numbers = dict(zip(land, call.shuffled(SPIRAL_TOKENS), strict=True))
        hot = {name for name, number in numbers.items() if number in _HOT}
        if all(hot.isdisjoint(geometry.NEIGHBOURS[name]) for name in hot):
            break
    tiles = [(terrain, numbers.get(name)) for name, terrain in zip(geometry.HEXES, terrains, strict=True)]
    call.record("_random", *map(written, tiles))
    lay(call, tiles)


@verbs.add(
    "board",
    "Lay the terrains by their initials, and the numbers by the spiral.",
    arg.keyword("spiral"),
    one_of_named("start", geometry.SPIRAL_STARTS, label="corner hex"),
    arg.Name("initials", label="19 of o w l g b d", many=True),
    who=Who.NOBODY,
)
def spiral(call: Call, start: str, initials: list[str]) -> None:
    letters = "".join(initials).lower().replace(" ", "")
    if strays := sorted(set(letters) - set(INITIALS)):
        raise Invalid(f"{listed(strays)} is no terrain's initial: use {listed(INITIALS, 'or')}.")
    _require_nineteen(len(letters))
    lay(call, by_spiral([INITIALS[letter] for letter in letters], start))


@verbs.add("board", "Lay a board hex by hex, in reading order.", _Tiles("tiles", many=True), who=Who.NOBODY)
def lay(call: Call, tiles: Sequence[Tile]) -> None:
    table = call.table
    _require_nineteen(len(tiles))
    zombies = {name: tile.zombies for name, tile in table.hexes.items()}
    in_use = table.begun or table.buildings or table.roads or any(zombies.values())
    call.require(not in_use, "setup.board", "The board can't change after a roll or a piece. Amend its entry instead.")
    off = miscounts(tiles)
    call.require(not off, "setup.board", f"That board has {listed(off)}.")
    table.hexes = {
        name: Hex(terrain=terrain, number=number, zombies=zombies.get(name, 0))
        for name, (terrain, number) in zip(geometry.HEXES, tiles, strict=True)
    }
    call.say("The board is laid.", "setup.board")

"""Places as an event card names them. A card can't know the map, nor where anybody stands."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from referee.common.errors import Invalid
from referee.games.walking_dead.state import DECKS, PLACES, Survivor, WalkingDeadTable
from referee.language import arguments as arg
from referee.language.picks import one_of_named
from referee.language.words import Word


class Extreme(NamedTuple):
    of: Callable[[Iterable[int]], int]
    field: str  # of a place
    words: str


HERE = "here"
ONE_OF_THEM = {
    "most": Extreme(max, "walkers", "the most walkers"),
    "fewest": Extreme(min, "walkers", "the fewest walkers"),
    "thickest": Extreme(max, "deck", "the most cards"),
    "thinnest": Extreme(min, "deck", "the fewest cards"),
}
SEVERAL = {"occupied": "each place with a hero", "empty": "each place with no hero", "every": "each place"}
_DESCRIBED = {"leader": "the leader's place", **SEVERAL}
_DESCRIBED |= {name: f"the place with {extreme.words}" for name, extreme in ONE_OF_THEM.items()}
_NAMED = one_of_named("place", (*PLACES, HERE, *DECKS), also={"town": "city", "ally": "allies"})


class Anywhere(arg.Arg):
    """Nobody who writes `all` means the allies."""

    shaped = False

    def read(self, word: Word, scope: arg.Scope) -> tuple[Any, str]:
        if word.key == "all" or (word.key in SEVERAL and self.key == "target"):
            raise Invalid(f"That step takes one place, not {word.key}. Give a step for each.")
        return (word.key, word.key) if word.key in _DESCRIBED else _NAMED.read(word, scope)


def described(name: str, preposition: str = "at") -> str:
    if name == HERE:
        return HERE if preposition == "at" else f"{preposition} {HERE}"
    return f"{preposition} {_DESCRIBED.get(name, f'the {name} deck' if name in DECKS else f'the {name}')}"


def places_called(table: WalkingDeadTable, player: Survivor, name: str) -> list[str]:
    """For `ONE_OF_THEM`, all that are tied."""
    if name in PLACES:
        return [name]
    if name in (HERE, "leader"):
        return [table.where(player if name == HERE else table.leader).name]
    if extreme := ONE_OF_THEM.get(name):
        counts = {place.name: getattr(place, extreme.field) for place in table.places}
        return [place for place, number in counts.items() if number == extreme.of(counts.values())]
    if name == "every":
        return [place.name for place in table.places]
    if name in SEVERAL:
        if not table.tracked:
            raise Invalid("That card turns on where the heroes stand, and none is on the map.")
        return [place.name for place in table.places if bool(table.defenders(place)) == (name == "occupied")]
    if not table.mapped:
        raise Invalid(f"There is no map yet, so the {name} deck lies nowhere. Lay the map, or name the place.")
    return [place.name for place in table.places if place.resource == name]

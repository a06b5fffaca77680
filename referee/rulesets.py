"""The registry of rulesets. It names their code by package, so that only the game in play is imported."""

from collections.abc import Collection
from importlib import import_module
from pkgutil import get_data
from typing import TYPE_CHECKING, Any, NamedTuple

from referee.language.names import pick

if TYPE_CHECKING:
    from referee.engine import Engine


class Option(NamedTuple):
    name: str
    help: str
    takes_number: bool = False


class Ruleset(NamedTuple):
    """`package` names the folders in referee/ and screens/ and the files in data/. `parts` are the
    pieces of that package's game that this ruleset always has; an option that is on counts as one more."""

    id: str
    title: str
    blurb: str
    package: str
    seats: range
    options: tuple[Option, ...]
    parts: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()

    @property
    def engine(self) -> "Engine[Any, Any]":
        engine: Engine[Any, Any] = import_module(f"referee.{self.package}.engine").ENGINE
        return engine

    @property
    def example(self) -> str:
        return read_data("examples", f"{self.id}.txt")


def read_data(folder: str, name: str) -> str:
    """Through `pkgutil`, which imports in a fraction of the time that `importlib.resources` takes."""
    return (get_data("referee_data", f"{folder}/{name}") or b"").decode()


_EPIC = Option("epic", "Play to Level 20; both 19 and 20 need a kill.")

RULESETS = {
    ruleset.id: ruleset
    for ruleset in (
        Ruleset(
            "munchkin-zombies",
            "Munchkin Zombies",
            "Mojos, Powers and brains.",
            "munchkin",
            range(3, 7),
            (Option("mixed", "Shuffled with other sets: Races and Classes too."), _EPIC),
            parts=("mojos",),
        ),
        Ruleset(
            "munchkin",
            "Munchkins & Mazes",
            "Classic Munchkin: Races and Classes.",
            "munchkin",
            range(3, 7),
            (_EPIC,),
            parts=("races",),
            aliases=("mazes",),
        ),
        Ruleset(
            "zombie-munchkin",
            "Night of the Living Munchkin",
            "Classic Munchkin, where a bite turns you.",
            "munchkin",
            range(3, 7),
            (
                Option("evolving", "From Level 5 a zombie may have one melee weapon."),
                Option("rage", "Zombies have +3 strength, but no +1 to run."),
                _EPIC,
            ),
            parts=("races", "zombies"),
        ),
        Ruleset(
            "zombie-settlers",
            "Zombie Settlers",
            "Catan with zombies in place of the robber.",
            "settlers",
            range(3, 5),
            (
                Option("roads", "Enter roads too; the Longest Road is counted for you."),
                Option("safe-desert", "Zombies never spread into the desert."),
                Option("discard-on-seven", "After an attack, hands over seven discard half."),
            ),
        ),
        Ruleset(
            "walking-dead",
            "The Walking Dead: The Best Defense",
            "Hold four places for twelve rounds.",
            "walking_dead",
            range(1, 5),
            (
                Option("hardcore", "The first death loses the game."),
                Option("expert", "Hidden events, and no table talk during a round."),
                Option("fixed-leader", "One player leads throughout."),
                Option("events-last", "The leader plays events after everyone else."),
                Option("secret-goals", "If the group loses, a met goal still wins."),
                Option("two-survivors", "Two heroes must be on the map at the end."),
                Option("deck", "Cards in each deck at the start, if not 25.", takes_number=True),
            ),
        ),
    )
}

# A part that an option brings under another name.
OPTION_PARTS = {"mixed": "races"}


def find_ruleset(name: str) -> Ruleset:
    choices = [(label, ruleset) for ruleset in RULESETS.values() for label in (ruleset.id, *ruleset.aliases)]
    return pick(name, choices, "ruleset")[1]


def parts_of(ruleset: str, options: Collection[str]) -> set[str]:
    """Everything that is switched on in a game: the ruleset's own parts, and its options."""
    return {*RULESETS[ruleset].parts, *options, *(OPTION_PARTS[name] for name in options if name in OPTION_PARTS)}

"""The map, with its decks and walkers."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from referee.common.errors import Invalid
from referee.common.prose import count, listed
from referee.games.walking_dead.state import DECKS, PLACES, Call, Place, WalkingDeadTable
from referee.language import arguments as arg
from referee.language.picks import one_of_named
from referee.language.verbs import Verbs, Who
from referee.language.words import Word

verbs = Verbs()
BLACK_DIE = 3  # its highest face
PLACE = one_of_named("place", PLACES, also={"town": "city"})
_DECK = one_of_named("deck", DECKS, also={"ally": "allies"})


class _Pair(arg.Arg):
    """`prison:ammo`."""

    @property
    def notation(self) -> str:
        return "PLACE:DECK"

    def claims(self, word: Word) -> bool:
        return ":" in word.key

    def read(self, word: Word, scope: arg.Scope) -> tuple[Any, str]:
        place, _, deck = word.key.partition(":")
        pair = PLACE.read(Word(place), scope)[0], _DECK.read(Word(deck), scope)[0]
        return pair, ":".join(pair)

    def options(self, scope: arg.Scope) -> list[str]:
        return [f"{place}:{deck}" for place in PLACES for deck in DECKS]


def empty_map(table: WalkingDeadTable) -> None:
    table.places = [Place(name=name, deck=table.options.deck) for name in PLACES]


def take_equipment(table: WalkingDeadTable, cards: int) -> None:
    for place in table.places:
        if place.resource == "equipment":
            place.deck = max(0, place.deck - cards)


@verbs.add("map", "Lay the square, in reading order.", _Pair("pairs", label="four places", many=True), who=Who.NOBODY)
def lay_map(call: Call, pairs: Sequence[tuple[str, str]]) -> None:
    table = call.table
    if sorted(name for name, _ in pairs) != sorted(PLACES):
        raise Invalid(f"A map has each of {listed(PLACES)} once.")
    if sorted(deck for _, deck in pairs) != sorted(DECKS):
        raise Invalid(f"A map has each of the decks {listed(DECKS)} once.")
    take_equipment(table, -table.weapons_dealt)
    table.places = [table.place(name) for name, _ in pairs]
    for place, (_, deck) in zip(table.places, pairs, strict=True):
        place.resource = deck
    take_equipment(table, table.weapons_dealt)
    one, two, three, four = (f"{name} ({deck})" for name, deck in pairs)
    call.say(f"The map: {one} and {two} above {three} and {four}.", "setup.map")


@verbs.add("map", "Lay the square at random.", arg.keyword("random"), who=Who.NOBODY)
def random_map(call: Call) -> None:
    pairs = list(zip(call.shuffled(PLACES), call.shuffled(DECKS), strict=True))
    call.record("_random", *map(":".join, pairs))
    lay_map(call, pairs)


@verbs.add("walkers", "Set or change the walkers at a place.", PLACE, arg.Amount("amount"), who=Who.NOBODY)
def walkers(call: Call, place: str, amount: arg.Change) -> None:
    there = call.table.place(place)
    before = there.walkers
    there.set_walkers(arg.within(amount.to(before)))
    call.say(f"Walkers at {there}: {before} → {there.walkers}.")


@verbs.add("walkers", "Set or change the walkers everywhere.", arg.keyword("all"), arg.Amount("amount"), who=Who.NOBODY)
def walkers_everywhere(call: Call, amount: arg.Change) -> None:
    for place in call.table.places:
        place.set_walkers(arg.within(amount.to(place.walkers)))
    call.say(f"Walkers: {listed(f'{place.walkers} at {place}' for place in call.table.places)}.")


@verbs.add(
    "walkers",
    "Move some walkers, or all, to another place.",
    PLACE,
    arg.keyword("to"),
    replace(PLACE, key="target", label="where they go"),
    arg.Number("number", label="how many, if not all", optional=True),
    who=Who.NOBODY,
)
def move_walkers(call: Call, place: str, target: str, number: int | None = None) -> None:
    here, there = call.table.place(place), call.table.place(target)
    if here is there:
        call.say(f"The walkers are at {there} already.")
        return
    moving, risen = here.walkers if number is None else min(number, here.walkers), here.risen
    here.set_walkers(here.walkers - moving)
    there.walkers, there.risen = arg.within(there.walkers + moving), there.risen + risen - here.risen
    call.say(f"{count(moving, 'walker')} from {here} ({here.walkers} left) to {there} ({there.walkers} now).")


@verbs.add(
    "walkers",
    "Start each place with 1 to 3 walkers, by the black die.",
    arg.keyword("roll"),
    arg.dice(many=True, sides=BLACK_DIE),
    who=Who.NOBODY,
)
def roll_walkers(call: Call, dice: Sequence[int] = ()) -> None:
    places = call.table.places
    dice = dice or call.dice("dice", len(places), sides=BLACK_DIE)
    if len(dice) != len(places):
        raise Invalid(f"Give one die for each of the {len(places)} places, not {len(dice)}.")
    for place, die in zip(places, dice, strict=True):
        place.set_walkers(die)
    call.say(f"Walkers: {listed(f'{place.walkers} at {place}' for place in places)}.", "setup.walkers")


@verbs.add("deck", "Set or change the cards left in a place's deck.", PLACE, arg.Amount("amount"), who=Who.NOBODY)
def deck(call: Call, place: str, amount: arg.Change) -> None:
    there = call.table.place(place)
    before, there.deck = there.deck, max(0, amount.to(there.deck))
    call.say(f"The {there.name}'s deck: {before} → {there.deck}.")

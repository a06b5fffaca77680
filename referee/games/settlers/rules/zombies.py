"""Placing and spreading zombies."""

from fractions import Fraction

from referee.common.errors import Invalid
from referee.common.prose import count, listed, percent
from referee.games.settlers.rules.geometry import NEIGHBOURS
from referee.games.settlers.rules.spots import HEX, HexCount
from referee.games.settlers.state import DESERT, FULL, Call, SettlersTable
from referee.language import arguments as arg
from referee.language.verbs import Verbs, Who

verbs = Verbs()
CHANCES = {total: Fraction(6 - abs(total - 7), 36) for total in range(2, 13)}


def would_add(table: SettlersTable, name: str) -> list[str]:
    """The hexes that gain a zombie when one is placed on this hex."""
    if table.hexes[name].zombies < FULL:
        return [name]
    shunned = DESERT if table.options.safe_desert else None
    return [n for n in NEIGHBOURS[name] if table.hexes[n].zombies < FULL and table.hexes[n].terrain != shunned]


def require_no_choice(call: Call) -> None:
    """Forced, the zombie is never placed."""
    table = call.table
    why = f"The last roll's zombie still has to go on {listed(map(table.describe, table.choice), 'or')}."
    call.require(not table.choice, "zombies.place", why)
    table.choice = []


def place_for(call: Call, number: int, chosen: str | None) -> None:
    table = call.table
    candidates = table.numbered(number)
    useful = [name for name in candidates if would_add(table, name)]
    if chosen:
        why = f"{table.describe(chosen)} has no {number}: the zombie goes on {listed(candidates, 'or')}."
        if call.require(chosen in candidates, "zombies.place", why):
            why = f"A zombie on {chosen} would add nothing, so it must go on {listed(useful, 'or')}."
            call.require(chosen in useful or not useful, "zombies.must-add", why)
    elif len(useful) > 1:
        table.choice = useful
        call.say(f"{table.current} picks where the zombie goes: {listed(map(table.describe, useful), 'or')}.")
        call.cite("zombies.place")
        return
    target = chosen or next(iter(useful), None)
    added = would_add(table, target) if target else []
    for name in added:
        table.hexes[name].zombies += 1
    if not target or not added:
        call.say("No hex has room, so no zombie is placed.", "zombies.must-add")
    elif added == [target]:
        call.say(f"Put a zombie on {table.describe(target)}.", "zombies.place")
    else:
        call.say(f"{table.describe(target)} is full: put a zombie on {listed(added)}.", "zombies.spread")
    call.cite("zombies.must-add" if len(useful) < len(candidates) else "")
    call.report(added=added)
    if table.roll:
        table.roll.added = added


@verbs.add("place", "Choose which of two hexes gets the zombie.", HEX, who=Who.NOBODY)
def place(call: Call, tile: str) -> None:
    table = call.table
    if not table.choice or not table.roll:
        raise Invalid("No zombie is waiting to be placed.")
    table.choice = []
    place_for(call, table.roll.total, tile)


@verbs.add("zombies", "Correction: the zombies on one hex.", HEX, arg.Amount("amount"), who=Who.NOBODY)
def set_one(call: Call, tile: str, amount: arg.Change) -> None:
    set_many(call, [(tile, amount)])


@verbs.add("zombies", "Correction: the zombies on several hexes.", HexCount("changes", many=True), who=Who.NOBODY)
def set_many(call: Call, changes: list[tuple[str, arg.Change]]) -> None:
    table = call.table
    for name, change in changes:
        tile = table.hexes[name]
        zombies = change.to(tile.zombies)
        if zombies < 0:
            raise Invalid(f"{table.describe(name)} has only {count(tile.zombies, 'zombie')}.")
        why = f"{table.describe(name)} can't hold {zombies}: the most is {FULL}."
        call.require(zombies <= max(FULL, tile.zombies), "zombies.limit", why)
        tile.zombies = zombies
    call.say(f"Zombies: {listed(f'{table.hexes[name].zombies} on {name}' for name, _ in changes)}.")


def chances(table: SettlersTable) -> tuple[Fraction, Fraction]:
    """Of a spread, and of an overrun, on the next roll."""
    clean, spreading, overrunning = set(table.clean), set[int](), set[int]()
    for name, tile in table.hexes.items():
        if tile.number and tile.number != 7:
            added = would_add(table, name)
            if added and added != [name]:
                spreading.add(tile.number)
            if clean <= set(added):
                overrunning.add(tile.number)
    spread, overrun = (sum((CHANCES[n] for n in numbers), Fraction(0)) for numbers in (spreading, overrunning))
    return spread, overrun


@verbs.add("odds", "How likely is a spread or an overrun on the next roll?", who=Who.NOBODY, question=True)
def odds(call: Call) -> None:
    call.table.require_board()
    spread, overrun = chances(call.table)
    call.say(f"On the next roll, a spread: {spread} ({percent(spread)}). An overrun: {overrun} ({percent(overrun)}).")
    call.cite("zombies.spread", "end.overrun")
    call.report(spread=str(spread), overrun=str(overrun))

"""What the table can't see at a glance: who is in danger, when a deck falls, and the chance of clearing a place."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import ceil

from referee.common import limits
from referee.common.prose import listed, total
from referee.games.walking_dead.cards.equipment_words import can_cancel
from referee.games.walking_dead.rules.combat import KILLS_AT, Plan, attackers, ways_to_roll
from referee.games.walking_dead.rules.walkers import life_at
from referee.games.walking_dead.state import Place, WalkingDeadTable, hero_of

Throw = tuple[int, int]  # dice, and what is added to them


def has_attacked(table: WalkingDeadTable) -> bool:
    """The walkers, this round."""
    return table.swarmed or table.phase == "rest"


def coming(table: WalkingDeadTable, place: Place) -> int:
    """The damage that this round still holds for a place."""
    return place.waiting if table.swarmed else place.threat


def _deck_bears(table: WalkingDeadTable, place: Place) -> int:
    """The most damage that leaves its deck standing. Heroes there take it first."""
    return life_at(table, place) + max(place.deck, 1) - 1


def _heroes_bear(table: WalkingDeadTable, place: Place) -> int:
    """The most damage that can leave every hero there alive."""
    return life_at(table, place) - len(table.defenders(place))


def deck_runs_out(table: WalkingDeadTable, place: Place) -> bool:
    return coming(table, place) > _deck_bears(table, place)


def _someone_dies(table: WalkingDeadTable, place: Place) -> bool:
    return bool(table.defenders(place)) and coming(table, place) > _heroes_bear(table, place)


def is_deadly(table: WalkingDeadTable, place: Place) -> bool:
    """A hero there, or its deck, won't survive this round as things stand."""
    return deck_runs_out(table, place) or _someone_dies(table, place)


def falls(table: WalkingDeadTable, place: Place) -> int | None:
    """The round in which its deck would run out, if no hero stood there and nothing changed."""
    left = place.deck - (0 if has_attacked(table) else place.threat)
    if left <= 0:
        return table.round
    if not place.later_threat:
        return None
    fatal = table.round + ceil(left / place.later_threat)
    return fatal if fatal <= table.options.rounds else None


def dangers(table: WalkingDeadTable, first: str | None = None) -> list[str]:
    """Place by place, beginning with `first`."""
    found = []
    for place in sorted(table.places, key=lambda place: place.name != first):
        damage, life, heroes = coming(table, place), life_at(table, place), table.defenders(place)
        if heroes and damage >= life:
            unless = _unless(table, place, bearable=life - 1)
            found.append(f"{listed(player.hero for player in heroes)} will die at {place}{unless}.")
        elif _someone_dies(table, place):
            unless = _unless(table, place, bearable=_heroes_bear(table, place))
            found.append(f"Someone will die at {place}{unless}.")
        if deck_runs_out(table, place):
            unless = _unless(table, place, bearable=_deck_bears(table, place))
            found.append(f"The {place.name}'s deck will run out{unless if table.tracked else ' if nobody defends it'}.")
        elif place.deck == 1:
            found.append(f"One more card from {place} loses the game.")
        elif falls(table, place) == table.round + 1:
            found.append(f"Undefended, the {place.name}'s deck falls next round.")
    return found


def _unless(table: WalkingDeadTable, place: Place, bearable: int) -> str:
    """What could still bring the damage there down to `bearable`."""
    armour = sum(can_cancel(card) for player in table.defenders(place) for card in hero_of(player).items)
    ways = ["walkers are killed"] if _attacks_at(table, place) else []
    if coming(table, place) - armour <= bearable:
        ways.append("armour is used")
    return f" unless {listed(ways, 'or')}" if ways else ""


def _attacks_at(table: WalkingDeadTable, place: Place) -> list[Plan]:
    """Those that can still be made there this round, each hero's with the weapon that does most on average."""
    best: dict[int, Plan] = {}
    plans = [] if has_attacked(table) else [pair for pair in attackers(table) if pair[1].place is place]
    for player, plan in sorted(plans, key=lambda pair: (3.5 * pair[1].dice + total(pair[1].terms), pair[1].ranged)):
        best[player.id] = plan
    return list(best.values())


def chance_to_clear(table: WalkingDeadTable, place: Place) -> Fraction | None:
    """With everyone there attacking, and no allies spent. None if nobody can."""
    plans = _attacks_at(table, place)
    if not plans or sum(plan.dice for plan in plans) > limits.DICE:
        return None
    melee, ranged = (
        tuple((p.dice, total(p.terms)) for p in plans if p.ranged is is_ranged) for is_ranged in (False, True)
    )
    return _chance_to_kill(place.walkers, melee, ranged, place.ranged % KILLS_AT)


@lru_cache(maxsize=64)
def _chance_to_kill(walkers: int, melee: tuple[Throw, ...], ranged: tuple[Throw, ...], head_start: int) -> Fraction:
    """Each step maps an outcome to the number of rolls that give it."""
    pooled = {head_start: 1}
    for throw in ranged:
        pooled = _added(pooled, _damage(throw))
    kills = _kills(pooled)
    for throw in melee:
        kills = _added(kills, _kills(_damage(throw)))
    return Fraction(sum(ways for killed, ways in kills.items() if killed >= walkers), sum(kills.values()))


def _damage(throw: Throw) -> dict[int, int]:
    found: Counter[int] = Counter()
    for pips, ways in enumerate(ways_to_roll(throw[0])):
        found[max(0, pips + throw[1])] += ways
    return found


def _kills(damage: dict[int, int]) -> dict[int, int]:
    found: Counter[int] = Counter()
    for amount, ways in damage.items():
        found[amount // KILLS_AT] += ways
    return found


def _added(one: dict[int, int], other: dict[int, int]) -> dict[int, int]:
    found: Counter[int] = Counter()
    for (first, these), (second, those) in product(one.items(), other.items()):
        found[first + second] += these * those
    return found

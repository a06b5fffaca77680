"""The heroes' attacks, and their exact odds."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import accumulate

from referee.common import limits
from referee.common.errors import Invalid
from referee.common.prose import Term, count, listed, percent, spell_sum, total
from referee.games.walking_dead.rules.heroes import BONUS, EXTRA_DICE, held
from referee.games.walking_dead.rules.places import PLACE
from referee.games.walking_dead.state import Attack, Call, Equipment, Place, Survivor, WalkingDeadTable, hero_of
from referee.language import arguments as arg
from referee.language.verbs import Verbs, Who

verbs = Verbs()
KILLS_AT = 5
_WEAPON = held(lambda hero: hero.weapons, "weapon", optional=True)


@cache
def ways_to_roll(dice: int) -> list[int]:
    """How many rolls of this many dice give each total."""
    if not dice:
        return [1]
    fewer = ways_to_roll(dice - 1)
    return [sum(fewer[max(0, pips - 6) : pips]) for pips in range(6 * dice + 1)]


@dataclass(frozen=True)
class Plan:
    """An attack before the dice fall."""

    weapon: Equipment
    place: Place
    dice: int
    terms: list[Term]

    @property
    def ranged(self) -> bool:
        return self.weapon.range == "ranged"

    def at_least(self) -> list[Fraction]:
        """The chance of killing at least 1, 2, … of the walkers there."""
        head_start = self.place.ranged % KILLS_AT if self.ranged else 0
        exactly = [0] * (self.place.walkers + 1)
        for pips, number in enumerate(ways_to_roll(self.dice)):
            damage = head_start + max(0, pips + total(self.terms))
            exactly[min(self.place.walkers, damage // KILLS_AT)] += number
        from_the_most_kills = accumulate(reversed(exactly[1:]))
        return [Fraction(number, 6**self.dice) for number in reversed(list(from_the_most_kills))]


def plan(table: WalkingDeadTable, player: Survivor, weapon: Equipment | None, bonus: int = 0, extra: int = 0) -> Plan:
    hero, place, leader = hero_of(player), table.where(player), table.leader.hero
    if not weapon and len(hero.weapons) != 1:
        raise Invalid(f"Say which weapon: {listed(hero.weapons, 'or')}." if hero.weapons else f"{hero} has no weapon.")
    weapon = weapon or hero.weapons[0]
    cards = [weapon, *(card for card in hero.items if card.only in (None, weapon.range))]
    dice = max(0, extra + sum(card.dice for card in cards) + (leader.dice if leader else 0))
    terms = [Term(card.name, card.bonus) for card in cards] + [Term("extra", bonus)]
    if leader:
        terms.append(Term(f"{leader}'s lead", leader.bonus, "leader.ability"))
    return Plan(weapon, place, dice, [term for term in terms if term.value])


def attackers(table: WalkingDeadTable) -> list[tuple[Survivor, Plan]]:
    """Who can still attack, with each weapon that they could use."""
    return [
        (seat, plan(table, seat, weapon))
        for seat in table.present
        if (hero := seat.hero) and hero.place and not hero.attack and table.place(hero.place).walkers
        for weapon in hero.usable_weapons
    ]


def _require_few(dice: int) -> None:
    if dice > limits.DICE:
        raise Invalid(f"The limit is {limits.DICE} dice in one attack.")


def start_combat(call: Call) -> None:
    table = call.table
    if table.phase == "turns":
        table.phase, table.turn = "combat", table.starter
        if table.options.events_last:
            call.say(f"Before combat, {table.leader} plays the leader's events.", "variant.events-last")


def _note_if_late(call: Call) -> None:
    if call.table.swarmed:
        call.say("This comes after the walkers' attack, and their damage stands.", "round.order")


def to_next_kill(damage: int) -> int:
    return KILLS_AT - damage % KILLS_AT


def _deal(call: Call, place: Place, ranged: bool, before: int, damage: int) -> None:
    """`before` is the melee attack's damage so far. Ranged damage goes on the place's total instead."""
    if ranged:
        before, place.ranged = place.ranged, place.ranged + damage
    after = before + damage
    kills = min(place.walkers, after // KILLS_AT - before // KILLS_AT)
    place.set_walkers(place.walkers - kills)
    if ranged and before:
        call.say(f"The ranged total at {place} is {after}.")
    if kills or place.walkers:
        call.say(f"{count(kills, 'walker')} killed, {place.walkers} left at {place}.", "combat.kill")
    else:
        call.say(f"But there is no walker at {place}.", "combat.kill")
    if place.walkers:
        call.say(f"{to_next_kill(after)} more would kill {'another' if kills else 'one'}.")
    call.cite("combat.ranged" if ranged else "combat.melee")
    call.report(total=after, kills=kills, to_next=to_next_kill(after))


def _rolled(dice: Sequence[int], terms: list[Term]) -> tuple[int, str]:
    _require_few(len(dice))
    damage = max(0, sum(dice) + total(terms))
    return damage, f"{spell_sum([Term('dice', sum(dice)), *terms])} = {damage}" if terms else f"{damage}"


@verbs.add("attack", "A hero attacks where they stand.", _WEAPON, arg.dice(many=True), BONUS, EXTRA_DICE)
def attack(
    call: Call, weapon: Equipment | None = None, dice: Sequence[int] = (), bonus: int = 0, extra: int = 0
) -> None:
    hero, shot = hero_of(call.player), plan(call.table, call.player, weapon, bonus, extra)
    _require_few(shot.dice)
    call.require(not hero.attack, "combat.weapon", f"{hero} has attacked this round already.")
    if shot.weapon.takes_ammo:
        call.require(hero.ammo, "combat.ammo", f"{shot.weapon} takes one ammo, and {hero} has none.")
        call.cite("combat.ammo")
        hero.ammo = max(0, hero.ammo - 1)
    start_combat(call)
    if not dice and shot.dice:
        dice = call.dice("dice", shot.dice)
    why = f"With {shot.weapon}, {hero} rolls {count(shot.dice, 'die', 'dice')}, not {len(dice)}."
    call.require(len(dice) == shot.dice, "combat.weapon", why)
    damage, spelled = _rolled(dice, shot.terms)
    hero.attack = Attack(place=shot.place.name, ranged=shot.ranged, damage=damage)
    faces = f" rolls {' '.join(map(str, dice))}" if dice else " attacks"
    call.say(f"{hero}{faces} with {shot.weapon}: {spelled} damage.", "combat.weapon", *(t.rule for t in shot.terms))
    _deal(call, shot.place, shot.ranged, 0, damage)
    _note_if_late(call)


@verbs.add(
    "attack",
    "Only the sum of an attack, for a table that tracks no heroes.",
    PLACE,
    arg.OneOf("range", ("melee", "ranged"), label="melee or ranged"),
    arg.dice(many=True, optional=False),
    BONUS,
    who=Who.NOBODY,
)
def plain_attack(call: Call, place: str, range: str, dice: Sequence[int], bonus: int = 0) -> None:
    start_combat(call)
    damage, spelled = _rolled(dice, [Term("bonus", bonus)] if bonus else [])
    call.say(f"A {range} attack: {spelled} damage.")
    _deal(call, call.table.place(place), range == "ranged", 0, damage)
    _note_if_late(call)


@verbs.add("ally", "Spend allies on this round's attack, for +1 each.", arg.Number("allies", low=1))
def ally(call: Call, allies: int) -> None:
    hero = hero_of(call.player)
    if not (attack := hero.attack):
        raise Invalid(f"{hero} has not attacked this round: allies are spent after the roll.")
    call.require(allies <= hero.allies, "combat.allies", f"{hero} has only {count(hero.allies, 'ally', 'allies')}.")
    hero.allies = max(0, hero.allies - allies)
    call.say(f"{hero} spends {count(allies, 'ally', 'allies')}.", "combat.allies")
    _deal(call, call.table.place(attack.place), attack.ranged, attack.damage, allies)
    attack.damage += allies


def allies_for_a_kill(table: WalkingDeadTable, player: Survivor) -> tuple[int, list[Survivor]] | None:
    """How many allies would kill one more walker after this hero's attack, and who could spend any on it."""
    attack = player.hero.attack if player.hero else None
    if not attack or not (place := table.place(attack.place)).walkers:
        return None

    def is_pooled(other: Survivor) -> bool:
        theirs = other.hero.attack if other.hero else None
        return bool(attack.ranged and theirs and theirs.ranged and theirs.place == attack.place)

    spenders = [player, *(other for other in table.present if other is not player and is_pooled(other))]
    spenders = [spender for spender in spenders if hero_of(spender).allies]
    needed = to_next_kill(place.ranged if attack.ranged else attack.damage)
    return (needed, spenders) if needed <= sum(hero_of(spender).allies for spender in spenders) else None


def spell_odds(chances: list[Fraction], most: int = 3) -> str:
    told = [
        f"{count(kills, 'kill')} {percent(chance)}"
        for kills, chance in enumerate(chances[:most], 1)
        if chance or kills == 1
    ]
    return ", ".join(told) or "no walker to kill"


@verbs.add("odds", "What would this hero's attack kill?", _WEAPON, BONUS, EXTRA_DICE, question=True)
def odds(call: Call, weapon: Equipment | None = None, bonus: int = 0, extra: int = 0) -> None:
    shot = plan(call.table, call.player, weapon, bonus, extra)
    _require_few(shot.dice)
    chances = shot.at_least()
    rolls = count(shot.dice, "die", "dice")
    call.say(
        f"{call.player.hero} with {shot.weapon}, {rolls}. The chance of at least {spell_odds(chances, 6)}.",
        "combat.kill",
    )
    call.report(at_least=[str(chance) for chance in chances])

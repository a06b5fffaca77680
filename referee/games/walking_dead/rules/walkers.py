"""The walkers' attack, and the rest after it."""

from referee.answer import Proposal
from referee.common.errors import Invalid
from referee.common.prose import count, listed
from referee.games.walking_dead.rules.combat import start_combat
from referee.games.walking_dead.rules.heroes import EQUIPMENT, set_life
from referee.games.walking_dead.rules.places import PLACE
from referee.games.walking_dead.state import FULL_LIFE, Call, Equipment, Place, WalkingDeadTable, hero_of
from referee.language import arguments as arg
from referee.language.verbs import Verbs, Who

verbs = Verbs()
_DAMAGE = arg.Number("damage", low=1)


def life_at(table: WalkingDeadTable, place: Place) -> int:
    return sum(table.can_take(player) for player in table.defenders(place))


def deal_out(call: Call) -> None:
    """After any move: damage that leaves no choice falls at once, and rest begins when none waits."""
    table = call.table
    for place in table.places:
        defenders = table.defenders(place)
        if not place.waiting or (len(defenders) > 1 and place.waiting < life_at(table, place)):
            continue
        for player in defenders:
            taken = min(place.waiting, table.can_take(player))
            place.waiting -= taken
            set_life(call, player, hero_of(player).life - taken)
        if eaten := min(place.waiting, place.deck):
            place.deck -= eaten
            call.say(f"Discard {count(eaten, 'card')} at {place}: {place.deck} left.", "walkers.deck")
        place.waiting = 0
    if any(place.waiting for place in table.places):
        return
    if table.phase == "walkers":
        table.phase = "rest"
    for hero in (player.hero for player in table.players if player.hero and call.verb != "wound"):
        hero.wounds = 0


@verbs.add("swarm", "The walkers attack.", who=Who.NOBODY)
def swarm(call: Call) -> None:
    table = call.table
    call.require(not table.swarmed, "round.order", "The walkers have attacked this round already.")
    start_combat(call)
    table.phase, table.swarmed = "walkers", True
    call.report(damage={place.name: place.threat for place in table.places})
    hits = [f"{place.threat} at {place}" for place in table.places if place.threat]
    call.say(f"The walkers do {listed(hits)}." if hits else "The walkers do no damage.", "walkers.attack")
    call.cite("walkers.prison" if table.place("prison").walkers else "")
    if not table.tracked:
        if hits:
            call.say("Heroes there share it; the rest comes off the deck.", "walkers.deck")
        return
    for place in table.places:
        place.waiting += place.threat
    deal_out(call)
    for place in table.places:
        if place.waiting:
            call.say(f"{listed(player.hero for player in table.defenders(place))} share {place.waiting} at {place}.")


def _take_waiting(call: Call, place: Place, damage: int) -> None:
    call.require(damage <= place.waiting, "walkers.attack", f"Only {place.waiting} damage is waiting at {place}.")
    place.waiting = max(0, place.waiting - damage)
    call.cite("walkers.attack")


@verbs.add("wound", "A hero takes some of the damage waiting at their place.", _DAMAGE)
def wound(call: Call, damage: int) -> None:
    hero = hero_of(call.player)
    _take_waiting(call, call.table.where(call.player), damage)
    most = call.table.can_take(call.player)
    call.require(damage <= most, "walkers.attack", f"{hero} can take only {most} damage.")
    hero.wounds += damage
    set_life(call, call.player, hero.life - damage)


@verbs.add("wound", "A hero gives back damage that they took, to be shared again.", arg.keyword("back"), _DAMAGE)
def give_back(call: Call, damage: int) -> None:
    hero, place = hero_of(call.player), call.table.where(call.player)
    why = f"{hero} has taken {hero.wounds or 'none'} of this damage. If a card heals, set the life."
    call.require(damage <= hero.wounds, "walkers.attack", why)
    hero.wounds, place.waiting, call.table.phase = max(0, hero.wounds - damage), place.waiting + damage, "walkers"
    set_life(call, call.player, hero.life + damage)
    call.say(f"{place.waiting} to share at {place}.", "walkers.attack")


@verbs.add("prevent", "A card cancels damage that is waiting.", PLACE, _DAMAGE, who=Who.NOBODY)
def prevent(call: Call, place: str, damage: int) -> None:
    there = call.table.place(place)
    _take_waiting(call, there, damage)
    call.say(f"{damage} damage is cancelled at {there}: {there.waiting} left.")


@verbs.add("shield", "Equipment cancels damage where its hero stands, once a round.", EQUIPMENT, _DAMAGE)
def shield(call: Call, equipment: Equipment, damage: int) -> None:
    """Unlike `prevent`, it can come before the attack, and so before damage that leaves no choice falls."""
    place = call.table.where(call.player)
    if equipment.has_shielded:
        raise Invalid(f"{equipment} has cancelled damage this round already.")
    equipment.has_shielded = True
    if call.table.swarmed:
        _take_waiting(call, place, damage)
    else:
        place.shielded = arg.within(place.shielded + damage)
    left = place.waiting if call.table.swarmed else place.threat
    call.say(f"{equipment} cancels {damage} damage at {place}: {left} left.", "walkers.attack")


def unfinished_attack(table: WalkingDeadTable) -> tuple[str, Proposal | None] | None:
    """Why the round can't go on to rest yet."""
    if waiting := [f"{place.waiting} at {place}" for place in table.places if place.waiting]:
        return f"Damage is still to be shared: {listed(waiting)}.", None
    if not table.swarmed and any(place.threat for place in table.places):
        return "The walkers have not attacked yet.", Proposal("let them attack first", ["swarm"])
    return None


@verbs.add("heal", "At rest, eat one food for one life.")
def heal(call: Call) -> None:
    table, hero = call.table, hero_of(call.player)
    if table.phase != "rest" and (unfinished := unfinished_attack(table)):
        cure = unfinished[1] if table.phase == "combat" else None  # earlier, it is likelier a late entry
        call.require(False, "rest.heal", f"{unfinished[0]} Healing comes after that.", cure)
    else:
        start_combat(call)
        table.phase = "rest"
    call.require(hero.life < FULL_LIFE, "rest.heal", f"{hero} is at full life.")
    call.require(hero.food, "rest.heal", f"{hero} has no food.")
    call.require(not hero.healed, "rest.heal", f"{hero} has healed this round already.")
    hero.food, hero.healed = max(0, hero.food - 1), True
    call.say(f"{hero} eats: {hero.food} food left.", "rest.heal")
    set_life(call, call.player, hero.life + 1)

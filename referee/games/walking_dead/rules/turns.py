"""A player's turn: moving, drawing and trading."""

from referee.answer import Proposal
from referee.common.errors import Invalid
from referee.common.prose import listed
from referee.games.walking_dead.rules.heroes import EQUIPMENT, add_equipment
from referee.games.walking_dead.rules.places import PLACE
from referee.games.walking_dead.state import SUPPLIES, Call, Equipment, Hero, Survivor, WalkingDeadTable, hero_of
from referee.language import arguments as arg
from referee.language.picks import a_player
from referee.language.verbs import Verbs
from referee.language.words import quoted

verbs = Verbs()


@verbs.add("move", "The leader moves another player's hero.", a_player(label="hero"), PLACE)
@verbs.add("move", "Move your own hero.", PLACE)
def move(call: Call, place: str, other: Survivor | None = None) -> None:
    table, mover = call.table, call.player
    owner = other or mover
    if not table.mapped:
        raise Invalid("There is no map yet: lay it first.")
    hero, there = hero_of(owner), table.place(place)
    if hero.place:
        here = table.place(hero.place)
        ways = listed((way for way in table.places if table.adjacent(here, way)), "or")
        why = f"{hero} is at {here} already." if here is there else f"From {here}, {hero} can go only to {ways}."
        call.require(table.adjacent(here, there), "move.adjacent", why)
    else:
        call.require(mover is table.leader, "move.leader", f"Only the leader, {table.leader}, places heroes.")
        call.require(owner.died_in != table.round, "death.replace", f"{hero} waits for the next round's leader.")
    call.say(f"{hero} {'moves to' if hero.place else 'is placed at'} {there}.")
    if table.solo and hero.led:
        _pay_food(call, hero, "solo.move")
    elif mover is table.leader:
        call.require(not hero.led, "move.leader", f"The leader has moved {hero} this round already.")
        call.cite("solo.move" if table.solo else "move.leader")
        hero.led = True
    elif owner is not mover:
        call.require(False, "move.food", f"{mover} is not the leader, and may move only their own hero.")
    elif hero.place:
        call.require(not hero.walked, "move.food", f"{mover} has moved this round already.")
        _pay_food(call, hero, "move.food")
        hero.walked = True
    hero.place, table.tracked = place, True


def likely_mover(table: WalkingDeadTable, owner: Survivor) -> Survivor:
    """The leader, if the hero is to be placed or the leader's move of it is there to use now; else its own player."""
    hero = owner.hero
    if not hero or not hero.place:
        return table.leader
    return table.leader if table.current is table.leader and not hero.led else owner


def _pay_food(call: Call, hero: Hero, rule: str) -> None:
    call.require(hero.food, rule, f"That move costs one food, and {hero} has none.")
    hero.food = max(0, hero.food - 1)
    call.say(f"It costs a food: {hero.food} left.", rule)


@verbs.add("at", "Correction, or a card's doing: the hero is here, at no cost.", PLACE)
def put_at(call: Call, place: str) -> None:
    hero_of(call.player).place, call.table.tracked = place, True
    call.say(f"{call.player.hero} is at the {place}.")


@verbs.add("draw", "Draw a card where the hero stands.", arg.Signed("gain", label="how much it gives", optional=True))
def draw(call: Call, gain: int | None = None) -> None:
    hero, place = hero_of(call.player), call.table.where(call.player)
    call.require(not hero.drew, "draw.one", f"{hero} has drawn this round already.")
    hero.drew, place.deck = True, max(0, place.deck - 1)
    call.say(f"{hero} draws at {place}: {place.deck} left.", "draw.one")
    if gain is None:
        return
    if place.resource not in SUPPLIES:
        raise Invalid(f"The {place.name}'s deck gives no food, allies or ammo. Enter equipment as a weapon or item.")
    before = getattr(hero, place.resource)
    setattr(hero, place.resource, max(0, before + gain))
    call.say(f"{place.resource.capitalize()} {before} → {getattr(hero, place.resource)}.")


def _traders(call: Call, other: Survivor) -> tuple[Hero, Hero]:
    table, player = call.table, call.player
    if other is player:
        raise Invalid(f"{player} can't trade with {player}.")
    here, there = table.where(player), table.where(other)
    cure = Proposal(f"{other.hero} is at {here}", [f"{quoted(other.name)} at {here.name}"])
    why = f"{player.hero} is at {here} and {other.hero} at {there}: a trade needs one place."
    call.require(here is there, "trade.same-place", why, cure)
    return hero_of(player), hero_of(other)


def _spend(hero: Hero, supply: str, amount: int) -> None:
    if amount > getattr(hero, supply):
        raise Invalid(f"{hero} has only {getattr(hero, supply)} {supply}.")
    setattr(hero, supply, getattr(hero, supply) - amount)


_AMOUNT = arg.Number("amount", low=1)


@verbs.add(
    "give",
    "Give food, allies or ammo.",
    a_player(label="receiver", another=True),
    arg.OneOf("supply", SUPPLIES),
    _AMOUNT,
)
def give_supply(call: Call, other: Survivor, supply: str, amount: int) -> None:
    giver, taker = _traders(call, other)
    _spend(giver, supply, amount)
    setattr(taker, supply, getattr(taker, supply) + amount)
    call.say(f"{giver} gives {taker} {amount} {supply}.", "trade.same-place")


@verbs.add("give", "Give a weapon or other equipment.", a_player(label="receiver", another=True), EQUIPMENT)
def give_equipment(call: Call, other: Survivor, equipment: Equipment) -> None:
    giver, taker = _traders(call, other)
    giver.equipment.remove(equipment)
    add_equipment(taker, equipment)
    call.say(f"{giver} gives {equipment} to {taker}.", "trade.same-place")


def _require_solo(call: Call) -> None:
    call.require(call.table.solo, "solo.equipment", "Ammo is left at a place only in the solo game.")


@verbs.add("drop", "Solo: leave ammo where the hero stands.", arg.keyword("ammo"), _AMOUNT)
def drop(call: Call, amount: int) -> None:
    hero, place = hero_of(call.player), call.table.where(call.player)
    _require_solo(call)
    _spend(hero, "ammo", amount)
    place.ammo += amount
    call.say(f"{hero} leaves {amount} ammo at {place}.", "solo.equipment")


@verbs.add("take", "Solo: pick up ammo that was left.", arg.keyword("ammo"), _AMOUNT)
def take(call: Call, amount: int) -> None:
    hero, place = hero_of(call.player), call.table.where(call.player)
    _require_solo(call)
    if amount > place.ammo:
        raise Invalid(f"There is only {place.ammo} ammo at {place}.")
    hero.ammo, place.ammo = hero.ammo + amount, place.ammo - amount
    call.say(f"{hero} picks up {amount} ammo at {place}.", "solo.equipment")

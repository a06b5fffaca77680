"""The abilities of the Classes, paid for with discards."""

from referee.answer import Proposal
from referee.common.prose import count, signed
from referee.games.munchkin.options import Part
from referee.games.munchkin.rules import arguments
from referee.games.munchkin.rules.character.levels import set_level
from referee.games.munchkin.rules.character.requirements import require_ability, require_alive, require_unlocked
from referee.games.munchkin.rules.character.strength import can, traits
from referee.games.munchkin.rules.fight.killing import get_rid_of
from referee.games.munchkin.rules.fight.monsters import the_monster
from referee.games.munchkin.rules.fight.played_cards import add_boost
from referee.games.munchkin.rules.fight.running import MOST_DISCARDS
from referee.games.munchkin.rules.in_play.items import receive
from referee.games.munchkin.state import Boost, Call, Fight, Item, Monster, Munchkin, MunchkinTable
from referee.language import arguments as arg
from referee.language.picks import a_player
from referee.language.verbs import Verbs
from referee.language.words import quoted

verbs = Verbs()
PER_DISCARD = {"berserk": 1, "turning": 3}
BACKSTAB = -2
STEALS_ON = 4
_DISCARDS = arg.Number("discards", low=1)


def _discards_paid(fight: Fight, player: Munchkin, ability: str) -> int:
    return sum(b.bonus for b in fight.boosts if b.ability == ability and b.by == player.id) // PER_DISCARD[ability]


def _require_fighting(call: Call, ability: str) -> str:
    call.table.open_fight()
    rule = require_ability(call, call.player, ability)
    call.require(call.player in call.table.combatants, rule, f"{call.player} is not in this fight.")
    return rule


def _discard_for(call: Call, ability: str, discards: int) -> str:
    table, player = call.table, call.player
    rule = _require_fighting(call, ability)
    paid = _discards_paid(table.open_fight(), player, ability)
    why = f"{ability.title()} takes {MOST_DISCARDS} discards a fight, and that would make {paid + discards}."
    call.require(paid + discards <= MOST_DISCARDS, rule, why)
    bonus, on = discards * PER_DISCARD[ability], player.id if player in table.combatants else None
    add_boost(call, Boost(bonus=bonus, monsters=player is table.victim, by=player.id, ability=ability, on=on))
    call.say(f"{player} discards {count(discards, 'card')} for {ability.title()}: {signed(bonus)}.")
    return rule


@verbs.add("berserk", "A Warrior discards cards for +1 each.", _DISCARDS, needs=Part.RACES)
def berserk(call: Call, discards: int) -> None:
    _discard_for(call, "berserk", discards)


@verbs.add("turning", "A Cleric discards cards for +3 each against the Undead.", _DISCARDS, needs=Part.RACES)
def turning(call: Call, discards: int) -> None:
    rule = _discard_for(call, "turning", discards)
    monsters = call.table.open_fight().monsters
    cure = Proposal(f"{monsters[0]} is Undead", [f"edit m{monsters[0].number} undead"]) if monsters else None
    call.require(any(monster.is_undead for monster in monsters), rule, "Turning needs an Undead in the fight.", cure)


@verbs.add("charm", "A Wizard discards the hand to be rid of a monster.", arguments.monster(), needs=Part.RACES)
def charm(call: Call, monster: Monster | None = None) -> None:
    monster = the_monster(call, monster)
    _require_fighting(call, "charm")
    call.say(f"{call.player} discards the whole hand, three cards or more, to charm {monster}.")
    get_rid_of(call, monster, "treasure")


def _has_stabbed(fight: Fight, thief: Munchkin, victim: Munchkin) -> bool:
    return any(b.ability == "backstab" and (b.by, b.on) == (thief.id, victim.id) for b in fight.boosts)


@verbs.add(
    "backstab",
    "A Thief discards a card to give a fighter −2.",
    a_player(label="victim", another=True),
    needs=Part.RACES,
)
def backstab(call: Call, other: Munchkin) -> None:
    table, player = call.table, call.player
    fight, rule = table.open_fight(), require_ability(call, player, "backstab")
    require_alive(call, player)
    call.require(other is not player, rule, "A Thief backstabs someone else.")
    call.require(other in table.combatants, rule, f"{other} is not in this fight.")
    call.require(
        not _has_stabbed(fight, player, other), rule, f"{player} has backstabbed {other} in this fight already."
    )
    add_boost(
        call, Boost(bonus=BACKSTAB, monsters=other is table.victim, by=player.id, ability="backstab", on=other.id)
    )
    call.say(f"{player} discards a card and backstabs {other}: {signed(BACKSTAB)}.")


@verbs.add(
    "steal",
    "A Thief discards a card and rolls to steal a small Item.",
    a_player(label="victim", another=True),
    arguments.item(owner="other", optional=True),
    arg.dice(),
    needs=Part.RACES,
)
def steal(call: Call, other: Munchkin, item: Item | None = None, die: int | None = None) -> None:
    player = call.player
    rule = require_ability(call, player, "steal")
    call.require(other is not player, rule, "A Thief steals from someone else.")
    for someone in (player, other):
        require_alive(call, someone)
        require_unlocked(call, someone, "steal or be robbed")
        call.require(someone not in call.table.combatants, rule, "A theft waits until the fight is over.")
    if item:
        call.require(not item.big, rule, f"{item} is Big, and only small Items can be stolen.")
        for objection in filter(None, (trait.cannot_use(player, item) for trait in traits(call.table, player))):
            call.require(False, *objection)
    call.say(f"{player} discards a card and needs {STEALS_ON} or more to rob {other}.")
    die = die or call.dice("die", 1)[0]
    call.report(stolen=die >= STEALS_ON)
    call.say(f"The die shows {die}: {'stolen!' if die >= STEALS_ON else 'caught in the act.'}")
    if die < STEALS_ON:
        set_level(call, player, player.level - 1)
    elif item:
        other.cards.remove(item)
        receive(call, player, item)
    else:
        call.say("Move the Item, and correct both players' gear.")


def on_offer(table: MunchkinTable) -> list[tuple[str, str]]:
    """The abilities that someone at this table could use in the open fight: a label and a move for each."""
    fight, offers = table.open_fight(), []
    for player in [] if fight.lost else [player for player in table.present if not player.dead]:
        who, fighting = quoted(player.name), player in table.combatants
        for ability, bonus in PER_DISCARD.items():
            useful = ability == "berserk" or any(monster.is_undead for monster in fight.monsters)
            unspent = _discards_paid(fight, player, ability) < MOST_DISCARDS
            if fighting and useful and unspent and can(table, player, ability):
                offers.append((f"{player}: {ability.title()} +{bonus}", f"{who} {ability} 1"))
        if fighting and can(table, player, "charm"):
            offers += [(f"{player}: Charm {monster}", f"{who} charm m{monster.number}") for monster in fight.monsters]
        if can(table, player, "backstab"):
            victims = [v for v in table.combatants if v is not player and not _has_stabbed(fight, player, v)]
            offers += [(f"{player}: Backstab {victim}", f"{who} backstab {quoted(victim.name)}") for victim in victims]
    return offers

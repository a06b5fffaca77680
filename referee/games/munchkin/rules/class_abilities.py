"""The built-in Races' and Classes' abilities under their own names, and the Thief's theft, which no other card has."""

from referee.answer import Proposal
from referee.games.munchkin.options import Part
from referee.games.munchkin.rules import arguments
from referee.games.munchkin.rules.character.levels import set_level
from referee.games.munchkin.rules.character.requirements import require_ability, require_alive, require_unlocked
from referee.games.munchkin.rules.character.strength import owner_of, traits
from referee.games.munchkin.rules.effects.performance import Given
from referee.games.munchkin.rules.effects.using import abilities_in, set_off
from referee.games.munchkin.rules.fight.monsters import the_monster
from referee.games.munchkin.rules.fight.rerolls import last_roll_of
from referee.games.munchkin.rules.in_play.items import receive, require_an_item
from referee.games.munchkin.state import AnyCard, Call, Monster, Munchkin
from referee.language import arguments as arg
from referee.language.names import fold
from referee.language.picks import a_player
from referee.language.verbs import Verbs

verbs = Verbs()
STEALS_ON = 4
_DISCARDS = arg.Number("discards", low=1, usual=(1, 2, 3))
_VICTIM = a_player(label="victim", another=True)


def _use(call: Call, name: str, discards: int | None = None, given: Given = Given()) -> None:  # noqa: B008
    require_ability(call, call.player, name)
    ability = next(each for each in abilities_in(owner_of(call.table, name)) if fold(each.name) == name)
    set_off(call, ability, discards, given)


@verbs.add("berserk", "A Warrior discards cards for +1 each.", _DISCARDS, needs=Part.RACES)
def berserk(call: Call, discards: int) -> None:
    _use(call, "berserk", discards)


@verbs.add("turning", "A Cleric discards cards for +3 each against the Undead.", _DISCARDS, needs=Part.RACES)
def turning(call: Call, discards: int) -> None:
    _use(call, "turning", discards)
    if (fight := call.table.open_fight()).monsters and not fight.has_undead:
        call.cure = Proposal(f"{fight.monsters[0]} is Undead", [f"edit m{fight.monsters[0].number} undead"])


@verbs.add("charm", "A Wizard discards the hand to be rid of a monster.", arguments.monster(), needs=Part.RACES)
def charm(call: Call, monster: Monster | None = None) -> None:
    _use(call, "charm", given=Given(picks=[the_monster(call, monster)]))


@verbs.add("backstab", "A Thief discards a card to give a fighter −2.", _VICTIM, needs=Part.RACES)
def backstab(call: Call, other: Munchkin) -> None:
    _use(call, "backstab", given=Given(picks=[other]))


@verbs.add("retry", "A Halfling discards a card for a second try at running.", arg.dice(), needs=Part.RACES)
def retry(call: Call, die: int | None = None) -> None:
    last_roll_of(call, call.player)
    _use(call, "second-try", given=Given(roll=die or call.dice("die", 1)[0]))


@verbs.add("flight", "A Wizard discards cards after a failed roll to run, for +1 each.", _DISCARDS, needs=Part.RACES)
def flight(call: Call, discards: int) -> None:
    _use(call, "flight", discards)


@verbs.add(
    "steal",
    "A Thief discards a card and rolls to steal a small Item.",
    _VICTIM,
    arguments.belonging(owner="other"),
    arg.dice(),
    needs=Part.RACES,
)
def steal(call: Call, other: Munchkin, item: AnyCard | None = None, die: int | None = None) -> None:
    player = call.player
    rule = require_ability(call, player, "steal")
    call.require(other is not player, rule, "A Thief steals from someone else.")
    for someone in (player, other):
        require_alive(call, someone)
        require_unlocked(call, someone, "steal or be robbed")
        call.require(someone not in call.table.combatants, rule, "A theft waits until the fight is over.")
    if loot := item and require_an_item(call, item, "stolen"):
        call.require(not loot.big, rule, f"{item} is Big, and only small Items can be stolen.")
        for objection in filter(None, (trait.cannot_use(player, loot) for trait in traits(call.table, player))):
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

"""Changing a roll to run after it has fallen: a card's reroll, the Halfling's second try, and Flight."""

from referee.common.errors import Invalid
from referee.common.prose import count, signed
from referee.games.munchkin.options import Part
from referee.games.munchkin.rules.character.requirements import require_ability
from referee.games.munchkin.rules.character.strength import can
from referee.games.munchkin.rules.fight.fights import close_fight
from referee.games.munchkin.rules.fight.pending import leave_waiting
from referee.games.munchkin.rules.fight.running import MOST_DISCARDS, chance_of, spell_need
from referee.games.munchkin.state import Call, LastRoll, Munchkin, MunchkinTable
from referee.language import arguments as arg
from referee.language.verbs import Verbs

verbs = Verbs()


def may_retry(table: MunchkinTable, player: Munchkin) -> bool:
    roll = table.last_roll(player)
    return bool(roll and not roll.escaped and not roll.retried and can(table, player, "second-try"))


def discards_to_fly(table: MunchkinTable, player: Munchkin) -> int:
    """How many would turn the failed roll into an escape; 0 if Flight can't."""
    roll = table.last_roll(player)
    if not roll or roll.escaped or not can(table, player, "flight"):
        return 0
    short = roll.needs - roll.die
    return short if roll.flight + short <= MOST_DISCARDS else 0


def _last_roll(call: Call) -> LastRoll:
    if not (roll := call.table.last_roll(call.player)):
        raise Invalid(f"{call.player} has no roll to run that could still be changed.")
    return roll


def _roll_again(call: Call, roll: LastRoll, die: int | None, had_escaped: bool) -> None:
    call.report(needs=roll.needs, chance=str(chance_of(roll.needs)))
    roll.die = die or call.dice("die", 1)[0]
    call.say(f"The die shows {roll.die}.")
    _follow(call, roll, had_escaped)


def _follow(call: Call, roll: LastRoll, had_escaped: bool) -> None:
    """Bring the fight, and what waits, into line with the roll as it now stands."""
    table, player = call.table, call.player
    call.report(needs=roll.needs, die=roll.die, escaped=roll.escaped, monster=roll.monster.name)
    call.say(f"{player} gets away from {roll.monster}." if roll.escaped else f"{player} doesn't get away.")
    if roll.escaped == had_escaped:
        return
    if roll.ended:
        table.fight, roll.ended = roll.ended, None
    for settled in table.fight.rolls if table.fight else ():
        if (settled.seat, settled.monster) == (player.id, roll.monster.number):
            settled.escaped = roll.escaped
    if not roll.as_victim:
        _replace_what_waits(call, roll)
    elif roll.escaped and table.fight:
        roll.ended = table.fight
        close_fight(call)


def _replace_what_waits(call: Call, roll: LastRoll) -> None:
    for pending in call.table.waiting_for(call.player):
        if pending.monster.number == roll.monster.number and pending.cause != "killed":
            call.table.pending.remove(pending)
    leave_waiting(call, call.player, roll.monster, "escaped" if roll.escaped else "caught")
    if not roll.escaped:
        call.say("Bad Stuff!", "run.bad-stuff")


@verbs.add(
    "reroll",
    "A card has the last roll to run made again.",
    arg.dice(),
    arg.Signed("bonus", label="extra modifier", optional=True),
)
def reroll(call: Call, die: int | None = None, bonus: int = 0) -> None:
    roll = _last_roll(call)
    had_escaped = roll.escaped
    roll.needs -= bonus
    extra = f", with {signed(bonus)}," if bonus else ""
    call.say(f"{call.player} rolls again{extra} and needs {spell_need(roll.needs)}.", "run.after-roll")
    _roll_again(call, roll, die, had_escaped)


@verbs.add("retry", "A Halfling discards a card for a second try at running.", arg.dice(), needs=Part.RACES)
def retry(call: Call, die: int | None = None) -> None:
    player, roll = call.player, _last_roll(call)
    rule = require_ability(call, player, "second-try")
    call.require(not roll.escaped, rule, f"A second try is for a failed roll, and {player} got away.")
    call.require(not roll.retried, rule, f"{player} has had the second try at this roll.")
    roll.retried = True
    call.say(f"{player} discards a card for a second try, and needs {spell_need(roll.needs)}.")
    _roll_again(call, roll, die, roll.escaped)


@verbs.add(
    "flight",
    "A Wizard discards cards after a failed roll to run, for +1 each.",
    arg.Number("discards", low=1, usual=range(1, MOST_DISCARDS + 1)),
    needs=Part.RACES,
)
def flight(call: Call, discards: int) -> None:
    player, roll = call.player, _last_roll(call)
    rule, had_escaped = require_ability(call, player, "flight"), roll.escaped
    roll.flight, roll.needs = roll.flight + discards, roll.needs - discards
    call.require(not had_escaped, rule, f"Flight is for a failed roll, and {player} got away.")
    why = f"Flight takes {MOST_DISCARDS} discards for one roll, and that would make {roll.flight}."
    call.require(roll.flight <= MOST_DISCARDS, rule, why)
    call.say(f"{player} discards {count(discards, 'card')} for Flight: the {roll.die} now needs to be {roll.needs}.")
    _follow(call, roll, had_escaped)

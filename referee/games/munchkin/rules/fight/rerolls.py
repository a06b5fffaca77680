"""Changing a roll to run after it has fallen."""

from referee.common.errors import Invalid
from referee.common.prose import signed
from referee.games.munchkin.rules.fight.fights import close_fight
from referee.games.munchkin.rules.fight.pending import leave_waiting
from referee.games.munchkin.rules.fight.running import chance_of, spell_need
from referee.games.munchkin.state import Call, LastRoll, Monster, Munchkin
from referee.language import arguments as arg
from referee.language.verbs import Verbs

verbs = Verbs()


def last_roll_of(call: Call, player: Munchkin) -> LastRoll:
    if not (roll := call.table.last_roll(player)):
        raise Invalid(f"{player} has no roll to run that could still be changed.")
    return roll


def change_roll(call: Call, roll: LastRoll, *, die: int | None = None, bonus: int = 0) -> None:
    """It brings the fight, and what waits, into line with the roll as it then stands."""
    table, player, had_escaped = call.table, call.table.seat(roll.seat), roll.escaped
    roll.die, roll.needs = die or roll.die, roll.needs - bonus
    call.report(needs=roll.needs, die=roll.die, escaped=roll.escaped, monster=roll.monster.name)
    call.say(f"{player} gets away from {roll.monster}." if roll.escaped else f"{player} doesn't get away.")
    if roll.escaped == had_escaped:
        return
    if roll.ended:
        table.fight, roll.ended = roll.ended, None
    _resettle(call, player, roll.monster, roll.escaped, waits=not roll.as_victim)
    if roll.as_victim and roll.escaped and table.fight:
        roll.ended = table.fight
        close_fight(call)


def get_away_after_all(call: Call, player: Munchkin, monster: Monster) -> None:
    call.say(f"{player} gets away from {monster}.", "run.after-roll")
    call.report(escaped=True)
    _resettle(call, player, monster, escaped=True, waits=True)


def _resettle(call: Call, player: Munchkin, monster: Monster, escaped: bool, *, waits: bool) -> None:
    table = call.table
    for settled in table.fight.rolls if table.fight else ():
        if (settled.seat, settled.monster) == (player.id, monster.number):
            settled.escaped = escaped
    if not waits:
        return
    for pending in table.waiting_for(player):
        if pending.monster.number == monster.number and pending.cause in ("caught", "escaped"):
            table.pending.remove(pending)
    leave_waiting(call, player, monster, "escaped" if escaped else "caught")
    if not escaped:
        call.say("Bad Stuff!", "run.bad-stuff")


@verbs.add(
    "reroll",
    "A card has the last roll to run made again.",
    arg.dice(),
    arg.Signed("bonus", label="extra modifier", optional=True),
)
def reroll(call: Call, die: int | None = None, bonus: int = 0) -> None:
    roll = last_roll_of(call, call.player)
    extra, needs = f", with {signed(bonus)}," if bonus else "", roll.needs - bonus
    call.say(f"{call.player} rolls again{extra} and needs {spell_need(needs)}.", "run.after-roll")
    call.report(needs=needs, chance=str(chance_of(needs)))
    die = die or call.dice("die", 1)[0]
    call.say(f"The die shows {die}.")
    change_roll(call, roll, die=die, bonus=bonus)

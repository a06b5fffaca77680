"""What a fight pays when it ends."""

import re

from referee.answer import Proposal
from referee.common.prose import listed
from referee.games.munchkin.rules.character.levels import set_level
from referee.games.munchkin.rules.fight.pending import leave_waiting
from referee.games.munchkin.rules.fight_totals import at_stake, gains, spell_treasure, treasure_of
from referee.games.munchkin.state import Call, Monster
from referee.language.picks import word_for
from referee.language.words import quoted

_UNTIL_A_KILL = re.compile(
    r"\buntil (?:you (?:next )?(?:kill|defeat|slay|beat|win)|your next (?:kill|win))", re.IGNORECASE
)


def reward_the_winners(call: Call) -> None:
    table = call.table
    fight, monsters = table.open_fight(), at_stake(table)
    killed = [monster for monster in monsters if monster.fate == "killed"]
    for player, levels, rule in gains(table, killed):
        if player in table.side[1:]:
            call.say(f"{player} goes up too, for helping.")
        set_level(call, player, player.level + levels)
        call.cite(rule)
    hoard = treasure_of(monsters)
    promised = sum(helper.treasure for helper in fight.helpers)
    share = promised if hoard is None else min(promised, hoard)
    call.report(levels=sum(monster.levels for monster in killed), treasure=hoard, helper_treasure=share)
    if hoard == 0:
        if monsters:  # else it has just been said that the Treasure went too
            call.say("No Treasure.")
    elif all(player.level < table.goal for player in table.side):
        shared = f"; {share} for {listed(table.side[1:])}" if share else ""
        face = "up" if fight.helpers else "down"
        call.say(f"Draw {spell_treasure(monsters) or 'the Treasure'} face {face}{shared}.", "treasure.draw")
    call.cite("help.rewards" if fight.helpers else "")
    for monster in killed:
        leave_waiting(call, table.side[0], monster, "killed")
    reward_earlier_fighters(call, but=monsters)
    if killed:
        _offer_to_lift_curses(call)


def _offer_to_lift_curses(call: Call) -> None:
    """Their words may ask for more than any kill, so the table decides."""
    cursed = [(player, curse) for player in call.table.side for curse in player.curses]
    if ended := [(player, curse) for player, curse in cursed if _UNTIL_A_KILL.search(curse.text)][::-1]:
        moves = [f"{quoted(player.name)} lose {word_for(curse, player.cards)}" for player, curse in ended]
        call.say(f"That may end {listed(curse for _, curse in ended)}.", "curses.lasting")
        call.follow_up = Proposal(f"lift {listed(curse for _, curse in ended)}", moves)


def reward_earlier_fighters(call: Call, but: list[Monster]) -> None:
    """For what they killed outright before the fight was taken over, however it ends."""
    table = call.table
    earned = [monster for monster in table.open_fight().arrivals if monster not in but]
    for player in table.players:
        theirs = [monster for monster in earned if monster.earned_by == player.id]
        if not theirs or player.dead:
            continue
        call.say(f"{player} gets {spell_treasure(theirs) or 'the Treasure'} for {listed(theirs)}.", "combat.outright")
        set_level(call, player, player.level + sum(monster.levels for monster in theirs))
        for monster in theirs:
            leave_waiting(call, player, monster, "killed")

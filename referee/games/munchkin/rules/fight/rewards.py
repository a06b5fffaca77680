"""What a fight pays when it ends."""

from referee.common.prose import listed
from referee.games.munchkin.rules.character.levels import set_level
from referee.games.munchkin.rules.fight.pending import leave_waiting, wake_abilities
from referee.games.munchkin.rules.fight_totals import at_stake, gains, spell_treasure, treasure_of
from referee.games.munchkin.state import Call, Monster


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
        wake_abilities(call, table.side, "killed")


def reward_earlier_fighters(call: Call, but: list[Monster]) -> None:
    """For what they killed outright before the fight was taken over, however it ends."""
    table = call.table
    earned = [monster for monster in table.open_fight().arrivals if monster.number not in [m.number for m in but]]
    for player in table.players:
        theirs = [monster for monster in earned if monster.earned_by == player.id]
        if not theirs or player.dead:
            continue
        call.say(f"{player} gets {spell_treasure(theirs) or 'the Treasure'} for {listed(theirs)}.", "combat.outright")
        set_level(call, player, player.level + sum(monster.levels for monster in theirs))
        for monster in theirs:
            leave_waiting(call, player, monster, "killed")

"""Winning a fight: the kill, getting rid of monsters, and the rewards."""

from typing import Literal

from referee.common.errors import Invalid
from referee.common.prose import listed
from referee.games.munchkin.rules import arguments
from referee.games.munchkin.rules.character.excess import debts
from referee.games.munchkin.rules.character.requirements import require_undecided
from referee.games.munchkin.rules.fight.death import kill_player
from referee.games.munchkin.rules.fight.fights import close_fight, leave_fight
from referee.games.munchkin.rules.fight.monsters import the_monster
from referee.games.munchkin.rules.fight.rewards import reward_the_winners
from referee.games.munchkin.rules.fight_totals import advice, totals
from referee.games.munchkin.state import Call, Card, Monster, Munchkin
from referee.language import arguments as arg
from referee.language.picks import Pick, named
from referee.language.verbs import Verbs, Who

verbs = Verbs()


@verbs.add("kill", "Claim the win.", who=Who.NOBODY)
def kill(call: Call) -> None:
    table = call.table
    fight, now = table.open_fight(), totals(table)
    require_undecided(call)
    why = f"{now.sentence} {advice(table)}".strip()
    call.require(now.lead > 0, "combat.ties" if now.tied else "combat.strength", why)
    for player in table.side:
        if owed := debts(table, player).get("powers.shed"):
            call.require(False, "powers.shed", f"{player} must {owed} first.")
    foes = listed([table.victim] if table.victim else fight.monsters)
    helped = f", helped by {listed(table.side[1:])}," if fight.helpers else ""
    tie = f": {now.verdict}" if now.tied and now.tie_winner else ""
    call.say(f"{table.side[0]}{helped} kills {foes}, {now.strength} to {now.against}{tie}.", *now.rules)
    call.report(fighter=table.side[0].name, foes=foes, against=now.against)
    if victim := table.victim:
        call.say("It brings no Level and no Treasure.", "zombie.attack")
        call.report(levels=0, treasure=0, helper_treasure=0)
        kill_player(call, victim, [player for player in table.present if not player.zombie])
        return
    for monster in fight.monsters:
        monster.fate = "killed"
    _reward(call)


def _reward(call: Call) -> None:
    reward_the_winners(call)
    close_fight(call)


def get_rid_of(call: Call, monster: Monster, fate: Literal["gone", "treasure", "killed"]) -> None:
    require_undecided(call)
    monster.fate = fate
    if fate == "killed":
        call.say(f"{monster} is killed outright; its rewards come when the fight is won.", "combat.rewards-after")
    else:
        treasure = "but leaves its Treasure" if fate == "treasure" else "and so is its Treasure"
        call.say(f"{monster} is gone, {treasure}.", "combat.no-kill")
    if not call.table.open_fight().monsters:
        call.say("The fight is over.")
        _reward(call)


def _removable(scope: arg.Scope) -> arg.Choices:
    table = scope.table
    fighting = [*arguments.standing_monsters(scope), *table.side[1:]] if table.fight or not table.dungeons else []
    return named([*fighting, *table.dungeons])


@verbs.add(
    "remove",
    "Take a monster or the helper out of the fight, or a Dungeon off the table.",
    Pick("target", label="monster, helper or Dungeon", optional=True, among=_removable, aliases=arguments.by_number),
    arg.OneOf("fate", ("treasure", "killed"), optional=True),
    who=Who.NOBODY,
)
def remove(
    call: Call, target: Monster | Munchkin | Card | None = None, fate: Literal["gone", "treasure", "killed"] = "gone"
) -> None:
    if isinstance(target, Card):
        call.table.dungeons.remove(target)
        call.say(f"{target} is off the table.", "cards.dungeons")
        return
    if not isinstance(target, Munchkin):
        get_rid_of(call, the_monster(call, target), fate)
        return
    if fate != "gone":
        raise Invalid(f"“{fate}” is for a monster, and {target} is the helper.")
    require_undecided(call)
    call.say(f"{target} leaves the fight.", "help.one")
    leave_fight(call, target)

"""Levels, unnamed gear, and charity."""

from referee.common.prose import count, listed, total_with_sum
from referee.games.munchkin.rules.character.excess import remind
from referee.games.munchkin.rules.character.requirements import require_alive
from referee.games.munchkin.rules.character.strength import strength, strength_terms, traits
from referee.games.munchkin.state import Call, Munchkin, MunchkinTable
from referee.language import arguments as arg
from referee.language.verbs import Verbs

verbs = Verbs()
HAND = 5


def set_level(call: Call, player: Munchkin, wanted: int) -> None:
    before = player.level
    player.level = min(max(wanted, 1), call.table.goal)
    if player.level == before:
        call.say(f"{player} stays at Level {before}.")
    else:
        call.say(f"{player}: Level {before} → {player.level}.")
    if wanted < 1:
        call.say("Level never drops below 1.", "level.minimum")
    if player.level < before:
        remind(call, [player])


def check_for_winners(call: Call) -> None:
    table = call.table
    if winners := [player for player in table.players if player.level >= table.goal]:
        if len(winners) == 1:
            why = f"{winners[0]} reaches Level {table.goal} and wins!"
        else:
            why = f"{listed(winners)} reach Level {table.goal} together and share the win!"
        call.finish(winners, why, "level.win-by-kill")


@verbs.add("level", "Set or change a Level.", arg.Amount("amount", label="the Level"))
def level(call: Call, amount: arg.Change) -> None:
    player, limit = call.player, call.table.needs_a_kill
    wanted = amount.to(player.level)
    if wanted > player.level:
        require_alive(call, player)
        barred = max(limit, player.level + 1)
        why = f"{player} can't go from {player.level} to {wanted}: Level {barred} must come from a kill."
        call.require(wanted < limit, "level.win-by-kill", why)
    set_level(call, player, wanted)


@verbs.add("gear", "Set or change the bonus from unnamed cards.", arg.Amount("amount", label="the bonus"))
def gear(call: Call, amount: arg.Change) -> None:
    table, player = call.table, call.player
    before, player.gear = player.gear, amount.to(player.gear)
    terms = total_with_sum(strength_terms(table, player))
    call.say(f"{player}: gear {before} → {player.gear}, for strength {terms}.", "combat.strength")


@verbs.add("strength", "Set the gear so that it makes this total.", arg.Amount("amount", label="the total"))
def set_strength(call: Call, amount: arg.Change) -> None:
    now = strength(call.table, call.player)
    gear(call, arg.Change(amount.to(now) - now, relative=True))


def charity_goes_to(table: MunchkinTable, giver: Munchkin) -> list[Munchkin]:
    """Nobody, if the giver is lowest or tied for it."""
    others = [player for player in table.present if not player.dead and player is not giver]
    lowest = min((player.level for player in others), default=giver.level)
    return [player for player in others if player.level == lowest < giver.level]


@verbs.add("charity", "Who gets the excess of this hand?", arg.Number("cards", label="cards in hand"), question=True)
def charity(call: Call, cards: int) -> None:
    player, limit = call.player, HAND
    call.cite("charity.give")
    for trait in traits(call.table, player):
        if trait.more_in_hand:
            limit += trait.more_in_hand
            call.cite(trait.rule)
    excess = max(0, cards - limit)
    receivers = charity_goes_to(call.table, player) if excess else []
    call.report(excess=excess, to=[receiver.name for receiver in receivers])
    if not excess:
        call.say(f"{player} may hold {limit} cards, so {cards} is fine.")
    elif not receivers:
        call.say(f"{player} holds {excess} too many, and nobody is lower: play or discard down to {limit}.")
    else:
        each, leftover = divmod(excess, len(receivers))
        call.report(each=each, leftover=leftover)
        give = f"give {count(excess, 'card')} to {listed(receivers)} (Level {receivers[0].level})"
        if len(receivers) > 1:
            give += f": {each} each"
        if leftover:
            give += f", and {leftover} more as {player} chooses"
        call.say(f"{player} may hold {limit}, and must play or {give}.")

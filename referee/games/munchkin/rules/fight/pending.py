"""What waits for a player after a fight: how it comes to wait, and what becomes of it when play goes on."""

from referee.cards.abilities.notation import recorded
from referee.cards.abilities.tree import When
from referee.common import limits
from referee.common.prose import listed
from referee.games.munchkin.cards.notation import in_words
from referee.games.munchkin.cards.reading import read
from referee.games.munchkin.rules.character.strength import sources
from referee.games.munchkin.state import Call, Cause, Monster, Munchkin, MunchkinTable, Pending
from referee.language.words import quoted


def leave_waiting(call: Call, player: Munchkin, monster: Monster, cause: Cause) -> None:
    """Bad Stuff waits whether or not it is known; the rest only if there is any."""
    pending = Pending(seat=player.id, monster=monster.as_printed(), cause=cause)
    if (cause == "caught" or pending.effects) and not player.dead:
        call.table.pending.append(pending)


def wake_abilities(call: Call, players: list[Munchkin], moment: str) -> None:
    """What the players' own cards and the Dungeons do at this moment waits, as a monster's effects do."""
    cause: Cause = "killed" if moment in ("killed", "fought") else "met" if moment == "met" else "escaped"
    for player in players:
        for source in (each for each in sources(call.table, player) if not isinstance(each.card, Monster)):
            effects = [step.effect for step in source.steps if isinstance(step, When) and step.moment == moment]
            card = Monster(number=-1, original=-1, name=source.card.name, level=0)
            leave_waiting(call, player, card.model_copy(update={cause: recorded(effects)}), cause)


def settling(pending: Pending, verb: str) -> str:
    """The move, with no player. It names the monster, so it means the same once play has gone on."""
    return f"{verb} from={quoted(pending.monster.name)}"


def end_second_chances(table: MunchkinTable, player: Munchkin) -> None:
    table.last_rolls = [roll for roll in table.last_rolls if roll.seat != player.id]


def pass_over(call: Call) -> None:
    """Play goes on, and what waits stays on its player's seat. If the table doesn't seem to enter Bad Stuff, it stays
    out of sight, and only until the next round is over."""
    table = call.table
    table.passed_over = [old for old in table.passed_over if not old.quiet_until or table.round <= old.quiet_until]
    for player in table.players:
        end_second_chances(table, player)
        if not (waiting := table.waiting_for(player)):
            continue
        is_missed = table.enters_bad_stuff or any(pending.effects for pending in waiting)
        for pending in waiting:
            pending.quiet_until = 0 if is_missed else table.round + 1
        table.pending = [pending for pending in table.pending if pending not in waiting]
        table.passed_over = [old for old in table.passed_over if old.seat != player.id or not old.quiet_until]
        table.passed_over += waiting
        _drop(call, table.late_for(player)[: -limits.PASSED_OVER])
        if is_missed:
            call.say(f"{player} has yet to settle with {listed(dict.fromkeys(str(p.monster) for p in waiting))}.")


def lapse(call: Call, player: Munchkin) -> None:
    """For a player who has died, or left."""
    _drop(call, call.table.owed_by(player) if player.gone else call.table.waiting_for(player))
    end_second_chances(call.table, player)


def _drop(call: Call, dropped: list[Pending]) -> None:
    table = call.table
    for pending in dropped:
        table.strike_off(pending)
        if pending.effects:
            effects = in_words(read(pending.effects))
            call.say(f"{table.seat(pending.seat)} skips what {pending.monster} does: {effects}.")

"""What waits for a player after a fight: how it comes to wait, and how it lapses."""

from referee.games.munchkin.effects.model import in_words
from referee.games.munchkin.effects.reading import read
from referee.games.munchkin.state import Call, Cause, Monster, Munchkin, MunchkinTable, Pending


def leave_waiting(call: Call, player: Munchkin, monster: Monster, cause: Cause) -> None:
    """Bad Stuff waits whether or not it is known; the rest only if there is any."""
    pending = Pending(seat=player.id, monster=monster.as_printed(), cause=cause)
    if (cause == "caught" or pending.effects) and not player.dead:
        call.table.pending.append(pending)


def end_second_chances(table: MunchkinTable, player: Munchkin) -> None:
    table.last_rolls = [roll for roll in table.last_rolls if roll.seat != player.id]


def lapse(call: Call, player: Munchkin | None = None) -> None:
    """For one player, or for all."""
    table = call.table
    for whose in [player] if player else table.seats:
        for pending in table.waiting_for(whose):
            table.pending.remove(pending)
            if pending.effects:
                call.say(f"{whose} skips what {pending.monster} does: {in_words(read(pending.effects))}.")
        end_second_chances(table, whose)

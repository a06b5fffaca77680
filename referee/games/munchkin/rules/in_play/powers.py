"""Powers and their Rank limit."""

from dataclasses import replace
from typing import Any

from referee.common.prose import signed
from referee.games.munchkin.options import Part
from referee.games.munchkin.rules import arguments
from referee.games.munchkin.rules.character.excess import counted_ranks
from referee.games.munchkin.rules.character.requirements import require_alive
from referee.games.munchkin.rules.character.strength import strength, working_powers
from referee.games.munchkin.rules.in_play.character_cards import totals_final_once_lost
from referee.games.munchkin.rules.in_play.items import add_card, correct_card, name_for
from referee.games.munchkin.state import Call, Power
from referee.language import arguments as arg
from referee.language.verbs import Verbs

verbs = Verbs()
RANKS = (2, 3, 4)
POWER_ARGS = (
    arguments.NAME,
    arg.Number("rank", label="Rank", usual=RANKS),
    arguments.BONUS,
    arguments.RUN,
    arguments.AGAINST_UNDEAD_AFTER_A_NAME,
    replace(arguments.DOES, rare=False),
    arguments.TEXT,
)


def _require_rank(call: Call, rank: int) -> None:
    call.require(rank in RANKS, "powers.ranks", f"A Power has Rank 2, 3 or 4, not {rank}.")


@verbs.add("power", "Play a Power.", *POWER_ARGS, needs=Part.MOJOS)
def play_power(call: Call, name: str | None = None, **printed: Any) -> None:
    player = call.player
    power = Power(kind="power", name=name_for(call, "Power", name), **printed)
    require_alive(call, player)
    _require_rank(call, power.rank)
    ranks = counted_ranks(player) + power.rank
    why = f"That makes {ranks} Ranks of Powers, and {player} is only Level {player.level}."
    if not call.require(ranks <= player.level, "powers.rank-limit", why):
        power.exempt.append("powers.rank-limit")
    with totals_final_once_lost(call):
        add_card(player, power)
    call.say(f"{player} plays {power}: {player.ranks} Ranks at Level {player.level}.", "powers.rank-limit")
    if power not in working_powers(player):
        call.say("A second copy adds nothing, but its Rank counts.", "powers.duplicates")
    elif power.bonus:
        call.say(f"Strength {strength(call.table, player)}.")
    if power.against_undead:
        call.say(f"Against Undead it gives {signed(power.bonus + power.against_undead)}.")


@verbs.add("edit", "Correct a Power.", arguments.card(Power), *arguments.correcting(POWER_ARGS), needs=Part.MOJOS)
def edit_power(call: Call, card: Power, **printed: Any) -> None:
    correct_card(call, card, printed)
    if "rank" in printed:
        _require_rank(call, printed["rank"])

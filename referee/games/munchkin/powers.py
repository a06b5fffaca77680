"""Powers and their Rank limit, and Curses."""

from dataclasses import replace
from typing import Any

from referee.common.prose import signed
from referee.games.munchkin import args
from referee.games.munchkin.character import strength, working_powers
from referee.games.munchkin.character_cards import totals_final_once_lost
from referee.games.munchkin.checks import require_alive
from referee.games.munchkin.debts import counted_ranks, remind
from referee.games.munchkin.items import add_card, name_for
from referee.games.munchkin.options import Part
from referee.games.munchkin.state import Call, Curse, Munchkin, Power
from referee.language import arguments as arg
from referee.language.verbs import Verbs

verbs = Verbs()
RANKS = (2, 3, 4)
_AGAINST_UNDEAD = replace(args.AGAINST_UNDEAD, after="name")
POWER_ARGS = (
    args.NAME,
    arg.Number("rank", label="Rank", usual=RANKS),
    args.BONUS,
    args.RUN,
    _AGAINST_UNDEAD,
    args.TEXT,
)
CURSE_ARGS = (
    args.NAME,
    arg.Signed("bonus", label="strength", optional=True),
    args.RUN,
    _AGAINST_UNDEAD,
    args.TEXT,
    arg.Flag("next_combat", "next", label="next fight only", hint="it counts only in the next fight"),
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


@verbs.add("curse", "A lasting Curse hits this player.", *CURSE_ARGS)
def curse(call: Call, name: str | None = None, **printed: Any) -> None:
    player = call.player
    card = Curse(kind="curse", name=name_for(call, "Curse", name), **printed)
    add_card(player, card)
    say_cursed(call, player, card)


def say_cursed(call: Call, player: Munchkin, card: Curse) -> None:
    values = {"strength": card.bonus, "to run": card.run, "against Undead": card.against_undead}
    effects = [f"{signed(value)} {what}" for what, value in values.items() if value]
    harm = f" ({', '.join(effects)})" if effects else ""
    fight = "this fight" if player in call.table.combatants and not card.dormant else "the next fight"
    until = f"for {fight} only" if card.next_combat else "until it is lifted"
    rule = "curses.next-combat" if card.next_combat else "curses.lasting"
    call.say(f"{player} is cursed with {card}{harm} {until}.", rule)


@verbs.add("edit", "Correct a Curse.", args.card(Curse), *args.correcting(CURSE_ARGS))
@verbs.add("edit", "Correct a Power.", args.card(Power), *args.correcting(POWER_ARGS), needs=Part.MOJOS)
def edit_card(call: Call, card: Power | Curse, **printed: Any) -> None:
    args.correct(card, printed)
    if "rank" in printed:
        _require_rank(call, printed["rank"])
    call.say(f"{card} is corrected: {call.player}'s strength is {strength(call.table, call.player)}.")
    remind(call, [call.player])

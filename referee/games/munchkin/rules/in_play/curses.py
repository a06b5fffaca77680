"""Lasting Curses."""

from typing import Any

from referee.common.prose import signed
from referee.games.munchkin.rules import arguments
from referee.games.munchkin.rules.in_play.items import add_card, correct_card, name_for
from referee.games.munchkin.state import Call, Curse, Munchkin
from referee.language import arguments as arg
from referee.language.verbs import Verbs

verbs = Verbs()
CURSE_ARGS = (
    arguments.NAME,
    arg.Signed("bonus", label="strength", optional=True),
    arguments.RUN,
    arguments.AGAINST_UNDEAD_AFTER_A_NAME,
    arguments.DOES,
    arguments.TEXT,
    arg.Flag("next_combat", "next", label="next fight only", hint="it counts only in the next fight"),
)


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


@verbs.add("edit", "Correct a Curse.", arguments.card(Curse), *arguments.correcting(CURSE_ARGS))
def edit_curse(call: Call, card: Curse, **printed: Any) -> None:
    correct_card(call, card, printed)

"""Settling what waits for a player."""

from collections.abc import Sequence
from dataclasses import replace

from referee.common.errors import Invalid
from referee.games.munchkin import args
from referee.games.munchkin.applying import Application
from referee.games.munchkin.effects.reading import read
from referee.games.munchkin.pending import end_second_chances
from referee.games.munchkin.state import AnyCard, Call, MunchkinTable, Pending
from referee.language import arguments as arg
from referee.language.names import unused_name
from referee.language.verbs import Verbs

verbs = Verbs()
_OPENINGS = {
    "caught": "{player} takes the Bad Stuff of {monster}.",
    "escaped": "{player} pays for running from {monster}.",
    "killed": "{player} has killed {monster}.",
}
_RULES = {"caught": "run.bad-stuff", "escaped": "run.bad-stuff", "killed": "combat.kill"}


def opening_of(table: MunchkinTable, pending: Pending) -> str:
    opening = "{monster} has caught {player}." if pending.monster.is_a_player else _OPENINGS[pending.cause]
    return opening.format(player=table.seat(pending.seat), monster=pending.monster)


def _take_oldest(call: Call) -> Pending:
    table, player = call.table, call.player
    if not (waiting := table.waiting_for(player)):
        others = [seat for seat in table.players if table.waiting_for(seat)]
        raise Invalid(f"Nothing waits for {player}." + (f" Something does for {others[0]}." if others else ""))
    table.pending.remove(waiting[0])
    end_second_chances(table, player)
    return waiting[0]


@verbs.add(
    "suffer",
    "Apply the oldest thing that waits, or a card that acts at once.",
    args.Effects("do", "do=", label="what it does", hint="type what the card says", optional=True),
    replace(args.CALLED, hint="only for a card that acts at once, such as a Curse"),
    arg.Number("option", "option=", low=1, high=2, hint="which side of an “or”", optional=True, rare=True),
    arg.Number("roll", "roll=", low=1, high=6, label="die", optional=True, rare=True),
    args.picks(),
    newer=True,
)
def suffer(
    call: Call,
    do: str | None = None,
    name: str = "",
    option: int | None = None,
    roll: int | None = None,
    picks: Sequence[AnyCard] = (),
) -> None:
    table, player = call.table, call.player
    if name and do is None:
        raise Invalid(f'Say what {name} does, as in do="lose 1 level".')
    pending = None
    if not name and (do is None or table.waiting_for(player)):
        pending = _take_oldest(call)
        if do is not None:
            for copy in [pending.monster, *table.copies_of(pending.monster)]:
                setattr(copy, pending.key, do)
        do, name = pending.effects, pending.monster.name
        call.say(opening_of(table, pending), _RULES[pending.cause])
    else:
        call.say(f"{name or 'A card'} is played on {player}.")
    source = name or unused_name("Curse", (card.name for card in player.cards))
    may_win = bool(pending and pending.cause == "killed")
    said = len(call.notes.sentences)
    Application(call, source, option, roll, picks, may_win).apply(read(do or ""))
    if do and len(call.notes.sentences) == said:
        call.say("Nothing comes of it.")


@verbs.add("spared", "A card saves this player from the oldest thing that waits.", newer=True)
def spared(call: Call) -> None:
    call.say(f"{call.player} is spared by {_take_oldest(call).monster}.", "cards.conflict")

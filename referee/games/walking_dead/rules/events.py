"""Event cards: how many each player must play, and playing one."""

from collections.abc import Sequence

from referee.cards.abilities.notation import recorded
from referee.common.errors import Invalid
from referee.common.prose import count
from referee.games.walking_dead.cards.notation import read_steps
from referee.games.walking_dead.rules.event_argument import Steps
from referee.games.walking_dead.rules.event_effects import Playing
from referee.games.walking_dead.state import Call, Survivor, WalkingDeadTable
from referee.language import arguments as arg
from referee.language.verbs import Verbs, Who

verbs = Verbs()
SOLO_CALM = 5  # walkers on the map, up to which a solo player plays both events
DO = Steps("do", "do=", label="what it does", hint="such as: add 2 walkers to the farm. Lose 1 food.")
PRINTED = (arg.Called("name", "name=", optional=True), DO)


def events_due(table: WalkingDeadTable, player: Survivor) -> int:
    """In the whole round."""
    if table.solo:
        return table.solo_events or (2 if sum(place.walkers for place in table.places) <= SOLO_CALM else 1)
    return 2 if player is table.leader else 1


def events_left(table: WalkingDeadTable, player: Survivor) -> int:
    return max(0, events_due(table, player) - player.events_played)


def events_now(table: WalkingDeadTable) -> int:
    """How many the player whose turn it is must play now."""
    if table.phase != "turns" or not table.seats or (table.current is table.leader and table.options.events_last):
        return 0
    return events_left(table, table.current)


def events_expected(table: WalkingDeadTable) -> int:
    """The same, at a table that has lately entered events. In a game's first turn any table might."""
    is_first_turn = table.round == 1 and table.current is table.leader
    return events_now(table) if is_first_turn or 0 < table.last_event >= table.round - 1 else 0


@verbs.add(
    "event",
    "Play an event card.",
    *PRINTED,
    arg.Number(
        "options", "option=", low=1, label="choices", hint="asked for if left out", many=True, optional=True, rare=True
    ),
    arg.Number("roll", "roll=", low=1, high=6, label="die", hint="asked for if left out", optional=True, rare=True),
)
def event(call: Call, do: str, name: str = "", options: Sequence[int] = (), roll: int | None = None) -> None:
    table, player = call.table, call.player
    due, steps = events_due(table, player), read_steps(do)
    call.caution(events_left(table, player), "events.play", f"{player} plays only {count(due, 'event')} this round.")
    player.events_played, table.last_event = player.events_played + 1, table.round
    table.solo_events = due if table.solo else None
    played = f"{player} plays {name or 'an event'}"
    call.say(played if played[-1] in ".!?" else f"{played}.", "solo.events" if table.solo else "events.play")
    call.report(events_left=events_left(table, player))
    call.record("do", DO.spell(recorded(Playing(call, name, options, roll).apply(steps))))


@verbs.add(
    "done",
    "Tick off what an event left to do by hand.",
    arg.Number("number", low=1, label="which", optional=True),
    who=Who.NOBODY,
)
def done(call: Call, number: int = 1) -> None:
    by_hand = call.table.by_hand
    if number > len(by_hand):
        raise Invalid(f"The events have left {count(len(by_hand), 'thing') if by_hand else 'nothing'} to do by hand.")
    call.say(f"Done: {by_hand.pop(number - 1).words}")

"""Event cards: how many each player must play, and playing one."""

from referee.common.errors import Invalid
from referee.common.prose import count
from referee.games.walking_dead.endings import check_losses
from referee.games.walking_dead.event_steps import HERE, OWN_COUNTS, PLACE_KEYS, Each, Say, read_steps, recorded
from referee.games.walking_dead.event_words import Steps
from referee.games.walking_dead.heroes import change_count
from referee.games.walking_dead.state import PLACES, Call, Survivor, WalkingDeadTable, hero_of
from referee.language import arguments as arg
from referee.language.reader import Bound
from referee.language.verbs import Verbs, Who

verbs = Verbs()
SOLO_CALM = 5  # walkers on the map, up to which a solo player plays both events
DO = Steps("do", "do=", label="what it does", hint="such as: add 2 walkers to the farm. Lose 1 food.")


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


@verbs.add("event", "Play an event card.", arg.Called("name", "name=", optional=True), DO, newer=True)
def event(call: Call, do: str, name: str = "") -> None:
    table, player = call.table, call.player
    due, steps = events_due(table, player), read_steps(do)
    call.caution(events_left(table, player), "events.play", f"{player} plays only {count(due, 'event')} this round.")
    player.events_played, table.last_event = player.events_played + 1, table.round
    table.solo_events = due if table.solo else None
    call.say(f"{player} plays {name or 'an event'}.", "solo.events" if table.solo else "events.play")
    call.report(events_left=events_left(table, player))
    moves = [step for step in steps if isinstance(step, Bound)]
    if any(step.signature.verb in OWN_COUNTS for step in moves):
        hero_of(player)
    if any(isinstance(step, Each) for step in steps) and not any(other.hero for other in table.present):
        raise Invalid("That card is for each hero, and nobody has one yet.")
    places = {name: _place_called(table, player, name) for step in moves for name in _places_in(step)}
    for step in steps:
        if isinstance(step, Say):
            call.say(f"By hand: “{step.words.rstrip('.')}.”")
            reminder = f"{player}'s {name or 'event'}: {step.words.rstrip('.')}."
            call.report(reminders=[*call.notes.result.get("reminders", ()), reminder])
            table.by_hand = list(dict.fromkeys([*table.by_hand, reminder]))
        elif isinstance(step, Each):
            for other in [other for other in table.present if other.hero]:
                change_count(call, other, step.change.values["amount"], step.change.signature.verb)
            check_losses(call)
        elif player.hero or step.signature.verb not in OWN_COUNTS:  # an earlier step may have killed the hero
            _take(call, step, places)
            check_losses(call)  # a later step can't refill a deck that has run out
    call.record("do", DO.spell(recorded(steps)))


@verbs.add(
    "done",
    "Tick off what an event left to do by hand.",
    arg.Number("number", low=1, label="which", optional=True),
    who=Who.NOBODY,
    newer=True,
)
def done(call: Call, number: int = 1) -> None:
    by_hand = call.table.by_hand
    if number > len(by_hand):
        raise Invalid(f"The events have left {count(len(by_hand), 'thing') if by_hand else 'nothing'} to do by hand.")
    call.say(f"Done: {by_hand.pop(number - 1)}")


def _places_in(step: Bound) -> list[str]:
    return [step.values[key] for key in PLACE_KEYS if key in step.values]


def _place_called(table: WalkingDeadTable, player: Survivor, name: str) -> str:
    if name in PLACES:
        return name
    if name == HERE:
        return table.where(player).name
    if not table.mapped:
        raise Invalid(f"There is no map yet, so the {name} deck lies nowhere. Lay the map, or name the place.")
    return next(place.name for place in table.places if place.resource == name)


def _take(call: Call, step: Bound, places: dict[str, str]) -> None:
    """Dice that the referee rolls for it are written into the step."""
    step.signature.function(call, **{k: places[v] if k in PLACE_KEYS else v for k, v in step.arguments.items()})
    if rolled := call.bound.written.pop("dice", None):
        step.written["dice"] = rolled

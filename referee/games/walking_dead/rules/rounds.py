"""The round: who leads, whose turn it is, and how many events they play."""

from referee.common.errors import Invalid
from referee.common.prose import count, listed
from referee.engine import seat_verbs
from referee.engine.turns import BEGINS, require_present
from referee.games.walking_dead.options import MOST_ROUNDS
from referee.games.walking_dead.rules.combat import start_combat
from referee.games.walking_dead.rules.endings import finish_last_round
from referee.games.walking_dead.rules.events import events_expected, events_now
from referee.games.walking_dead.rules.heroes import spell_ability
from referee.games.walking_dead.rules.walkers import swarm, unfinished_attack
from referee.games.walking_dead.state import Call, Survivor, WalkingDeadTable
from referee.language import arguments as arg
from referee.language.verbs import Verbs, Who

verbs = Verbs()
_ROUND = arg.Number("number", low=1, high=MOST_ROUNDS, label="the round")


def _announce_turn(call: Call) -> None:
    table = call.table
    if number := events_now(table):
        call.say(f"{table.current}'s turn, with {count(number, 'event')} to play.")
        call.cite("solo.events" if table.solo else "events.play")
    elif table.current is table.leader and table.options.events_last:
        call.say(f"{table.current}'s turn; the leader's events come last.", "variant.events-last")
    else:
        call.say(f"{table.current}'s turn.")


def _hand_lead_to(call: Call, leader: Survivor, *, and_turn: bool = True) -> None:
    table = call.table
    table.starter = leader.id
    if and_turn or table.phase != "turns":
        table.turn = leader.id
    ability = spell_ability(leader.hero) if leader.hero else ""
    if ability:
        call.say(f"{leader} leads: {ability}.", "leader.ability")
    elif not table.solo or call.verb in ("lead", "first"):
        call.say(f"{leader} leads.")


@verbs.add("first", "The same as lead.")
@verbs.add("lead", "Make this player the leader.")
def lead(call: Call) -> None:
    require_present(call.player)
    _hand_lead_to(call, call.player)


def _forgets_to_draw(table: WalkingDeadTable) -> bool:
    """At a table that enters its draws."""
    hero = table.current.hero
    return bool(hero and hero.place and not hero.drew and any(p.hero and p.hero.drew for p in table.present))


@verbs.add("next", "Go on to the next turn, phase or round.", who=Who.NOBODY)
def next_step(call: Call) -> None:
    table = call.table
    if table.phase == "turns" and _forgets_to_draw(table):
        call.say(f"{table.current} has not drawn.", "draw.one")
    if table.current.hero and table.current.hero.drew and (left := events_expected(table)):
        call.caution(False, "events.play", f"{table.current} had {count(left, 'event')} still to play.")
    if table.phase in ("walkers", "rest"):
        end_round(call)
    elif table.phase == "combat":
        swarm(call)
    elif table.after(table.current) is table.leader:
        call.say("Combat: each hero may attack once.", "round.order")
        start_combat(call)
    else:
        table.turn = table.after(table.current).id
        _announce_turn(call)


@verbs.add("round", "End the round.", who=Who.NOBODY)
def end_round(call: Call) -> None:
    table = call.table
    if table.tracked and (unfinished := unfinished_attack(table)):
        call.require(False, "walkers.attack", *unfinished)
    skipped = [f"{place.threat} at {place}" for place in table.places if place.threat and not table.swarmed]
    _settle_places(table)
    if table.round >= table.options.rounds:
        finish_last_round(call)
        if not call.notes.sentences:
            call.say("The last round is over.")
        return
    call.say(f"Round {table.round + 1}. Everyone draws two events.", "round.next")
    if skipped and not table.tracked:
        call.say(f"The walkers' attack was not entered: {listed(skipped)}.", "walkers.attack")
    _begin_round(call, table.round + 1)


def _settle_places(table: WalkingDeadTable) -> None:
    for place in table.places:
        place.risen = place.shielded = place.waiting = place.ranged = 0


def leader_in(table: WalkingDeadTable, number: int) -> Survivor:
    """Of this round or a later one."""
    leader = table.leader
    for _ in range(0 if table.options.fixed_leader else number - table.round):
        leader = table.after(leader)
    return leader


def _begin_round(call: Call, number: int) -> None:
    table, leader = call.table, leader_in(call.table, number)
    for hero in (player.hero for player in table.players if player.hero):
        hero.led = hero.walked = hero.drew = hero.has_named_it = hero.healed = False
        for card in hero.equipment:
            card.has_shielded = False
        hero.attack = None
    for player in table.players:
        player.events_played = 0
    table.solo_events, table.by_hand = None, [left for left in table.by_hand if left.round >= table.round]
    table.round, table.phase, table.swarmed = number, "turns", False
    _hand_lead_to(call, leader)
    _announce_turn(call)
    call.cite("variant.fixed-leader" if table.options.fixed_leader else "")


def _require_on_the_track(table: WalkingDeadTable, number: int) -> None:
    if number > (last := table.options.rounds):
        raise Invalid(f"The round must be 1 to {last}, not {number}.")


@verbs.add("round", "Correct the round.", _ROUND, who=Who.NOBODY)
def set_round(call: Call, number: int) -> None:
    _require_on_the_track(call.table, number)
    seat_verbs.set_round(call, number)


@verbs.add(
    "round", "Catch up: a later round begins, and the lead has passed on.", _ROUND, arg.keyword(BEGINS), who=Who.NOBODY
)
def skip_to_round(call: Call, number: int) -> None:
    table = call.table
    _require_on_the_track(table, number)
    if number <= table.round:
        raise Invalid(f"It is round {table.round} already, so only a later one can begin.")
    _settle_places(table)
    call.say(f"Round {number} begins.", "round.next")
    _begin_round(call, number)


def step_out(call: Call, player: Survivor) -> None:
    table = call.table
    if player is table.leader:
        _hand_lead_to(call, table.after(player), and_turn=player is table.current)
    elif player is table.current and table.phase == "turns":
        next_step(call)
    elif player is table.current:
        table.turn = table.starter

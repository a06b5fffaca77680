"""The round track, and what to do now."""

from functools import lru_cache

from textual.content import Content

from referee import limits
from referee.prose import count, listed
from referee.walking_dead.combat import attackers, spell_odds, to_next_kill
from referee.walking_dead.heroes import spell_ability, unused_heroes
from referee.walking_dead.rounds import events
from referee.walking_dead.state import LAST_ROUND, WalkingDeadTable
from referee.walking_dead.walkers import dangers
from screens.frame.ink import ACCENT, BAD, MUTED, WARN, ink, join, key_hint, player, row, spread, wrapped
from screens.themes import seat_colour


@lru_cache(maxsize=1)
def track(this_round: int, this_phase: str, width: int) -> Content:
    rounds = [
        ink(f" {n} ", f"{ACCENT} reverse") if n == this_round else ink(n, MUTED if n < this_round else "")
        for n in range(1, LAST_ROUND + 1)
    ]
    steps = join((ink(text, "", f"play:round {n}") for n, text in enumerate(rounds, 1)), "  " if width > 90 else " ")
    phases = (
        ink(phase.upper(), ACCENT) if phase == this_phase else ink(phase, MUTED)
        for phase in ("turns", "combat", "walkers", "rest")
    )
    return spread(row(ink("Round ", MUTED), steps), join(phases, ink(" › ", MUTED)), width)


def _combat(table: WalkingDeadTable) -> list[Content]:
    lines = []
    for seat, shot in attackers(table):
        number, pool = table.players.index(seat) + 1, shot.place.ranged
        odds = spell_odds(shot.at_least()) if shot.dice <= limits.DICE else "too many dice"
        so_far = f", {to_next_kill(pool)} to the next kill" if shot.ranged and pool else ""
        who = row(ink(f"{number} ", ACCENT), ink(seat.hero, f"bold {seat_colour(seat.id)}"), f" at {shot.place}")
        lines.append(ink(row(who, f", {shot.weapon}: ", ink(f"{odds}{so_far}", MUTED)), "", f"seat:{seat.id}", "a"))
    if lines or not table.tracked:
        return lines or [row(key_hint("a", "adds up an attack."), " Then ", key_hint("w", "for the walkers."))]
    return [row("Nobody else can attack. ", key_hint("w", "lets the walkers attack."))]


def _turn(table: WalkingDeadTable) -> list[Content]:
    seat, number = table.current, events(table)
    moving = "move anyone" if seat is table.leader and not table.solo else "move" if table.solo else "move for a food"
    play = f"play {count(number, 'event')}" if number else "keep your events for last"
    lines = [row(player(seat), f": {moving}, draw, trade, then ", ink(play, "bold"), ".")]
    if off := [
        other.hero for other in table.present if other.hero and not other.hero.place and other.died_in != table.round
    ]:
        lines.append(row(f"{table.leader} places {listed(off)}: ", key_hint("m", "move.")))
    return lines


def guidance(table: WalkingDeadTable, width: int) -> list[Content]:
    if table.over:
        return wrapped(ink(table.ending, WARN), width)
    warnings = " ".join(f"! {danger}" for danger in dangers(table))
    lines = wrapped(ink(warnings, BAD), width, 2) if warnings else []
    if table.phase == "turns":
        lines += _turn(table)
    elif table.phase == "combat":
        lines += (
            [ink(f"{table.leader}'s two events come first.", WARN)] if table.has("events-last") else []
        ) + _combat(table)
    elif table.phase == "walkers":
        lines.append(ink("Share the damage: press a hero's number, or click them on the map."))
    else:
        lines.append(
            row("A wounded hero may eat to heal (", key_hint("k", "heal"), "). Then ", key_hint("z", "ends the round."))
        )
    if lost := [seat for seat in table.present if not seat.hero and seat.died_in]:
        lines.append(row(f"{listed(lost)} must take {listed(unused_heroes(table), 'or')}: ", key_hint("s", "set up.")))
    if not table.tracked:
        counts = "Press a place's letter, then ↑↓ for its walkers or ←→ for its deck."
        lines += [
            ink(counts, MUTED),
            row(key_hint("s", ink("sets up the map and heroes, if you want them tracked.", MUTED))),
        ]
    return lines


def leadership(table: WalkingDeadTable) -> Content:
    ability = spell_ability(table.leader.hero) if table.leader.hero else ""
    return row("★ ", player(table.leader, 14), " leads", f": {ability}" if ability else "")

"""The round track, the heroes, and what to do now."""

from textual.content import Content

from referee import limits
from referee.language.words import quoted
from referee.prose import count, listed
from referee.walking_dead.combat import attackers, spell_odds, to_next_kill
from referee.walking_dead.heroes import spell_ability, spell_equipment, unused_heroes
from referee.walking_dead.rounds import events
from referee.walking_dead.state import FULL_LIFE, LAST_ROUND, Survivor, WalkingDeadTable
from referee.walking_dead.walkers import dangers
from screens.frame.ink import ACCENT, BAD, MUTED, WARN, fit, ink, join, key_hint, player, row, spread, wrapped
from screens.themes import seat_colour

SUPPLY_KEYS = {"food": ("left", "right"), "allies": ("[", "]"), "ammo": (",", ".")}


def track(table: WalkingDeadTable, width: int) -> Content:
    rounds = [
        ink(f" {n} ", f"{ACCENT} reverse") if n == table.round else ink(n, MUTED if n < table.round else "")
        for n in range(1, LAST_ROUND + 1)
    ]
    steps = join((ink(text, "", f"play:round {n}") for n, text in enumerate(rounds, 1)), "  " if width > 90 else " ")
    phases = (
        ink(phase.upper(), ACCENT) if phase == table.phase else ink(phase, MUTED)
        for phase in ("turns", "combat", "walkers", "rest")
    )
    return spread(row(ink("Round ", MUTED), steps), join(phases, ink(" › ", MUTED)), width)


def hero_lines(
    table: WalkingDeadTable, seat: Survivor, number: int, chosen: bool, width: int, tall: int
) -> list[Content]:
    hero, select = seat.hero, f"seat:{seat.id}"
    flags = (" ★" if seat is table.leader else "") + (" ◀" if seat is table.current and table.phase == "turns" else "")
    name = row(
        ink("▸" if chosen else " ", ACCENT), f"{number} ", player(seat, width - 18 if hero else width - 9), flags
    )
    tokens = [ink(f"{token} {amount}") for token, amount in seat.tokens.items()] + (
        [ink("away", WARN)] if seat.away else []
    )
    if not hero:
        status = ink("† needs a new hero", BAD) if seat.died_in else ""
        return [
            ink(line, "", select) for line in (fit(name, width), fit(row("   ", join([status, *tokens], " ")), width))
        ]
    hearts = (
        ink(
            "♥" if n <= hero.life else "·",
            "$error" if n <= hero.life else MUTED,
            f"play:{quoted(seat.name)} life {n - (n == hero.life)}",
        )
        for n in range(1, FULL_LIFE + 1)
    )
    supplies = (
        row(ink(f"{supply} ", MUTED, select, less), ink(getattr(hero, supply), "bold", select, more))
        for supply, (less, more) in SUPPLY_KEYS.items()
    )
    lines = [spread(row(name, " ", hero.name), row(*hearts), width), row("   ", join(supplies, " "))]
    where = [ink("off the map", WARN)] if not hero.place else []
    gear = [ink(f"{card} ({spell_equipment(card)})" if tall > 3 else card.name, MUTED) for card in hero.equipment]
    lines += wrapped(join([*tokens, *where, *gear], ", "), width - 3, max(1, tall - 2)) if tall > 2 else []
    lines[2:] = [row("   ", line) for line in lines[2:]]
    return [ink(fit(line, width), "", select) for line in lines]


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
    lines = wrapped(ink(" ".join(f"! {danger}" for danger in dangers(table)), BAD), width, 2) if dangers(table) else []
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

"""The column beside the board: the danger, the score, and what follows from the roll."""

from textual.content import Content

from referee.prose import count, percent
from referee.settlers.attack import exposure, in_paying_order, is_short
from referee.settlers.roads import road_length
from referee.settlers.rolling import FIRST_ATTACK, roller, spell_cards
from referee.settlers.scoring import ARMY, ROAD, points
from referee.settlers.state import Settler, SettlersTable
from referee.settlers.zombies import chances
from screens.frame.ink import (
    ACCENT,
    BAD,
    GOOD,
    MUTED,
    WARN,
    fit,
    flow,
    hanging,
    ink,
    join,
    player,
    row,
    spread,
    wrapped,
)
from screens.settlers.board import marks
from screens.themes import seat_colour


def danger(table: SettlersTable) -> list[Content]:
    spreads, overrun = chances(table)
    risk = ink(f"{percent(overrun)} to overrun", BAD) if overrun else ink(f"{percent(spreads)} to spread", WARN)
    return [
        ink("clean hexes of 18", "bold"),
        *([ink("next roll:", MUTED), risk] if (spreads or overrun) and not table.over else []),
    ]


def _extras(table: SettlersTable, seat: Settler) -> list[Content]:
    found = ([ink("out", BAD)] if seat.out else []) + ([ink("away", WARN)] if seat.away else [])
    length = f" {road_length(table, seat)}" if table.has("roads") else ""
    if ROAD.holder(table) is seat:
        found.append(ink(f"★Road{length}", WARN))
    if seat.soldiers:
        held = ARMY.holder(table) is seat
        found.append(ink(f"★Army {seat.soldiers}", WARN) if held else ink(count(seat.soldiers, "Soldier"), MUTED))
    return found + [ink(f"{name} {number}", MUTED) for name, number in seat.tokens.items()]


def scores(table: SettlersTable, chosen: Settler, width: int, room: int) -> list[Content]:
    """Each player's awards and tokens get a second line, unless the outcome of the roll needs the `room`."""
    lines, mark = [spread("", ink("Pts  7 costs", MUTED), width)], marks(table)
    everyones = [_extras(table, seat) for seat in table.players]
    decorated = sum(map(bool, everyones))
    for seat, extras in zip(table.players, everyones, strict=True):
        name = row(
            ink(f"{mark[seat.id]} ", seat_colour(seat.id)),
            player(seat, width - 17),
            " ◀" if seat is table.current else "",
        )
        cost = exposure(table, seat)
        numbers = row(ink(f"{points(table, seat):>2}", "bold"), ink(f"{cost:>8} ", BAD if cost else MUTED))
        line = spread(row(ink("▸" if seat is chosen else " ", ACCENT), name), numbers, width)
        lines.append(ink(line, "on $panel" if seat is chosen else "", f"seat:{seat.id}"))
        if room > 20 or (extras and room >= 1 + len(table.players) + decorated):
            lines.append(fit(row("   ", join(extras, " ")), width))
    return lines


def outcome(table: SettlersTable, width: int, room: int) -> list[Content]:
    if table.over:
        return wrapped(ink(table.ending, WARN), width)
    coming = row(
        player(roller(table), 14),
        " rolls",
        " next" if table.roll else "",
        ink(" (no 7s yet)" if table.round < FIRST_ATTACK else "", MUTED),
    )
    if not (roll := table.roll):
        return [coming]
    if roll.total == 7:
        bills = _bills(table, width, reasons=True)  # they are in the answer too, so they can give way
        return [
            ink("7: THE ZOMBIES ATTACK", BAD),
            *(bills if len(bills) < room else _bills(table, width, reasons=False)),
        ]
    lines = [ink(f"Rolled {roll.total}", ACCENT)]
    for seat_id, cards in roll.production.items():
        lines += hanging(row(player(table.seat(seat_id), 10), " "), f"+{spell_cards(cards)}", width)
    if not roll.production:
        lines.append(ink("Nobody collects.", MUTED))
    if table.choice:
        lines.append(ink(f"● Zombie on {' or '.join(table.choice)}?", WARN))
    elif roll.added:
        lines += wrapped(ink(f"● Zombie on {' '.join(roll.added)}", "bold $zombie"), width)
    return [*lines, coming]


def _bills(table: SettlersTable, width: int, *, reasons: bool) -> list[Content]:
    bills, lines = table.roll.bills if table.roll else {}, []
    for seat in (seat for seat in in_paying_order(table) if seat.id in bills):
        short = ink(f", has {seat.cards}", BAD) if is_short(table, seat) else ""
        lines.append(
            row(player(seat, 10), ink(f" owes {seat.damage}", "bold") if seat.damage else ink(" paid", GOOD), short)
        )
        if reasons:
            lines += [row(" ", line) for line in flow((ink(why, MUTED) for why in bills[seat.id]), width - 1, ", ")]
    return lines or [ink("Nobody owes a card.", MUTED)]


def legend(table: SettlersTable) -> list[Content]:
    mark = marks(table)[table.players[0].id]
    road = f"  ━{mark.lower()} road" if table.has("roads") else ""
    return [ink(f"({mark}) settlement  [{mark}] city", MUTED), ink(f"●●●! full{road}", MUTED)]

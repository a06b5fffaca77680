"""A player's seat: the Level, big, and what the table needs to know about them."""

from textual.app import ComposeResult
from textual.content import Content

from referee.munchkin.character import run_terms, strength
from referee.munchkin.debts import debts
from referee.munchkin.levels import charity_goes_to
from referee.munchkin.state import Munchkin, MunchkinTable
from referee.prose import signed, total
from screens.frame.ink import BAD, MUTED, WARN, clip, fit, flow, ink, join, player, row, spread, stepper
from screens.frame.numeral import Numeral, width_of
from screens.frame.pane import Box, Pane, retitle
from screens.themes import seat_colour

_SHORT_DEBTS = {"powers.shed": "! shed Powers", "items.excess-big": "! shed Big Items"}


def identity(seat: Munchkin) -> Content:
    kin = [str(card) for card in seat.kin_cards if not card.doubles]
    return join([ink("ZOMBIE", "bold $zombie") if seat.zombie else "", *kin], " ")


def remarks(table: MunchkinTable, seat: Munchkin) -> list[Content]:
    """Most urgent first, since a small seat shows only the first."""
    found = ([ink("† dead", BAD)] if seat.dead else []) + ([ink("away", WARN)] if seat.away else [])
    found += [ink(_SHORT_DEBTS[rule], BAD) for rule in debts(table, seat)]
    if seat.id in table.winners:
        found.append(ink("★ winner", WARN))
    elif seat.level == table.goal - 1:
        found.append(ink("! one kill to win", WARN))
    found += [ink(f"☠ {curse} {signed(curse.bonus) * bool(curse.bonus)}".strip(), "$error") for curse in seat.curses]
    found += [ink(f"{name} {number}") for name, number in seat.tokens.items()]
    if seat.powers:
        found.append(ink(f"Ranks {seat.ranks}/{seat.level}", MUTED))
    if run := total(run_terms(table, seat)):
        found.append(ink(f"Run {signed(run)}", MUTED))
    if charity_goes_to(table, table.current) == [seat]:
        found.append(ink("gets charity", MUTED))
    return found


def seat_line(table: MunchkinTable, seat: Munchkin, number: int, chosen: bool) -> Content:
    """The seat on one line, for when the window has no room for more."""
    select = f"seat:{seat.id}"
    name = row(
        "▸" if chosen else " ", f"{number:>2} ", fit(row(player(seat, 14), " ◀" if seat is table.current else ""), 17)
    )
    level = stepper(f"Level {seat.level:>2}", select, "down", "up")
    power = stepper(f"  Strength {strength(table, seat):>2}", select, "left", "right")
    return ink(row(name, level, power, "  ", join([identity(seat), *remarks(table, seat)], "  ")), "", select)


class SeatCard(Box):
    DEFAULT_CSS = """
    SeatCard { border: round $line; border-subtitle-align: left; layout: horizontal; }
    SeatCard.roomy { padding: 1 1 0 1; }
    SeatCard Pane { width: 1fr; height: 1fr; padding-left: 1; }
    """

    def __init__(self) -> None:
        super().__init__()
        self._level, self._text = Numeral(), Pane()
        self._look: object = None

    def compose(self) -> ComposeResult:
        yield from (self._level, self._text)

    def show(self, table: MunchkinTable, seat: Munchkin, number: int, chosen: bool, size: tuple[int, int]) -> None:
        turn = seat is table.current and not table.over
        worked_out = strength(table, seat), [remark.plain for remark in remarks(table, seat)]
        if self.is_showing(seat.model_dump_json(), worked_out, number, chosen, turn, size):
            return
        (width, height), colour, select = size, seat_colour(seat.id), f"seat:{seat.id}"
        self.clicks = ("enter",) if chosen else (select,)  # the second click opens the sheet
        if self._look != (look := (chosen, seat.id, self.app.theme, seat.away or seat.dead)):
            self._look, paint = look, self.app.theme_variables
            self._level.styles.color = paint["muted" if seat.away or seat.dead else colour[1:]]
            self.styles.border = ("heavy", paint[colour[1:]]) if chosen else ("round", paint["line"])
        huge = height >= 8 and width >= 38
        self.set_class(huge, "roomy")
        self._level.show(seat.level, huge)
        self._level.styles.width = digits = width_of(2, huge)
        name = clip(seat.name, width - (12 if turn else 9))
        title = (
            row(f" {number} ", name, " ◀ " + ("turn " if name.cell_length <= width - 17 else ""))
            if turn
            else row(f"{number} ", name)
        )
        buttons = [stepper("Level", select, "down", "up"), stepper("gear", select, "left", "right")]
        retitle(
            self,
            ink(title, f"bold {colour}{' reverse' if turn else ''}"),
            ink(join(buttons, "  "), MUTED),
        )
        self._text.show(self._lines(table, seat, width - digits - 3 - 2 * huge, height - 2 - huge))

    def _lines(self, table: MunchkinTable, seat: Munchkin, width: int, height: int) -> list[Content]:
        lines = [row("Strength ", ink(strength(table, seat), "bold"))]
        lines += flow(identity(seat).split(" "), width, " ") if identity(seat) else []
        lines += flow(remarks(table, seat), width)
        cards = [ink(f"gear {signed(seat.gear)}", MUTED)] if seat.gear else []
        cards += [
            ink(row(clip(item.name, width - 4), f" {signed(item.bonus)}") if item.in_use else f"({item})", MUTED)
            for item in seat.items
        ]
        cards += [ink(power.name, MUTED) for power in seat.powers]
        if len(lines) > height:
            lines[height - 1] = spread(lines[height - 1], ink("+", MUTED), width)
        return (lines + flow(cards, width))[:height]

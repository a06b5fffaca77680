"""The list of heroes, with what each one holds."""

from textual.content import Content

from referee.language.words import quoted
from referee.walking_dead.heroes import spell_equipment
from referee.walking_dead.state import FULL_LIFE, SUPPLIES, Hero, Survivor, WalkingDeadTable
from screens.frame.ink import ACCENT, BAD, MUTED, WARN, fit, ink, join, player, row, spread, wrapped
from screens.frame.pane import Pane, retitle

_TALLEST = 5  # lines for one hero


def _hearts(seat: Survivor, hero: Hero) -> Content:
    """A click on a heart sets the life to there, or takes the last one off."""
    hearts = []
    for life in range(1, FULL_LIFE + 1):
        sign, style = ("♥", "$error") if life <= hero.life else ("·", MUTED)
        hearts.append(ink(sign, style, f"play:{quoted(seat.name)} life {life - 1 if life == hero.life else life}"))
    return row(*hearts)


def _lines(seat: Survivor, lead_in: str, flags: str, width: int, tall: int) -> list[Content]:
    hero, select = seat.hero, f"seat:{seat.id}"
    room = width - len(lead_in + flags) - (len(hero.name) + FULL_LIFE + 2 if hero else 0)
    name = row(ink(lead_in[0], ACCENT), lead_in[1:], player(seat, max(room, 5)), flags)
    notes = [ink(f"{token} {amount}") for token, amount in seat.tokens.items()]
    if seat.away:
        notes.insert(0, ink("away", WARN))
    if not hero:
        lines = [name, row("   ", join([ink("† needs a new hero", BAD) if seat.died_in else "", *notes], " "))]
    else:
        supplies = (
            ink(row(ink(f"{supply} ", MUTED), ink(getattr(hero, supply), "bold")), "", select, f"supply:{supply}")
            for supply in SUPPLIES
        )
        if not hero.place:
            notes.append(ink("off the map", WARN))
        notes += [ink(f"{card} ({spell_equipment(card)})" if tall > 3 else card.name, MUTED) for card in hero.equipment]
        details = [join(supplies, " "), *wrapped(join(notes, ", "), width - 3, max(1, tall - 2))]
        lines = [spread(row(name, " ", hero.name), _hearts(seat, hero), width), *(row("   ", d) for d in details)]
    return ([ink(fit(line, width), "", select) for line in lines] + [Content()] * tall)[:tall]


class HeroList(Pane):
    def __init__(self) -> None:
        super().__init__(id="heroes", classes="boxed tight")
        self._drawn: dict[tuple[str, str, str, int, int], list[Content]] = {}

    def show_heroes(self, table: WalkingDeadTable, chosen: Survivor | None, width: int, height: int) -> None:
        tall, drawn, top = max(1, min(_TALLEST, height // len(table.players))), {}, 0
        for number, seat in enumerate(table.players, 1):
            lead_in = f"{'▸' if seat is chosen else ' '}{number} "
            playing = seat is table.current and table.phase == "turns"
            flags = f"{' ★' if seat is table.leader else ''}{' ◀' if playing else ''}"
            inputs = (seat.model_dump_json(), lead_in, flags, width, tall)
            drawn[inputs] = self._drawn.get(inputs) or _lines(seat, lead_in, flags, width, tall)
            top = max(0, number * tall - height) if seat is chosen else top
        self._drawn = drawn
        self.show([line for lines in drawn.values() for line in lines][top:])
        retitle(self, "Heroes", f"{len(table.fallen)} fallen" if table.fallen else "")

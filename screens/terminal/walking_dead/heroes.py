"""The list of heroes, with what each one holds."""

from collections.abc import Sequence
from functools import lru_cache

from textual.content import Content

from referee.games.walking_dead.views.table import HeroView, SurvivorView
from screens.terminal.links import to_offer, to_seat
from screens.terminal.text import ACCENT, MUTED, drawn, fit, join, player, row, spread, styled, wrapped

_TALLEST = 5  # lines for one hero


def hero_list(survivors: Sequence[SurvivorView], chosen: int | None, width: int, height: int) -> list[Content]:
    """If not all fit, it starts so that the chosen one does."""
    tall = max(1, min(_TALLEST, height // len(survivors)))
    lines = [line for survivor in survivors for line in _lines(survivor, survivor.label.id == chosen, width, tall)]
    nth = next((nth for nth, survivor in enumerate(survivors, 1) if survivor.label.id == chosen), 0)
    return lines[max(0, nth * tall - height) :]


@lru_cache(maxsize=32)
def _lines(survivor: SurvivorView, chosen: bool, width: int, tall: int) -> list[Content]:
    label, hero = survivor.label, survivor.hero
    flags = (" ★" if survivor.leads else "") + (" ◀" if survivor.has_turn else "")
    room = width - 3 - len(flags) - (len(hero.name) + hero.full_life + 2 if hero else 0)
    name = row(
        styled("▸" if chosen else " ", ACCENT), f"{label.number} ", player(label.id, label.name, max(room, 5)), flags
    )
    notes = [drawn(remark) for remark in survivor.remarks]
    if hero:
        notes += [styled(f"{card} ({does})" if tall > 3 else card, MUTED) for card, does in hero.equipment]
        details = [_supplies(hero), *wrapped(join(notes, ", "), width - 3, max(1, tall - 2))]
        name = spread(row(name, " ", hero.name), _hearts(hero), width)
    else:
        details = [join(notes, " ")]
    lines = [name, *(row("   ", detail) for detail in details)]
    return ([styled(fit(line, width), "", to_seat(label.id)) for line in lines] + [Content()] * tall)[:tall]


def _supplies(hero: HeroView) -> Content:
    counts = (
        styled(row(styled(f"{supply} ", MUTED), styled(amount, "bold")), "", to_offer(supply, seat=hero.seat))
        for supply, amount in hero.supplies
    )
    return join(counts, " ")


def _hearts(hero: HeroView) -> Content:
    """A click on a heart sets the life to there, or takes the last one off."""
    hearts = []
    for life in range(1, hero.full_life + 1):
        sign, style = ("♥", "$error") if life <= hero.life else ("·", MUTED)
        wanted = life - 1 if life == hero.life else life
        hearts.append(styled(sign, style, to_offer("life", f"number:{wanted}", seat=hero.seat)))
    return row(*hearts)

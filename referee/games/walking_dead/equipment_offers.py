"""Using equipment as its words say: “Discard to heal 2 life”, “Prevent 1 damage each round”."""

import re
from collections.abc import Iterator
from contextlib import suppress

from referee.common.errors import Invalid
from referee.common.prose import counted
from referee.games.walking_dead.event_steps import recorded
from referee.games.walking_dead.event_words import doings_in
from referee.games.walking_dead.forecast import coming
from referee.games.walking_dead.state import Equipment, Survivor, WalkingDeadTable, hero_of
from referee.language.names import fold
from referee.language.picks import word_for
from referee.live.offers import Offer, by_anybody, move, play

_SPENT = re.compile(r"discard (?:this (?:card )?|it )?to (.+)")
_PROTECTS = re.compile(
    r"(?:you may )?(?:prevents?|ignores?|blocks?|absorbs?|cancels?) (?:the first |up to )?([1-9])"
    r" (?:points? of )?damage(?: (?:each|every|per|1|once per) (?:round|combat|attack))?"
)


def uses(table: WalkingDeadTable, player: Survivor) -> Iterator[Offer]:
    for index, card in enumerate(hero_of(player).items):
        if moves := protection(table, player, card) or _other_use(player, card):
            yield Offer(f"use:{index}", f"use {card}", play(*moves))


def protection(table: WalkingDeadTable, player: Survivor, card: Equipment) -> list[str]:
    """The moves by which it would cancel damage at its hero's place now."""
    losing, deed = _cost_and_deed(player, card)
    if not (found := _PROTECTS.fullmatch(deed)) or not hero_of(player).place:
        return []
    place = table.where(player)
    if not (damage := min(int(found[1]), coming(table, place))):
        return []
    return [*losing, by_anybody(table, f"{'prevent' if table.swarmed else 'shield'} {place.name} {damage}")]


def _other_use(player: Survivor, card: Equipment) -> list[str]:
    """One that spends it on the hero's own counts."""
    losing, deed = _cost_and_deed(player, card)
    with suppress(Invalid):
        if losing and all(do.is_the_players_own and not do.die for do in doings_in(deed)):
            return [*losing, *(move(player, recorded([do])) for do in doings_in(deed))]
    return []


def _cost_and_deed(player: Survivor, card: Equipment) -> tuple[list[str], str]:
    text = counted(fold(card.text)).rstrip(".")
    if not (spent := _SPENT.fullmatch(text)):
        return [], text
    return [move(player, f"lose {word_for(card, hero_of(player).equipment)}")], spent[1]

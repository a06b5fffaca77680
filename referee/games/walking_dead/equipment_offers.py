"""Using equipment as its words say: “Discard to heal 2 life”, “Prevent 1 damage each round”."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from referee.common.errors import Invalid
from referee.common.prose import counted
from referee.games.walking_dead.event_steps import recorded
from referee.games.walking_dead.event_words import doings_in
from referee.games.walking_dead.forecast import coming
from referee.games.walking_dead.state import Equipment, Survivor, WalkingDeadTable, hero_of
from referee.language.names import fold
from referee.language.picks import word_for
from referee.live.offers import Offer, move, play

DISCARD_TO = r"discard(?: this(?: card)?| it)?(?: to|:) "
_SPENT = re.compile(f"^{DISCARD_TO}")
_FOR_ANYBODY_THERE = re.compile(r" (?:to|for|on) (?:1|any) hero (?:in|at) your (?:location|place)$")
_PROTECTS = re.compile(
    r"(?:you may )?(?:prevents?|ignores?|blocks?|absorbs?|cancels?) (?:the first |up to )?([1-9])"
    r" (?:points? of )?damage"
    r"|reduces? (?:the |all |any )?damage(?: (?:you take|taken))?(?: from walkers)? by ([1-9])\b"
)


class Armour(NamedTuple):
    player: Survivor
    card: Equipment
    damage: int  # that it would cancel


def uses(table: WalkingDeadTable, player: Survivor) -> Iterator[Offer]:
    hero = hero_of(player)
    damage = coming(table, table.where(player)) if hero.place else 0
    for index, card in enumerate(hero.items):
        if cancelled := min(damage, _cancels(card)):
            yield Offer(f"use:{index}", f"use {card}", play(*shielding([Armour(player, card, cancelled)])))
        elif _is_spent(card) and not _cancels(card):
            yield from _spending(table, player, card, f"use:{index}")


def useful_armour(table: WalkingDeadTable) -> Iterator[Armour]:
    """No more than the coming damage calls for, and first the cards that are kept."""
    for place in table.places:
        damage = coming(table, place)
        held = [(player, card) for player in table.defenders(place) for card in hero_of(player).items]
        for player, card in sorted(held, key=lambda pair: _is_spent(pair[1])):
            if cancelled := min(damage, _cancels(card)):
                damage -= cancelled
                yield Armour(player, card, cancelled)


def shielding(armour: Sequence[Armour]) -> list[str]:
    """The last card is lost first, so that copies keep their numbers."""
    using = [move(player, f"shield {_word(player, card)} {damage}") for player, card, damage in armour]
    return using + [_losing(player, card) for player, card, _ in reversed(armour) if _is_spent(card)]


def _cancels(card: Equipment) -> int:
    """Its words may go on to a condition, so it is only ever offered, with those words in view."""
    found = None if card.has_shielded else _PROTECTS.match(_deed(card))
    return int(found[1] or found[2]) if found else 0


def _spending(table: WalkingDeadTable, player: Survivor, card: Equipment, name: str) -> Iterator[Offer]:
    deed, is_for_anybody = _FOR_ANYBODY_THERE.subn("", _deed(card))
    losing, gains = _losing(player, card), _gains_in(deed)
    label = f"use {card}" if gains else f"discard {card}, for what it does by hand"
    yield Offer(name, label, play(losing, *(move(player, gain) for gain in gains)))
    there = table.defenders(table.where(player)) if gains and is_for_anybody and hero_of(player).place else []
    for other in (other for other in there if other is not player):
        yield Offer(f"{name}-{other.id}", f"{label} on {other.hero}", play(losing, *(move(other, g) for g in gains)))


def _gains_in(deed: str) -> list[str]:
    """As moves with no player; none, unless it is all gains for one hero."""
    with suppress(Invalid):
        doings = doings_in(deed)
        if all(do.is_the_players_own and not do.die and do.move.values["amount"].number > 0 for do in doings):
            return [recorded([do]) for do in doings]
    return []


def _is_spent(card: Equipment) -> bool:
    return bool(_SPENT.match(fold(card.text)))


def _deed(card: Equipment) -> str:
    return _SPENT.sub("", counted(fold(card.text))).rstrip(".")


def _word(player: Survivor, card: Equipment) -> str:
    return word_for(card, hero_of(player).equipment)


def _losing(player: Survivor, card: Equipment) -> str:
    return move(player, f"lose {_word(player, card)}")

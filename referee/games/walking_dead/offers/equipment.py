"""The offers to use equipment as its words say."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from referee.games.walking_dead.cards.equipment_words import can_cancel, use_of
from referee.games.walking_dead.rules.forecast import coming
from referee.games.walking_dead.state import Equipment, Survivor, WalkingDeadTable, hero_of
from referee.language.picks import word_for
from referee.live.offers.model import Offer, move, play


class Armour(NamedTuple):
    player: Survivor
    card: Equipment
    damage: int  # that it would cancel


def uses(table: WalkingDeadTable, player: Survivor) -> Iterator[Offer]:
    hero = hero_of(player)
    damage = coming(table, table.where(player)) if hero.place else 0
    for index, card in enumerate(hero.items):
        if cancelled := min(damage, can_cancel(card)):
            yield Offer(f"use:{index}", f"use {card}", play(*shielding([Armour(player, card, cancelled)])))
        elif use_of(card).is_spent and not can_cancel(card):
            yield from _spending(table, player, card, f"use:{index}")


def useful_armour(table: WalkingDeadTable) -> Iterator[Armour]:
    """No more than the coming damage calls for, and first the cards that are kept."""
    for place in table.places:
        damage = coming(table, place)
        held = [(player, card) for player in table.defenders(place) for card in hero_of(player).items]
        for player, card in sorted(held, key=lambda pair: use_of(pair[1]).is_spent):
            if cancelled := min(damage, can_cancel(card)):
                damage -= cancelled
                yield Armour(player, card, cancelled)


def shielding(armour: Sequence[Armour]) -> list[str]:
    """The last card is lost first, so that copies keep their numbers."""
    using = [move(player, f"shield {_word(player, card)} {damage}") for player, card, damage in armour]
    return using + [_losing(player, card) for player, card, _ in reversed(armour) if use_of(card).is_spent]


def _spending(table: WalkingDeadTable, player: Survivor, card: Equipment, name: str) -> Iterator[Offer]:
    use = use_of(card)
    losing, gains = _losing(player, card), use.gains
    label = f"use {card}" if gains else f"discard {card}, for what it does by hand"
    yield Offer(name, label, play(losing, *(move(player, gain) for gain in gains)))
    there = table.defenders(table.where(player)) if gains and use.is_for_anybody and hero_of(player).place else []
    for other in (other for other in there if other is not player):
        yield Offer(f"{name}-{other.id}", f"{label} on {other.hero}", play(losing, *(move(other, g) for g in gains)))


def _word(player: Survivor, card: Equipment) -> str:
    return word_for(card, hero_of(player).equipment)


def _losing(player: Survivor, card: Equipment) -> str:
    return move(player, f"lose {_word(player, card)}")

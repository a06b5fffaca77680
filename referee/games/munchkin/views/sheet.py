"""A player's sheet: what fills their slots, everything they have in play, and the sum."""

from collections.abc import Sequence
from typing import NamedTuple

from referee.common.prose import count, signed, spell_sum, total
from referee.games.munchkin.cards.notation import in_words
from referee.games.munchkin.rules.character.excess import debts
from referee.games.munchkin.rules.character.identity import modifier_in_words
from referee.games.munchkin.rules.character.strength import run_terms, source_of, strength, strength_terms
from referee.games.munchkin.rules.in_play.items import ROOM, TAKES, room_in
from referee.games.munchkin.rules.in_play.selling import GOLD_PER_LEVEL
from referee.games.munchkin.state import VS_UNDEAD, AnyCard, Curse, Item, Munchkin, MunchkinTable, Power
from referee.language.picks import label_for


class CardView(NamedTuple):
    offer: str  # the answer of the offer `cards` that is about it
    label: str  # as a move names it
    name: str
    details: str
    reminder: str
    gold: int | None  # None for what can't be sold


class SheetView(NamedTuple):
    level: int
    gear: int
    strength: int
    sum: str
    run: int
    sex: str
    slots: list[tuple[str, str]]  # each place, and what is in it
    debts: list[str]
    groups: dict[str, list[CardView]]


def sheet(table: MunchkinTable, player: Munchkin) -> SheetView:
    groups: dict[str, Sequence[AnyCard]] = {
        "In use": [item for item in player.items if item.in_use],
        "Carried": [item for item in player.items if not item.in_use and item.once is None],
        "One-shots": player.one_shots,
        f"Powers: {player.ranks} Ranks at Level {player.level}": player.powers,
        "Companions and bonuses": [card for card in player.cards if card.kind in ("companion", "bonus")],
        "Character": player.character_cards,
        "Curses": player.curses,
    }
    return SheetView(
        player.level,
        player.gear,
        strength(table, player),
        spell_sum(strength_terms(table, player)),
        total(run_terms(table, player)),
        player.sex,
        [*slots(table, player), ("Big", ", ".join(item.name for item in player.items if item.big))],
        [f"Must {debt}" for debt in debts(table, player).values()],
        {heading: [_card(player, card) for card in cards] for heading, cards in groups.items() if cards},
    )


def sale_summary(cards: Sequence[CardView]) -> str:
    gold = sum(card.gold or 0 for card in cards)
    return f"{gold:,} gold = {count(gold // GOLD_PER_LEVEL, 'Level')}"


def slots(table: MunchkinTable, player: Munchkin) -> list[tuple[str, str]]:
    filled: dict[str, list[str]] = {place: [] for place in ROOM}
    for item in player.items:
        if item.in_use and item.slot:
            place, size = TAKES[item.slot]
            filled.setdefault(place, []).extend([item.name] * size)
    found = []
    for place, names in filled.items():
        free = [""] * (room_in(table, player, place) - len(names))
        found += [(place.removesuffix("s"), name) for name in names + free]
    return found


def _card(player: Munchkin, card: AnyCard) -> CardView:
    gold = card.gold if isinstance(card, Item) else None
    offer, label = f"card:{player.cards.index(card)}", label_for(card, player.cards)
    return CardView(
        offer,
        label,
        str(card),
        _details(card),
        "; ".join(filter(None, [in_words(source_of(card).steps), card.text])),
        gold,
    )


def _details(card: AnyCard) -> str:
    found: dict[str, object] = {signed(card.bonus): card.bonus, f"run{signed(card.run)}": card.run}
    if isinstance(card, Item):
        found |= {
            f"{signed(card.once)} once" if card.once else "once": card.once is not None,
            f"hands{signed(card.hands)}": card.hands,
            f"{card.slot}": card.slot,
            "Big": card.big,
            f"{card.gold}g": card.gold,
            f"borne by {card.borne_by}" if card.borne_by else "Cheat": card.cheat,
            **{f"with {each} {signed(each.bonus)}": True for each in card.enhancers},
            f"{card.only.title()} only": card.only,
            f"not for {card.barred.title()}": card.barred,
        }
        found |= {f"({modifier_in_words(traits, bonus)})": bonus for traits, bonus in card.versus.items()}
    elif isinstance(card, Power):
        found[f"Rank {card.rank}"] = True
    elif isinstance(card, Curse):
        found["next fight"] = card.next_combat
    if isinstance(card, Power | Curse):
        found[f"({modifier_in_words(VS_UNDEAD, card.against_undead)})"] = card.against_undead
    return " ".join(detail for detail, holds in found.items() if holds)

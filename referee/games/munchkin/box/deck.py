"""Munchkin's cards, plugged into the box."""

from collections.abc import Sequence

from referee.cards.card import Card, key_of
from referee.cards.deck import Deck, Way
from referee.common.errors import Invalid
from referee.games.munchkin.box import explaining, fitting, lessons, naming, read_out, rows
from referee.games.munchkin.box.kinds import (
    DOUBLES,
    KINDS,
    as_boost,
    as_kind,
    blank_table,
    signature_of,
    words_of_a_detail,
)
from referee.games.munchkin.cards.model import applies_nothing, recorded
from referee.games.munchkin.cards.reading import read
from referee.games.munchkin.offers.escape_cards import promises_an_escape, way_out
from referee.games.munchkin.offers.zombies import bite_id, can_be_bitten, tells_of_a_bite
from referee.games.munchkin.options import Part
from referee.games.munchkin.state import Munchkin, MunchkinTable
from referee.language.picks import word_for
from referee.language.verbs import Signature
from referee.language.words import quoted

_IN_A_FIGHT = ("one-shot", "enhancer", "monster", "instant", "curse", "power", "item")
_OTHERWISE = ("item", "monster", "instant", "curse", "power", "one-shot", "enhancer")


class MunchkinDeck(Deck[MunchkinTable]):
    id = "munchkin"
    title = "Munchkin"
    kinds = KINDS
    kinds_by_verb = {verb: [kind] for verb, kind in lessons.KIND_BY_VERB.items()} | {"item": ["item", "one-shot"]}
    teaching = frozenset([*lessons.KIND_BY_VERB, "edit"])
    table_bound = ("edit", "suffer")
    played_on_others = ("curse", "instant")
    played_in_turn = ("monster",)
    too_late_after = {"enhancer": "kill"}
    columns = rows.COLUMNS
    examples = {"monster": "Bog Troll 10", "item": "Long Bow +4 2 hands 800g", "curse": "Moths: lose your Armor"}
    openers = naming.OPENERS
    with_the_name_marked = staticmethod(naming.with_the_name_marked)
    blank_table = staticmethod(blank_table)
    learn = staticmethod(lessons.learn)
    new_cards = staticmethod(read_out.new_cards)
    as_kind = staticmethod(as_kind)
    fitted = staticmethod(fitting.fitted)
    from_row = staticmethod(rows.from_row)
    to_row = staticmethod(rows.to_row)
    explained = staticmethod(explaining.explained)
    in_brief = staticmethod(explaining.in_brief)
    rules_of = staticmethod(explaining.rules_of)

    def as_played(self, card: Card, table: MunchkinTable | None) -> tuple[Signature, Card]:
        in_a_fight = bool(table and table.fight)
        if card.kind == "power" and table and not table.has(Part.MOJOS):
            raise Invalid(f"{card.name} is a Power, and Powers are not in this game.")
        if card.kind == "one-shot" and (in_a_fight or DOUBLES in card.details):
            return as_boost(card)
        return signature_of("monster" if card.kind == "monster" and in_a_fight else KINDS[card.kind].verb), card

    def ways(self, card: Card, table: MunchkinTable, player: Munchkin, *, is_new: bool) -> list[Way]:
        monsters = table.fight.monsters if table.fight else []
        if card.details.get("once") == "once=0" and (not table.totals_count or _escaping(card, table, player)):
            return self._with_no_bonus(card, table, player)
        if card.kind == "one-shot" and table.fight and DOUBLES not in card.details:
            ways = [Way(f"for {table.side[0]}", card), Way(f"against {table.side[0]}", card, "monsters")]
            ways = ways[::-1] if player is table.victim else ways
            if is_new and {key for key, word in card.details.items() if word} - {"once", "text"}:
                # A boost has no gold, so the card is laid down and used, and the box learns all of it.
                return [
                    way._replace(moves=[self.move_of(card), f"use {quoted(card.name)} {way.words}"]) for way in ways
                ]
            return _with_a_copy_on_the_table(ways, table, player)
        if card.kind == "enhancer" and len(monsters) > 1:
            return [Way(f"on {monster}", card, f"m{monster.number}") for monster in monsters]
        if card.kind == "item":
            carried = [item for item in player.items if item.name == card.name and not item.in_use]
            own = [Way("use the one carried", card, moves=[f"equip {word_for(i, player.items)}"]) for i in carried]
            return [*own[:1], Way("in use", card), Way("carried", card, "carried")]
        if card.kind == "instant" and can_be_bitten(table, player) and tells_of_a_bite(card.details["do"]):
            return [Way("and roll for the bite", card, then=bite_id(player)), Way("no roll", card)]
        return _curse_ways(card) if card.kind == "curse" else [Way("", card)]

    def _with_no_bonus(self, card: Card, table: MunchkinTable, player: Munchkin) -> list[Way]:
        """Such a one-shot can be used outside a fight, or while running."""
        is_held = any(key_of(item.name) == card.key for item in player.one_shots)
        kept = Way("keep another" if is_held else "keep it", card, moves=[self.move_of(card)])
        used = Way("use it up", card, moves=[*([] if is_held else kept.moves), f"use {quoted(card.name)}"])
        if escaping := _escaping(card, table, player):
            return [Way("escape with it", card, moves=[escaping, *used.moves]), kept, used]
        return [used, kept] if is_held or table.fight else [kept, used]

    def player_of(self, card: Card, table: MunchkinTable) -> Munchkin:
        return table.next_fighter if card.kind == "monster" else table.actor

    def names_in_play(self, table: MunchkinTable) -> list[str]:
        monsters = table.fight.arrivals if table.fight else []
        return [card.name for player in table.players for card in player.cards] + [m.name for m in monsters]

    def order_now(self, table: MunchkinTable) -> Sequence[str]:
        order = _IN_A_FIGHT if table.fight else _OTHERWISE
        return [kind for kind in order if kind != "power" or table.has(Part.MOJOS)]


def _escaping(card: Card, table: MunchkinTable, player: Munchkin) -> str | None:
    """The move that this card would save the player with. One that is only for some has to be laid down first."""
    is_an_escape = "text" in card.details and promises_an_escape(words_of_a_detail(card.details["text"]))
    return way_out(table, player) if is_an_escape and not {"only", "barred"} & set(card.details) else None


def _with_a_copy_on_the_table(ways: list[Way], table: MunchkinTable, player: Munchkin) -> list[Way]:
    """Adds the ways to use up a copy of this one-shot that a player has laid down. They come first, unless a seat was
    chosen that is neither that player's nor the fighter's."""
    card = ways[0].card
    lying = ((seat, item) for seat in (player, *table.side, *table.present) for item in seat.items)
    copies = (pair for pair in lying if key_of(pair[1].name) == card.key)
    if not (found := next((pair for pair in copies if f"once={pair[1].once}" == card.details.get("once")), None)):
        return ways
    owner, item = found
    use = f"use {word_for(item, owner.one_shots)}"
    spent = [Way(f"{owner}'s, {way.label}", card, moves=[f"{use} {way.words}"], player=owner) for way in ways]
    others = [way._replace(label=f"another, {way.label}") for way in ways]
    return [*spent, *others] if player in (owner, table.actor) else [*others, *spent]


def _curse_ways(card: Card) -> list[Way]:
    """A list calls a card a Curse whether it lasts or acts at once."""
    steps = read(words_of_a_detail(card.details["text"])) if "text" in card.details else []
    if applies_nothing(steps):
        return [Way("", card)]
    at_once = Way("at once", fitting.fitted(Card(card.name, "instant", {"do": f"do={quoted(recorded(steps))}"})))
    return [at_once, Way("lasting", card)] if list(card.details) == ["text"] else [Way("lasting", card), at_once]


DECK = MunchkinDeck()

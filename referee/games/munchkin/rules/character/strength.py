"""What a player's cards, the Dungeons and the monsters change for them, and the strength and run that it adds up to."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from referee.cards.abilities.tree import Effect, Steps
from referee.common.prose import Term, total
from referee.games.munchkin.cards.built_in import built_in, names_built_in
from referee.games.munchkin.cards.notation import use_in
from referee.games.munchkin.cards.reading import read
from referee.games.munchkin.rules.character.conditions import Scene
from referee.games.munchkin.rules.character.identity import item_bonus
from referee.games.munchkin.rules.character.modifiers import Fields, changes
from referee.games.munchkin.rules.character.sorts import sort_called
from referee.games.munchkin.rules.character.trait import Trait
from referee.games.munchkin.rules.character.zombie_traits import zombie_traits
from referee.games.munchkin.state import (
    AnyCard,
    Card,
    CharacterCard,
    Curse,
    Item,
    Monster,
    Munchkin,
    MunchkinTable,
    Power,
)
from referee.language.names import fold

CARD_RULE = "cards.terms"
Side = Sequence[Munchkin] | None  # who would fight, if not those who do


class Source(NamedTuple):
    """A card with abilities."""

    label: str
    rule: str
    steps: Steps
    card: Card | Monster


def source_of(card: Card | Monster) -> Source:
    """The rules have the last word on the cards that they describe."""
    rule, does = built_in(getattr(card, "kind", ""), card.name) or (CARD_RULE, card.does)
    more = [each.does for each in getattr(card, "enhancers", ()) if each.does]
    return Source(str(card), rule, read("; ".join([does, *more]), "@held") if does or more else (), card)


def working_powers(player: Munchkin) -> list[Power]:
    """A second copy adds nothing."""
    first: dict[str, Power] = {}
    for power in player.powers:
        first.setdefault(fold(power.name), power)
    return list(first.values())


def working_cards(player: Munchkin, fighting: bool) -> list[AnyCard]:
    curses = [curse for curse in player.curses if not curse.next_combat or (fighting and not curse.dormant)]
    others = [card for card in player.cards if not isinstance(card, Item | Power | Curse)]
    return [*(item for item in player.items if item.in_use), *working_powers(player), *others, *curses]


def sources(table: MunchkinTable, player: Munchkin, side: Side = None) -> list[Source]:
    """All that bear on the player now."""
    is_fighting = player in (table.combatants if side is None else side)
    monsters = {monster.original: monster for monster in table.fight.monsters} if table.fight and is_fighting else {}
    cards: list[Card | Monster] = [*working_cards(player, is_fighting), *table.dungeons, *monsters.values()]
    return [source for source in map(source_of, cards) if source.steps]


def answered(table: MunchkinTable) -> Callable[[str], bool]:
    """Until the table answers a question, it counts as no."""
    return lambda question: bool(table.fight and table.fight.answers.get(question))


def trait_of(scene: Scene, source: Source, steps: Iterable[Effect] | None = None) -> Trait:
    steps = source.steps if steps is None else list(steps)
    scene = scene._replace(printed_bonus=getattr(source.card, "bonus", 0))
    fields: Fields = {"abilities": tuple(fold(use.name) for use in map(use_in, steps) if use and use.name)}
    for change in (change for step in steps for change in changes(scene, step, answered(scene.table))):
        fields |= {key: fields[key] + value if key in fields else value for key, value in change.items()}
    return Trait(source.label, source.rule, **fields, is_a_monsters=isinstance(source.card, Monster))


def traits(table: MunchkinTable, player: Munchkin, side: Side = None) -> list[Trait]:
    scene = Scene(table, player, table.side if side is None else side)
    return [*(trait_of(scene, source) for source in sources(table, player, side)), *zombie_traits(table, player)]


def can(table: MunchkinTable, player: Munchkin, ability: str) -> bool:
    return any(ability in trait.abilities for trait in traits(table, player))


def owner_of(table: MunchkinTable, ability: str) -> Source:
    """The built-in Race or Class that brings an ability."""
    cards = (CharacterCard(kind=kind, name=name) for kind in ("race", "class") for name in names_built_in(kind))
    scene = Scene(table, table.actor, ())
    return next(source for source in map(source_of, cards) if ability in trait_of(scene, source).abilities)


def _uncounted(player: Munchkin, found: Sequence[Trait]) -> Iterator[AnyCard]:
    for sort in (sort for trait in found for sort in trait.ignores if sort not in ("level", "bonuses")):
        yield from sort_called(sort).cards(player)
    for sort in (sort for trait in found for sort in trait.counts_only):
        yield from (item for item in player.items if item not in sort_called(sort).cards(player))


def _card_terms(player: Munchkin, card: Card) -> list[Term]:
    if not isinstance(card, Item):
        return [Term(card.name, card.bonus)]
    lying_on_it = [Term(each.name, each.bonus, "items.enhancers") for each in card.enhancers]
    return [Term(card.name, item_bonus(player, card) - total(lying_on_it)), *lying_on_it]


def strength_terms(table: MunchkinTable, player: Munchkin, *, fighting: bool = False, side: Side = None) -> list[Term]:
    """The Level comes first."""
    found = traits(table, player, side if fighting else ())
    uncounted = list(_uncounted(player, found))
    cards = [card for card in working_cards(player, fighting) if card not in uncounted]
    faces_undead, labels = fighting and table.fight and table.fight.has_undead, list(map(str, uncounted))
    terms = [
        Term("gear", player.gear),
        *(term for card in cards for term in _card_terms(player, card)),
        *(Term(f"{card} vs Undead", getattr(card, "against_undead", 0)) for card in cards if faces_undead),
        *(term for trait in found if trait.label not in labels for term in trait.strength(table, player)),
    ]
    return [Term("Level", player.level), *(term for term in terms if term.value)]


def strength(table: MunchkinTable, player: Munchkin) -> int:
    return total(strength_terms(table, player))


def run_terms(table: MunchkinTable, player: Munchkin, *, fighting: bool = False) -> list[Term]:
    """Without what a monster adds, which counts only for running from it."""
    found = [trait for trait in traits(table, player, None if fighting else ()) if not trait.is_a_monsters]
    terms = [
        *(Term(card.name, card.run) for card in working_cards(player, fighting)),
        *(Term(trait.label, trait.run, trait.rule) for trait in found),
    ]
    return [term for term in terms if term.value]

"""What a player is and has: the built-in traits, and the strength and run that they add up to."""

from collections.abc import Iterable
from typing import get_args

from referee.common.prose import Term, listed, signed, total
from referee.games.munchkin.options import Part
from referee.games.munchkin.rules.character.trait import Trait
from referee.games.munchkin.rules.character.zombie_traits import zombie_traits
from referee.games.munchkin.state import (
    ANY_OF,
    VS_UNDEAD,
    Call,
    Card,
    CharacterKind,
    Curse,
    Item,
    Munchkin,
    MunchkinTable,
    Power,
)
from referee.language.names import fold

MOJOS = ("atomic", "plague", "voodoo")
SEXES = ("female", "male")
LACKS: dict[str, CharacterKind] = {"no-mojo": "mojo", "no-class": "class"}
BUILT_IN: dict[str, dict[str, Trait]] = {
    "race": {
        "elf": Trait("Elf", "race.elf", run=1, levels_as_helper=True),
        "dwarf": Trait("Dwarf", "race.dwarf", any_big=True, hand=6),
        "halfling": Trait("Halfling", "race.halfling", abilities=("double", "second-try")),
    },
    "class": {
        "warrior": Trait("Warrior", "class.warrior", wins_ties=True, abilities=("berserk",)),
        "cleric": Trait("Cleric", "class.cleric", abilities=("turning",)),
        "wizard": Trait("Wizard", "class.wizard", abilities=("flight", "charm")),
        "thief": Trait("Thief", "class.thief", abilities=("backstab", "steal")),
    },
    "power": {"strong": Trait("Strong", "items.one-big", any_big=True)},
}


def traits(table: MunchkinTable, player: Munchkin) -> list[Trait]:
    found = (BUILT_IN.get(card.kind, {}).get(fold(card.name)) for card in player.cards)
    return [*filter(None, found), *zombie_traits(table, player)]


def can(table: MunchkinTable, player: Munchkin, ability: str) -> bool:
    return any(ability in trait.abilities for trait in traits(table, player))


def owner_of(ability: str) -> Trait:
    """The Race or Class that brings an ability."""
    return next(trait for kind in BUILT_IN.values() for trait in kind.values() if ability in trait.abilities)


def trait_names(table: MunchkinTable) -> list[str]:
    """What a monster or an Item can name: the built-in traits of this ruleset, and those in play."""
    by_part = {Part.MOJOS: MOJOS, Part.RACES: (*BUILT_IN["race"], *BUILT_IN["class"]), Part.ZOMBIES: ("zombie",)}
    names = [name for part, names in by_part.items() if table.has(part) for name in names] + ["human", "male", "female"]
    return list(dict.fromkeys([*names, *(name for player in table.players for name in sorted(_named_traits(player)))]))


def is_all_of(player: Munchkin) -> set[str]:
    """Every trait name that fits the player."""
    return _named_traits(player) | {lack for lack, kind in LACKS.items() if not player.held(kind)}


def _named_traits(player: Munchkin) -> set[str]:
    names = {fold(power.name) for power in player.powers}
    names |= {fold(card.name) for card in player.character_cards if not card.doubles}
    if player.zombie:
        names.add("zombie")
    elif not player.held("race"):
        names.add("human")
    return names | {player.sex} - {""}


def suffers_as(player: Munchkin) -> set[str]:
    """The traits whose drawbacks reach the player: not a lone one under Half-Breed or its like."""
    names = is_all_of(player)
    for kind in get_args(CharacterKind):
        held = player.held(kind)
        if len(held) == 1 and player.doubler(kind):
            names.discard(fold(held[0].name))
    return names


def fits_any(player: Munchkin, traits: Iterable[str]) -> bool:
    return not is_all_of(player).isdisjoint(traits)


def counts_against(player: Munchkin, traits: str, harmful: bool) -> bool:
    """Whether a modifier for these traits, as a key of `Modifiers`, reaches the player."""
    return not (suffers_as(player) if harmful else is_all_of(player)).isdisjoint(traits.split(ANY_OF))


def spell_traits(traits: str) -> str:
    return "/".join(name.title() for name in traits.split(ANY_OF))


def modifier_in_words(traits: str, bonus: int, *, of_a_monster: bool = False) -> str:
    if of_a_monster:
        return f"{signed(bonus)} vs {spell_traits(traits)}"
    return f"{signed(bonus)} more {'vs Undead' if traits == VS_UNDEAD else f'for {spell_traits(traits)}'}"


def turns_on_sex(player: Munchkin, traits: Iterable[str]) -> bool:
    """Whether one of these, which may be keys of `Modifiers`, would depend on a sex that was never entered."""
    return not player.sex and any(name in SEXES for group in traits for name in group.split(ANY_OF))


def note_unknown_sex(call: Call, players: Iterable[Munchkin], traits: Iterable[str]) -> None:
    if unknown := [player for player in players if turns_on_sex(player, traits)]:
        call.say(f"It matters whether {listed(unknown, 'or')} is female or male.", "character.sex")


def item_bonus(player: Munchkin, item: Item) -> int:
    return item.bonus + sum(bonus for traits, bonus in item.versus.items() if counts_against(player, traits, bonus < 0))


def working_powers(player: Munchkin) -> list[Power]:
    """A second copy adds nothing."""
    first: dict[str, Power] = {}
    for power in player.powers:
        first.setdefault(fold(power.name), power)
    return list(first.values())


def _working_cards(player: Munchkin, fighting: bool) -> list[Item | Power | Curse]:
    curses = [curse for curse in player.curses if not curse.next_combat or (fighting and not curse.dormant)]
    return [*(item for item in player.items if item.in_use), *working_powers(player), *curses]


def _bonus(player: Munchkin, card: Card) -> int:
    return item_bonus(player, card) if isinstance(card, Item) else card.bonus


def _against_undead(table: MunchkinTable, player: Munchkin) -> list[Term]:
    if not (table.fight and table.fight.has_undead):
        return []
    return [Term(f"{card} vs Undead", card.against_undead) for card in _working_cards(player, fighting=True)]


def strength_terms(table: MunchkinTable, player: Munchkin, *, fighting: bool = False) -> list[Term]:
    """The Level comes first."""
    terms = [
        Term("gear", player.gear),
        *(Term(card.name, _bonus(player, card)) for card in _working_cards(player, fighting)),
        *(_against_undead(table, player) if fighting else ()),
        *(term for trait in traits(table, player) for term in trait.strength(table, player)),
    ]
    return [Term("Level", player.level), *(term for term in terms if term.value)]


def strength(table: MunchkinTable, player: Munchkin) -> int:
    return total(strength_terms(table, player))


def run_terms(table: MunchkinTable, player: Munchkin, *, fighting: bool = False) -> list[Term]:
    terms = [
        *(Term(card.name, card.run) for card in _working_cards(player, fighting)),
        *(Term(trait.label, trait.run, trait.rule) for trait in traits(table, player)),
    ]
    return [term for term in terms if term.value]

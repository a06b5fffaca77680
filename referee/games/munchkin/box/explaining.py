"""A card in words, and the rules that its details call on."""

from collections.abc import Iterator

from referee.cards.card import Card
from referee.cards.kinds import written_for
from referee.games.munchkin.box.kinds import DOUBLES, EFFECTS, KINDS, blank_table
from referee.games.munchkin.cards.notation import in_words
from referee.games.munchkin.cards.reading import read
from referee.games.munchkin.rules.character.identity import modifier_in_words
from referee.language.arguments import Arg, Scope
from referee.language.words import split

_RULES_OF_A_KIND = {
    "monster": ["combat.strength"],
    "item": ["items.play"],
    "one-shot": ["combat.one-shots"],
    "enhancer": ["combat.enhancers"],
    "curse": ["curses.lasting"],
    "instant": ["curses.choice"],
    "power": ["powers.rank-limit", "powers.duplicates"],
    "race": ["race.one"],
    "class": ["class.one"],
    "mojo": ["mojo.one"],
    "character": ["cards.terms"],
    "bonus": ["items.kinds"],
    "companion": ["items.hireling"],
    "item-enhancer": ["items.enhancers"],
    "dungeon": ["cards.dungeons"],
}
_RULES_OF_A_DETAIL = {
    "does": "cards.terms",
    "bad": "run.bad-stuff",
    "escaped": "run.bad-stuff",
    "spares": "run.spared",
    "escape": "run.impossible",
    "run": "run.roll",
    "undead": "combat.horde",
    "hungry": "zombie.ignored",
    "evil": "zombie.ignored",
    "no_level": "combat.special",
    "level_only": "combat.special",
    "alone": "combat.special",
    "slot": "items.slots",
    "hands": "items.slots",
    "big": "items.one-big",
    "only": "items.only",
    "barred": "items.only",
    "gold": "selling.levels",
    "next_combat": "curses.next-combat",
    DOUBLES: "combat.double",
}
_IN_BRIEF = {
    "level": "Level {}",
    "rank": "Rank {}",
    "bonus": "{}",
    "once": "{} once",
    "slot": "{}",
    "gold": "{}g",
    "only": "{} only",
    "barred": "not for {}",
    "treasure": "Treasure {}",
    "versus": "{}",
    "against_undead": "{} more vs Undead",
    "next_combat": "the next fight only",
    "spares": "spares up to Level {}",
    "does": "{}",
    "do": "{}",
    "text": "reminder: {}",
}


def in_brief(card: Card) -> str:
    """The main numbers first, since a list cuts it short."""
    order = {key: rank for rank, key in enumerate(_IN_BRIEF)} | {"text": len(_IN_BRIEF) + 1}
    parts = []
    for argument, value in sorted(_details(card), key=lambda pair: order.get(pair[0].key, len(_IN_BRIEF))):
        if (argument.key, value) not in (("levels", "1"), ("once", "+0" if "does" in card.details else "")):
            pattern = _IN_BRIEF.get(argument.key, "{}" if argument.input == "flag" else f"{argument.title}: {{}}")
            parts.append(pattern.format(value))
    return " · ".join(parts)


def explained(card: Card) -> list[tuple[str, str]]:
    return [
        (value, argument.hint) if argument.input == "flag" else (argument.title.removeprefix("monster's "), value)
        for argument, value in _details(card)
    ]


def _details(card: Card) -> Iterator[tuple[Arg, str]]:
    for argument in KINDS[card.kind].args:
        if not (words := written_for(card, argument)):
            continue
        if argument.key == "versus":
            modifiers = (argument.read(split(word)[0], Scope(blank_table()))[0] for word in words)
            yield (
                argument,
                ", ".join(modifier_in_words(*pair, of_a_monster=card.kind == "monster") for pair in modifiers),
            )
            continue
        value = ", ".join(argument.unspell(word) for word in split(words[0]))
        if argument.key in ("only", "barred"):
            value = value.title()
        if argument.key in EFFECTS:
            value = in_words(read(value, "@held"))
        yield argument, f"{int(value):+}" if argument.key == "once" else value


def rules_of(card: Card) -> list[str]:
    called_on = [rule for key, rule in _RULES_OF_A_DETAIL.items() if key in card.details]
    return list(dict.fromkeys([*called_on, *_RULES_OF_A_KIND[card.kind]]))

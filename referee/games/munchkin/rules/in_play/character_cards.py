"""Mojos, Races and Classes: one of each, or two under the card that doubles it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial

from referee.answer import Proposal
from referee.common.errors import Invalid
from referee.common.prose import listed
from referee.games.munchkin.cards.built_in import built_in, names_built_in
from referee.games.munchkin.cards.notation import in_words
from referee.games.munchkin.cards.reading import read
from referee.games.munchkin.options import Part
from referee.games.munchkin.rules import arguments
from referee.games.munchkin.rules.character.excess import remind
from referee.games.munchkin.rules.character.identity import MOJOS, SEXES
from referee.games.munchkin.rules.character.requirements import require_alive, require_permitted, require_undecided
from referee.games.munchkin.rules.character.strength import CARD_RULE
from referee.games.munchkin.rules.fight_totals import totals
from referee.games.munchkin.rules.in_play.items import add_card, point_to_usable
from referee.games.munchkin.state import Call, CharacterCard, CharacterKind, Munchkin
from referee.language import arguments as arg
from referee.language.names import did_you_mean, fold
from referee.language.picks import one_of_named, word_for
from referee.language.verbs import Verbs
from referee.language.words import Word, quoted

verbs = Verbs()


@dataclass(frozen=True)
class Kind:
    doubler: str
    one_rule: str
    doubler_rule: str


KINDS: dict[CharacterKind, Kind] = {
    "mojo": Kind("double", "mojo.one", "mojo.double"),
    "race": Kind("half-breed", "race.one", "race.half-breed"),
    "class": Kind("super", "class.one", "class.super"),
}
_SPELLINGS = {"halfbreed": "half-breed", "half breed": "half-breed", "super munchkin": "super", "double mojo": "double"}
_SPELLINGS |= {f"{name} zombie": name for name in MOJOS}
_PRINTED = (replace(arguments.DOES, rare=False), arguments.TEXT)


def names_of(kind: CharacterKind) -> list[str]:
    return [*(names_built_in(kind) or MOJOS), KINDS[kind].doubler]


def is_a_doubler(name: str) -> bool:
    return _SPELLINGS.get(fold(name), fold(name)) in (kind.doubler for kind in KINDS.values())


@contextmanager
def totals_final_once_lost(call: Call) -> Iterator[None]:
    """For a card that may be played at any time: in a lost fight it is refused only if it changes the totals."""
    before = totals(call.table) if call.table.fight else None
    yield
    if before:
        after = totals(call.table)
        if (after.strength, after.against) != (before.strength, before.against):
            require_undecided(call)


def _require_room(call: Call, card: CharacterCard) -> None:
    player, rules = call.player, KINDS[card.kind]
    held = player.held(card.kind)
    already = f"{player} is already {listed(held)}."
    if any(fold(other.name) == fold(card.name) for other in held):
        call.require(False, rules.one_rule, already)
    elif outgoing := to_make_room(player, card.kind):
        doubler = CharacterCard.title_of(rules.doubler)
        limit = "Two is the most." if player.doubler(card.kind) else f"A second {card.kind.title()} needs {doubler}."
        swap = Proposal(f"swap {outgoing} for it", [discarding(player, outgoing)])
        call.require(False, rules.one_rule, f"{already} {limit}", swap)


def to_make_room(player: Munchkin, kind: CharacterKind) -> CharacterCard | None:
    """The card that would have to go for another of its kind."""
    held = player.held(kind)
    return held[0] if len(held) >= (2 if player.doubler(kind) else 1) else None


def discarding(player: Munchkin, card: CharacterCard) -> str:
    return f"{quoted(player.name)} discard {word_for(card, player.cards)}"


def play_character_card(call: Call, name: str, *, kind: CharacterKind, **printed: str) -> None:
    player, rules = call.player, KINDS[kind]
    name = _SPELLINGS.get(name.lower(), name.lower())
    card = CharacterCard(kind=kind, name=name, doubles=name == rules.doubler)
    card = card if card.doubles else card.model_copy(update=printed)
    held, doubler = player.held(kind), player.doubler(kind)
    require_alive(call, player)
    if card.doubles:
        call.require(held, rules.doubler_rule, f"{card} needs a {kind.title()} in play, and {player} has none.")
        call.require(not doubler, rules.doubler_rule, f"{player} already has {card}.")
    else:
        _require_room(call, card)
    with totals_final_once_lost(call):
        add_card(player, card)
    call.say(f"{player} plays {card}.", rules.doubler_rule if card.doubles else rules.one_rule)
    if known := built_in(kind, name):
        call.cite(known.rule)
    elif card.does:
        call.say(f"It gives: {in_words(read(card.does, '@held'))}.")
    elif name not in names_of(kind):
        call.say(f"The referee knows no abilities of {card}.{did_you_mean(name, names_of(kind))}")
    point_to_usable(call, player, name)
    remind(call, [player])


def _goes_with(player: Munchkin, lost: CharacterCard) -> CharacterCard | None:
    """A doubling card takes the second card that it allowed, and goes itself with the last one."""
    left = player.held(lost.kind)
    if lost.doubles:
        return left[-1] if len(left) > 1 else None
    return None if left else player.doubler(lost.kind)


def remove_character_card(call: Call, player: Munchkin, card: CharacterCard) -> None:
    player.cards.remove(card)
    if follows := _goes_with(player, card):
        player.cards.remove(follows)
        call.say(f"{follows} goes with it.", KINDS[card.kind].doubler_rule)


def _open_name(kind: CharacterKind) -> arg.Arg:
    return arg.OpenName("name", label=kind.title(), known=lambda scope: names_of(kind))


class _Mojo(arg.OpenName):
    """The game has few, so another has to be in quotes."""

    def read(self, word: Word, scope: arg.Scope) -> tuple[str, str]:
        if not word.quoted:
            return one_of_named("name", names_of("mojo"), label="Mojo").read(word, scope)
        name = _SPELLINGS.get(fold(word.text), arg.checked_name(word.text))
        return (fold(name), fold(name)) if fold(name) in names_of("mojo") else (name, quoted(name))


_MOJO = _Mojo("name", label="Mojo", known=lambda scope: names_of("mojo"))
verbs.add("mojo", "Play a Mojo, or Double Mojo.", _MOJO, *_PRINTED, needs=Part.MOJOS)(
    partial(play_character_card, kind="mojo")
)
verbs.add("class", "Play a Class, or Super Munchkin.", _open_name("class"), *_PRINTED, needs=Part.RACES)(
    partial(play_character_card, kind="class")
)


@verbs.add("race", "Play a Race, or Half-Breed.", _open_name("race"), *_PRINTED, needs=Part.RACES)
def race(call: Call, name: str, **printed: str) -> None:
    if fold(name) == "human":
        raise Invalid("Human is no card: a player with no Race is human. Discard the Race instead.")
    if fold(name) == "zombie" and call.table.has(Part.ZOMBIES):
        raise Invalid("A Zombie card is played with the move “zombie”, or “bite”.")
    require_permitted(call, call.player, "race")
    play_character_card(call, name, kind="race", **printed)


@verbs.add(
    "character",
    "Play another set's character card, such as an Accent.",
    arg.Name("name"),
    arg.Called("sort", "sort=", label="its kind", hint="such as accent or loyalty"),
    *_PRINTED,
)
def play_other_character_card(call: Call, name: str, sort: str, **printed: str) -> None:
    player = call.player
    card = CharacterCard(kind="character", name=name.lower(), sort=fold(sort)).model_copy(update=printed)
    require_alive(call, player)
    for old in (old for old in player.held("character") if old.sort == card.sort):
        swap = Proposal(f"swap {old} for it", [discarding(player, old)])
        call.require(False, CARD_RULE, f"{player} has {old}, and may have only one {sort.title()}.", swap)
    with totals_final_once_lost(call):
        add_card(player, card)
    call.say(f"{player} plays {card}.", CARD_RULE)
    point_to_usable(call, player, card.name)


@verbs.add("sex", "Say a character's sex, for the cards that ask.", one_of_named("sex", SEXES))
def set_sex(call: Call, sex: str) -> None:
    call.player.sex = sex
    call.say(f"{call.player}'s character is {sex}.", "character.sex")

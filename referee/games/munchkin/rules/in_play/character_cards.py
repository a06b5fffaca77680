"""Mojos, Races and Classes: one of each, or two under the card that doubles it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from referee.answer import Proposal
from referee.common.errors import Invalid
from referee.common.prose import listed
from referee.games.munchkin.options import Part
from referee.games.munchkin.rules.character.excess import remind
from referee.games.munchkin.rules.character.requirements import require_alive, require_permitted, require_undecided
from referee.games.munchkin.rules.character.strength import BUILT_IN, MOJOS, SEXES
from referee.games.munchkin.rules.fight_totals import totals
from referee.games.munchkin.rules.in_play.items import add_card, point_to_usable
from referee.games.munchkin.state import Call, CharacterCard, CharacterKind, Munchkin
from referee.language import arguments as arg
from referee.language.names import did_you_mean, fold
from referee.language.picks import one_of_named, word_for
from referee.language.verbs import Verbs
from referee.language.words import quoted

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
_SPELLINGS = {"halfbreed": "half-breed", "half breed": "half-breed", "super munchkin": "super"}


def names_of(kind: CharacterKind) -> list[str]:
    return [*BUILT_IN.get(kind, MOJOS), KINDS[kind].doubler]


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


def play_character_card(call: Call, name: str, *, kind: CharacterKind) -> None:
    player, rules = call.player, KINDS[kind]
    name = _SPELLINGS.get(name.lower(), name.lower())
    card = CharacterCard(kind=kind, name=name, doubles=name == rules.doubler)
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
    if trait := BUILT_IN.get(kind, {}).get(name):
        call.cite(trait.rule)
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


_MOJO = one_of_named("name", names_of("mojo"), label="Mojo")
verbs.add("mojo", "Play a Mojo, or Double Mojo.", _MOJO, needs=Part.MOJOS)(partial(play_character_card, kind="mojo"))
verbs.add("class", "Play a Class, or Super Munchkin.", _open_name("class"), needs=Part.RACES)(
    partial(play_character_card, kind="class")
)


@verbs.add("race", "Play a Race, or Half-Breed.", _open_name("race"), needs=Part.RACES)
def race(call: Call, name: str) -> None:
    if fold(name) == "human":
        raise Invalid("Human is no card: a player with no Race is human. Discard the Race instead.")
    if fold(name) == "zombie" and call.table.has(Part.ZOMBIES):
        raise Invalid("A Zombie card is played with the move “zombie”, or “bite”.")
    require_permitted(call, call.player, "race")
    play_character_card(call, name, kind="race")


@verbs.add("sex", "Say a character's sex, for the cards that ask.", one_of_named("sex", SEXES))
def set_sex(call: Call, sex: str) -> None:
    call.player.sex = sex
    call.say(f"{call.player}'s character is {sex}.", "character.sex")

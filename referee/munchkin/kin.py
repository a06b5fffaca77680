"""Mojos, Races and Classes: one of each, or two under the card that doubles it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from referee.errors import Invalid
from referee.language import arguments as arg
from referee.language.names import did_you_mean, fold
from referee.language.verbs import Verbs
from referee.munchkin.character import BUILT_IN, MOJOS
from referee.munchkin.checks import require_alive, require_permitted, require_undecided
from referee.munchkin.debts import remind
from referee.munchkin.items import add_card
from referee.munchkin.standing import standing
from referee.munchkin.state import Call, Kin, KinKind, Munchkin
from referee.prose import listed

verbs = Verbs()


@dataclass(frozen=True)
class Kind:
    doubler: str
    one_rule: str
    doubler_rule: str


KINDS: dict[KinKind, Kind] = {
    "mojo": Kind("double", "mojo.one", "mojo.double"),
    "race": Kind("half-breed", "race.one", "race.half-breed"),
    "class": Kind("super", "class.one", "class.super"),
}
_SPELLINGS = {"halfbreed": "half-breed", "half breed": "half-breed", "super munchkin": "super"}


def names_of(kind: KinKind) -> list[str]:
    return [*BUILT_IN.get(kind, MOJOS), KINDS[kind].doubler]


@contextmanager
def totals_final_once_lost(call: Call) -> Iterator[None]:
    """For a card that may be played at any time: in a lost fight it is refused only if it changes the totals."""
    before = standing(call.table) if call.table.fight else None
    yield
    if before:
        after = standing(call.table)
        if (after.strength, after.against) != (before.strength, before.against):
            require_undecided(call)


def play_kin(call: Call, name: str, *, kind: KinKind) -> None:
    player, rules = call.player, KINDS[kind]
    name = _SPELLINGS.get(name.lower(), name.lower())
    card = Kin(kind=kind, name=name, doubles=name == rules.doubler)
    held, doubler = player.kin(kind), player.doubler(kind)
    require_alive(call, player)
    if card.doubles:
        call.require(held, rules.doubler_rule, f"{card} needs a {kind.title()} in play, and {player} has none.")
        call.require(not doubler, rules.doubler_rule, f"{player} already has {card}.")
    else:
        twin = any(fold(other.name) == fold(name) for other in held)
        second = Kin(kind=kind, name=rules.doubler)
        limit = "Two is the most." if doubler else f"A second {kind.title()} needs {second}."
        why = f"{player} is already {listed(held)}." + (f" {limit}" if not twin else "")
        call.require(not twin and len(held) < 1 + bool(doubler), rules.one_rule, why)
    with totals_final_once_lost(call):
        add_card(player, card)
    call.say(f"{player} plays {card}.", rules.doubler_rule if card.doubles else rules.one_rule)
    if trait := BUILT_IN.get(kind, {}).get(name):
        call.cite(trait.rule)
    elif name not in names_of(kind):
        call.say(f"The referee knows no abilities of {card}.{did_you_mean(name, names_of(kind))}")
    remind(call, [player])


def remove_kin(call: Call, player: Munchkin, card: Kin) -> None:
    player.cards.remove(card)
    left = player.kin(card.kind)
    follows = (left[-1] if len(left) > 1 else None) if card.doubles else None if left else player.doubler(card.kind)
    if follows:
        player.cards.remove(follows)
        call.say(f"{follows} goes with it.", KINDS[card.kind].doubler_rule)


def _open_name(kind: KinKind) -> arg.Arg:
    return arg.OpenName("name", label=kind.title(), known=lambda scope: names_of(kind))


_MOJO = arg.one_of_named("name", names_of("mojo"), label="Mojo")
verbs.add("mojo", "Play a Mojo, or Double Mojo.", _MOJO, needs="mojos")(partial(play_kin, kind="mojo"))
verbs.add("class", "Play a Class, or Super Munchkin.", _open_name("class"), needs="races")(
    partial(play_kin, kind="class")
)


@verbs.add("race", "Play a Race, or Half-Breed.", _open_name("race"), needs="races")
def race(call: Call, name: str) -> None:
    if fold(name) == "human":
        raise Invalid("Human is no card: a player with no Race is human. Discard the Race instead.")
    if fold(name) == "zombie" and call.table.has("zombies"):
        raise Invalid("A Zombie card is played with the move “zombie”, or “bite”.")
    require_permitted(call, call.player, "race")
    play_kin(call, name, kind="race")


@verbs.add("sex", "Say a character's sex, for the cards that ask.", arg.one_of_named("sex", ("female", "male")))
def set_sex(call: Call, sex: str) -> None:
    call.player.sex = sex
    call.say(f"{call.player}'s character is {sex}.", "items.only")

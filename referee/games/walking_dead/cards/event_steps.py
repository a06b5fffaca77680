"""What an event card does: its steps, and how they are read and recorded."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from referee.common.errors import Invalid
from referee.common.prose import count, listed
from referee.games.walking_dead.cards.event_places import SEVERAL, Anywhere, described
from referee.games.walking_dead.rules import heroes, places
from referee.games.walking_dead.state import PLACES, SUPPLIES
from referee.language import arguments as arg
from referee.language.names import fold, pick
from referee.language.reader import Bound, Head, bind
from referee.language.verbs import Signature
from referee.language.words import Word, split

OWN_COUNTS = ("life", *SUPPLIES)
PLACE_KEYS = ("place", "target")
DICE = {"die": 6, "black": places.BLACK_DIE}  # the words that stand for a count, and their highest faces
SINGLED_OUT = {f"{end}-{count}": (end, count) for end in ("most", "least") for count in OWN_COUNTS}
WHOM = {"each": "each hero", "each other": "each other hero", "leader": "the leader"}
WHOM |= {whom: f"the hero with the {end} {count}" for whom, (end, count) in SINGLED_OUT.items()}
# The conditions that the referee settles by itself.
IF_YOU_CAN, IF_THEY_CAN = "you can", "they can"
IF_AT_A_PLACE = re.compile(rf"(nobody|a hero) is at the ({'|'.join(PLACES)})")
_FOR_HEROES = re.compile(rf"(?:({'|'.join(WHOM)})|each at (\S+)) +((?:{'|'.join(OWN_COUNTS)})\b.*)")
_BY_DIE = re.compile(rf"(.* [+-])({'|'.join(DICE)})")
_CONDITION = re.compile(r"if (.+): *(.+?)(?: else (.+))?", re.IGNORECASE)
_NOTHING = "nothing"


def _widened(signature: Signature) -> Signature:
    return replace(
        signature, args=tuple(Anywhere(a.key, label="place") if a.key in PLACE_KEYS else a for a in signature.args)
    )


_VERBS = {verb: [_widened(signature) for signature in places.verbs[verb]] for verb in ("walkers", "deck")}
_VERBS |= {verb: heroes.verbs[verb] for verb in OWN_COUNTS}


class Say(NamedTuple):
    words: str


class Do(NamedTuple):
    """One of the game's moves."""

    move: Bound
    whom: str = ""  # whose count it changes, if not the player's: one of `WHOM`, or `each at PLACE`
    die: str = ""  # one of `DICE`, which takes the place of the move's 1

    @property
    def is_the_players_own(self) -> bool:
        return not self.whom and self.move.signature.verb in OWN_COUNTS

    @property
    def heroes_at(self) -> str:
        """The PLACE of `each at PLACE`, or nothing."""
        return self.whom.partition("each at ")[2]

    @property
    def is_for_several(self) -> bool:
        """Heroes, or places."""
        is_everywhere = self.move.signature.verb not in OWN_COUNTS and "place" not in self.move.values
        return self.whom.startswith("each") or is_everywhere or self.move.values.get("place") in SEVERAL


class Choice(NamedTuple):
    """The table says which side happens: whether the condition holds, or with none, which it prefers."""

    first: Sequence[Do]
    second: Sequence[Do]
    condition: str = ""


Step = Do | Say | Choice


def doings_of(steps: Sequence[Step]) -> Iterator[Do]:
    """On both sides of a choice."""
    for step in steps:
        if isinstance(step, Do):
            yield step
        elif isinstance(step, Choice):
            yield from (*step.first, *step.second)


def read_step(text: str) -> Step:
    """Raises `Invalid`."""
    first, _, rest = text.strip().partition(" ")
    if fold(first) == "say" and rest.strip():
        return Say(rest.strip())
    if found := _CONDITION.fullmatch(text.strip()):
        return Choice(_read_side(found[2]), _read_side(found[3] or _NOTHING), found[1].strip())
    one, has_two_sides, other = fold(text).partition(" or ")
    return Choice(_read_side(one), _read_side(other)) if has_two_sides else read_do(text)


def _read_side(text: str) -> list[Do]:
    return [] if fold(text).strip() == _NOTHING else [read_do(part) for part in fold(text).split(" and ")]


def read_do(text: str) -> Do:
    text = text.strip()
    if found := _BY_DIE.fullmatch(fold(text)):
        return read_do(f"{found[1]}1")._replace(die=found[2])
    if found := _FOR_HEROES.fullmatch(fold(text)):
        whom = found[1] or f"each at {Anywhere('place').read(Word(found[2]), arg.Scope(None))[0]}"
        return Do(_read_move(found[3]), whom)
    return Do(_read_move(text))


def _read_move(text: str) -> Bound:
    first, _, rest = text.strip().partition(" ")
    try:
        verb = pick(first, [(verb, verb) for verb in _VERBS], "step")[1]
    except Invalid:
        starts = listed([*_VERBS, "say"], "or")
        raise Invalid(f"Start “{text.strip()}” with {starts}, as in “walkers farm +2”.") from None
    return bind(_VERBS[verb], Head(verb, split(rest)), arg.Scope(None))


def read_steps(text: str) -> list[Step]:
    if not (steps := [read_step(part) for part in text.split(";") if part.strip()]):
        raise Invalid('Say what the event does, as in do="walkers farm +2; food -1".')
    if {do.die for do in doings_of(steps)} >= set(DICE):
        raise Invalid("One roll serves the whole card, so it can't take both dice. Put one of them after “say”.")
    return steps


def recorded(steps: Sequence[Step]) -> str:
    return "; ".join(map(_recorded, steps))


def _recorded(step: Step) -> str:
    if isinstance(step, Say):
        return f"say {step.words}"
    if isinstance(step, Do):
        words = f"{step.whom} {' '.join(step.move.words)}".strip()
        return words.removesuffix("1") + step.die if step.die else words
    first, second = (" and ".join(map(_recorded, side)) or _NOTHING for side in (step.first, step.second))
    if not step.condition:
        return f"{first} or {second}"
    return f"if {step.condition}: {first}{f' else {second}' if step.second else ''}"


def as_printed(text: str) -> str:
    """Without the dice that were rolled when it was played."""
    steps = read_steps(text)
    for do in doings_of(steps):
        do.move.written.pop("dice", None)
    return recorded(steps)


def in_words(steps: Sequence[Step], joint: str = "; ") -> str:
    return joint.join(map(_in_words, steps)) or _NOTHING


def _in_words(step: Step) -> str:
    if isinstance(step, Say):
        return f"“{step.words}”"
    if isinstance(step, Choice):
        first, second = in_words(step.first, " and "), in_words(step.second, " and ")
        otherwise = f", otherwise {second}" if step.second else ""
        return f"if {step.condition}: {first}{otherwise}" if step.condition else f"{first}, or {second}"
    told = _told(step.move.signature.verb, step.move.values, step.die)
    if step.heroes_at:
        return f"{told} for each hero {described(step.heroes_at)}"
    return f"{told} for {WHOM[step.whom]}" if step.whom else told


def _told(verb: str, values: dict[str, Any], die: str) -> str:
    if "target" in values:
        moving = count(values["number"], "walker") if "number" in values else "all walkers"
        return f"{moving} {described(values['place'], 'from')} {described(values['target'], 'to')}"
    if "amount" not in values:
        return "walkers by the black die"
    change: arg.Change = values["amount"]
    amount = f"{change.number:+}" if change.relative else f"set to {change.number}:"
    amount = f"{amount} to {DICE[die]}" if die else amount
    if verb in OWN_COUNTS:
        return f"{amount} {'ally' if verb == 'allies' and abs(change.number) == 1 and not die else verb}"
    things = "cards" if verb == "deck" else verb
    things = things.removesuffix("s") if abs(change.number) == 1 and not die else things
    return f"{amount} {things} {described(values['place']) if 'place' in values else 'everywhere'}"

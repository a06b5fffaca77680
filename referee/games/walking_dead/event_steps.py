"""What an event card does: its steps, and how they are read and recorded."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from referee.common.errors import Invalid
from referee.common.prose import count, listed
from referee.games.walking_dead import heroes, places
from referee.games.walking_dead.state import DECKS, PLACES, SUPPLIES
from referee.language import arguments as arg
from referee.language.names import fold, pick
from referee.language.picks import one_of_named
from referee.language.reader import Bound, Head, bind
from referee.language.verbs import Signature
from referee.language.words import Word, split

HERE = "here"
OWN_COUNTS = ("life", *SUPPLIES)
PLACE_KEYS = ("place", "target")
_ANYWHERE = one_of_named("place", (*PLACES, HERE, *DECKS), also={"town": "city", "ally": "allies"})


class _Anywhere(arg.Arg):
    """A place, `here` or a deck. Nobody who writes `all` means the allies."""

    shaped = False

    def read(self, word: Word, scope: arg.Scope) -> tuple[Any, str]:
        if word.key == "all":
            raise Invalid("That step takes one place, not all. Give a step for each.")
        return _ANYWHERE.read(word, scope)


def _widened(signature: Signature) -> Signature:
    """A card can't know the map, so it may name a place by its deck."""
    return replace(
        signature, args=tuple(_Anywhere(a.key, label="place") if a.key in PLACE_KEYS else a for a in signature.args)
    )


_VERBS = {verb: [_widened(signature) for signature in places.verbs[verb]] for verb in ("walkers", "deck")}
_VERBS |= {verb: heroes.verbs[verb] for verb in OWN_COUNTS}


class Say(NamedTuple):
    words: str


class Each(NamedTuple):
    """A change to the counts of every hero."""

    change: Bound


Step = Bound | Say | Each


def read_step(text: str) -> Step:
    """Raises `Invalid`."""
    first, _, rest = text.strip().partition(" ")
    if fold(first) == "say" and rest.strip():
        return Say(rest.strip())
    if fold(first) == "each" and fold(rest.strip().partition(" ")[0]) in OWN_COUNTS:
        return Each(_read_move(rest))
    return _read_move(text)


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
    return steps


def recorded(steps: Sequence[Step]) -> str:
    return "; ".join(map(_recorded, steps))


def _recorded(step: Step) -> str:
    if isinstance(step, Each):
        return f"each {_recorded(step.change)}"
    return f"say {step.words}" if isinstance(step, Say) else " ".join(step.words)


def as_printed(text: str) -> str:
    """Without the dice that were rolled when it was played."""
    steps = read_steps(text)
    for step in steps:
        if isinstance(step, Bound):
            step.written.pop("dice", None)
    return recorded(steps)


def in_words(steps: Sequence[Step]) -> str:
    return "; ".join(map(_in_words, steps))


def _in_words(step: Step) -> str:
    if isinstance(step, Each):
        return f"{_in_words(step.change)} for each hero"
    return f"“{step.words}”" if isinstance(step, Say) else _told(step.signature.verb, step.values)


def _told(verb: str, values: dict[str, Any]) -> str:
    def where(key: str, word: str = "at") -> str:
        name = values.get(key)
        return {None: "everywhere", HERE: "here" if word == "at" else f"{word} here"}.get(name) or (
            f"{word} the {name}{' deck' if name in DECKS else ''}"
        )

    if "target" in values:
        moving = count(values["number"], "walker") if "number" in values else "all walkers"
        return f"{moving} {where('place', 'from')} {where('target', 'to')}"
    if "amount" not in values:
        return "walkers by the black die"
    change: arg.Change = values["amount"]
    amount = f"{change.number:+}" if change.relative else f"set to {change.number}:"
    if verb in OWN_COUNTS:
        return f"{amount} {verb}"
    things = "cards" if verb == "deck" else verb
    return f"{amount} {things.removesuffix('s') if abs(change.number) == 1 else things} {where('place')}"

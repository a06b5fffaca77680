"""Effects and steps as data, and how they are recorded. See docs/cards.md."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from referee.common.prose import listed
from referee.language.words import bare_or_quoted

Count = int | Literal["die", "all"]
SLOTS = {"head": "headgear", "armor": "armor", "foot": "footgear", "hands": "hand Items"}
ITEMS = {"item": "Item", "big": "Big Item", "small": "small Item"}
CHARACTER = {"race": "races", "class": "classes", "mojo": "mojos", "power": "powers"}


class Levels(NamedTuple):
    verb: Literal["lose", "gain"]
    levels: Count


class SetLevel(NamedTuple):
    level: int | Literal["lowest"]


class Lose(NamedTuple):
    """Cards: `what` is a key of SLOTS, ITEMS or CHARACTER, or `best`, or `gold` with `amount` as the worth."""

    what: str
    amount: Count = 1


class Death(NamedTuple):
    word: str = "die"


class Cursed(NamedTuple):
    bonus: int = 0
    run: int = 0
    next_combat: bool = False


class Say(NamedTuple):
    words: str


Effect = Levels | SetLevel | Lose | Death | Cursed | Say
Effects = tuple[Effect, ...]


class Do(NamedTuple):
    effects: Effects


class Either(NamedTuple):
    """With `or` the victim chooses. With `else` the second happens if the first would take no card."""

    word: Literal["or", "else"]
    first: Effects
    second: Effects


class If(NamedTuple):
    traits: tuple[str, ...]  # any of them
    first: Effects
    second: Effects = ()


class Range(NamedTuple):
    low: int
    high: int
    effects: Effects


class OnRoll(NamedTuple):
    ranges: tuple[Range, ...]


class Each(NamedTuple):
    traits: tuple[str, ...]  # or `player`, or `other`
    effects: Effects


Step = Do | Either | If | OnRoll | Each


def branches(step: Step) -> list[Effects]:
    if isinstance(step, OnRoll):
        return [faces.effects for faces in step.ranges]
    if isinstance(step, Either | If):
        return [branch for branch in (step.first, step.second) if branch]
    return [step.effects]


def effects_in(steps: list[Step]) -> Iterator[Effect]:
    return (effect for step in steps for branch in branches(step) for effect in branch)


def has_two_sides(step: Step) -> bool:
    return isinstance(step, Either | If) and bool(step.second)


def counts_by_die(effect: Effect) -> bool:
    return isinstance(effect, Levels | Lose) and effect[1] == "die"


def is_reminder(step: Step) -> bool:
    return isinstance(step, Do) and all(isinstance(effect, Say) for effect in step.effects)


def applies_nothing(steps: Iterable[Step]) -> bool:
    return all(map(is_reminder, steps))


def is_sound(step: Step) -> bool:
    """What the language asks of a step, beyond its words."""
    if any(isinstance(effect, Say) for effect in list(effects_in([step]))[:-1]):
        return False
    if isinstance(step, Each):
        return all(isinstance(effect, Levels | SetLevel) for effect in step.effects)
    if isinstance(step, OnRoll):
        faces = [face for low, high, _ in step.ranges for face in range(low, high + 1)]
        return all(1 <= low <= high <= 6 for low, high, _ in step.ranges) and len(faces) == len(set(faces))
    if isinstance(step, Either) and step.word == "else":
        return all(isinstance(effect, Lose) for effect in step.first)
    return True


def recorded(steps: list[Step]) -> str:
    return "; ".join(_step(step, for_people=False) for step in steps)


def reminders_in(steps: list[Step]) -> list[str]:
    return [effect.words for effect in effects_in(steps) if isinstance(effect, Say)]


def in_words(steps: list[Step]) -> str:
    """The same, with the cards called as the table calls them."""
    return "; ".join(_step(step, for_people=True) for step in steps)


_EVERYBODY: dict[tuple[str, ...], str] = {("player",): "player", ("other",): "other player"}


def _step(step: Step, for_people: bool) -> str:
    def joined(effects: Effects) -> str:
        return " and ".join(_in_words(effect) if for_people else _recorded(effect) for effect in effects)

    def traits(names: tuple[str, ...]) -> str:
        return listed((name.title() for name in names), "or") if for_people else "/".join(map(bare_or_quoted, names))

    match step:
        case Do():
            return joined(step.effects)
        case Either():
            between = ", or failing that, " if for_people and step.word == "else" else f" {step.word} "
            return f"{joined(step.first)}{between}{joined(step.second)}"
        case If():
            otherwise = f"{', otherwise' if for_people else ' else'} {joined(step.second)}" if step.second else ""
            return f"if {traits(step.traits)}: {joined(step.first)}{otherwise}"
        case Each():
            whom = _EVERYBODY.get(step.traits, "") if for_people else ""
            return f"each {whom or traits(step.traits)}: {joined(step.effects)}"
        case OnRoll():
            ranges = (
                f"{low if low == high else f'{low}-{high}'}: {joined(effects)}" for low, high, effects in step.ranges
            )
            return f"roll {', '.join(ranges)}"


def _recorded(effect: Effect) -> str:
    match effect:
        case Levels(verb, levels):
            return f"{verb} {levels} {'level' if levels == 1 else 'levels'}"
        case SetLevel(level):
            return f"level {level}"
        case Lose():
            return f"lose {_lost(effect)}"
        case Cursed(bonus, run, next_combat):
            parts = {f"{bonus:+}": bonus, f"run{run:+}": run, "next": next_combat}
            return " ".join(["curse", *(word for word, holds in parts.items() if holds)])
        case Say(words):
            return f"say {words}"
        case Death(word):
            return word


def _lost(effect: Lose) -> str:
    what, amount = effect
    if what == "gold":
        return f"{amount}g"
    if what in CHARACTER:
        return what if amount == 1 else f"{amount} {CHARACTER[what]}"
    if what in ITEMS:
        return f"{amount} {'items' if what == 'item' and amount != 1 else what}"
    return what


def _in_words(effect: Effect) -> str:
    match effect:
        case Levels(verb, levels):
            return f"{verb} {_so_many(levels, 'Level')}"
        case SetLevel(level):
            return "go to the lowest Level" if level == "lowest" else f"go to Level {level}"
        case Lose("gold", amount):
            return f"lose Items worth {amount} gold"
        case Lose("best"):
            return "lose the best Item"
        case Lose(what) if what in SLOTS:
            return f"lose {SLOTS[what]}"
        case Lose(what, amount) if what in ITEMS:
            return f"lose {_so_many(amount, ITEMS[what])}"
        case Lose(what, amount):
            return f"lose {_so_many(amount, what.title(), CHARACTER[what].title())}"
        case Say(words):
            return f"“{words}”"
        case Death():
            return "you die"
        case Cursed(bonus, run, next_combat):
            parts = {f"{bonus:+} in {'the next fight' if next_combat else 'fights'}": bonus, f"{run:+} to run": run}
            told = " and ".join(words for words, holds in parts.items() if holds)
            return f"a Curse: {told}" if told else "a Curse"
        case _:
            return _recorded(effect)


def _so_many(amount: Count, noun: str, plural: str = "") -> str:
    if amount == "die":
        return f"a die's worth of {plural or noun + 's'}"
    return f"{amount} {noun if amount == 1 else plural or noun + 's'}"

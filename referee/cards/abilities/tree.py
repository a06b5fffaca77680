"""What a card does, as a small tree: when, if, who and what. Only its leaves belong to one game."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True)
class Act:
    """One of a game's effects, in the words that a move records: `lose 2 levels`."""

    words: str


@dataclass(frozen=True)
class Say:
    """A reminder. Nothing is done about it."""

    words: str


@dataclass(frozen=True)
class All:
    parts: tuple["Effect", ...]


NOTHING = All(())


@dataclass(frozen=True)
class Either:
    """A player chooses."""

    sides: tuple["Effect", ...]


@dataclass(frozen=True)
class Failing:
    """The second happens only if the first would come to nothing."""

    first: "Effect"
    second: "Effect"


class Clause(NamedTuple):
    """Part of a condition. The words of a question, which only the table can answer, are in square brackets."""

    words: str
    negated: bool = False

    @property
    def question(self) -> str:
        return self.words[1:-1] if self.words.startswith("[") else ""


@dataclass(frozen=True)
class If:
    clauses: tuple[Clause, ...]  # all must hold
    then: "Effect"
    otherwise: "Effect" = NOTHING


class Faces(NamedTuple):
    low: int
    high: int
    effect: "Effect"


@dataclass(frozen=True)
class OnRoll:
    ranges: tuple[Faces, ...]


@dataclass(frozen=True)
class Each:
    whom: str
    effect: "Effect"


@dataclass(frozen=True)
class When:
    moment: str
    effect: "Effect"


Effect = Act | Say | All | Either | Failing | If | OnRoll | Each | When
Steps = tuple[Effect, ...]


def together(effects: Iterable[Effect]) -> Effect:
    parts = [part for effect in effects for part in parts_of(effect)]
    return parts[0] if len(parts) == 1 else All(tuple(parts))


def parts_of(effect: Effect) -> Steps:
    return effect.parts if isinstance(effect, All) else (effect,)


def children(effect: Effect) -> Steps:
    match effect:
        case All(parts) | Either(parts):
            return parts
        case Failing(first, second) | If(_, first, second):
            return first, second
        case OnRoll(ranges):
            return tuple(faces.effect for faces in ranges)
        case Each(_, inner) | When(_, inner):
            return (inner,)
    return ()


def within(steps: Iterable[Effect]) -> Iterator[Effect]:
    """Every node, in printed order."""
    for step in steps:
        yield step
        yield from within(children(step))


def acts_in(steps: Iterable[Effect]) -> list[Act]:
    return [node for node in within(steps) if isinstance(node, Act)]


def reminders_in(steps: Iterable[Effect]) -> list[str]:
    return [node.words for node in within(steps) if isinstance(node, Say)]


def clauses_in(steps: Iterable[Effect]) -> list[Clause]:
    return [clause for node in within(steps) if isinstance(node, If) for clause in node.clauses]


def applies_nothing(steps: Iterable[Effect]) -> bool:
    return not acts_in(steps)


def asking(question: str, effect: Effect) -> If:
    return If((Clause(f"[{plain(question)}]"),), effect)


def plain(words: str) -> str:
    """Without the marks that the notation keeps for itself."""
    return words.translate(str.maketrans("[];", "(),"))


def with_acts(effect: Effect, change: Callable[[Act], Effect]) -> Effect:
    """The same tree, with each act changed."""
    match effect:
        case Act():
            return change(effect)
        case All(parts):
            return together(with_acts(part, change) for part in parts)
        case Either(sides):
            return Either(tuple(with_acts(side, change) for side in sides))
        case Failing(first, second):
            return Failing(with_acts(first, change), with_acts(second, change))
        case If(clauses, then, otherwise):
            return If(clauses, with_acts(then, change), with_acts(otherwise, change))
        case OnRoll(ranges):
            return OnRoll(tuple(faces._replace(effect=with_acts(faces.effect, change)) for faces in ranges))
        case Each(whom, inner):
            return Each(whom, with_acts(inner, change))
        case When(moment, inner):
            return When(moment, with_acts(inner, change))
    return effect

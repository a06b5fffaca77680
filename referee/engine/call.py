"""What a verb works with: a copy of the table, and a place to note its answer."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, Generic, TypeVar, cast

from referee.answer import Proposal
from referee.common.errors import Invalid
from referee.engine.table import S, Table
from referee.language.reader import Bound

T = TypeVar("T", bound=Table[Any])
V = TypeVar("V")


@dataclass(frozen=True)
class Notes:
    sentences: tuple[str, ...] = ()
    in_view: tuple[str, ...] = ()  # those of them that the game's view shows as well
    rules: tuple[str, ...] = ()
    result: dict[str, Any] = field(default_factory=dict)
    broken: tuple[tuple[str, str], ...] = ()  # each rule, and why
    cautions: tuple[tuple[str, str], ...] = ()  # the same, for a breach that is likelier a late entry than a foul
    waived: tuple[str, ...] = ()  # rules that would be broken, if the table hadn't switched them off


@dataclass
class Call(Generic[T, S]):
    """A verb changes `table` freely: it is thrown away unless the move stands."""

    hooks: "TurnHooks[T, S]"
    table: T
    before: Callable[[], T]  # the table as it was, for reading
    named: S | None  # the player who is recorded with the move
    bound: Bound
    forced: bool
    chance: Random | None  # None in a replay, which never rolls
    notes: Notes = field(default_factory=Notes)
    cure: Proposal | None = None
    follow_up: Proposal | None = None
    before_chance: tuple[Notes, list[str]] | None = None  # all that `check` may show

    @property
    def player(self) -> S:
        return self.named or cast(S, self.table.actor)

    @property
    def verb(self) -> str:
        return self.bound.signature.verb

    def say(self, sentence: str, *rules: str, first: bool = False, in_view: bool = False) -> None:
        """`first` puts the headline before whatever was said on the way to it."""
        said = self.notes.sentences
        self.notes = replace(self.notes, sentences=(sentence, *said) if first else (*said, sentence))
        if in_view:
            self.notes = replace(self.notes, in_view=(*self.notes.in_view, sentence))
        self.cite(*rules)

    def cite(self, *rules: str) -> None:
        self.notes = replace(self.notes, rules=(*self.notes.rules, *filter(None, rules)))

    def report(self, **result: Any) -> None:
        """Add to the answer's `result`."""
        self.notes = replace(self.notes, result=self.notes.result | result)

    def require(self, holds: object, rule: str, why: str, cure: Proposal | None = None) -> bool:
        """Note a broken rule and carry on: what follows is the forced move."""
        if not holds and self.is_off(rule):
            self.notes = replace(self.notes, waived=(*self.notes.waived, rule))
        elif not holds:
            self.notes = replace(self.notes, broken=(*self.notes.broken, (rule, why)))
            self.cure = self.cure or cure
        return bool(holds)

    def caution(self, holds: object, rule: str, why: str) -> None:
        """Note a breach that stands, unless the table is strict about the rule."""
        if self.table.house.get(rule) == "strict":
            self.require(holds, rule, why)
        elif not holds and not self.is_off(rule):
            self.notes = replace(self.notes, cautions=(*self.notes.cautions, (rule, why)))

    def is_off(self, rule: str) -> bool:
        return self.table.house.get(rule) == "off"

    def finish(self, winners: Iterable[S], why: str, *rules: str) -> None:
        """End the game, unless it is over already."""
        if not self.table.over:
            self.table.finish(winners, why)
            self.say(why, *rules)

    def record(self, key: str, *words: object) -> None:
        """Write an argument that the referee supplied into the recorded move."""
        self.bound.written[key] = [str(word) for word in words]

    def dice(self, key: str, count: int, sides: int = 6) -> list[int]:
        """Roll for the players, and record the faces as the argument `key`."""
        chance = self._turn_to_chance()
        faces = [chance.randint(1, sides) for _ in range(count)]
        self.record(key, *faces)
        return faces

    def shuffled(self, things: Sequence[V]) -> list[V]:
        """The verb must `record` what it makes of this."""
        return self._turn_to_chance().sample(things, len(things))

    def _turn_to_chance(self) -> Random:
        if not self.chance:
            raise Invalid("It now takes dice that were never rolled.")
        self.before_chance = self.before_chance or (self.notes, self.bound.words)
        return self.chance


class TurnHooks(Generic[T, S]):
    """What the verbs of every game ask of one game, as seats are taken and turns pass."""

    seat_type: type[S]

    def end_turn(self, call: Call[T, S]) -> None:
        """Require whatever must be settled before the turn ends, and clear it."""

    def start_turn(self, call: Call[T, S]) -> None:
        """The turn has just come to `table.current`."""

    def step_out(self, call: Call[T, S], seat: S) -> bool:
        """`seat` has just gone away or left. True if the hook has passed the turn on itself."""
        return False

"""What a game plugs into the frame: its state, its verbs, and hooks for what every game has."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Generic, NamedTuple

from referee.call import Call, T
from referee.history import Entry
from referee.language.verbs import Form
from referee.table import S


class Count(NamedTuple):
    """A number on the table. `move` followed by a number sets it."""

    owner: str
    label: str
    value: int
    move: str
    signed: bool = False  # it can be negative, so only a change can reach every value

    def set_to(self, value: int) -> str:
        if self.signed and value < 0:
            return f"{self.move} {value - self.value:+}"
        return f"{self.move} {max(value, 0)}"


class Engine(Generic[T, S]):
    table_type: type[T]
    seat_type: type[S]
    verbs: Mapping[str, list[Form]]
    chart_title: str
    # Why a verb that needs some part of the game is missing, by part.
    without: Mapping[str, str] = {}

    def set_up(self, table: T) -> None:
        """Called once, on the empty table."""

    def actor(self, table: T) -> S:
        """Who is meant when a move names nobody."""
        seat: S = table.current
        return seat

    def open_after_end(self, table: T, verb: str) -> bool:
        return verb == "note"

    def end_turn(self, call: Call[T, S]) -> None:
        """Require whatever must be settled before the turn ends, and clear it."""

    def start_turn(self, call: Call[T, S]) -> None:
        """The turn has just come to `table.current`."""

    def step_out(self, call: Call[T, S], seat: S) -> bool:
        """`seat` has just gone away or left. True if the hook has passed the turn on itself."""
        return False

    def after_move(self, call: Call[T, S]) -> None:
        """Apply what follows from any change, such as the end of the game."""

    def view(self, table: T) -> dict[str, Any]:
        """This game's keys of the JSON state."""
        raise NotImplementedError

    def view_player(self, table: T, player: S) -> dict[str, Any]:
        raise NotImplementedError

    def counts(self, table: T) -> Iterator[Count]:
        """The numbers that *catch up* offers. A strike or amend reports those that change."""
        raise NotImplementedError

    def facts(self, table: T) -> dict[str, str]:
        """What else a strike or amend should report, by subject."""
        raise NotImplementedError

    def series(self, table: T) -> dict[int | str, int]:
        """One point of each line of the chart, by seat id or by label."""
        raise NotImplementedError

    def highlights(self, entries: Sequence[Entry]) -> Iterator[str]:
        """What is worth retelling."""
        raise NotImplementedError

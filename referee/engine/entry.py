"""A move that stood."""

from typing import Any, NamedTuple

SEATED = 2  # `game` and `players`, which undo leaves in place


class Tap(NamedTuple):
    """A change that came from a player's phone. Its id is saved with it, so that it never counts twice."""

    id: str
    seat: int


class Entry(NamedTuple):
    move: str
    verb: str
    player: str
    headline: str  # the answer's first sentence
    text: str
    rules: list[str]
    result: dict[str, Any]
    overruled: bool  # it broke a rule and stands as a ruling of the table
    round: int
    ruleset: str
    state: str  # the table after it, as JSON, parsed only when it is looked at
    brief: str = ""  # the text without what the view shows as well, if it shows any of it
    stamp: float = 0  # when it was entered, in the order of `saves.clock`; ruling on it again keeps that
    tap: Tap | None = None  # and this

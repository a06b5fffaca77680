"""The entries of a game, as a fold over its records. Nothing here runs a rule."""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple

Record = dict[str, Any]
SEATED = 2  # `game` and `players`, which undo leaves in place


class Entry(NamedTuple):
    move: str
    verb: str
    player: str
    text: str
    rules: list[str]
    result: dict[str, Any]
    overruled: bool  # it broke a rule and stands as a ruling of the table
    round: int
    ruleset: str
    state: str  # the table after it, as JSON, parsed only when it is looked at

    @property
    def headline(self) -> str:
        """The answer's first sentence."""
        return re.split(r"(?<=[.!]) ", self.text, maxsplit=1)[0]


@dataclass(frozen=True, slots=True)
class Step:
    """What one undo takes back: after the first `keep` entries, `added` took the place of `removed`."""

    label: str
    keep: int
    removed: list[Entry]
    added: list[Entry]


class History:
    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.done: list[Step] = []
        self.undone: list[Step] = []

    def apply(self, record: Record) -> None:
        if record["op"] == "undo":
            step = self.done.pop()
            self.undone.append(step)
            self.entries[step.keep :] = step.removed
            return
        if record["op"] == "redo":
            step = self.undone.pop()
        else:
            keep = record["keep"]
            step = Step(record["label"], keep, self.entries[keep:], [Entry(**entry) for entry in record["entries"]])
            self.undone.clear()
        if len(self.entries) >= SEATED:
            self.done.append(step)
        self.entries[step.keep :] = step.added


def change(label: str, keep: int, entries: list[Entry]) -> Record:
    """The record of a move, a batch of moves, a strike or an amend. One record is one write, and one undo."""
    return {"op": "change", "label": label, "keep": keep, "entries": [entry._asdict() for entry in entries]}

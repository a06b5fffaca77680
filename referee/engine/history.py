"""The entries of a game, as a fold over its records. Nothing here runs a rule."""

import pickle
import zlib
from typing import Any, NamedTuple

Record = dict[str, Any]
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


class Step(NamedTuple):
    """What one undo or redo does: after the first `keep` entries, `others` take the place of the rest.

    They are compressed: an amend sets thousands of entries aside, nearly alike, and they seldom come back."""

    label: str
    keep: int
    others: bytes
    tap: Tap | None = None  # that made the change


class History:
    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.done: list[Step] = []
        self.undone: list[Step] = []
        self.taps: set[str] = set()  # the id of every one that has counted, even if it was taken back

    def apply(self, record: Record) -> None:
        tap = _tap_in(record)
        if tap:
            self.taps.add(tap.id)
        if record["op"] == "undo":
            self.undone.append(self._reverse(self.done.pop()))
        elif record["op"] == "redo":
            self.done.append(self._reverse(self.undone.pop()))
        else:
            undoable = len(self.entries) >= SEATED
            entered_by = tap if record["keep"] == len(self.entries) else None  # else they are only ruled on again
            entries = [Entry(**entry | {"tap": _tap_in(entry) or entered_by}) for entry in record["entries"]]
            back = self._swap(record["label"], record["keep"], entries)
            self.undone.clear()
            if undoable:
                self.done.append(back._replace(tap=tap))

    def copy(self) -> "History":
        other = History()
        other.entries, other.done, other.undone = [*self.entries], [*self.done], [*self.undone]
        return other

    def _reverse(self, step: Step) -> Step:
        rows = pickle.loads(zlib.decompress(step.others)) if step.others else []
        return self._swap(step.label, step.keep, [Entry(*row) for row in rows])._replace(tap=step.tap)

    def _swap(self, label: str, keep: int, entries: list[Entry]) -> Step:
        """Put these entries after the first `keep`, and return the step that goes back."""
        rows = [tuple(entry) for entry in self.entries[keep:]]
        self.entries[keep:] = entries
        return Step(label, keep, zlib.compress(pickle.dumps(rows), 1) if rows else b"")


def _tap_in(fields: Record) -> Tap | None:
    return Tap(*fields["tap"]) if fields.get("tap") else None


def change(label: str, keep: int, entries: list[Entry]) -> Record:
    """The record of a move, a batch of moves, a strike or an amend. One record is one write, and one undo."""
    return {"op": "change", "label": label, "keep": keep, "entries": [_as_saved(entry) for entry in entries]}


def _as_saved(entry: Entry) -> Record:
    fields = entry._asdict()
    if not entry.tap:
        del fields["tap"]
    return fields

"""What the referee says of a move."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

Verdict = Literal["ok", "refused", "invalid"]


class Proposal(NamedTuple):
    """Moves that an answer proposes, to be taken on one key."""

    label: str
    moves: Sequence[str]


@dataclass(frozen=True)
class Answer:
    """The ruling on one line. `move` is the line as recorded: it runs again without rolling or guessing."""

    move: str
    verdict: Verdict
    text: str
    rules: list[str] = field(default_factory=list)
    result: dict[str, Any] = field(default_factory=dict)
    cure: Proposal | None = None  # what was probably forgotten before a move that is refused
    follow_up: Proposal | None = None  # what may be wanted after a move that stands
    caution: str = ""  # the sentences of `text` that tell of a breach that stands

    @property
    def ok(self) -> bool:
        return self.verdict == "ok"

"""What the referee says of a move."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

Verdict = Literal["ok", "refused", "invalid"]


class Cure(NamedTuple):
    """Moves to offer on one key: what would make a refused move legal, or may be wanted after one that stood."""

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
    cure: Cure | None = None

    @property
    def ok(self) -> bool:
        return self.verdict == "ok"

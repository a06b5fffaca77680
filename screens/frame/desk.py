"""A game as the screens hold it: the game, and what the referee last said about it."""

from collections.abc import Sequence
from typing import Any

from referee.game import Game
from referee.history import Entry
from referee.ruling import table_after
from referee.table import Table
from referee.verdicts import Answer, Cure


class Desk:
    """With `past`, it shows the table as that entry left it, and takes no moves."""

    def __init__(self, game: Game, past: int | None = None) -> None:
        self.game = game
        self.past = past
        self.answer: Answer | None = None  # what to show besides the last entry: a refusal, a question, an undo
        self.batch_stood = False  # the answer tells of several entries, the last among them
        self.cure: Cure | None = None
        self.typed: list[str] = []
        self._refused: tuple[Sequence[str], str] = ((), "")

    @property
    def entries(self) -> Sequence[Entry]:
        return self.game.entries if self.past is None else self.game.entries[: self.past]

    @property
    def table(self) -> Table[Any]:
        table = self.game.table if self.past is None else table_after(self.entries[-1])
        assert table
        return table

    @property
    def refusal(self) -> Answer | None:
        return self.answer if self.answer and self.answer.verdict == "refused" else None

    @property
    def cited(self) -> list[str]:
        return (self.answer or self.entries[-1]).rules

    @property
    def problem(self) -> str:
        return self.game.problem

    def play(self, lines: Sequence[str], label: str = "") -> Answer:
        single = len(lines) == 1 and not label
        before, self.game.notice = self.game.entries[-1], ""
        answer = self.game.play(lines[0]) if single else self.game.play_all(lines, label)
        last = self.game.entries[-1]
        self.answer = None if last is not before and answer.text == last.text else answer
        self.cure = answer.cure
        self.batch_stood = answer.ok and not single
        # The move as recorded holds the dice, so doing it anyway doesn't roll again.
        self._refused = ([answer.move.removeprefix("check ")] if single else lines, label)
        return answer

    def forced(self) -> tuple[list[str], str]:
        lines, label = self._refused
        return [f"force {line}" for line in lines], label

    def cured(self) -> tuple[list[str], str]:
        """The cure and then the refused move, or the cure alone if it leaves more to be settled first."""
        cure, (lines, label) = [*self.cure.moves] if self.cure else [], self._refused
        both = [*cure, *lines]
        return (both, label) if self.refusal and self.game.check_all(both).ok else (cure, "")

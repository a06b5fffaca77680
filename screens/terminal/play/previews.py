"""What Enter would do, worked out beside the screen when that is slow."""

from collections.abc import Sequence
from dataclasses import replace

from textual.content import Content

from referee.answer import Answer
from referee.engine.one_move import LEFT_TO_CHANCE
from referee.language.reader import without_usage
from referee.live.game import LiveGame
from referee.live.offers.model import Ask
from screens.terminal.play.verdict_line import preview_lines, working_line
from screens.terminal.shell import Shell
from screens.terminal.text import GOOD, drawn, hanging, row, styled


class Preview:
    def __init__(self, live: LiveGame, *, asks: bool = False) -> None:
        """`asks`: the moves are not typed, and a choice or a die that they leave open will be asked for."""
        self._live, self._asks = live, asks
        self._last: tuple[object, Answer] | None = None

    def answer(self, moves: Sequence[str]) -> Answer:
        asked = (tuple(moves), self._live.revision)
        if not self._last or self._last[0] != asked:
            answer = self._live.check(moves)
            self._last = asked, replace(answer, text=without_usage(answer.text)) if self._asks else answer
        return self._last[1]

    def lines(self, shell: Shell, moves: Sequence[str], width: int, most: int) -> list[Content]:
        if job := self._live.job_for(moves):
            shell.start(job)
            return [working_line(job)]
        answer = self.answer(moves)
        may_ask = self._asks and (not answer.ok or answer.text.endswith(LEFT_TO_CHANCE))
        if may_ask and (question := self._live.question_in(moves)) and isinstance(question.offer.action, Ask):
            return hanging(
                styled("→ ", GOOD), row("Then it asks: ", drawn(question.offer.action.question)), width, most
            )
        return preview_lines(answer, self._live.table.ruleset, width, most)

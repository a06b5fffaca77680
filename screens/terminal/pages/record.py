"""The group's record: wins by player and game."""

from collections.abc import Iterator

from textual.app import ComposeResult
from textual.content import Content

from referee.common.prose import count
from referee.live.group_record import Tally, tallies
from referee.rulesets import RULESETS
from referee.saves import catalog
from screens.terminal.actions import Action
from screens.terminal.screen import KeyScreen
from screens.terminal.text import ACCENT, MUTED, WARN, Text, fit, row, styled, wrapped
from screens.terminal.widgets.cached import retitle
from screens.terminal.widgets.lines import Lines
from screens.terminal.widgets.long_list import LongList

_NAME = 16  # cells
_WIDEST = 24


class RecordPage(KeyScreen):
    def __init__(self) -> None:
        super().__init__()
        self._games = [game for game in catalog.saved_games() if game.over]
        self._tallies = tallies(self._games)
        self._rulesets = [ruleset for ruleset in RULESETS if any(game.ruleset == ruleset for game in self._games)]
        self._header, self._heads = Lines(id="header"), Lines(id="verdict")
        self._list = LongList[Tally](self._line, classes="fill boxed tight")
        self._list.empty = " No game is finished yet. Each one's winners are counted here."

    def parts(self) -> ComposeResult:
        yield from (self._header, self._heads, self._list)

    def begin(self) -> None:
        self._list.fill(self._tallies)

    @property
    def _column(self) -> int:
        return min(_WIDEST, (self.width - 4 - _NAME) // (len(self._rulesets) + 1))

    def _line(self, tally: Tally, width: int) -> Text:
        def cell(won: int, played: int, most: int) -> Content:
            wins = styled(f"{won} ★" if won and won == most else won, WARN if won and won == most else "bold")
            return fit(row(wins, styled(f" of {played}", MUTED)) if played else styled("–", MUTED), self._column)

        cells = [cell(tally.won.total(), tally.played.total(), max(other.won.total() for other in self._tallies))]
        for ruleset in self._rulesets:
            cells.append(cell(tally.won[ruleset], tally.played[ruleset], max(t.won[ruleset] for t in self._tallies)))
        return row(fit(tally.name, _NAME - 1), " ", *cells)

    def draw(self) -> None:
        self._header.show(row(styled("The record", ACCENT), " · wins, of the games that each player finished"))
        titles = ["All games", *(RULESETS[ruleset].title.partition(":")[0] for ruleset in self._rulesets)]
        heads = [wrapped(title, self._column - 1, 3) for title in titles]
        height = max(map(len, heads)) if self._games else 0
        padded = [[Content()] * (height - len(lines)) + lines for lines in heads]
        lines = [row(" " * (_NAME + 2), *(fit(head[y], self._column) for head in padded)) for y in range(height)]
        self._heads.show([Content(), *(styled(line, "bold") for line in lines)])
        retitle(self._list, "", f"{count(len(self._games), 'finished game')}; ★ has the most" if self._games else "")

    def actions(self) -> Iterator[Action]:
        yield from self._list.actions("")
        yield from super().actions()

"""The end of a game, or the game so far: who won and why, a chart, and what is worth retelling."""

from collections.abc import Iterator
from typing import Any

from textual.app import ComposeResult
from textual.containers import Vertical

from referee.game import Game
from referee.language.words import quoted
from referee.saves.saved_game import SavedGame
from screens.frame.desk import Desk
from screens.frame.ink import ACCENT, BAD, MUTED, Ink, flow, hanging, ink, join, player, row, stack
from screens.frame.keys import Act
from screens.frame.pane import Pane, Prose, retitle
from screens.frame.play import PlayScreen
from screens.pages.chart import Chart


class StoryScreen(PlayScreen[Any]):
    DEFAULT_CSS = """
    StoryScreen #headline { height: auto; text-align: center; padding: 0 2; }
    StoryScreen #headline.over { border: double $primary; }
    StoryScreen Chart { height: 1fr; background: $background; }
    StoryScreen #legend, StoryScreen #highlights { height: auto; }
    StoryScreen #highlights { padding: 0 1; }
    """

    brief = True

    def __init__(self, desk: Desk, typing: bool = False) -> None:
        """`typing` keeps the move bar open, so that what is typed ahead is not taken for this screen's keys."""
        super().__init__(desk)
        self._typing = typing
        self._headline = Prose(id="headline")
        self._chart, self._legend, self._highlights = Chart(), Pane(id="legend"), Pane(id="highlights")
        self._box = Vertical(self._chart, self._legend, classes="fill boxed")
        self._drawn: object = None

    def body(self) -> ComposeResult:
        yield from (self._headline, self._box, self._highlights)

    def begin(self) -> None:
        if self._typing:
            self.bar.open()

    def heading(self) -> Ink:
        return "the end" if self.table.over else "the game so far"

    def draw_body(self) -> None:
        table, entries = self.table, self.desk.entries
        if self._drawn == (drawn := (entries[-1], self.app.theme, self.width)):
            return
        self._drawn, engine = drawn, table.rules.engine
        self._headline.set_class(table.over, "over")
        self._headline.display = table.over
        names = join(map(player, table.champions), ", ")
        title = row(names, " wins") if len(table.champions) == 1 else row("Winners: ", names)
        won = row(ink("★ ", ACCENT), title, ink(" ★", ACCENT))
        self._headline.show(stack([ink(won, "bold") if names else ink("✗ Nobody wins", BAD), table.ending]))
        retitle(self._box, f"{engine.chart_title}, by round")
        self._legend.show(flow(self._chart.plot(entries, table), self.width - 4, "   "))
        told = [
            line for fact in engine.highlights(entries) for line in hanging(ink("· ", ACCENT), fact, self.width - 2)
        ]
        self._highlights.show(told[: 6 if self.height < 30 else 12] or [ink("Nothing to retell yet.", MUTED)])

    def own_acts(self) -> Iterator[Act]:
        if self.table.over:
            yield Act("m", "rematch", self._rematch, help="a new game with the same group and options")
            yield Act("u", "it wasn't over", self._go_back_in, help="undo the last entry")
            yield Act("q", "home", self.go_home)
        yield Act("escape", "back", self.close)
        yield Act("g", "", self.close)

    def _go_back_in(self) -> None:
        self.play("undo")
        if not self.table.over:
            self.close()

    def _rematch(self) -> None:
        game, names = Game(), [quoted(seat.name) for seat in self.table.players]
        force = "" if len(names) in self.table.rules.seats else "force "
        if self.may_leave() and game.play_all([self.desk.entries[0].move, f"{force}players {' '.join(names)}"]).ok:
            self.referee.sit_down(SavedGame().adopt(game))

"""Every key of the screen below, built from its own list of keys."""

from collections.abc import Iterator
from functools import partial

from textual.app import ComposeResult

from screens.terminal.actions import Action, Listed
from screens.terminal.screen import KeyScreen
from screens.terminal.text import ACCENT, Text, fit, row, styled
from screens.terminal.widgets.lines import Lines
from screens.terminal.widgets.long_list import LongList


def _line(action: Action, width: int) -> Text:
    return row(
        fit(styled(action.caption, ACCENT), 9), fit(action.label, 16), " ", styled(action.help, "not bold $muted")
    )


class HelpPage(KeyScreen):
    def __init__(self, below: KeyScreen) -> None:
        super().__init__()
        self._below = below
        self._header = Lines(id="header")
        self._list = LongList(_line, classes="fill boxed")

    def parts(self) -> ComposeResult:
        yield self._header
        yield self._list

    def begin(self) -> None:
        actions = self._below.listed_actions()
        now = [action for action in actions if action.listed is not Listed.ALWAYS]
        always = [action for action in actions if action.listed is Listed.ALWAYS]
        self._list.fill(["Here and now", *now, "", "At any time", *always])

    def draw(self) -> None:
        self._header.show(
            row(styled("Keys", ACCENT), styled(" · everything in the footer can be clicked, too", "$muted"))
        )

    def actions(self) -> Iterator[Action]:
        yield from self._list.actions("more")
        yield Action("enter", "do it", self._do)
        yield Action("escape", "back", self.close)
        yield Action("?", "", self.close)
        for action in self._below.listed_actions():
            yield Action(action.key, "", partial(self._do, action))

    def _do(self, action: Action | None = None) -> None:
        self.close()
        if action := action or self._list.chosen:
            self._below.perform(action, self._below.prompt())

"""Every key of the screen below, built from its own list of keys."""

from collections.abc import Iterator
from functools import partial

from textual.app import ComposeResult

from screens.frame.chooser import Chooser
from screens.frame.ink import ACCENT, Ink, fit, ink, row
from screens.frame.keys import Act, KeyScreen
from screens.frame.pane import Pane


def _line(act: Act, width: int) -> Ink:
    return row(fit(ink(act.caption, ACCENT), 9), fit(act.label, 16), " ", ink(act.help, "not bold $muted"))


class HelpScreen(KeyScreen):
    def __init__(self, below: KeyScreen) -> None:
        super().__init__()
        self._below = below
        self._header = Pane(id="header")
        self._list = Chooser(_line, classes="fill boxed")

    def parts(self) -> ComposeResult:
        yield self._header
        yield self._list

    def begin(self) -> None:
        acts = self._below.listed_acts()
        now, always = [act for act in acts if act.row != 2], [act for act in acts if act.row == 2]
        self._list.fill(["Here and now", *now, "", "At any time", *always])

    def draw(self) -> None:
        self._header.show(row(ink("Keys", ACCENT), ink(" · everything in the footer can be clicked, too", "$muted")))

    def acts(self) -> Iterator[Act]:
        yield from self._list.acts("more")
        yield Act("enter", "do it", self._do)
        yield Act("escape", "back", self.close)
        yield Act("?", "", self.close)
        for act in self._below.listed_acts():
            yield Act(act.key, "", partial(self._do, act))

    def _do(self, act: Act | None = None) -> None:
        self.close()
        if act := act or self._list.chosen:
            self._below.press(act.key)

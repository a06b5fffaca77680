"""Every move of this game in a list, for whatever has no key of its own."""

from collections.abc import Iterator
from typing import Any

from textual.app import ComposeResult

from referee.language.names import fold
from referee.language.verbs import Form, Who
from referee.ruling import verbs_at
from screens.frame.chooser import Chooser
from screens.frame.ink import ACCENT, MUTED, Ink, fit, ink, row
from screens.frame.keys import Act, KeyScreen
from screens.frame.pane import Pane, Prose
from screens.frame.table import TableScreen
from screens.frame.text_field import Field


def _line(form: Form, width: int) -> Ink:
    return row(fit(ink(form.verb, ACCENT), 10), form.help)


class MovesScreen(KeyScreen):
    def __init__(self, at: TableScreen[Any, Any]) -> None:
        super().__init__()
        self._at = at
        self._header, self._usage = Pane(id="header"), Prose(id="verdict")
        self._filter = Field("type to narrow the list")
        self._list = Chooser(_line, classes="fill boxed")
        self._list.empty = "No move has those words."
        self._filtered: str | None = None

    def parts(self) -> ComposeResult:
        yield from (self._header, self._filter, self._list, self._usage)

    def begin(self) -> None:
        self.set_focus(self._filter)

    def _narrow(self) -> None:
        if (wanted := fold(self._filter.value.strip())) != self._filtered:
            forms = [form for verb, forms in verbs_at(self._at.table).items() if verb != "players" for form in forms]
            found = [form for form in forms if wanted in fold(f"{form.verb} {form.help}")]
            self._list.fill(sorted(found, key=lambda form: (form.verb != wanted, not form.verb.startswith(wanted))), 0)
            self._filtered = wanted

    def draw(self) -> None:
        self._narrow()
        self._header.show(ink("All moves", ACCENT))
        self._usage.show(ink(f"Typed: {form.usage}", MUTED) if (form := self._list.chosen) else "")

    def acts(self) -> Iterator[Act]:
        self._narrow()
        yield from self._list.acts()
        yield Act("enter", "make this move", self._make)
        yield Act("/", "rules", self.open_rules, while_typing=True)
        yield Act("escape", "back", self.close)

    def _make(self) -> None:
        if not (form := self._list.chosen):
            return
        self.close()
        if form.who is Who.NOBODY and all(arg.input == "flag" and not arg.optional for arg in form.args):
            self._at.play(form.usage)
        else:
            self._at.form(form, self._at.seat if form.who is Who.PLAYER else None)

"""A form over another screen: its rows, and the keys that move among them."""

from collections.abc import Iterator
from functools import partial

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content

from referee.live.forms.form import Field, Form
from screens.terminal.actions import Action, Listed, Sense
from screens.terminal.links import Link
from screens.terminal.screen import KeyScreen
from screens.terminal.styles import STYLES
from screens.terminal.text import MUTED, hanging, styled
from screens.terminal.widgets.cached import retitle
from screens.terminal.widgets.form_rows import ChoiceRow, TextRow, resting_row
from screens.terminal.widgets.lines import Lines

PREVIEW_ROWS = 3
_AROUND = 10  # rows of the frame, the preview and the footer, and a little of the screen below


class FormEditor(KeyScreen):
    CSS_PATH = STYLES / "form.tcss"
    DEFAULT_CLASSES = "overlay"

    def __init__(self, form: Form) -> None:
        super().__init__()
        self.form = form
        self._key = form.first_key
        self._unfolded = False
        self.text, self._choice = TextRow(form), ChoiceRow(form)
        self._above, self._below, self._preview_lines = Lines(), Lines(), Lines(id="preview")
        self._explanation = Lines(id="explanation")
        rows = (self._above, self.text, self._explanation, self._choice, self._below)
        self._frame = Vertical(*rows, self._preview_lines, id="form", classes="boxed tight")

    def what_enter_does(self, width: int) -> list[Content]:
        raise NotImplementedError

    def submit(self) -> None:
        raise NotImplementedError

    def parts(self) -> ComposeResult:
        yield self._frame

    def begin(self) -> None:
        self.go_to(self._key)

    @property
    def _fields(self) -> list[Field]:
        return [field for field in self.form.fields if self._unfolded or not field.rare]

    @property
    def current(self) -> Field:
        return next(field for field in self.form.fields if field.key == self._key)

    def go_to(self, key: str) -> None:
        self.text.read()
        self._key = key
        field, is_choice = self.current, self.current.kind == "choice"
        self._unfolded = self._unfolded or field.rare
        self.text.edit(None if is_choice else field)
        self._choice.edit(field if is_choice else None)
        self.set_focus(None if is_choice else self.text.input, scroll_visible=False)

    def draw(self) -> None:
        self.text.read()
        preview, understood = self.what_enter_does(self.width - 4), self.form.explanation(self._key)
        explanation = hanging("    ", styled(understood, MUTED), self.width - 4, 3) if understood else []
        self._explanation.show(explanation)
        self._draw_resting_rows(max(3, self.height - _AROUND - len(explanation)))
        self.text.draw()
        self._choice.draw()
        retitle(self._frame, self.form.title, self._choice.hint or self.current.hint)
        self._preview_lines.show(preview)

    def _draw_resting_rows(self, room: int) -> None:
        """If not all fit, the first ones give way as the cursor goes down."""
        fields = self._fields
        rows = [resting_row(self.form, field, self.width - 2) for field in fields]
        if folded := [field.title for field in self.form.fields if field not in fields]:
            rows.append(styled(f"  ↓ more: {', '.join(folded)}", MUTED, Link("more")))
        index = fields.index(self.current)
        first = max(0, min(index - room + 2, len(rows) - room))
        self._above.show(rows[first:index])
        self._below.show(rows[index + 1 : first + room])

    def actions(self) -> Iterator[Action]:
        yield Action("enter", "OK", self.submit)
        yield Action("tab", "next field" if len(self.form.fields) > 1 else "", partial(self._step, 1))
        for key, step in (("down", 1), ("shift+tab", -1), ("up", -1)):
            yield Action(key, "", partial(self._step, step))
        yield from self._choice.actions()
        in_a_number = self.current.kind == "number"
        yield Action("/", "rules", self.open_rules, Listed.ALWAYS, while_typing=in_a_number)
        yield Action("escape", "cancel", self.close, Listed.ALWAYS)

    def sense_of(self, key: str, printable: bool) -> Sense:
        """A number has no letters, but for the `g` of gold."""
        sense = super().sense_of(key, printable)
        if sense is not Sense.TEXT or self.current.kind != "number" or not (len(key) == 1 and key.isalpha()):
            return sense
        return sense if key == "g" and self.text.input.value[-1:].isdigit() else Sense.NONE

    def _step(self, step: int) -> None:
        """Going down leads into the fields that are folded away."""
        fields = self.form.fields if step > 0 else self._fields
        self.go_to(fields[(fields.index(self.current) + step) % len(fields)].key)

    def follow_link(self, link: Link) -> None:
        key, _, index = link.value.partition("/")
        if link.kind == "more":
            self.go_to(next(field.key for field in self.form.fields if field.rare))
        elif link.kind not in ("field", "choice"):
            super().follow_link(link)
        elif key != self._key:
            self.go_to(key)
        if link.kind == "choice":
            (self.text if self.typing else self._choice).take(int(index))

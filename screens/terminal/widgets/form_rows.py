"""The rows of a form. Only the one under the cursor is made of widgets: a form of them all takes too long to open.

The form holds what is entered. A row shows it, and changes it.
"""

from collections.abc import Iterator
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Checkbox, RadioButton, RadioSet

from referee.language.names import fold
from referee.live.forms.form import Choice, Field, Form
from screens.terminal.actions import Action
from screens.terminal.links import Clicked, Link
from screens.terminal.text import ACCENT, MUTED, clip, fit, flow, join, row, styled
from screens.terminal.widgets.cached import Group
from screens.terminal.widgets.lines import Lines
from screens.terminal.widgets.text_field import TextField

_NONE = Choice("", "none")
_LABEL = 20  # cells, as in the stylesheet
_LONGEST_CHOICE = 24


def _label(field: Field, is_current: bool) -> Content:
    title = styled(field.title[:1].upper() + field.title[1:], "bold" if is_current or field.required else MUTED)
    return fit(row(styled("▸ " if is_current else "  ", ACCENT), title), _LABEL)


def _mark(many: bool, is_on: bool) -> str:
    off, on = ("[ ]", "[x]") if many else ("○", "●")
    return on if is_on else off


def choices_of(form: Form, field: Field) -> list[Choice]:
    choices = form.choices(field.key)
    return [_NONE, *choices] if field.kind == "choice" and not (field.required or field.many) else choices


def _is_on(form: Form, field: Field, choice: Choice) -> bool:
    return choice.value in (form.in_effect(field.key) or [_NONE.value])


def _to_choice(field: Field, index: int) -> Link:
    return Link("choice", f"{field.key}/{index}")


def resting_row(form: Form, field: Field, width: int) -> Content:
    """A field that the cursor is not on."""
    if field.kind != "choice":
        value = styled(form.text(field.key)) or styled(form.placeholder(field.key) or "·", MUTED)
    else:
        chips, chosen = [], []
        for index, choice in enumerate(choices_of(form, field)):
            is_on = _is_on(form, field, choice)
            words = row(_mark(field.many, is_on), " ", clip(choice.label, _LONGEST_CHOICE))
            chips.append(styled(words, "bold" if is_on else MUTED, _to_choice(field, index)))
            chosen += chips[-1:] if is_on else []
        value = join(chips, "  ") or styled("none", MUTED)
        if chosen and value.cell_length >= width - _LABEL:
            value = row(join(chosen, "  "), styled("  …", MUTED))
    return styled(fit(row(_label(field, False), " ", value), width), "", Link("field", field.key))


class TextRow(Horizontal):
    """A text field, with likely values beside it for the mouse."""

    def __init__(self, form: Form) -> None:
        super().__init__(classes="row")
        self.input = TextField()
        self._form = form
        self._field: Field | None = None
        self._title, self._likely = Lines(classes="label"), Lines(classes="likely")

    def compose(self) -> ComposeResult:
        yield from (self._title, self.input, self._likely)

    def edit(self, field: Field | None) -> None:
        """What is filled in is selected, so that typing replaces it."""
        self._field, self.display = field, bool(field)
        if field:
            self.input.restrict = r"[-+−0-9, ]*" if field.kind == "number" else None
            self.input.set_classes(
                f"-textual-compact {'words' if field.long else field.kind}{' many' if field.many else ''}"
            )
            self._likely.display = not field.long
            self.input.set(self._form.text(field.key))
            self.input.select_all()

    def read(self) -> None:
        if self._field:
            self._form.enter(self._field.key, [self.input.value])

    def draw(self) -> None:
        if not (field := self._field):
            return
        self._title.show(_label(field, True))
        self.input.placeholder = self._form.placeholder(field.key)
        likely, gap = enumerate(self._form.choices(field.key)), " " if field.kind == "number" else "  "
        chips = [styled(f"{gap}{choice.label}", MUTED, _to_choice(field, index)) for index, choice in likely]
        self._likely.show_fitted(lambda width, height: flow(chips, width, "")[:1])

    def take(self, index: int) -> None:
        assert self._field
        value = self._form.choices(self._field.key)[index].value
        self.input.set(f"{self.input.value} {value}".strip() if self._field.many else value)


class _Radio(RadioButton):
    """The stock buttons differ by colour alone."""

    BUTTON_LEFT = BUTTON_RIGHT = ""

    @property
    def BUTTON_INNER(self) -> str:  # type: ignore[override]
        return _mark(False, self.value)


class _Tick(Checkbox, can_focus=False):
    BUTTON_LEFT = BUTTON_RIGHT = ""

    @property
    def BUTTON_INNER(self) -> str:  # type: ignore[override]
        return _mark(True, self.value)


class _Buttons(Group):
    """They are made anew when the choices change."""

    def __init__(self) -> None:
        super().__init__()
        self.buttons: list[_Radio | _Tick] = []
        self._made_for: tuple[bool, list[Choice]] = (False, [])
        self._on: list[bool] = []
        self._cursor = 0

    def compose(self) -> ComposeResult:
        many, choices = self._made_for
        kind = _Tick if many else _Radio
        self.buttons = [
            kind(
                clip(choice.label, _LONGEST_CHOICE),
                is_on,
                compact=True,
                classes="here" if index == self._cursor else "",
            )
            for index, (choice, is_on) in enumerate(zip(choices, self._on, strict=True))
        ]
        if not self.buttons:
            return
        radios = [button for button in self.buttons if isinstance(button, _Radio)]
        group: Widget = (
            RadioSet(*radios, classes="choices") if radios else VerticalScroll(*self.buttons, classes="choices")
        )
        group.can_focus = False
        room = self.app.size.width - _LABEL - 4
        widths = [len(button.BUTTON_INNER) + button.label.cell_length + 3 for button in self.buttons]
        if sum(widths) > room:
            group.add_class("wrapped")
            group.styles.grid_size_columns = max(1, room // max(widths))
        yield group

    def show(self, many: bool, choices: list[Choice], on: list[bool], cursor: int) -> None:
        self._on, self._cursor = on, cursor
        if (many, choices) != self._made_for:
            self._made_for, self.buttons = (many, choices), []
            self.refresh(recompose=True)
        for index, button in enumerate(self.buttons):
            with button.prevent(button.Changed):
                button.value = on[index]
            button.set_class(index == cursor, "here")
            if index == cursor and button.is_mounted:
                button.scroll_visible(animate=False)


class ChoiceRow(Horizontal):
    """One of some choices, or with `many`, any of them."""

    def __init__(self, form: Form) -> None:
        super().__init__(classes="row")
        self._form = form
        self._field: Field | None = None
        self._cursor = 0
        self._title, self._buttons = Lines(classes="label"), _Buttons()

    def compose(self) -> ComposeResult:
        yield from (self._title, self._buttons)

    def edit(self, field: Field | None) -> None:
        self._field, self.display, self._cursor = field, bool(field), 0

    @property
    def _choices(self) -> list[Choice]:
        return choices_of(self._form, self._field) if self._field else []

    @property
    def _on(self) -> list[bool]:
        return [_is_on(self._form, self._field, choice) for choice in self._choices] if self._field else []

    @property
    def _here(self) -> int:
        if self._field and self._field.many:
            return min(self._cursor, len(self._choices) - 1)
        return next((index for index, is_on in enumerate(self._on) if is_on), 0)

    @property
    def hint(self) -> str:
        return self._choices[self._here].hint if self._choices else ""

    def draw(self) -> None:
        if self._field:
            self._title.show(_label(self._field, True))
            self._buttons.show(self._field.many, self._choices, self._on, self._here)

    def take(self, index: int) -> None:
        if not self._field or index >= len(self._choices):
            return
        key, value = self._field.key, self._choices[index].value
        self._cursor, entered = index, self._form.entered(key)
        if not self._field.many:
            self._form.enter(key, [value])
        elif value in entered:
            self._form.enter(key, [other for other in entered if other != value])
        else:
            self._form.enter(key, [*entered, value])

    def _step(self, step: int) -> None:
        self._cursor = (self._here + step) % len(self._choices)
        if self._field and not self._field.many:
            self.take(self._cursor)

    def actions(self) -> Iterator[Action]:
        if not self._field or not self._choices:
            return
        yield Action("right", "choose", partial(self._step, 1), shown="←→")
        yield Action("left", "", partial(self._step, -1))
        if self._field.many:
            yield Action("space", "tick", partial(self.take, self._here))
        else:
            yield Action("space", "", partial(self._step, 1))
        for index, choice in enumerate(self._choices):
            if choice is not _NONE:
                yield Action(fold(choice.label)[:1], "", partial(self.take, index))

    def on_radio_set_changed(self, event: RadioSet.Changed) -> None:
        self._clicked(event.pressed)

    def on_checkbox_changed(self, event: Checkbox.Changed) -> None:
        self._clicked(event.checkbox)

    def _clicked(self, button: Widget) -> None:
        for index, own in enumerate(self._buttons.buttons):
            if own is button and self._field:
                self.post_message(Clicked(self, _to_choice(self._field, index)))

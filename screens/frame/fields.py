"""The rows of a form, one for each kind of argument."""

from collections.abc import Iterator, Sequence
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.widget import Widget

from referee.language import arguments as arg
from referee.language.names import fold
from screens.frame.ink import ACCENT, MUTED, clip, fit, flow, ink, join, row
from screens.frame.keys import Act
from screens.frame.pane import Pane
from screens.frame.text_field import Field

LABEL_WIDTH = 20
_NUMBER_WIDTH = 8
_MOST_LINES = 4  # of options; more scroll


class Row(Horizontal):
    """A click on one of its chips presses `chip:ROW:CHIP`."""

    def __init__(self, index: int, title: str, required: bool = False) -> None:
        super().__init__()
        self.index, self.title, self.required = index, title, required
        self.label, self.chips = Pane(classes="label"), Pane(classes="chips")
        self.options: list[str] = []

    @property
    def target(self) -> Widget:
        """What takes the focus."""
        return self.chips

    def compose(self) -> ComposeResult:
        yield self.label
        if self.target is not self.chips:
            yield self.target
        yield self.chips

    def begin(self) -> None:
        """Once, when the row is on screen."""

    def draw(self, focused: bool, width: int) -> None:
        title = fit(self.title[:1].upper() + self.title[1:], LABEL_WIDTH - 3)
        label = row(ink("▸ " if focused else "  ", ACCENT), ink(title, "bold" if focused or self.required else MUTED))
        self.label.show(ink(label, "", f"chip:{self.index}:"))
        self.chips.show(self.chip_lines(focused, width - LABEL_WIDTH))

    def chip(self, number: int, text: str, style: str) -> Content:
        return ink(text, style, f"chip:{self.index}:{number}")

    def chip_lines(self, focused: bool, width: int) -> list[Content]:
        raise NotImplementedError

    def entered(self) -> list[str]:
        raise NotImplementedError

    def take(self, number: int) -> None:
        raise NotImplementedError

    def acts(self) -> Iterator[Act]:
        yield from ()


class TextRow(Row):
    """A text field, with likely values beside it for the mouse. An optional one shows its `value` only as a hint."""

    def __init__(self, index: int, argument: arg.Arg, value: str) -> None:
        super().__init__(index, argument.title, not argument.optional)
        self.numeric = argument.input == "number"
        self.many = argument.many
        self.prefill = "" if argument.optional else value
        self.field = Field(value or "·", restrict=r"[-+−0-9, ]*" if self.numeric else None)
        self.quick = _likely_numbers(argument) if self.numeric else []
        self.field.styles.width = (_NUMBER_WIDTH + 6 * self.many) if self.numeric else 26

    @property
    def target(self) -> Widget:
        return self.field

    def begin(self) -> None:
        """What is filled in is selected, so that typing replaces it."""
        self.field.set(self.prefill)
        self.field.select_all()

    def chip_lines(self, focused: bool, width: int) -> list[Content]:
        room = width - 1 - int(self.field.styles.width.value if self.field.styles.width else 0)
        chips = [self.chip(n, f" {text}", MUTED) for n, text in enumerate(self.quick or self.options)]
        return flow(chips, room, "")[:1] if focused else []

    def entered(self) -> list[str]:
        return [self.field.value.strip()] if self.field.value.strip() else []

    def take(self, number: int) -> None:
        text = (self.quick or self.options)[number]
        self.field.set(f"{self.field.value} {text}".strip() if self.many else text)


def _likely_numbers(argument: arg.Arg) -> list[str]:
    if isinstance(argument, arg.Number):
        return [str(number) for number in argument.usual if argument.low <= number <= argument.high]
    if isinstance(argument, arg.Signed | arg.Amount):
        return [f"{number:+}" for number in (-10, -5, -3, -2, -1, 1, 2, 3, 4, 5, 6, 10)]
    return [str(number) for number in range(100, 1100, 100)]


class ChoiceRow(Row):
    """One of some options, or with `many`, any of them."""

    def __init__(self, index: int, title: str, chosen: Sequence[str], *, required: bool, many: bool = False) -> None:
        super().__init__(index, title, required)
        self.many = many
        self.chosen = list(chosen)
        self.notes: dict[str, str] = {}
        self.cursor = 0
        self.chips.can_focus = True

    def entered(self) -> list[str]:
        found = [option for option in self.options if option in self.chosen]
        return found or (self.options[:1] if self.required and not self.many else [])

    def chip_lines(self, focused: bool, width: int) -> list[Content]:
        entered, chips = self.entered(), []
        for number, option in enumerate(self.options):
            on = option in entered
            box = ("[x] " if on else "[ ] ") if self.many else ("● " if on else "○ ")
            here = focused and (number == self.cursor if self.many else on)
            text = join([clip(option, 24), self.notes.get(option, "")], " ").plain
            chips.append(self.chip(number, box + text, f"{'bold' if on else MUTED}{' reverse' if here else ''}"))
        at = self.cursor if self.many or not entered else self.options.index(entered[0])
        first = max(0, len(flow(chips[: at + 1], width - 1)) - _MOST_LINES)
        return flow(chips, width - 1)[first : first + _MOST_LINES] or [ink("none", MUTED)]

    def take(self, number: int) -> None:
        option, self.cursor = self.options[number], number
        if option in self.chosen and (self.many or not self.required):
            self.chosen.remove(option)
        else:
            self.chosen = [*self.chosen, option] if self.many else [option]

    def _step(self, step: int) -> None:
        if self.many:
            self.cursor = (self.cursor + step) % len(self.options)
            return
        ring: list[list[str]] = [[option] for option in self.options] + ([[]] if not self.required else [])
        self.chosen = ring[(ring.index(self.entered()) + step) % len(ring)]

    def acts(self) -> Iterator[Act]:
        if not self.options:
            return
        yield Act("right", "choose", partial(self._step, 1), shown="←→")
        yield Act("left", "", partial(self._step, -1))
        self.cursor = min(self.cursor, len(self.options) - 1)
        yield Act(
            "space",
            "tick" if self.many else "",
            partial(self.take, self.cursor) if self.many else partial(self._step, 1),
        )
        for number, option in enumerate(self.options):
            yield Act(fold(option)[:1], "", partial(self.take, number))

"""Keys as data. What a screen answers to, its footer, its help and its clicks all come from one list of `Act`s."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import TYPE_CHECKING, NamedTuple, cast

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Input

from screens.frame.ink import ACCENT, BAD, Ink, flow, hanging, ink, key_hint
from screens.frame.pane import Pane, Pressed, Prose

if TYPE_CHECKING:
    from screens.app import RefereeApp

_SHOWN = {"up": "↑", "down": "↓", "left": "←", "right": "→", "escape": "esc", "backspace": "⌫"}


class Act(NamedTuple):
    """`row` is the footer's line for it: 1 for this moment's keys, 2 for the standing ones, 0 for help alone.
    With no label it is in neither."""

    key: str
    label: Ink
    do: Callable[[], object]
    row: int = 1
    shown: str = ""
    help: str = ""
    while_typing: bool = False  # it beats a text field to a printable key

    def at_row(self, row: int) -> "Act":
        return self._replace(row=row)

    @property
    def caption(self) -> str:
        return self.shown or _SHOWN.get(self.key, self.key.replace("ctrl+", "^"))


@dataclass(frozen=True)
class Prompt:
    """A question in the footer. Any key that is not an answer closes it and does its usual job."""

    question: Ink
    acts: Sequence[Act]
    stays: bool = False  # an answer leaves it open
    holds: bool = False  # a walk of many steps, which a stray key must not end


Asker = Callable[[], Prompt | None]


def numbered(options: Iterable[tuple[Ink, Callable[[], object]]]) -> list[Act]:
    return [Act(key, label, do) for key, (label, do) in zip("123456789abcdefg", options, strict=False)]


def by_initial(options: Iterable[tuple[str, Callable[[], object]]]) -> list[Act]:
    """Each on the first of its letters that is free."""
    acts: dict[str, Act] = {}
    for label, do in options:
        key = next(key for key in label.lower() + "123456789" if key.isalnum() and key not in acts)
        acts[key] = Act(key, label, do)
    return list(acts.values())


class KeyScreen(Screen[None]):
    AUTO_FOCUS = ""
    smallest = (60, 20)  # below this it asks for more room rather than show a clipped number

    def __init__(self) -> None:
        super().__init__()
        self.asker: Asker | None = None
        self.trouble = ""
        self._keys = Pane(id="keys")
        self._cramped = Prose(id="cramped")

    @property
    def referee(self) -> "RefereeApp":
        return cast("RefereeApp", self.app)

    @property
    def width(self) -> int:
        return self.app.size.width

    @property
    def height(self) -> int:
        return self.app.size.height

    def compose(self) -> ComposeResult:
        yield from self.parts()
        yield self._keys
        yield self._cramped

    def parts(self) -> ComposeResult:
        """The widgets above the footer."""
        raise NotImplementedError

    def acts(self) -> Iterator[Act]:
        """The keys that work now. The first for a key wins."""
        yield Act("escape", "back", self.close, row=2)
        yield Act("?", "keys", self.open_help, row=2, help="every key of this screen")
        yield Act("T", "theme", self.referee.switch_theme, row=0, help="switch between dark and light")
        yield Act("ctrl+q", "quit", self.app.exit, row=0, help="quit; there is no need to save first")

    def draw(self) -> None:
        raise NotImplementedError

    def standing_prompt(self) -> Prompt | None:
        """What the screen asks by itself, when nothing else is being asked."""
        return None

    def follow_link(self, kind: str, value: str) -> None:
        """A click on text that presses `kind:value`."""

    def open_rules(self, first: Sequence[str] = ()) -> None:
        """Show the rulebook, with these rules first. A screen with no game of its own asks the one below."""
        below = self.app.screen_stack[self.app.screen_stack.index(self) - 1]
        if isinstance(below, KeyScreen):
            below.open_rules(first)

    def ask(self, question: Ink, acts: Sequence[Act]) -> None:
        self.asker = partial(Prompt, question, acts)

    def keep_asking(self, asker: Asker) -> None:
        """For a prompt that is worked out anew after every key, until it returns None."""
        self.asker = asker

    def prompt(self) -> Prompt | None:
        if self.asker and (asked := self.asker()):
            return asked
        self.asker = None
        return None if self.typing else self.standing_prompt()

    @property
    def typing(self) -> bool:
        return isinstance(self.focused, Input)

    def _find(self, key: str) -> tuple[Act | None, Prompt | None]:
        prompt = self.prompt()
        if prompt and (answer := next((act for act in prompt.acts if act.key == key), None)):
            return answer, prompt
        if key == "escape" and self.asker:
            return Act(key, "", lambda: None), None
        if prompt and prompt.holds and key not in ("u", "/", "?", ":", "T"):
            return None, None
        return next((act for act in self.acts() if act.key == key), None), None

    def takes(self, key: str, typing: bool) -> bool:
        act, _ = self._find(key)
        return act is not None and (act.while_typing or not (typing and self.typing))

    def press(self, key: str) -> None:
        act, answered = self._find(key)
        self.trouble = ""
        if act:
            if not self._keeps_asking(key, answered):
                self.asker = None
            act.do()
        elif len(key) > 1 and ":" in key:
            kind, value = key.split(":", 1)
            if kind == "rule":
                self.open_rules([value])
            else:
                self.follow_link(kind, value)
        if isinstance(top := self.app.screen, KeyScreen) and top.is_mounted:
            top.redraw()

    def _keeps_asking(self, key: str, answered: Prompt | None) -> bool:
        """Looking something up never closes a question, nor does undoing a step of a walk."""
        if answered:
            return answered.stays
        return key in ("?", "/", "T") or (key == "u" and bool((asked := self.prompt()) and asked.holds))

    def apologise(self, words: str) -> None:
        self.asker, self.trouble = None, words
        self._keys.show(self.footer(None))

    def redraw(self) -> None:
        if self not in self.app.screen_stack:  # on its way out, perhaps with another game's table by now
            return
        cramped = self.width < self.smallest[0] or self.height < self.smallest[1]
        self._cramped.display = cramped
        if cramped:
            self._cramped.show(f"More room, please: {self.width}×{self.height} is too small. 80×24 fits it all.")
        self.draw()
        self._keys.show(self.footer(self.prompt()))

    def footer(self, prompt: Prompt | None) -> list[Content]:
        width = self.width - 2
        lines = hanging(ink("! ", BAD), self.trouble, width) if self.trouble else []
        if prompt:
            leave = [Act("escape", "close", lambda: None)] if self.asker else []
            acts = [act for act in {act.key: act for act in [*leave, *prompt.acts]}.values() if act.label and act.row]
            acts.sort(key=lambda act: act.key == "escape")
            lines += hanging(ink("▸ ", ACCENT), ink(prompt.question, "bold"), width, 3) + flow(map(_hint, acts), width)
            if self.asker:
                return lines
        return lines + _rows(tuple((a.row, a.caption, str(a.label), a.key) for a in self.footer_acts(prompt)), width)

    def footer_acts(self, prompt: Prompt | None) -> list[Act]:
        """Under a question, only the standing keys that it doesn't use."""
        taken = {act.key for act in prompt.acts} if prompt else set()
        return [act for act in self.listed_acts() if act.row > bool(prompt) and act.key not in taken]

    def listed_acts(self) -> list[Act]:
        first: dict[str, Act] = {}
        for act in self.acts():
            first.setdefault(act.key, act)
        return [act for act in first.values() if act.label and self._reachable(act)]

    def _reachable(self, act: Act) -> bool:
        return not self.typing or len(act.key) > 1 or act.while_typing

    def close(self) -> None:
        self.app.pop_screen()

    def open_help(self) -> None:
        from screens.pages.help import HelpScreen

        self.referee.open(HelpScreen(self))

    def on_mount(self) -> None:
        self.begin()
        self.redraw()

    def begin(self) -> None:
        """Once, before the first drawing."""

    def on_screen_resume(self) -> None:
        self.redraw()

    def on_resize(self) -> None:
        self.redraw()

    def on_input_changed(self) -> None:
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        if presses := event.style.meta.get("press"):
            self.post_message(Pressed(presses))
        else:
            self.redraw()


def _hint(act: Act) -> Content:
    return key_hint(act.caption, act.label, act.key)


@lru_cache(maxsize=64)
def _rows(keys: tuple[tuple[int, str, str, str], ...], width: int) -> list[Content]:
    """This moment's keys above the standing ones, or all on one line if they fit."""
    now, always = ([key_hint(*hint) for row, *hint in keys if row == number] for number in (1, 2))
    together = flow(now + always, width)
    return together if len(together) == 1 else flow(now, width) + flow(always, width)

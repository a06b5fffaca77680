"""Widgets that cost nothing while they don't change."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any, Self

from rich.segment import Segment
from textual import events
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.style import Style
from textual.widget import Widget
from textual.widgets import Static

from screens.frame.ink import Ink, clip, ink, row

_BLANK = Content()


class Still(Widget):
    """Textual renders every widget between two that changed. This one hands back its last rendering instead.
    A click on it, where no text says otherwise, presses `clicks`."""

    clicks: tuple[str, ...] = ()
    _inputs: object = None
    _rendered: tuple[object, list[Strip]] = (None, [])

    def refresh(self, *regions: Region, **how: Any) -> Self:
        self._rendered = None, []
        return super().refresh(*regions, **how)

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._rendered[0] != (key := (crop, self.outer_size, self.app.theme)):
            self._rendered = key, super().render_lines(crop)
        return self._rendered[1]

    def is_showing(self, *inputs: object) -> bool:
        """Whether it was last drawn from these same inputs, so that drawing can be skipped."""
        drawn, self._inputs = self._inputs, (self.app.theme, *inputs)
        return drawn == self._inputs

    def on_click(self, event: events.Click) -> None:
        if self.clicks and not event.style.meta.get("press"):
            self.post_message(Pressed(self.clicks))


class Pressed(Message):
    """Asks the app to do what these keys would."""

    def __init__(self, keys: tuple[str, ...]) -> None:
        super().__init__()
        self.keys = keys


class Box(Still):
    """A plain container. The class `across` lays its children side by side."""

    DEFAULT_CSS = """
    Box { width: 1fr; height: 1fr; overflow: hidden hidden; }
    Box.across { layout: horizontal; }
    """


class Pane(Still):
    """Shows lines of text. It repaints only those that change, and lays out only if its size does."""

    _lines: Sequence[Content] = ()

    def show(self, text: Ink | list[Content]) -> None:
        old, lines = self._lines, text if isinstance(text, list) else ink(text).split("\n") if text else []
        self._lines = lines
        height, width = self.styles.height, self.styles.width
        taller = height and height.is_auto and len(lines) != len(old)
        if taller or (width and width.is_auto and _widest(lines) != _widest(old)):
            self.refresh(layout=True)
        elif changed := [y for y, (a, b) in enumerate(zip_longest(old, lines, fillvalue=_BLANK)) if not a.is_same(b)]:
            self.refresh(*(Region(0, y, self.size.width, 1) for y in changed))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines)

    def get_content_width(self, container: Size, viewport: Size) -> int:
        return _widest(self._lines)

    def render_line(self, y: int) -> Strip:
        """Straight to segments: the lines are laid out already, and Textual would wrap and measure them again."""
        width, base = self.size.width, self.visual_style
        line = clip(self._lines[y], width) if y < len(self._lines) else _BLANK
        if self.styles.text_align == "center":
            line = row(" " * ((width - line.cell_length) // 2), line)
        runs = line.render(base, end="", parse_style=self._parse_style)
        segments = [Segment(text, style.rich_style) for text, style in runs]
        return Strip(segments, line.cell_length).extend_cell_length(width, base.rich_style)

    def _parse_style(self, style: str | Style) -> Style:
        return self.app.stylesheet.parse_style(style) if isinstance(style, str) else style


def _widest(lines: Sequence[Content]) -> int:
    return max((line.cell_length for line in lines), default=0)


class Prose(Static):
    """Text that wraps to the room it is given."""

    def show(self, text: Ink) -> None:
        if not (isinstance(self.content, Content) and self.content.is_same(ink(text))):
            self.update(ink(text))


def retitle(widget: Widget, title: Ink, subtitle: Ink = "") -> None:
    """Set a border's titles, if they have changed."""
    for name, text in (("border_title", ink(title)), ("border_subtitle", ink(subtitle))):
        if not text.is_same(getattr(widget, f"_{name}", None) or Content()):
            setattr(widget, name, text)

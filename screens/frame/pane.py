"""Widgets that cost nothing while they don't change."""

from typing import Any, Self

from textual import events
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from screens.frame.ink import Ink, ink, stack


class Still(Widget):
    """Textual renders every widget between two that changed. This one hands back its last rendering instead.
    A click on it, where no text says otherwise, presses `clicks`."""

    clicks: tuple[str, ...] = ()
    _rendered: tuple[object, list[Strip]] = (None, [])

    def refresh(self, *regions: Region, **how: Any) -> Self:
        self._rendered = None, []
        return super().refresh(*regions, **how)

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._rendered[0] != (key := (crop, self.outer_size, self.app.theme)):
            self._rendered = key, super().render_lines(crop)
        return self._rendered[1]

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
    """Shows text, and repaints or lays out only when it must."""

    _shown = Content()

    def show(self, text: Ink | list[Content]) -> None:
        content = stack(text) if isinstance(text, list) else ink(text)
        if not content.is_same(self._shown):
            height, width = self.styles.height, self.styles.width
            taller = bool(height and height.is_auto) and self._height(content) != self._height(self._shown)
            wider = bool(width and width.is_auto) and content.cell_length != self._shown.cell_length
            self._shown = content
            self.refresh(layout=taller or wider)

    def _height(self, content: Content) -> int:
        if not content or not self.has_class("prose"):
            return content.plain.count("\n") + bool(content)
        return content.get_height(self.styles.get_rules(), self.size.width or 80)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return super().get_content_height(container, viewport, width) if self._shown else 0

    def render(self) -> Content:
        return self._shown


def retitle(widget: Widget, title: Ink, subtitle: Ink = "") -> None:
    """Set a border's titles, if they have changed."""
    for name, text in (("border_title", ink(title)), ("border_subtitle", ink(subtitle))):
        if not text.is_same(getattr(widget, f"_{name}", None) or Content()):
            setattr(widget, name, text)

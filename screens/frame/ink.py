"""Styled, clickable text. Everything drawn goes through here as `Content`, so users' text is never read as markup."""

from collections.abc import Iterable

from textual.content import Content
from textual.geometry import Size
from textual.style import Style
from textual.widget import Widget

from referee.table import Seat
from screens.themes import seat_colour

Ink = Content | str
MUTED = "$muted"
ACCENT = "bold $primary"
GOOD, BAD, WARN = "bold $success", "bold $error", "bold $warning"


def ink(text: object, style: str = "", *presses: str) -> Content:
    """A click on the text does what `presses` would."""
    content = text if isinstance(text, Content) else Content(str(text))
    if style:
        content = content.stylize_before(style)
    return content.stylize_before(Style.from_meta({"press": presses})) if presses else content


def join(parts: Iterable[Ink], between: Ink = "") -> Content:
    """Empty parts are left out."""
    return ink(between).join([ink(part) for part in parts if part])


def row(*parts: Ink) -> Content:
    return join(parts)


def stack(lines: Iterable[Ink]) -> Content:
    return Content("\n").join([ink(line) for line in lines])


def fit(text: Ink, width: int) -> Content:
    """Exactly this many cells wide."""
    content = ink(text)
    if content.cell_length > width:
        content = content.truncate(max(width, 1), ellipsis=True)
    return content + " " * (width - content.cell_length)


def spread(left: Ink, right: Ink, width: int) -> Content:
    """`right` at the right edge; `left` gives way."""
    return row(fit(left, max(0, width - ink(right).cell_length - 1)), " ", right)


def flow(parts: Iterable[Content], width: int, gap: str = "  ") -> list[Content]:
    """Lines of whole parts."""
    lines: list[Content] = []
    for part in parts:
        if lines and lines[-1].cell_length + len(gap) + part.cell_length <= width:
            lines[-1] = row(lines[-1], gap, part)
        else:
            lines.append(part)
    return lines


def wrapped(text: Ink, width: int, most: int = 0) -> list[Content]:
    """Lines no wider than `width`. Past `most` of them, the last ends in an ellipsis."""
    lines = [line.rstrip() for part in ink(text).split("\n", allow_blank=True) for line in part.wrap(max(width, 8))]
    if most and len(lines) > most:
        return [*lines[: most - 1], lines[most - 1].truncate(width - 1) + "…"]
    return lines


def hanging(mark: Ink, text: Ink, width: int, most: int = 0) -> list[Content]:
    indent = ink(mark).cell_length
    return [row(" " * indent if n else mark, line) for n, line in enumerate(wrapped(text, width - indent, most))]


def player(seat: Seat, width: int = 24, *presses: str) -> Content:
    return ink(fit(seat.name, width).rstrip(), f"bold {seat_colour(seat.id)}", *presses)


def key_hint(shown: str, label: Ink, *presses: str) -> Content:
    return ink(row(ink(shown, ACCENT), " ", label), "", *(presses or (shown,)))


def stepper(label: Ink, select: str, less: str, more: str) -> Content:
    """`gear − +`: a number's buttons for the mouse."""
    return row(label, ink(" − ", "", select, less), ink("+", "", select, more))


class Pane(Widget):
    """Shows text, and repaints or lays out only when it must."""

    _shown = Content()

    def show(self, text: Ink | list[Content]) -> None:
        content = stack(text) if isinstance(text, list) else ink(text)
        if not content.is_same(self._shown):
            size = self.styles.height, self.styles.width
            taller = size[0] is not None and size[0].is_auto and self._height(content) != self._height(self._shown)
            wider = size[1] is not None and size[1].is_auto and content.cell_length != self._shown.cell_length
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

"""Styled, clickable text. Everything drawn goes through here as `Content`, so users' text is never read as markup."""

from collections.abc import Iterable
from functools import lru_cache

from textual.content import Content, Span
from textual.style import Style

from referee.table import Seat
from screens.themes import seat_colour

Ink = Content | str
MUTED = "$muted"
ACCENT = "bold $primary"
GOOD, BAD, WARN = "bold $success", "bold $error", "bold $warning"


def ink(text: object, style: str = "", *presses: str) -> Content:
    """A click on the text does what `presses` would."""
    return _inked(text, style, presses) if isinstance(text, Content) else _inked_words(str(text), style, presses)


def _inked(content: Content, style: str, presses: tuple[str, ...]) -> Content:
    if style:
        content = content.stylize_before(style)
    return content.stylize_before(_clickable(presses)) if presses else content


@lru_cache(maxsize=2048)
def _inked_words(text: str, style: str, presses: tuple[str, ...]) -> Content:
    return _inked(Content(text), style, presses)


@lru_cache(maxsize=512)
def _clickable(presses: tuple[str, ...]) -> Style:
    return Style.from_meta({"press": presses})


def row(*parts: Ink) -> Content:
    """Several times as fast as `Content.join`, and a redraw is mostly this."""
    text, spans = "", list[Span]()
    for part in parts:
        if isinstance(part, str):
            text += part
        else:
            shift = len(text)
            spans += [Span(start + shift, end + shift, style) for start, end, style in part.spans]
            text += part.plain
    return Content(text, spans)


def _between(parts: Iterable[Ink], between: Ink) -> Content:
    return row(*[piece for part in parts for piece in (between, part)][1:])


def join(parts: Iterable[Ink], between: Ink) -> Content:
    """Empty parts are left out."""
    return _between(filter(None, parts), between)


def stack(lines: Iterable[Ink]) -> Content:
    return _between(lines, "\n")


def clip(text: Ink, width: int) -> Content:
    """At most this many cells wide."""
    content = ink(text)
    return content.truncate(max(width, 1), ellipsis=True) if content.cell_length > width else content


def fit(text: Ink, width: int) -> Content:
    """Exactly this many cells wide."""
    content = clip(text, width)
    return row(content, " " * (width - content.cell_length))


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
    if ink(text).cell_length <= width and "\n" not in ink(text).plain:
        return [ink(text)]
    lines = [line.rstrip() for part in ink(text).split("\n", allow_blank=True) for line in part.wrap(max(width, 8))]
    if most and len(lines) > most:
        last = lines[most - 1].truncate(width - 2)
        return [*lines[: most - 1], row(last, " …")]
    return lines


def hanging(mark: Ink, text: Ink, width: int, most: int = 0) -> list[Content]:
    indent = ink(mark).cell_length
    return [row(" " * indent if n else mark, line) for n, line in enumerate(wrapped(text, width - indent, most))]


def player(seat: Seat, width: int = 24, *presses: str) -> Content:
    return ink(clip(seat.name, width), f"bold {seat_colour(seat.id)}", *presses)


def key_hint(shown: str, label: Ink, *presses: str) -> Content:
    return ink(row(ink(shown, ACCENT), " ", label), "", *(presses or (shown,)))


@lru_cache(maxsize=256)
def stepper(label: str, select: str, less: str, more: str) -> Content:
    """`gear − +`: a number's buttons for the mouse."""
    return row(label, ink(" − ", "", select, less), ink("+", "", select, more))

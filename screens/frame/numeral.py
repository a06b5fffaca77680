"""A number that can be read from across the table."""

from textual.app import RenderResult
from textual.content import Content
from textual.geometry import Size
from textual.widgets import Digits

from screens.frame.pane import Still

# Five rows of three pixels for each character, an octal digit a row.
_GLYPHS = "75557 62227 71747 71717 55711 74717 74757 71111 75757 75717 00700"
_FONT = dict(zip("0123456789-", _GLYPHS.split(), strict=True))


def width_of(digits: int, huge: bool) -> int:
    return 7 * digits - 1 if huge else 3 * digits


class Numeral(Digits, Still):
    """Three rows tall, or five where there is room."""

    DEFAULT_CSS = "Numeral { text-style: bold; text-align: center; text-wrap: nowrap; }"
    _huge = False

    def show(self, number: int, huge: bool = False) -> None:
        if huge != self._huge:
            self._huge = huge
            self.refresh(layout=True)
        if self.value != str(number):
            self.update(str(number))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return 5 if self._huge else 3

    def render(self) -> RenderResult:
        if not self._huge:
            return super().render()
        rows = (" ".join(f"{int(_FONT[digit][row]):03b}" for digit in self.value) for row in range(5))
        # No-break spaces, since centring would strip plain ones.
        return Content("\n".join(rows).translate({ord("1"): "██", ord("0"): "\u00a0\u00a0"}))

"""Drawing the board."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from referee.settlers.geometry import CORNERS, HEXES, SIDES
from referee.settlers.state import FULL, Building, Hex, SettlersTable
from screens.frame.keys import KeyScreen
from screens.settlers.layout import LAYOUTS, Cell, Layout, Spot
from screens.themes import seat_colour

Paint = tuple[str, str, str]  # the theme's names for the ink and the ground, and attributes
Canvas = dict[Cell, tuple[str, Paint]]
_LINE: Paint = ("line", "", "")
_LEGAL: Paint = ("primary", "", "bold")
_CURSOR: Paint = ("primary", "", "bold reverse")


def marks(table: SettlersTable) -> dict[int, str]:
    """One cell for each player: the initial if it is theirs alone, else the seat's number."""
    initials = [seat.name[0].upper()[0] for seat in table.players]
    found = {seat.id: "×" for seat in table.seats}
    for number, (seat, initial) in enumerate(zip(table.players, initials, strict=True), 1):
        usable = (
            initials.count(initial) == 1 and initial.isalpha() and initial.lower() != initial and cell_len(initial) == 1
        )
        found[seat.id] = initial if usable else "123456789+*%"[number - 1]
    return found


@dataclass(frozen=True)
class Picture:
    """Everything that is drawn. A hex that is missing is drawn empty."""

    hexes: Mapping[str, Hex]
    buildings: Mapping[str, Building] = field(default_factory=dict)
    roads: Mapping[str, int] = field(default_factory=dict)
    marks: Mapping[int, str] = field(default_factory=dict)
    fresh: Collection[str] = ()  # hexes that have just gained a zombie
    legal: Collection[Spot] = ()
    cursor: Spot | None = None


def _write(canvas: Canvas, x: float, y: int, text: str, paint: Paint) -> None:
    """Centred on `x`."""
    for offset, character in enumerate(text):
        canvas[int(x) - len(text) // 2 + offset, y] = character, paint


@cache
def _outline(layout: Layout) -> Canvas:
    canvas: Canvas = {}
    for side in SIDES:
        (x1, _), (x2, _) = layout.ends(side)
        for cell in layout.cells_of(side):
            canvas[cell] = "│" if x1 == x2 else "·" if layout.peak else "─", _LINE
    for corner in CORNERS.values():
        _write(canvas, *layout.at(corner.point), "∘" if layout.peak else "·", _LINE)
    return canvas


@cache
def _hex(layout: Layout, name: str, terrain: str, number: int | None, zombies: int, fresh: bool, look: str) -> Canvas:
    canvas: Canvas = dict.fromkeys(layout.inside(name), (" ", ("", terrain, "")))
    x, middle = layout.centres[Spot("hex", name)]
    roomy = layout.pitch + layout.peak > 3
    top = int(middle) - roomy
    hot = ("error" if number in (6, 8) else "foreground", terrain, "bold")
    tokens = "●" * zombies + "!" * (zombies == FULL) if zombies <= FULL else f"●{min(zombies, 99)}!"
    letter = _CURSOR if look == "cursor" else ("primary", terrain, "bold underline") if look else ("muted", terrain, "")
    label = f"[{name}]" if look == "cursor" else name
    if roomy:
        _write(canvas, x, top, terrain, ("muted", terrain, ""))
        _write(canvas, x - 2, top + 1, label, letter)
        _write(canvas, x + 2, top + 1, f"{number or '':<2}", hot)
        _write(
            canvas,
            x,
            top + 2,
            " ".join(tokens) if layout.peak else tokens,
            ("zombie", terrain, "bold" + " reverse" * fresh),
        )
    else:
        _write(canvas, x, top, f"{terrain:<7}", ("muted", terrain, ""))
        _write(canvas, x + 4, top, f"{number or '':>2}", hot)
        _write(canvas, x - 3, top + 1, label, letter)
        _write(canvas, x + 1, top + 1, tokens, ("zombie", terrain, "bold" + " reverse" * fresh))
    return canvas


def paint(picture: Picture, layout: Layout) -> Canvas:
    canvas = dict(_outline(layout))
    for name in HEXES:
        tile, spot = picture.hexes.get(name) or Hex(terrain=""), Spot("hex", name)
        look = "cursor" if spot == picture.cursor else "legal" * (spot in picture.legal)
        canvas |= _hex(layout, name, tile.terrain, tile.number, tile.zombies, name in picture.fresh, look)
    for spot in [*picture.legal, *filter(None, [picture.cursor])]:
        style = _CURSOR if spot == picture.cursor else _LEGAL
        if spot.kind == "corner":
            _write(canvas, *layout.at(CORNERS[spot.name].point), "[+]" if style is _CURSOR else "+", style)
        elif spot.kind == "side":
            canvas |= dict.fromkeys(layout.cells_of(spot.name), ("#" if style is _CURSOR else "+", style))

    def piece(spot: Spot, owner: int) -> Paint:
        attributes = "bold" + " underline" * (spot in picture.legal)
        return _CURSOR if spot == picture.cursor else (seat_colour(owner)[1:], "", attributes)

    for side, owner in picture.roads.items():
        canvas |= dict.fromkeys(layout.cells_of(side), (picture.marks[owner].lower(), piece(Spot("side", side), owner)))
    for corner, building in picture.buildings.items():
        text = ("[{}]" if building.city else "({})").format(picture.marks[building.owner])
        ink, _, attributes = piece(Spot("corner", corner), building.owner)
        solid = " reverse" * (building.city and "reverse" not in attributes)
        _write(canvas, *layout.at(CORNERS[corner].point), text, (ink, "", attributes + solid))
    return canvas


class Board(Widget):
    """Repaints only the rows that change. A click presses `cell:X,Y`."""

    def __init__(self) -> None:
        super().__init__()
        self.shape = LAYOUTS[-1]
        self._rows: list[list[tuple[str, Paint]]] = []
        self._styles: dict[tuple[Paint, str], Style] = {}

    def show(self, picture: Picture, layout: Layout) -> None:
        canvas, (width, height) = paint(picture, layout), layout.size
        blank = (" ", _LINE)
        rows = [[canvas.get((x, y), blank) for x in range(width)] for y in range(height)]
        changed = [y for y, row in enumerate(rows) if [row] != self._rows[y : y + 1]]
        self.shape, self._rows = layout, rows
        self.styles.width, self.styles.height = width, height
        if changed:
            self.refresh(*(Region(0, y, width, 1) for y in changed))

    def _style(self, paint: Paint) -> Style:
        if (key := (paint, self.app.theme)) not in self._styles:
            colours, (ink, ground, attributes) = self.app.theme_variables, paint
            base = Style(color=colours[ink or "foreground"], bgcolor=colours[ground or "background"])
            self._styles[key] = base + Style.parse(attributes or "none")
        return self._styles[key]

    def render_line(self, y: int) -> Strip:
        row = self._rows[y] if y < len(self._rows) else []
        runs = groupby(row, lambda cell: cell[1])
        return Strip([Segment("".join(text for text, _ in run), self._style(paint)) for paint, run in runs], len(row))

    def on_click(self, event: events.Click) -> None:
        if isinstance(self.screen, KeyScreen):
            self.app.call_next(self.screen.referee.press, f"cell:{event.x},{event.y}")

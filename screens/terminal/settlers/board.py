"""Drawing the board."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region
from textual.strip import Strip

from referee.games.settlers.rules.geometry import CORNERS, SIDES
from referee.games.settlers.rules.spots import SPOTS, Spot
from referee.games.settlers.views.table import HexView, Piece
from referee.live.views import SeatLabel
from screens.colours import seat_class
from screens.terminal.links import Clicked, Link
from screens.terminal.settlers.layout import LAYOUTS, Cell, Layout
from screens.terminal.widgets.cached import CachedWidget

Paint = tuple[str, str, str]  # the theme's names for the letters and the ground, and attributes
Canvas = dict[Cell, tuple[str, Paint]]
_MOST_DOTS = 3
_GONE = "×"  # the mark of a player who has left
_LINE: Paint = ("line", "", "")


def marks(seats: Sequence[SeatLabel]) -> dict[int, str]:
    """One cell for each player: the initial if it is theirs alone, else the seat's number."""
    initials = [seat.name[0].upper()[0] for seat in seats]
    found = {}
    for seat, initial in zip(seats, initials, strict=True):
        has_two_cases = initial.lower() != initial  # a road shows the small letter
        usable = initials.count(initial) == 1 and has_two_cases and cell_len(initial) == 1
        found[seat.id] = initial if usable else "123456789+*%"[seat.number - 1]
    return found


class Picture(NamedTuple):
    """Everything that is drawn. A hex that is missing is drawn empty."""

    hexes: Mapping[str, HexView]
    buildings: Mapping[str, Piece] = {}
    roads: Mapping[str, Piece] = {}
    marks: Mapping[int, str] = {}
    legal: Collection[Spot] = ()
    cursor: Spot | None = None


def _write(canvas: Canvas, x: float, y: int, text: str, paint: Paint) -> None:
    """Centred on `x`."""
    for offset, character in enumerate(text):
        canvas[int(x) - len(text) // 2 + offset, y] = character, paint


@lru_cache(maxsize=8)
def _ground(layout: Layout, colours: frozenset[tuple[Spot, str]]) -> Canvas:
    """The tinted hexes. Between bricks run ruled lines; between hexagons, bands that a road fills."""
    canvas: Canvas = {}
    tints: dict[Spot | None, str] = dict(colours)
    for cell, (upper, lower) in layout.ground.items():
        above, below = tints.get(upper, "background"), tints.get(lower, "background")
        canvas[cell] = (" ", ("", above, "")) if above == below else ("▀", (above, below, ""))
    for side in () if layout.peak else SIDES:
        (x1, _), (x2, _) = layout.ends(side)
        canvas |= dict.fromkeys(layout.cells_of(side), ("│" if x1 == x2 else "─", _LINE))
    for corner in CORNERS.values():
        _write(canvas, *layout.cell_of(corner.point), "·", _LINE)
    return canvas


def _label(canvas: Canvas, layout: Layout, spot: Spot, picture: Picture) -> None:
    tile = picture.hexes.get(spot.name) or HexView("")
    ground = "foreground" if spot == picture.cursor else tile.terrain or "surface"

    def put(dx: int, y: int, text: str, colour: str, attributes: str = "") -> None:
        _write(canvas, x + dx, y, text, ("background" if spot == picture.cursor else colour, ground, attributes))

    x, middle = layout.centres[spot]
    number, tokens = f"{tile.number or '':<2}", _tokens(tile)
    letter_paint = ("primary", "bold reverse") if spot in picture.legal else ("muted", "")
    number_paint = "error" if tile.is_hot else "foreground", "bold"
    token_paint = "zombie", "bold reverse" if tile.is_fresh else "bold"
    if layout.pitch + layout.peak > 3:
        top = int(middle) - 1
        put(0, top, tile.terrain, "foreground")
        put(-2, top + 1, spot.name, *letter_paint)
        put(2, top + 1, number, *number_paint)
        put(0, top + 2, " ".join(tokens) if layout.peak else tokens, *token_paint)
    else:
        top = int(middle)
        put(0, top, tile.terrain, "foreground")
        put(-4, top + 1, spot.name, *letter_paint)
        put(-1, top + 1, number, *number_paint)
        put(1 + len(tokens) // 2, top + 1, tokens, *token_paint)


def _tokens(tile: HexView) -> str:
    if not tile.is_full:
        return "●" * tile.zombies
    return "●" * tile.zombies + "!" if tile.zombies <= _MOST_DOTS else f"●{min(tile.zombies, 99)}!"


def paint(picture: Picture, layout: Layout) -> Canvas:
    tints = {
        spot: picture.hexes[spot.name].terrain if spot.name in picture.hexes else "surface" for spot in SPOTS["hex"]
    }
    tints |= {Spot("side", side): seat_class(road.owner) for side, road in picture.roads.items()}
    if picture.cursor:
        tints[picture.cursor] = "foreground"
    canvas = dict(_ground(layout, frozenset(tints.items())))
    for spot in SPOTS["hex"]:
        _label(canvas, layout, spot, picture)

    def mark(spot: Spot, text: str, colour: str, solid: bool = False) -> None:
        solid = solid or spot == picture.cursor
        style = ("foreground" if spot == picture.cursor else colour, "", "bold" + (" reverse" if solid else ""))
        if spot.kind == "corner":
            _write(canvas, *layout.cell_of(CORNERS[spot.name].point), text, style)
        elif spot.kind == "side":
            cells = layout.cells_of(spot.name)
            if not layout.peak and (spot.name in picture.roads or spot == picture.cursor):
                canvas.update(dict.fromkeys(cells, ("┃" if cells[0][0] == cells[-1][0] else "━", style)))
            canvas[cells[len(cells) // 2]] = text, style

    for spot in picture.legal:
        mark(spot, "+", "primary")
    if picture.cursor:
        mark(picture.cursor, "[+]" if picture.cursor.kind == "corner" else "+", "primary")
    for side, road in picture.roads.items():
        initial = picture.marks.get(road.owner, _GONE).lower()
        mark(Spot("side", side), initial, seat_class(road.owner), solid=bool(layout.peak))
    for corner, building in picture.buildings.items():
        initial, is_city = picture.marks.get(building.owner, _GONE), building.kind == "city"
        mark(Spot("corner", corner), f"[{initial}]" if is_city else f"({initial})", seat_class(building.owner), is_city)
    return canvas


class Board(CachedWidget):
    """Repaints only the rows that change. A click is a link to its cell."""

    def __init__(self) -> None:
        super().__init__()
        self.shape = LAYOUTS[-1]
        self._rows: list[list[tuple[str, Paint]]] = []
        self._styles: dict[tuple[Paint, str], Style] = {}

    def show(self, picture: Picture, layout: Layout) -> None:
        if self.is_showing(layout, picture):
            return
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
            colours, (colour, ground, attributes) = self.app.theme_variables, paint
            base = Style(color=colours[colour or "foreground"], bgcolor=colours[ground or "background"])
            self._styles[key] = base + Style.parse(attributes or "none")
        return self._styles[key]

    def render_line(self, y: int) -> Strip:
        row = self._rows[y] if y < len(self._rows) else []
        runs = groupby(row, lambda cell: cell[1])
        return Strip([Segment("".join(text for text, _ in run), self._style(paint)) for paint, run in runs], len(row))

    def on_click(self, event: events.Click) -> None:
        self.post_message(Clicked(self, Link("cell", f"{event.x},{event.y}")))

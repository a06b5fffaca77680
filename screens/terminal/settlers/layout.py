"""Where the board's hexes, corners and sides fall on the screen, in several sizes."""

from dataclasses import dataclass
from functools import cached_property

from referee.games.settlers.rules.geometry import CORNERS, SIDES, TOPS, Point
from referee.games.settlers.rules.spots import SPOTS, Spot

Cell = tuple[int, int]


@dataclass(frozen=True)
class Layout:
    """`half` is half a hex's width and `pitch` the rows from one row of hexes to the next.
    `peak` is how far a hex's top corner stands above its shoulders: with 0 the hexes are bricks."""

    half: int
    pitch: int
    peak: int = 0

    @property
    def size(self) -> Cell:
        return 10 * self.half + 3, 5 * self.pitch + self.peak + 1

    def cell_of(self, point: Point) -> Cell:
        x, y = point
        return x * self.half + 1, y * self.pitch + (0 if (x + y) % 2 else self.peak)

    def ends(self, side: str) -> list[Cell]:
        return sorted(self.cell_of(CORNERS[corner].point) for corner in SIDES[side])

    def cells_of(self, side: str) -> list[Cell]:
        """The side's cells, clear of the three that each corner takes."""
        (x1, y1), (x2, y2) = self.ends(side)
        if x1 == x2:
            return [(x1, y) for y in range(y1 + 1, y2)]
        return [(x, round(y1 + (y2 - y1) * (x - x1) / (x2 - x1))) for x in range(x1 + 2, x2 - 1)]

    @cached_property
    def ground(self) -> dict[Cell, tuple[Spot | None, Spot | None]]:
        """What the upper and the lower half of each cell belong to. Half cells smooth a hexagon's slopes."""
        halves: dict[Cell, Spot] = {}
        for spot in SPOTS["hex"]:
            x, top = self.cell_of(TOPS[spot.name])
            for dx in range(1 - self.half, self.half):
                inset = round(2 * self.peak * abs(dx) / self.half)
                rows = range(2 * top + 2 + inset, 2 * (top + self.pitch + self.peak) - inset)
                halves |= {(x + dx, y): spot for y in rows}
        for spot in SPOTS["side"] if self.peak else ():
            (x1, y1), (x2, y2) = self.ends(spot.name)
            if x1 == x2:
                halves |= {(x1, y): spot for y in range(2 * y1 + 2, 2 * y2)}
            for x in range(x1 + 1, x2):
                y = round(2 * (y1 + (y2 - y1) * (x - x1) / (x2 - x1)))
                halves |= {(x, y): spot, (x, y + 1): spot}
        cells = {(x, y // 2) for x, y in halves}
        return {(x, y): (halves.get((x, 2 * y)), halves.get((x, 2 * y + 1))) for x, y in cells}

    @cached_property
    def centres(self) -> dict[Spot, tuple[float, float]]:
        found: dict[Spot, tuple[float, float]] = {}
        for spot in SPOTS["hex"]:
            x, top = self.cell_of(TOPS[spot.name])
            found[spot] = x, top + (self.pitch + self.peak) / 2
        for spot in SPOTS["corner"]:
            found[spot] = self.cell_of(CORNERS[spot.name].point)
        for spot in SPOTS["side"]:
            (x1, y1), (x2, y2) = self.ends(spot.name)
            found[spot] = (x1 + x2) / 2, (y1 + y2) / 2
        return found

    def nearest(self, cell: Cell, spots: list[Spot]) -> Spot:
        """A cell is about twice as tall as it is wide."""

        def distance(spot: Spot) -> float:
            x, y = self.centres[spot]
            return (x - cell[0]) ** 2 + (2 * (y - cell[1])) ** 2

        return min(spots, key=distance)

    def toward(self, start: Spot, direction: Cell, spots: list[Spot]) -> Spot:
        """The next spot that way, favouring those straight ahead, and else those nearer the middle."""
        (x, y), (dx, dy) = self.centres[start], direction

        def cost(spot: Spot) -> tuple[float, float]:
            across, down = self.centres[spot][0] - x, 2 * (self.centres[spot][1] - y)
            ahead, aside = across * dx + down * dy, abs(across * dy + down * dx)
            if ahead <= 0:
                return (0 if spot == start else 1) + 1e6, 0
            return ahead + (2.5 if dx else 1.5) * aside, abs(self.centres[spot][0] - self.size[0] / 2)

        return min([start, *spots], key=cost)


LAYOUTS = (Layout(8, 7, 2), Layout(7, 6, 2), Layout(7, 6), Layout(6, 4), Layout(5, 4), Layout(5, 3))


def fitting(width: int, height: int, *, ruled: bool = False) -> Layout:
    """The largest that fits. Hexagons have no outline but their tint, so without colour ask for `ruled` bricks."""
    fits = (layout for layout in LAYOUTS if layout.size[0] <= width and layout.size[1] <= height)
    return next((layout for layout in fits if not (ruled and layout.peak)), LAYOUTS[-1])

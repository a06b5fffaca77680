"""The island as data: 19 hexes, 54 corners and 72 sides, each under all of its names.

Hexes lie like staggered bricks on a grid of 11 × 6 points, which gives them the neighbours of true hexagons.
"""

from typing import NamedTuple

Point = tuple[int, int]
ROWS = ("ABC", "DEFG", "HIJKL", "MNOP", "QRS")
HEXES = "".join(ROWS)
# The point at the top of each hex.
TOPS: dict[str, Point] = {
    name: (2 * index + abs(y - 2) + 1, y) for y, row in enumerate(ROWS) for index, name in enumerate(row)
}
_CORNER_STEPS = {"n": (0, 0), "ne": (1, 0), "se": (1, 1), "s": (0, 1), "sw": (-1, 1), "nw": (-1, 0)}
_SIDE_ENDS = {
    "ne": ("n", "ne"),
    "e": ("ne", "se"),
    "se": ("se", "s"),
    "sw": ("s", "sw"),
    "w": ("sw", "nw"),
    "nw": ("nw", "n"),
}
CORNER_DIRECTIONS = tuple(_CORNER_STEPS)
SIDE_DIRECTIONS = tuple(_SIDE_ENDS)


class Corner(NamedTuple):
    point: Point
    hexes: str


def _lay_out() -> tuple[dict[str, Corner], dict[str, str], dict[str, tuple[str, str]], dict[str, str]]:
    """A corner or side is stored under the first of its names, in reading order."""
    names_at: dict[Point, list[str]] = {}
    for name, (x, y) in TOPS.items():
        for direction, (dx, dy) in _CORNER_STEPS.items():
            names_at.setdefault((x + dx, y + dy), []).append(f"{name}.{direction}")
    corners = {names[0]: Corner(point, "".join(name[0] for name in names)) for point, names in names_at.items()}
    corner_names = {name: names[0] for names in names_at.values() for name in names}
    between: dict[tuple[str, str], list[str]] = {}
    for name in HEXES:
        for direction, ends in _SIDE_ENDS.items():
            first, second = sorted(corner_names[f"{name}.{end}"] for end in ends)
            between.setdefault((first, second), []).append(f"{name}.{direction}")
    sides = {names[0]: ends for ends, names in between.items()}
    return corners, corner_names, sides, {name: names[0] for names in between.values() for name in names}


CORNERS, CORNER_NAMES, SIDES, SIDE_NAMES = _lay_out()
SIDES_AT = {corner: [side for side, ends in SIDES.items() if corner in ends] for corner in CORNERS}
NEIGHBOURS = {
    name: sorted({other for corner in CORNERS.values() if name in corner.hexes for other in corner.hexes} - {name})
    for name in HEXES
}
SPIRAL_STARTS = "ACLSQH"  # the island's corners, clockwise
_SPIRAL_FROM_A = "ADHMQRSPLGCBEINOKFJ"
_TURNED = str.maketrans("ABCGLPSRQMHDEFKONI", "CGLPSRQMHDABFKONIE")  # a sixth of a turn, clockwise


def other_end(side: str, corner: str) -> str:
    first, second = SIDES[side]
    return second if corner == first else first


def spiral(start: str) -> str:
    path = _SPIRAL_FROM_A
    for _ in range(SPIRAL_STARTS.index(start)):
        path = path.translate(_TURNED)
    return path

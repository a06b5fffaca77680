"""Walking the roads: the longest, and the stranded."""

from functools import lru_cache

from referee.games.settlers.rules.geometry import SIDES, SIDES_AT, other_end
from referee.games.settlers.state import Settler, SettlersTable


def road_length(table: SettlersTable, player: Settler) -> int:
    """Recounted from the pieces every time."""
    roads = table.roads_of(player)
    ends = {corner for side in roads for corner in SIDES[side]}
    return _longest(roads, frozenset(ends & table.buildings.keys() - table.buildings_of(player).keys()))


@lru_cache(maxsize=256)
def _longest(roads: frozenset[str], blocked: frozenset[str]) -> int:
    bits = {side: 1 << index for index, side in enumerate(roads)}
    ways = {
        corner: [(bits[side], other_end(side, corner)) for side in SIDES_AT[corner] if side in roads]
        for road in roads
        for corner in SIDES[road]
    }

    def walk(corner: str, used: int) -> int:
        best = 0
        for bit, end in ways[corner]:
            if not used & bit:
                best = max(best, 1 if end in blocked else 1 + walk(end, used | bit))
        return best

    return max((walk(corner, 0) for corner in ways), default=0)


def stranded(table: SettlersTable, player: Settler) -> set[str]:
    """The player's roads that lead to none of their buildings."""
    left, reached = set(table.roads_of(player)), list(table.buildings_of(player))
    for corner in reached:
        for side in left.intersection(SIDES_AT[corner]):
            left.remove(side)
            reached.append(other_end(side, corner))
    return left

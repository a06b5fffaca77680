"""What is said at a Zombie Settlers table, where it is more than a verb in the third person."""

import re
from collections.abc import Iterator

from referee.games.settlers.state import Settler, SettlersTable

_VERBS = {"settlement": "settle", "settle": "settle", "settles": "settle", "city": "city", "road": "road"}
_BUILDING = re.compile(
    rf"(?:(?:builds?|places?|upgrade[sd]? to) )?(?:1 )?({'|'.join(_VERBS)})"
    r"(?: (?:at|on|between))?(?: the)?(.*?)"
)


def moves_said(table: SettlersTable, player: Settler, said: str) -> Iterator[str]:
    """`builds a city at 10, 2 and 6`"""
    if found := _BUILDING.fullmatch(said):
        hexes = [word for word in re.split(r"[ ,]+", found[2]) if word not in ("", "and")]
        yield f"{_VERBS[found[1]]} {'-'.join(hexes)}".strip()

"""The cards that the rules themselves describe, from data/cards."""

from functools import cache
from typing import Any, NamedTuple

from referee.language.names import fold
from referee.rulesets import read_data

_GAME = "munchkin"


class BuiltIn(NamedTuple):
    rule: str
    does: str


@cache
def _data() -> dict[str, dict[str, Any]]:
    import tomli  # a game with no named cards starts without

    return tomli.loads(read_data("cards", f"{_GAME}.toml"))


def built_in(kind: str, name: str) -> BuiltIn | None:
    found = _data()[kind].get(fold(name)) if kind in ("race", "class", "power") else None
    return BuiltIn(**found) if found else None


def names_built_in(kind: str) -> list[str]:
    return list(_data().get(kind, ()))


def moves_of_named_cards() -> dict[str, str]:
    return _data()["named"]

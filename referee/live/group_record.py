"""What a group's saved games say about them: who has won what, and the house rules that they last played by."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from referee.answer import Proposal
from referee.common.errors import SaveError
from referee.common.prose import listed
from referee.engine.house_rules import FIXED, MEANS
from referee.engine.table import Table
from referee.language.names import fold
from referee.rulesets import RULESETS
from referee.saves import catalog
from referee.saves.catalog import Listing


class Tally(NamedTuple):
    """A player's finished games, by ruleset."""

    name: str
    won: Counter[str]
    played: Counter[str]


def tallies(games: Sequence[Listing]) -> list[Tally]:
    """Most wins first. A name is one player however it was typed, and is shown as in the latest game."""
    found: dict[str, Tally] = {}
    for game in (game for game in games if game.over):
        for name in game.players:
            tally = found.setdefault(fold(name), Tally(name, Counter(), Counter()))
            tally.played[game.ruleset] += 1
            tally.won[game.ruleset] += name in game.winners
    return sorted(found.values(), key=lambda tally: (-tally.won.total(), tally.played.total(), fold(tally.name)))


def house_rules_from_before(table: Table[Any]) -> tuple[str, Proposal] | None:
    """A sentence that lists them, and the moves. They are from the last such game that most of this group played."""
    names, games = {fold(seat.name) for seat in table.players}, []
    with suppress(SaveError):
        games = [game for game in catalog.saved_games() if game.house is not None]
    games = [game for game in games if RULESETS[game.ruleset].package == table.rules.package]
    last = next((game for game in games if 2 * len(names & set(map(fold, game.players))) > len(names)), None)
    if not last or not last.house:
        return None
    from referee.rulebook.book import rulebook  # not needed at the start

    book = rulebook(table.ruleset, table.chosen).rules
    house = {rule: way for rule, way in last.house.items() if rule in book and rule not in FIXED and way in MEANS}
    if not house:
        return None
    told = listed(f"“{book[rule].title}” {way}" for rule, way in house.items())
    moves = [f"house {rule} {way}" for rule, way in house.items()]
    return f"Last time you played with {told}.", Proposal("keep our house rules", moves)

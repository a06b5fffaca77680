"""The roll: whose it is, what it produces, and what it sets off."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from referee.common.errors import Invalid
from referee.common.prose import listed
from referee.engine import seat_verbs
from referee.engine.turns import pass_turn, require_present, round_at
from referee.games.settlers.rules.attack import attack
from referee.games.settlers.rules.geometry import CORNERS
from referee.games.settlers.rules.spots import HexArg
from referee.games.settlers.rules.zombies import place_for, require_no_choice
from referee.games.settlers.state import DESERT, Call, Roll, Settler, SettlersTable, require_in_game
from referee.language import arguments as arg
from referee.language.verbs import Verbs, Who
from referee.language.words import Word

verbs = Verbs()
FIRST_ATTACK = 3  # the round


class _Dice(arg.Arg):
    """`6`, `2+4`, or each die as a word of its own."""

    @property
    def usage(self) -> str:
        return "[TOTAL|DIE+DIE]"

    def claims(self, word: Word) -> bool:
        return bool(re.fullmatch(r"\+?[0-9]+(\+[0-9]+)?", word.key))

    def read(self, word: Word, scope: arg.Scope) -> tuple[Any, str]:
        return [arg.number_in(part) for part in word.key.split("+") if part], word.key


def _total(faces: list[int]) -> int:
    if len(faces) > 2 or (len(faces) == 2 and not all(1 <= face <= 6 for face in faces)):
        raise Invalid(f"A roll is two dice of 1 to 6, or their total; {listed(faces)} is neither.")
    if not 2 <= sum(faces) <= 12:
        raise Invalid(f"Two dice make 2 to 12, not {sum(faces)}.")
    return sum(faces)


def roller(table: SettlersTable) -> Settler:
    """Whose roll comes next."""
    return table.after(table.current) if table.roll or not table.current.plays else table.current


def sevens_count(table: SettlersTable) -> bool:
    """On the next roll, which may be the first of a new round."""
    player = roller(table)
    starts_a_turn = bool(table.roll) or player is not table.current
    return (round_at(table, player) if starts_a_turn else table.round) >= FIRST_ATTACK


def production(table: SettlersTable, number: int) -> dict[int, dict[str, int]]:
    cards: dict[int, Counter[str]] = {player.id: Counter() for player in table.players if not player.out}
    for name in table.numbered(number):
        for corner, building in table.buildings.items():
            if name in CORNERS[corner].hexes and building.owner in cards and table.hexes[name].terrain != DESERT:
                cards[building.owner][table.hexes[name].terrain] += 2 if building.city else 1
    return {seat: dict(collected) for seat, collected in cards.items() if collected}


def spell_cards(cards: dict[str, int]) -> str:
    return listed(f"{number} {resource}" for resource, number in cards.items())


def move_on_to(call: Call, player: Settler) -> bool:
    """Start the player's turn. False if somebody has won on the way."""
    table = call.table
    was_over, idle = table.over, [table.current] if not table.roll and table.current.plays else []
    if skipped := idle + pass_turn(call, player):
        call.say(f"Skipped: {listed(skipped)}.", "turn.own")
    return table.over == was_over


@verbs.add(
    "roll",
    "Enter a roll; it starts the next turn by itself.",
    _Dice("dice", label="the roll", optional=True, many=True),
    HexArg("tile", numbers=False, label="hex for the zombie", optional=True),
    who=Who.OPTIONAL,
)
def roll(call: Call, dice: Sequence[list[int]] = (), tile: str | None = None) -> None:
    table = call.table
    table.require_board()
    player = call.named = call.named or roller(table)
    require_present(player)
    require_in_game(call, player)
    require_no_choice(call)
    goes_on = True
    if player is table.current and (not table.roll or roller(table) is not player):
        call.require(not table.roll, "turn.own", f"{player} has rolled already; {roller(table)} is next.")
    else:
        goes_on = move_on_to(call, player)
    total = _total([face for word in dice for face in word] or call.dice("dice", 2))
    call.report(total=total, production={}, added=[], reroll=False)
    if not goes_on:
        return
    table.stage, table.begun = "playing", True
    call.say(f"{player} rolls {total}.", first=True)
    if total == 7:
        call.require(not tile, "zombies.place", "A 7 places no zombie.")
        _seven(call)
        return
    table.roll = Roll(total=total, production=production(table, total))
    collected = {table.seat(seat).name: cards for seat, cards in table.roll.production.items()}
    call.report(production=collected)
    if collected:
        shares = "; ".join(f"{name} collects {spell_cards(cards)}" for name, cards in collected.items())
        call.say(f"{shares}.", "roll.production", in_view=True)
    place_for(call, total, tile)


def _seven(call: Call) -> None:
    if call.table.round < FIRST_ATTACK:
        call.say(f"There are no sevens before round {FIRST_ATTACK}: roll again.", "roll.early-seven")
        call.report(reroll=True)
    else:
        call.table.roll = Roll(total=7)
        attack(call, call.table.roll)


@verbs.add("next", "End the turn.", who=Who.NOBODY)
def next_turn(call: Call) -> None:
    require_no_choice(call)
    seat_verbs.next_turn(call)


@verbs.add(
    "round", "Correct the round; until the next roll, any pieces may be entered.", seat_verbs.ROUND, who=Who.NOBODY
)
def set_round(call: Call, number: int) -> None:
    seat_verbs.set_round(call, number)
    call.table.stage = "catching-up"
    call.say("Until the next roll, any pieces may be entered.")

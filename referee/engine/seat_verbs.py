"""Seats, turns, tokens and notes, which every game has."""

from collections.abc import Sequence
from typing import Any

from referee.common import limits
from referee.common.errors import Invalid
from referee.common.prose import listed
from referee.engine.call import Call as AnyCall
from referee.engine.table import Seat, Table
from referee.engine.turns import pass_turn, require_present, start_turn
from referee.language import arguments as arg
from referee.language.names import fold
from referee.language.picks import a_player
from referee.language.verbs import Verbs, Who

Call = AnyCall[Any, Any]
verbs = Verbs()
PLAYER_NAME = arg.Name("name", limits.PLAYER_NAME)
ROUND = arg.Number("number", low=1, label="the round")


def _require_free(table: Table[Any], name: str, besides: Seat | None = None) -> None:
    for seat in table.players:
        if seat is not besides and fold(seat.name) == fold(name):
            raise Invalid(f"There is already a player called {seat}.")


def _seat(call: Call, name: str, index: int) -> None:
    table = call.table
    _require_free(table, name)
    if len(table.players) >= limits.PLAYERS:
        raise Invalid(f"The limit is {limits.PLAYERS} players, even when forced.")
    table.seats.insert(index, call.hooks.seat_type(id=len(table.seats), name=name))


def _require_range(call: Call, holds: bool) -> None:
    rules, seated = call.table.rules, len(call.table.players)
    call.require(
        holds, "setup.players", f"{rules.title} takes {rules.seats[0]} to {rules.seats[-1]} players, not {seated}."
    )


@verbs.add(
    "players",
    "Seat the players clockwise; the first begins.",
    arg.Name("names", limits.PLAYER_NAME, many=True),
    who=Who.NOBODY,
)
def players(call: Call, names: list[str]) -> None:
    if call.table.seats:
        raise Invalid("The players are seated already. Use join, leave or rename, or amend entry 2.")
    for index, name in enumerate(names):
        _seat(call, name, index)
    _require_range(call, len(names) in call.table.rules.seats)
    call.say(f"At the table: {listed(names)}. {names[0]} begins.", "setup.players")


@verbs.add("next", "End the turn.", who=Who.NOBODY)
def next_turn(call: Call) -> None:
    table, before = call.table, call.table.round
    pass_turn(call)
    new_round = f"Round {table.round}: " if table.round != before else ""
    call.say(f"{new_round}{table.current}'s turn.", first=call.verb == "next")


@verbs.add("first", "Rounds begin at this seat, starting now.")
def first(call: Call) -> None:
    require_present(call.player)
    call.say(f"{call.player} goes first.")
    call.table.starter = call.player.id
    start_turn(call, call.player)


@verbs.add("turn", "Correct whose turn it is.", a_player("player"), who=Who.NOBODY)
def turn(call: Call, player: Seat) -> None:
    require_present(player)
    call.say(f"It is {player}'s turn.")
    start_turn(call, player)


@verbs.add("round", "Correct the round.", ROUND, who=Who.NOBODY)
def set_round(call: Call, number: int) -> None:
    call.table.round = number
    call.say(f"It is round {number}.")


@verbs.add(
    "join", "Someone joins, in the seat after another.", PLAYER_NAME, arg.keyword("after"), a_player(), who=Who.NOBODY
)
@verbs.add("join", "Someone joins, in the last seat.", PLAYER_NAME, who=Who.NOBODY)
def join(call: Call, name: str, other: Seat | None = None) -> None:
    table = call.table
    _seat(call, name, table.seats.index(other) + 1 if other else len(table.seats))
    _require_range(call, len(table.players) <= table.rules.seats[-1])
    call.say(f"{name} joins after {other}." if other else f"{name} joins.")


def _step_out(call: Call, seat: Seat) -> None:
    table = call.table
    if not table.present:
        raise Invalid(f"Without {seat}, nobody would be left to play.")
    if not call.hooks.step_out(call, seat) and table.turn == seat.id:
        next_turn(call)


@verbs.add("away", "Step away: turns skip this player.")
def away(call: Call) -> None:
    if call.player.away:
        raise Invalid(f"{call.player} is away already.")
    call.player.away = True
    call.say(f"{call.player} is away.")
    _step_out(call, call.player)


@verbs.add("back", "Come back to the table.")
def back(call: Call) -> None:
    if not call.player.away:
        raise Invalid(f"{call.player} is not away.")
    call.player.away = False
    call.say(f"{call.player} is back.")


@verbs.add("leave", "Leave the game for good.")
def leave(call: Call) -> None:
    call.player.gone = True
    call.say(f"{call.player} leaves the game.")
    _step_out(call, call.player)


@verbs.add("rename", "Change a player's name.", PLAYER_NAME)
def rename(call: Call, name: str) -> None:
    _require_free(call.table, name, besides=call.player)
    call.say(f"{call.player} is now {name}.")
    call.player.name = name


@verbs.add(
    "token",
    "Keep a counter of the table's own on a seat.",
    arg.OpenName("name", known=lambda scope: scope.player.tokens),
    arg.Amount("amount"),
)
def token(call: Call, name: str, amount: arg.Change) -> None:
    tokens = call.player.tokens
    before = tokens.get(name, 0)
    after = tokens[name] = max(0, amount.to(before))
    if not after:
        del tokens[name]
    if len(tokens) > limits.TOKENS:
        raise Invalid(f"The limit is {limits.TOKENS} kinds of token on one seat.")
    call.say(f"{call.player}: {name} {before} → {after}.")


@verbs.add("victory", "A card or the table says who has won.", a_player("others", optional=True, many=True))
def victory(call: Call, others: Sequence[Seat] = ()) -> None:
    winners = [seat for seat in call.table.players if seat is call.player or seat in others]
    call.table.over = False  # forced after the end, it names other winners
    call.finish(winners, f"The table gives the game to {listed(winners)}.")


@verbs.add("note", "Write a line in the history.", arg.Text("text"), who=Who.NOBODY)
def note(call: Call, text: str) -> None:
    call.say(f"Note: {text}")

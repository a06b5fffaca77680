"""Selling Items for Levels."""

import re
from typing import Any, Literal

from referee.common import limits
from referee.common.errors import Invalid
from referee.engine.turns import their_turn
from referee.games.munchkin.rules.arguments import belongings
from referee.games.munchkin.rules.character.levels import set_level
from referee.games.munchkin.rules.character.requirements import (
    require_ability,
    require_alive,
    require_permitted,
    require_unlocked,
)
from referee.games.munchkin.rules.in_play.items import require_an_item
from referee.games.munchkin.state import Bonus, Call, Companion, Item
from referee.language import arguments as arg
from referee.language.picks import Pick, named
from referee.language.verbs import Verbs
from referee.language.words import Word

verbs = Verbs()
GOLD_PER_LEVEL = 1_000
Thing = Item | Bonus | Companion | int | Literal["double"]


def _unsold(scope: arg.Scope) -> arg.Choices:
    return named(item for item in belongings(scope.player) if item not in scope.values.get("things", ()))


class _Things(arg.Arg):
    """An Item in play, a gold value, or the Halfling's `double`."""

    @property
    def notation(self) -> str:
        return "ITEM|GOLD"

    def claims(self, word: Word) -> bool:
        return True

    def read(self, word: Word, scope: arg.Scope) -> tuple[Any, str]:
        if word.key == "double":
            return word.key, word.key
        if re.fullmatch(f"{arg.DIGITS}g?", word.key):
            gold = arg.number_in(word.key.removesuffix("g"), limits.GOLD)
            return gold, str(gold)
        if re.match(r"[+-]?[0-9]", word.key):
            raise Invalid(f"“{word.text}” is no amount of gold. Put a space between two amounts.")
        return Pick("Item", among=_unsold).read(word, scope)

    def options(self, scope: arg.Scope) -> list[str]:
        return [name for name, card in _unsold(scope) if isinstance(card, Item)]


@verbs.add("sell", "Sell Items for Levels.", _Things("things", label="Items or gold", many=True))
def sell(call: Call, things: list[Thing]) -> None:
    table, player = call.table, call.player
    for card in (thing for thing in things if isinstance(thing, Bonus | Companion)):
        require_an_item(call, card, "sold")
    gold = sum(_prices(call, things))
    levels, change = divmod(gold, GOLD_PER_LEVEL)
    require_alive(call, player)
    require_permitted(call, player, "sell")
    require_unlocked(call, player, "sell")
    why = f"It is {table.current}'s turn, and {player} may sell only in their own turn."
    call.require(player is table.current, "selling.own-turn", why, their_turn(table, player))
    call.require(levels, "selling.levels", f"{gold:,} gold buys nothing: a Level costs {GOLD_PER_LEVEL:,}.")
    why = f"That would take {player} to Level {player.level + levels}, and Level {table.needs_a_kill} needs a kill."
    call.require(not levels or player.level + levels < table.needs_a_kill, "selling.not-to-win", why)
    player.cards = [card for card in player.cards if card not in things]
    call.say(f"{player} sells Items for {gold:,} gold.", "selling.levels", first=True)
    set_level(call, player, player.level + levels)
    if change:
        call.say("No change is given.")
    call.report(levels=levels, gold=gold)


def _prices(call: Call, things: list[Thing]) -> list[int]:
    prices = []
    for before, thing in zip([None, *things], [*things, None], strict=True):
        if before == "double":
            if thing in ("double", None):
                raise Invalid("“double” goes before the one Item that sells for double.")
            _sell_double(call)
        if isinstance(thing, Item | int):
            price = thing.gold if isinstance(thing, Item) else thing
            prices.append(2 * price if before == "double" else price)
            if before == "double":
                call.say(f"One Item of {price:,} counts double.")
    return prices


def _sell_double(call: Call) -> None:
    player = call.player
    rule = require_ability(call, player, "double")
    call.require(not player.sold_double, rule, f"Only one Item a turn sells for double, and {player} has had it.")
    player.sold_double = True

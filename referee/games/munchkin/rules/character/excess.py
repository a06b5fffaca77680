"""What a player has too much of: Powers to shed, and excess Big Items."""

from collections.abc import Iterable

from referee.common.prose import count, listed
from referee.games.munchkin.rules.character.strength import traits
from referee.games.munchkin.state import Call, Item, Munchkin, MunchkinTable

RIDDEN = {"steed": "Steed", "vehicle": "ship or vehicle"}  # slots for one Item, which is not the Big one


def counted_ranks(player: Munchkin) -> int:
    return sum(power.rank for power in player.powers if "powers.rank-limit" not in power.exempt)


def limited_big_items(table: MunchkinTable, player: Munchkin) -> list[Item]:
    """The Big Items that count toward the limit of one."""
    big = [item for item in player.items if item.big and item.slot not in RIDDEN and item.bound_by("items.one-big")]
    found = traits(table, player) if big else []
    return [] if any(trait.any_big for trait in found) else big[sum(trait.more_big for trait in found) :]


def debts(table: MunchkinTable, player: Munchkin) -> dict[str, str]:
    """By rule id, what the player must do: words that follow "must"."""
    owed = {}
    aside = ", the table's ruling aside" if counted_ranks(player) != player.ranks else ""
    if (excess := counted_ranks(player) - player.level) > 0:
        owed["powers.shed"] = f"shed {count(excess, 'Rank')} of Powers" + aside
    if (excess := len(limited_big_items(table, player)) - 1) > 0:
        owed["items.excess-big"] = f"shed {count(excess, 'Big Item')}"
    return owed


def remind(call: Call, players: Iterable[Munchkin]) -> None:
    for player in players:
        if owed := debts(call.table, player):
            call.say(f"{player} must {listed(owed.values())}.", *owed)

"""What one Zombie Settlers player has before them, and which of the table's moves are theirs."""

from referee.common.prose import count
from referee.games.settlers.rules.attack import exposure, is_short
from referee.games.settlers.rules.building import starting_piece
from referee.games.settlers.rules.rolling import roller, spell_cards
from referee.games.settlers.rules.scoring import ROAD, points
from referee.games.settlers.state import Settler, SettlersTable
from referee.live.phrases import Phrase, bad, good, muted, phrase
from referee.live.views import Figure, OwnView, your_turn


def own_view(table: SettlersTable, player: Settler) -> OwnView[Phrase]:
    """Its body is what the last roll gave the player, or took."""
    figures = (
        Figure("Points", points(table, player), note=f"a 7 costs {count(exposure(table, player), 'card')}"),
        Figure("Point cards", player.point_cards, "point"),
    )
    need, due = _moment(table, player)
    if due == "roll" and player not in (roller(table), table.current) and not (table.choice or starting_piece(table)):
        due = "own-roll"  # whoever was before may have forgotten theirs
    first = (due, "settle", "city", "road" if table.options.roads else "buy")
    bill = (f"paid:{player.id}", f"short:{player.id}") if player.owes and not is_short(table, player) else ()
    others = (*bill, "buy", "soldier") if bill else ("buy", "soldier", "progress", "longest")
    meets_the_need = bill[0] if bill and need == _your_bill(player) else ""
    return OwnView(need, first, others, figures, _by_the_roll(table, player), meets_the_need)


def _your_bill(player: Settler) -> str:
    return f"Your bill: {count(player.owes, 'card')}"


def _moment(table: SettlersTable, player: Settler) -> tuple[str, str]:
    if not table.hexes:
        return "Lay the board", "board"
    if table.over:
        return "Your final count" if player in (table.uncounted or table.tied_hands)[:1] else "", "count"
    if table.choice and player is table.current:
        return "Your choice of hex", "place"
    if due := starting_piece(table):
        return ("Your starting piece", "own-piece") if due[0] is player else ("", "roll")
    if is_short(table, player):
        return "Destroy a piece", "raze"
    if player.damage or player.missed_bill:
        return _your_bill(player), "roll"
    if table.road_in_doubt and ROAD.holder(table) is player:
        return "Is the Longest Road still yours?", "doubt"
    if player is roller(table) and not table.choice:
        return "Your roll" if player is table.current else f"Your roll, after {table.current}", "roll"
    return your_turn(table, player), "roll"


def _by_the_roll(table: SettlersTable, player: Settler) -> Phrase:
    owed = count(player.owes, "card")
    if table.roll and player.damage and (reasons := table.roll.bills.get(player.id)):
        return phrase(bad(f"You owe {owed}: "), muted("; ".join(reasons)))
    if player.damage or player.missed_bill:
        return phrase(bad(f"You still owe {owed}. "), _collected(table, player))
    return phrase(_collected(table, player), muted(f" The last 7 cost you {owed}.") if player.owes else "")


def _collected(table: SettlersTable, player: Settler) -> Phrase:
    if not (roll := table.roll):
        return () if player.owes else phrase(muted("What you collect and owe shows here."))
    if player.id in roll.bills:
        return phrase(good("Your bill is paid."))
    if cards := roll.production.get(player.id):
        return phrase(f"On the {roll.total} you collect ", good(spell_cards(cards)), ".")
    return phrase(muted(f"On the {roll.total} you {'owe' if roll.total == 7 else 'collect'} nothing."))


def whose(table: SettlersTable, verb: str) -> list[Settler] | None:
    return {"roll": [roller(table)], "place": [table.current]}.get(verb)

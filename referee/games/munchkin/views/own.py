"""What one Munchkin player has before them, and which of the table's moves are theirs."""

from referee.common.prose import listed
from referee.games.munchkin.offers.sex import sex_offer
from referee.games.munchkin.rules.character.excess import debts
from referee.games.munchkin.rules.character.monster_terms import open_questions
from referee.games.munchkin.rules.fight.death import looting_order
from referee.games.munchkin.rules.fight.running import attempts
from referee.games.munchkin.rules.fight_totals import totals
from referee.games.munchkin.state import Munchkin, MunchkinTable
from referee.games.munchkin.views.sheet import SheetView, sheet
from referee.live.views import Figure, OwnView, your_turn

_FIGHTING = ("kill", "run", "boost", "card")
_WAITING = {"killed": "Your reward", "met": "Before your fight"}
_MEDDLING = ("help", "boost-foe", "boost", "card")


def own_view(table: MunchkinTable, player: Munchkin) -> OwnView[SheetView]:
    own = sheet(table, player)
    figures = (
        Figure("Level", own.level, "level"),
        Figure("Gear", own.gear, "gear"),
        Figure("Strength", own.strength, note=own.sum),
    )
    is_losing = player in table.side and not totals(table).winning
    also = ("avoid", "monsters", "deal", "ability") if table.totals_count else ("loot", "zombie", "steal")
    need, first = _moment(table, player)
    late = f"waits:{player.id}"
    if any(pending.seat == player.id for pending in table.missed) and need in ("", your_turn(table, player)):
        return OwnView("Your Bad Stuff, from before", first, (late, *also), figures, own, due=late)
    is_done = table.has_fought and player is table.current and need == your_turn(table, player)
    due = "run" if is_losing else "next" if player.dead or is_done else ""
    return OwnView(need, first, (late, *also), figures, own, due=due)


def _moment(table: MunchkinTable, player: Munchkin) -> tuple[str, tuple[str, ...]]:
    turn = your_turn(table, player)
    usual = ("fight", "card", "sell", "next")
    if (sex := sex_offer(table, player)).waiting and sex.seat == player.id:
        return "A card asks your character's sex", ("sex", *(_FIGHTING if player in table.side else usual))
    if waiting := table.waiting_for(player):
        return _WAITING.get(waiting[0].cause, "Your Bad Stuff"), ("run", "card")
    if table.totals_count and player is table.side[0] and open_questions(table):
        return "A card has a question", ("answer", *_FIGHTING)
    if table.fight and table.fight.lost:
        owes_a_roll = any(attempt.owed and attempt.player is player for attempt in attempts(table))
        return ("Your roll: run!", ("run", "card")) if owes_a_roll else ("", ("card",))
    if player is table.victim:
        return "You are attacked", ("boost-foe", "run", "card")
    if player in table.side:
        return "Your fight", _FIGHTING
    if table.fight:
        return "", _MEDDLING
    if owed := debts(table, player):
        return f"You must {listed(owed.values())}", ("cards", *usual)
    if any(player in group for body in table.players if body.body for group in looting_order(table, body)):
        return "Your pick of the loot", ("loot", *usual)
    return turn, usual


def whose(table: MunchkinTable, verb: str) -> list[Munchkin] | None:
    return table.combatants if table.fight and verb in ("kill", "deal", "cancel") else None

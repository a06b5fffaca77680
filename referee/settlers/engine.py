"""The chapters of Zombie Settlers, plugged into the frame."""

from collections.abc import Mapping

from referee import seating
from referee.engine import Engine
from referee.language.verbs import gather
from referee.settlers import attack, board, building, cards, report, rolling, scoring, zombies
from referee.settlers.state import Call, Settler, SettlersTable


class SettlersEngine(Engine[SettlersTable, Settler]):
    table_type = SettlersTable
    seat_type = Settler
    verbs = gather(
        rolling.verbs, zombies.verbs, building.verbs, cards.verbs, attack.verbs, board.verbs, common=seating.verbs
    )
    chart_title = "Points and infested hexes"
    without: Mapping[str, str] = {"roads": "Roads are not entered in this game: the option roads brings them."}
    view = staticmethod(report.view)
    view_player = staticmethod(report.view_player)
    counts = staticmethod(report.counts)
    facts = staticmethod(report.facts)
    series = staticmethod(report.series)
    highlights = staticmethod(report.highlights)

    def open_after_end(self, table: SettlersTable, verb: str) -> bool:
        return super().open_after_end(table, verb) or (table.overrun and verb in ("cards", "point"))

    def end_turn(self, call: Call) -> None:
        attack.settle_bills(call)

    def start_turn(self, call: Call) -> None:
        table = call.table
        table.soldier_played = False
        if table.choice:
            call.say("The zombie that was waiting is not placed.", "zombies.place")
        table.roll, table.choice = None, []
        scoring.check_points(call)

    def step_out(self, call: Call, seat: Settler) -> bool:
        if seat is call.table.current:
            zombies.require_no_choice(call)
        if seat.gone:
            scoring.review_awards(call, after_razing=True)
            scoring.check_survivor(call)
        return False

    def after_move(self, call: Call) -> None:
        scoring.review_awards(call)
        scoring.check_points(call)
        if not call.table.overrun or call.bound.form.verb in ("cards", "point"):
            scoring.check_overrun(call)


ENGINE = SettlersEngine()

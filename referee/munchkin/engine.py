"""Munchkin's chapters, plugged into the frame."""

from collections.abc import Mapping

from referee import seating
from referee.engine import Engine
from referee.language.verbs import gather
from referee.munchkin import (
    abilities,
    death,
    debts,
    fights,
    items,
    killing,
    kin,
    levels,
    monsters,
    powers,
    report,
    running,
    selling,
    trading,
    zombies,
)
from referee.munchkin.character import traits
from referee.munchkin.standing import standing
from referee.munchkin.state import Call, Munchkin, MunchkinTable

_CHAPTERS = (
    levels,
    monsters,
    fights,
    killing,
    running,
    death,
    items,
    trading,
    selling,
    kin,
    powers,
    abilities,
    zombies,
)


class MunchkinEngine(Engine[MunchkinTable, Munchkin]):
    table_type = MunchkinTable
    seat_type = Munchkin
    verbs = gather(*(chapter.verbs for chapter in _CHAPTERS), common=seating.verbs)
    chart_title = "Levels"
    without: Mapping[str, str] = {
        "mojos": "Mojos and Powers are not in this game: munchkin-zombies has them, and its option mixed adds Races.",
        "races": selling.NO_RACES,
        "zombies": "Nobody turns into a zombie in this game: that is the ruleset zombie-munchkin.",
    }
    view = staticmethod(report.view)
    view_player = staticmethod(report.view_player)
    counts = staticmethod(report.counts)
    facts = staticmethod(report.facts)
    highlights = staticmethod(report.highlights)

    def series(self, table: MunchkinTable) -> dict[int | str, int]:
        return {player.id: player.level for player in table.players}

    def actor(self, table: MunchkinTable) -> Munchkin:
        return table.side[0] if table.fight else table.current

    def end_turn(self, call: Call) -> None:
        """A bystander who steps away in their own turn passes it on without ending the fight."""
        if call.table.current.plays or call.bound.form.verb not in ("away", "leave"):
            fights.require_no_fight(call)

    def start_turn(self, call: Call) -> None:
        death.bring_back_the_dead(call)
        for player in call.table.players:
            player.sold_double = False

    def step_out(self, call: Call, seat: Munchkin) -> bool:
        if seat in call.table.combatants:
            fights.require_no_fight(call)
        return False

    def after_move(self, call: Call) -> None:
        table = call.table
        for player in table.players:
            items.put_down_unusable(call, player)
        if table.fight:
            running.close_if_all_have_run(call)
        if table.fight:
            fights.dismiss_helpers(call)
            if not table.fight.lost and _totals(call.before()) != _totals(table):
                fights.announce(call)
        if call.bound.form.verb in ("next", "turn", "first", "fight", "attack"):
            debts.remind(call, table.players)
        levels.check_for_winners(call)
        for trait in traits(table, table.current):
            trait.ends_game(call)


def _totals(table: MunchkinTable) -> object:
    if not table.fight:
        return None
    now = standing(table)
    return now.sums, now.lead


ENGINE = MunchkinEngine()

"""The chapters of The Walking Dead, plugged into the engine."""

from referee.common.errors import Invalid
from referee.engine import card_verb
from referee.engine.common_verbs import COMMON
from referee.engine.plugin import Engine
from referee.games.walking_dead import report
from referee.games.walking_dead.rules import combat, endings, events, heroes, places, rounds, turns, walkers
from referee.games.walking_dead.state import Call, Survivor, WalkingDeadTable
from referee.language.verbs import gather

_CHAPTERS = (rounds, turns, combat, walkers, heroes, places, events, endings, card_verb)


class WalkingDeadEngine(Engine[WalkingDeadTable, Survivor]):
    table_type = WalkingDeadTable
    seat_type = Survivor
    verbs = gather(*(chapter.verbs for chapter in _CHAPTERS), common=COMMON)
    chart_title = "Decks and walkers"
    cautions = ("events.play", "death.replace")
    set_up_options = ("deck",)
    acts = {"hero": heroes.what_a_hero_is}
    set_up = staticmethod(places.empty_map)
    table_json = staticmethod(report.table_json)
    player_json = staticmethod(report.player_json)
    counts = staticmethod(report.counts)
    choices = staticmethod(report.choices)
    opener_of = staticmethod(rounds.leader_in)
    facts = staticmethod(report.facts)
    series = staticmethod(report.series)
    highlights = staticmethod(report.highlights)

    def open_after_end(self, table: WalkingDeadTable, verb: str) -> bool:
        return super().open_after_end(table, verb) or verb == "goal"

    def options_changed(self, call: Call) -> None:
        table = call.table
        if table.round > table.options.rounds:
            raise Invalid(f"It is round {table.round} already, so the game can't end after {table.options.rounds}.")
        for hero in (player.hero for player in table.players if player.hero):
            if not hero.life and not table.options.survive_at_zero:
                raise Invalid(f"{hero} is alive at 0 life, which needs survive-at-zero.")

    def start_turn(self, call: Call) -> None:
        if call.table.phase == "combat":
            call.table.phase = "turns"

    def step_out(self, call: Call, seat: Survivor) -> bool:
        rounds.step_out(call, seat)
        return True

    def after_move(self, call: Call) -> None:
        walkers.deal_out(call)
        endings.check_losses(call)


ENGINE = WalkingDeadEngine()

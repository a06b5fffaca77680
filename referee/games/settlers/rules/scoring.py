"""Points, the two awards, and the three endings."""

from collections.abc import Callable
from dataclasses import dataclass

from referee.common.prose import Term, listed, spell_sum, total
from referee.games.settlers.rules.roads import road_length
from referee.games.settlers.state import Call, Settler, SettlersTable


@dataclass(frozen=True)
class Award:
    field: str
    title: str
    least: int
    measure: Callable[[SettlersTable, Settler], int]
    rule: str
    passing_rule: str

    def holder(self, table: SettlersTable) -> Settler | None:
        seat = getattr(table, self.field)
        return None if seat is None else table.seat(seat)

    def hand_to(self, call: Call, player: Settler | None, rule: str) -> None:
        if player is not self.holder(call.table):
            setattr(call.table, self.field, player and player.id)
            call.say(f"{player or 'Nobody'} has the {self.title} now.", rule)

    def review(self, call: Call, *, after_razing: bool = False) -> None:
        """The holder keeps it while tied for the most. A piece destroyed passes it on in turn order;
        otherwise only a sole leader takes it. Stepping away keeps it, but can't win it."""
        table = call.table
        holder = self.holder(table)
        rivals = [p for p in table.players if p.plays or (p is holder and not p.out)]
        scores = {player.id: self.measure(table, player) for player in rivals}
        top = max([self.least, *scores.values()])
        leaders = [p for p in table.clockwise(holder or table.current) if scores.get(p.id) == top]
        if holder in leaders:
            return
        if after_razing and holder:
            self.hand_to(call, leaders[0] if leaders else None, self.passing_rule)
        else:
            self.hand_to(call, leaders[0] if len(leaders) == 1 else None, self.rule)


ROAD = Award("longest_road", "Longest Road", 5, road_length, "score.road", "score.road-razed")
ARMY = Award("largest_army", "Largest Army", 3, lambda table, player: player.soldiers, "score.army", "end.eliminated")


def review_awards(call: Call, *, after_razing: bool = False) -> None:
    ARMY.review(call, after_razing=after_razing)
    holder = ROAD.holder(call.table)
    if call.table.options.roads:
        ROAD.review(call, after_razing=after_razing)
    elif holder and (holder.out or holder.gone):
        ROAD.hand_to(call, None, "end.eliminated")


def point_terms(table: SettlersTable, player: Settler) -> list[Term]:
    terms = [
        Term("settlements", table.count(player, "settlement")),
        Term("cities", 2 * table.count(player, "city")),
        Term("point cards", player.point_cards),
        *(Term(award.title, 2) for award in (ROAD, ARMY) if award.holder(table) is player),
    ]
    return [term for term in terms if term.value]


def points(table: SettlersTable, player: Settler) -> int:
    return total(point_terms(table, player))


def check_points(call: Call) -> None:
    table = call.table
    player, terms = table.current, point_terms(table, table.current)
    if total(terms) >= table.options.points and not player.out:
        call.finish([player], f"{player} wins with {total(terms)} points: {spell_sum(terms)}.", "end.points")


def check_survivor(call: Call) -> None:
    left = [player for player in call.table.players if not player.out]
    if len(left) == 1:
        call.finish(left, f"{left[0]} is the last one left, and wins.", "end.survivor")


def check_overrun(call: Call) -> None:
    """After an overrun this runs again, so that the winners follow the cards that are revealed."""
    table = call.table
    if not table.overrun and (table.over or not table.hexes or table.clean):
        return
    table.overrun, table.choice = True, []
    most = max((points(table, player) for player in table.present), default=0)
    winners = [player for player in table.present if points(table, player) == most]
    how = f"with {most} points"
    if len(winners) > 1 and all(player.cards is not None for player in winners):
        cards = max(player.cards or 0 for player in winners)
        winners = [player for player in winners if player.cards == cards]
        how += f" and {cards} cards"
    table.finish(winners, "")
    verdict = f"{listed(winners)} {'tie' if len(winners) > 1 else 'wins'} {how}"
    if table.uncounted:
        table.ending = f"The island is overrun. Unless victory point cards are shown, {verdict}."
    elif table.tied_hands:
        table.ending = f"The island is overrun. {verdict}, unless one holds more resource cards."
    else:
        table.ending = f"The island is overrun. {verdict}."
    call.say(table.ending, "end.overrun", "end.hidden-points", in_view=not table.is_decided)

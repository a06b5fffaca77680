"""What one Walking Dead player has before them, and which of the table's moves are theirs."""

from typing import NamedTuple

from referee.common.prose import listed
from referee.games.walking_dead.offers.counts import sharers
from referee.games.walking_dead.rules.combat import attackers
from referee.games.walking_dead.rules.heroes import can_heal
from referee.games.walking_dead.state import SUPPLIES, Survivor, WalkingDeadTable
from referee.games.walking_dead.views.table import HeroView, attack_line, hero_view, warnings
from referee.live.phrases import Phrase, phrase, warning
from referee.live.views import Figure, OwnView, your_turn


class OwnHero(NamedTuple):
    hero: HeroView | None
    place: str
    attacks: list[Phrase]  # those that it can still make this round, with their odds
    healing: Phrase  # who else may still heal, before anybody ends the round
    warnings: str  # those for its own place first


def own_view(table: WalkingDeadTable, player: Survivor) -> OwnView[OwnHero]:
    figures, place = [], ""
    if hero := player.hero:
        figures = [Figure("Life", hero.life, "life"), *(Figure(s.title(), getattr(hero, s), s) for s in SUPPLIES)]
        place = f"at the {hero.place}" if hero.place else "off the map"
    attacks = [attack_line(seat, plan) for seat, plan in attackers(table) if seat is player and not table.swarmed]
    hurt = [other for other in table.present if other is not player and _may_heal(table, other)]
    healing = phrase(warning(f"{listed(hurt)} may still heal.")) if hurt else ()
    also: list[str] = ["done", *(["next"] if _attacks_are_left(table) else []), "places"]
    if table.phase == "turns":  # four are as many as fit
        also = ["move-another", "trade", "done" if table.by_hand else "places"]
        also += ["next"] if player is table.current else []
    need, first = _moment(table, player, bool(attacks))
    return OwnView(
        need,
        first,
        also,
        figures,
        OwnHero(hero_view(player), place, attacks, healing, warnings(table, hero.place if hero else None)),
    )


def _moment(table: WalkingDeadTable, player: Survivor, can_attack: bool) -> tuple[str, tuple[str, ...]]:
    hero, leads = player.hero, player is table.leader
    if table.over:
        return "", ()
    if player in sharers(table):
        return f"Share {table.where(player).waiting} damage", ("wound", "share")
    if leads and table.mapped and any(map(table.awaits_placing, table.present)):
        return "Place the heroes", ("set-up", "move", "move-another")
    if not table.tracked:
        wants_a_hero = not hero and any(other.hero for other in table.players)
        return "Set up your hero" if wants_a_hero else "", ("set-up", "go-on", "attack")
    if not hero:
        return "Set up your hero", ("set-up",)
    if table.phase == "turns":
        turn = your_turn(table, player)
        return turn, ("go-on", "move", "draw", "event") if turn else ("trade", "event")
    if table.phase == "combat":
        return "Your attack" if can_attack else "", ("attack",) if _attacks_are_left(table) else ("next",)
    return ("You may heal", ("heal", "go-on")) if _may_heal(table, player) else ("", ("go-on",))


def _may_heal(table: WalkingDeadTable, player: Survivor) -> bool:
    return table.phase == "rest" and bool(player.hero and can_heal(player.hero))


def _attacks_are_left(table: WalkingDeadTable) -> bool:
    return table.phase == "combat" and not table.swarmed and bool(attackers(table))


def whose(table: WalkingDeadTable, verb: str) -> list[Survivor] | None:
    return (sharers(table) or None) if verb == "prevent" else None

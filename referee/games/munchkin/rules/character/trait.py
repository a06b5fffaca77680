"""Everything that one card, an option or zombiehood changes about a player now.

Combat, running, selling and Items ask a player's traits; none of them asks which ruleset is on.
"""

from dataclasses import dataclass

from referee.common.prose import Term
from referee.games.munchkin.state import Call, Item, Monster, Munchkin, MunchkinTable

Objection = tuple[str, str]  # a rule, and why it forbids the move


@dataclass(frozen=True)
class Trait:
    label: str
    rule: str
    is_a_monsters: bool = False
    bonus: int = 0
    run: int = 0
    hands: int = 0
    wins_ties: bool = False
    any_big: bool = False
    more_big: int = 0
    more_in_hand: int = 0
    ignores: tuple[str, ...] = ()  # `level`, `bonuses`, or sorts of card that give nothing
    counts_only: tuple[str, ...] = ()  # sorts of Item
    unhelped: bool = False
    may_not_help: bool = False
    may_not_sell: bool = False
    # Of a monster that the player faces.
    monster: int = 0
    treasure: int = 0
    levels: int = 0
    spares: bool = False
    never_escapes: bool = False
    always_escapes: bool = False
    levels_as_helper: bool = False
    abilities: tuple[str, ...] = ()

    def strength(self, table: MunchkinTable, player: Munchkin) -> list[Term]:
        return [Term(self.label, self.bonus, self.rule)]

    def forbids(self, player: Munchkin, action: str) -> Objection | None:
        """`action` is "sell", "race" or "boost"."""
        return (
            (self.rule, f"{self.label} lets {player} sell nothing.") if self.may_not_sell and action == "sell" else None
        )

    def cannot_use(self, player: Munchkin, item: Item) -> Objection | None:
        return None

    def admit(self, call: Call, player: Munchkin, item: Item) -> None:
        """An Item is about to be put in front of the player."""

    def refuses_help(self, player: Munchkin, helper: Munchkin, would_win: bool) -> Objection | None:
        return None

    def compels_help(self) -> bool:
        """Whether someone who may help this player, and would win the fight, has to."""
        return False

    def let_go_by(self, monster: Monster) -> Objection | None:
        return None

    def on_death(self, call: Call, player: Munchkin) -> None:
        """The player has just died, and the body is laid out."""

    def ends_game(self, call: Call) -> None:
        """Asked after every move."""

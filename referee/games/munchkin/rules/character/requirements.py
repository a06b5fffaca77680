"""Requirements that several chapters share."""

from referee.common.errors import Invalid
from referee.games.munchkin.options import Part
from referee.games.munchkin.rules.character.strength import can, owner_of, traits
from referee.games.munchkin.state import Call, Munchkin

NO_RACES = "Races and Classes are not in this game: the option mixed brings them."


def require_alive(call: Call, player: Munchkin) -> None:
    call.require(not player.dead, "death.dead", f"{player} is dead until the next turn starts.")


def require_unlocked(call: Call, player: Munchkin, doing: str) -> None:
    call.require(player not in call.table.combatants, "combat.locked", f"{player} can't {doing} during a fight.")
    if player in call.table.side:
        require_undecided(call)


def require_undecided(call: Call) -> None:
    """For a move that would change a fight's totals or sides."""
    lost = call.table.open_fight().lost
    call.require(not lost, "run.committed", "The running has begun, so the fight is lost and its totals are final.")


def require_permitted(call: Call, player: Munchkin, action: str) -> None:
    for trait in traits(call.table, player):
        if objection := trait.forbids(player, action):
            call.require(False, *objection)


def require_ability(call: Call, player: Munchkin, ability: str) -> str:
    """Returns the rule to cite for any misuse of the ability."""
    trait = owner_of(call.table, ability)
    if not call.table.has(Part.RACES):
        raise Invalid(f"That is a {trait.label}'s ability. {NO_RACES}")
    call.require(can(call.table, player, ability), trait.rule, f"{player} is no {trait.label}.")
    call.cite(trait.rule)
    return trait.rule

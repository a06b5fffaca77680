"""What the cards in play make of one monster: its strength and rewards, and what the table has to say about it."""

from collections.abc import Iterator, Sequence

from referee.cards.abilities.tree import Effect, If
from referee.common.prose import Term
from referee.games.munchkin.cards.notation import NOTATION
from referee.games.munchkin.rules.character.conditions import Scene
from referee.games.munchkin.rules.character.modifiers import changes
from referee.games.munchkin.rules.character.strength import Source, answered, source_of, sources, trait_of
from referee.games.munchkin.rules.character.trait import Trait
from referee.games.munchkin.state import Monster, Munchkin, MunchkinTable


def towards(table: MunchkinTable, monster: Monster, player: Munchkin) -> Trait:
    """What the monster's own card says, for this player."""
    return trait_of(Scene(table, player, table.side, monster), source_of(monster))


def added_to(table: MunchkinTable, monster: Monster, side: Sequence[Munchkin], field: str) -> Iterator[Term]:
    """To its `monster` strength, `treasure` or `levels`. Each step counts once, for whichever of the side it fits."""
    shared: list[tuple[Source, Sequence[Munchkin]]] = [(source_of(monster), side)]
    shared += [(source_of(dungeon), side) for dungeon in table.dungeons]
    held = [(each, [player]) for player in side for each in sources(table, player) if each.card in player.cards]
    for source, players in (*shared, *held):
        for step in source.steps:
            amounts = (getattr(trait_of(Scene(table, each, side, monster), source, [step]), field) for each in players)
            if amount := max(amounts, key=abs, default=0):
                yield Term(_why(step) if source.card is monster else source.label, amount, source.rule)


def _why(step: Effect) -> str:
    if isinstance(step, If):
        return f"if {' and '.join(map(NOTATION.tell_clause, step.clauses))}"
    return "for its card's terms"


def open_questions(table: MunchkinTable) -> list[str]:
    """Those that would change the fight's numbers, oldest first."""
    asked: dict[str, None] = {}

    def noting(question: str) -> bool:
        asked.setdefault(question)
        return answered(table)(question)

    for player in table.combatants:
        scene = Scene(table, player, table.side)
        for step in (step for source in sources(table, player) for step in source.steps):
            list(changes(scene, step, noting))
    return [question for question in asked if question not in table.open_fight().answers]

"""What is said at a Walking Dead table, where it is more than a verb in the third person."""

import re
from collections.abc import Iterator

from referee.cards.abilities.tree import Act
from referee.games.walking_dead.cards.notation import PLACE_KEYS, read_do
from referee.games.walking_dead.state import PLACES, Survivor, WalkingDeadTable

WHERE = r"(?:the )?(prison|city|town|highway|farm|here|equipment|ammo|allies|ally|food)(?: deck| location| place)?"
_MOVES = {
    rf"is (?:at|in|on) {WHERE}": r"at \1",
    rf"goes to {WHERE}": r"move \1",
    rf"(?:there (?:is|are) )?([0-9]+) walkers? (?:at|in|on) {WHERE}": r"walkers \2 \1",
    rf"{WHERE} has ([0-9]+) walkers?": r"walkers \1 \2",
    rf"{WHERE} has ([0-9]+) cards?(?: left)?": r"deck \1 \2",
    r"(?:takes|loses) ([0-9]+) (?:damage|wounds?|life|lives)": r"wound \1",  # while damage waits to be shared
    r"eats(?: 1)?(?: food)?": "heal",
    r"(?:the )?walkers attack": "swarm",
}


def moves_said(table: WalkingDeadTable, player: Survivor, said: str) -> Iterator[str]:
    """What an event card could say in one step can be said too."""
    yield from (found.expand(move) for pattern, move in _MOVES.items() if (found := re.fullmatch(pattern, said)))
    if (drawn := re.fullmatch(r"draws? ([0-9]+) (\w+)", said)) and player.hero and player.hero.place:
        resource = table.where(player).resource
        yield from [f"draw +{drawn[1]}"] if drawn[2].replace("ally", "allies") == resource else []
    from referee.games.walking_dead.cards.reader import READER  # the app starts without it

    step, *more = READER.event_in(said)
    if isinstance(step, Act) and not more and not ((do := read_do(step.words)).whom or do.die):
        places = [do.move.values[key] for key in PLACE_KEYS if key in do.move.values]
        yield from [step.words] if set(places) <= set(PLACES) else []

"""What is said at a Walking Dead table, where it is more than a verb in the third person."""

import re
from collections.abc import Iterator

from referee.games.walking_dead.event_text import steps_in
from referee.games.walking_dead.event_words import WHERE

_MOVES = {
    rf"is (?:at|in|on) {WHERE}": r"at \1",
    rf"goes to {WHERE}": r"move \1",
    r"draws? ([0-9]+) (?:food|ammo|ally|allies)": r"draw +\1",
    rf"(?:there (?:is|are) )?([0-9]+) walkers? (?:at|in|on) {WHERE}": r"walkers \2 \1",
    rf"{WHERE} has ([0-9]+) walkers?": r"walkers \1 \2",
    rf"{WHERE} has ([0-9]+) cards?(?: left)?": r"deck \1 \2",
    r"(?:takes|loses) ([0-9]+) (?:damage|wounds?|life|lives)": r"wound \1",  # while damage waits to be shared
    r"(?:the )?walkers attack": "swarm",
}


def moves_said(said: str) -> Iterator[str]:
    """What an event card could say in one step can be said too."""
    yield from (found.expand(move) for pattern, move in _MOVES.items() if (found := re.fullmatch(pattern, said)))
    if (step := steps_in(said)) and ";" not in step and not step.startswith(("say ", "each ", "if ", "leader ")):
        yield step

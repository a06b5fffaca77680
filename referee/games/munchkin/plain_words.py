"""What is said at a Munchkin table, where it is more than a verb in the third person."""

import re
from collections.abc import Iterator

from referee.games.munchkin.character_cards import names_of
from referee.language.names import fold
from referee.language.words import quoted

_MOVES = {
    r"levels up": "level +1",
    r"wins the fight|kills the [^0-9]+": "kill",
    r"(?:is|gets) caught": "caught",
    r"helps [^0-9]+": "help",
    r"helps (?:[^0-9]+ )?for ([0-9]+)(?: treasures?)?": r"help treasure=\1",
}


def moves_said(said: str) -> Iterator[str]:
    if found := re.fullmatch(r"(?:is|becomes) (?:now )?1 (.+)", said):
        yield from (f"{kind} {quoted(found[1])}" for kind in ("race", "class") if found[1] in map(fold, names_of(kind)))
    yield from (found.expand(move) for pattern, move in _MOVES.items() if (found := re.fullmatch(pattern, said)))

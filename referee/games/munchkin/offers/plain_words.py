"""What is said at a Munchkin table, where it is more than a verb in the third person."""

import re
from collections.abc import Iterator

from referee.games.munchkin.rules.in_play.character_cards import names_of
from referee.games.munchkin.state import Munchkin, MunchkinTable
from referee.language.names import fold
from referee.language.words import quoted

_MOVES = {
    r"levels up": "level +1",
    r"wins the fight": "kill",
    r"(?:is|gets) caught": "caught",
}


def moves_said(table: MunchkinTable, player: Munchkin, said: str) -> Iterator[str]:
    if found := re.fullmatch(r"(?:is|becomes) (?:now )?1 (.+)", said):
        yield from (f"{kind} {quoted(found[1])}" for kind in ("race", "class") if found[1] in map(fold, names_of(kind)))
    moves = _MOVES | (_in_this_fight(table) if table.fight else {})
    yield from (found.expand(move) for pattern, move in moves.items() if (found := re.fullmatch(pattern, said)))


def _in_this_fight(table: MunchkinTable) -> dict[str, str]:
    """Whom a sentence names has to be the fighter, or the only monster."""
    fighter, monsters = re.escape(fold(table.side[0].name)), table.open_fight().monsters
    moves = {f"helps {fighter}": "help", rf"helps (?:{fighter} )?for ([0-9]+)(?: treasures?)?": r"help treasure=\1"}
    if len(monsters) == 1:
        name = fold(monsters[0].name)
        moves[f"kills (?:the )?(?:{'|'.join(map(re.escape, ['monster', name, *name.split()]))})"] = "kill"
    return moves

"""Whether an effect has anything to act on, without carrying it out."""

import re
from collections.abc import Callable

from referee.cards.abilities.tree import Act, Effect, Say, acts_in, parts_of
from referee.games.munchkin.cards.notation import DEEDS, NAME, in_words
from referee.games.munchkin.cards.traits import any_among
from referee.games.munchkin.rules.character.sorts import SORT, sort_called
from referee.games.munchkin.state import Munchkin, MunchkinTable

TAKING = rf"(?:lose|give) (?:\w+ )?({SORT})(?: to .*)?"


def comes_to_something(table: MunchkinTable, player: Munchkin, effect: Effect, answer: Callable[[str], bool]) -> bool:
    """For “…if you can't”. Only the table can tell for what the referee doesn't see."""
    for part in sorted(parts_of(effect), key=lambda part: isinstance(part, Say)):
        words = part.words if isinstance(part, Act) else ""
        if taking := re.fullmatch(TAKING, words):
            is_there = bool(sort_called(taking[1]).cards(player))
        elif re.fullmatch(r"lose [0-9]+g", words):
            is_there = bool(player.items)
        else:
            is_there = not isinstance(part, Say) or answer(f"you can {in_words([part])}")
        if is_there:
            return True
    return False


def is_on_offer(table: MunchkinTable, side: Effect) -> bool:
    """Not a side of a choice that names a monster which isn't there."""
    monsters = [monster.name for monster in table.fight.monsters] if table.fight else []
    named = (re.fullmatch(rf"(?:kill|remove) {NAME}.*", act.words) for act in acts_in([side]))
    return all(any_among([found[1]], monsters) for found in named if found)


def has_work(table: MunchkinTable, effect: Effect) -> bool:
    """Whether a card that is held back for its moment could be played now."""
    is_there = {
        "fight": table.totals_count,
        "roll": bool(table.last_rolls),
        "escape": bool(table.fight) or any(pending.cause == "caught" for pending in table.pending),
        "curse": any(player.curses for player in table.players),
    }
    deeds = [deed.term.tags for act in acts_in([effect]) if (deed := DEEDS.get(act.words))]
    return any("idle" not in tags and all(is_there.get(tag, True) for tag in tags) for tags in deeds)

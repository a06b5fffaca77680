"""What using equipment does, as a move records it: `cancel 1`, `life +2 and discard this`."""

import re
from functools import lru_cache
from typing import NamedTuple

from referee.common.errors import Invalid
from referee.games.walking_dead.state import Equipment

_RECORDED = re.compile(
    r"(?:cancel ([0-9]{1,4})|(anybody )?((?:life|food|allies|ammo) \+[0-9]{1,4}))?(?: and )?(discard this)?"
)


class Use(NamedTuple):
    is_spent: bool  # it is discarded
    cancels: int  # damage. Its words may go on to a condition, so it is only ever offered, with those words in view
    gains: tuple[str, ...]  # as moves with no player
    is_for_anybody: bool  # who stands there

    @property
    def heals(self) -> bool:
        return any(gain.startswith("life ") for gain in self.gains)

    def __str__(self) -> str:
        deed = f"cancels {self.cancels} damage" if self.cancels else ", ".join(self.gains)
        if self.is_spent:
            return f"{deed or 'by hand'}, one use"
        return deed or "a reminder"


@lru_cache(maxsize=256)
def understood(words: str) -> str:
    """As it is recorded, whether it is that already or a card's own words. Empty if they offer nothing."""
    if _RECORDED.fullmatch(words):
        return words
    from referee.cards.reading.body import meaning_of  # the app starts without the reader
    from referee.cards.reading.grammar import grammar_of

    return meaning_of(grammar_of("walking_dead"), words, "use") or ""


def use_in(recorded: str) -> Use:
    if not (found := _RECORDED.fullmatch(recorded)):
        raise Invalid(f"“{recorded}” is no use of equipment.")
    return Use(bool(found[4]), int(found[1] or 0), (found[3],) if found[3] else (), bool(found[2]))


def use_of(card: Equipment) -> Use:
    """Equipment that was entered with only a reminder is offered by what that says."""
    return use_in(card.does or understood(card.text))


def can_cancel(card: Equipment) -> int:
    """The damage, in this round."""
    return 0 if card.has_shielded else use_of(card).cancels

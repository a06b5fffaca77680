"""What the words on equipment say that it does: “Discard to heal 2 life”, “Prevent 1 damage each round”."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from referee.common.errors import Invalid
from referee.common.prose import counted
from referee.games.walking_dead.cards.event_steps import recorded
from referee.games.walking_dead.cards.event_words import doings_in
from referee.games.walking_dead.state import Equipment
from referee.language.names import fold

_DISCARD = r"discard(?: this(?: card| item)?| it)?"
DISCARD_TO = rf"{_DISCARD}(?: to|:) "
_ONE_USE = r"(?:use once|usable once|(?:1|single)[ -]use)(?: only)?"
_SPENT_FIRST = re.compile(rf"^{DISCARD_TO}|^{_ONE_USE}[.,:] ")
_SPENT_AFTER = re.compile(rf"(?:[.,;](?: and| then)?| and| then) (?:{_DISCARD}(?: after use)?|{_ONE_USE})$")
_A_CONDITION = re.compile(r"\b(?:if|when|whenever|unless|until|rolls?|on [0-9]|after [0-9]|end of|times|uses)\b")
_FOR_ANYBODY_THERE = re.compile(r" (?:to|for|on) (?:1|any) hero (?:(?:in|at) your (?:location|place)|here)$")
_PROTECTS = re.compile(
    r"(?:once (?:per|1|each) (?:round|combat)[,:]? )?(?:you (?:may )?)?(?:"
    r"(?:prevents?|ignores?|blocks?|absorbs?|cancels?|stops?) (?:the first |up to )?([1-9]) (?:points? of )?damage"
    r"|reduces? (?:the |all |any )?damage(?: (?:you take|taken))?(?: from walkers)? by ([1-9])\b"
    r"|(?:take|suffer)s? ([1-9]) (?:less|fewer) damage)"
)


class Use(NamedTuple):
    is_spent: bool  # it is discarded
    cancels: int  # damage. Its words may go on to a condition, so it is only ever offered, with those words in view
    gains: tuple[str, ...]  # as moves with no player; none, unless it is spent, and all gains for one hero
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
def use_of(text: str) -> Use:
    words = counted(fold(text)).rstrip(".")
    deed = _SPENT_FIRST.sub("", words)
    if not _A_CONDITION.search(deed):  # as in “On a 1, discard it”
        deed = _SPENT_AFTER.sub("", deed)
    is_spent = deed != words
    if protects := _PROTECTS.match(deed):
        return Use(is_spent, int(next(filter(None, protects.groups()))), (), False)
    deed, is_for_anybody = _FOR_ANYBODY_THERE.subn("", deed)
    return Use(is_spent, 0, _gains_in(deed) if is_spent else (), bool(is_for_anybody))


def can_cancel(card: Equipment) -> int:
    """The damage, in this round."""
    return 0 if card.has_shielded else use_of(card.text).cancels


def _gains_in(deed: str) -> tuple[str, ...]:
    with suppress(Invalid):
        doings = doings_in(deed)
        if all(do.is_the_players_own and not do.die and do.move.values["amount"].number > 0 for do in doings):
            return tuple(recorded([do]) for do in doings)
    return ()

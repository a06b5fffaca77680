"""Cutting a card's reminders until it fits in one move."""

from referee.cards.abilities.notation import recorded
from referee.cards.abilities.tree import Say
from referee.cards.card import Card
from referee.common import limits
from referee.games.munchkin.box.kinds import EFFECTS, steps_of, words_of_a_detail
from referee.language.words import quoted

# What a move may need besides the card: `force`, a player in quotes, the verb, the card's name, and a target.
_ROOM = limits.LONG_MOVE - 2 * (limits.PLAYER_NAME + 2 * limits.NAME) - 40


def _excess(details: dict[str, str]) -> int:
    return sum(len(word) + 1 for word in details.values()) - _ROOM


def fitted(card: Card) -> Card:
    """Its own reminder goes first, and then the last reminders among its effects."""
    details = dict(card.details)
    if _excess(details) <= 0:
        return card
    if "text" in details:
        kept = words_of_a_detail(details["text"])[: -_excess(details) - 1].rstrip()
        details["text"] = kept and f"text={quoted(kept + '…')}"
    for key in [key for key in EFFECTS if details.get(key)]:
        steps = list(steps_of(card, key))
        while _excess(details) > 0 and steps:
            del steps[max((n for n, step in enumerate(steps) if isinstance(step, Say)), default=-1)]
            details[key] = f"{key}={quoted(recorded(steps or [Say('See the card')]))}"
    return card._replace(details={key: word for key, word in details.items() if word or not card.details[key]})

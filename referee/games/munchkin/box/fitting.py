"""Cutting a card's reminders until it fits in one move."""

from referee.cards.card import Card
from referee.common import limits
from referee.games.munchkin.box.kinds import EFFECTS
from referee.games.munchkin.cards.model import is_reminder, recorded
from referee.games.munchkin.cards.reading import read
from referee.language.words import quoted

# What a move may need besides the card: `force`, a player in quotes, the verb, the card's name, and a target.
_ROOM = limits.LONG_MOVE - 2 * (limits.PLAYER_NAME + 2 * limits.NAME) - 40


def _excess(details: dict[str, str]) -> int:
    return sum(len(word) + 1 for word in details.values()) - _ROOM


def _text_in(word: str) -> str:
    text = word.partition("=")[2][1:-1]
    for mark in '"“”„':
        text = text.replace(mark * 2, mark)
    return text


def fitted(card: Card) -> Card:
    """Its own reminder goes first, and then the last reminders among its effects."""
    details = dict(card.details)
    if _excess(details) <= 0:
        return card
    if "text" in details:
        kept = _text_in(details["text"])[: -_excess(details) - 1].rstrip()
        details["text"] = kept and f"text={quoted(kept + '…')}"
    for key in [key for key in EFFECTS if details.get(key)]:
        steps = list(read(_text_in(details[key])))
        while _excess(details) > 0 and (reminders := [n for n, step in enumerate(steps) if is_reminder(step)]):
            del steps[reminders[-1]]
            details[key] = f"{key}={quoted(recorded(steps))}" if steps else ""
    return card._replace(details={key: word for key, word in details.items() if word or not card.details[key]})

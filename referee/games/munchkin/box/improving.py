"""Reading again the words of a card that an older reader has read, unless its owner has corrected it."""

from referee.cards.abilities.tree import applies_nothing, reminders_in
from referee.cards.card import Card
from referee.games.munchkin.box.kinds import EFFECTS, READER_VERSION, steps_of, words_of_a_detail

_WORDED = (*EFFECTS, "text")


def improved(card: Card) -> Card:
    is_outdated = 0 < card.origin.reader < READER_VERSION
    words = card.origin.text.replace(card.name, "", 1) if is_outdated else _left_by_release_1_1(card)
    if not words:
        return card
    from referee.cards.reading.face import face_of  # the app starts without the reader
    from referee.games.munchkin.box.faces import card_of

    kept = {key: word for key, word in card.details.items() if key not in _WORDED}
    again = card_of(face_of("munchkin", card.name, f": {words}"), card.kind, kept, guessing=False)
    if is_outdated:
        return card._replace(details=again.details, origin=again.origin._replace(text=card.origin.text))
    key = "bad" if card.kind == "monster" else "does"
    if applies_nothing(steps_of(again, key)):
        return card
    others = {own: word for own, word in card.details.items() if own != "text" or key == "bad"}
    return card._replace(details=others | {own: again.details[own] for own in (key, "text") if own in again.details})


def _left_by_release_1_1(card: Card) -> str:
    """That box kept no printed words, but these reminders were offered in play: an escape, a Curse's end, a bite."""
    if card.origin.text or "does" in card.details:
        return ""
    if card.kind == "monster" and (steps := steps_of(card, "bad")) and applies_nothing(steps):
        return f"Bad Stuff: {'. '.join(reminders_in(steps))}"
    is_offered = card.kind == "curse" or card.details.get("once") == "once=0"
    return words_of_a_detail(card.details.get("text", "")) if is_offered else ""

"""The cards that a rules question is about, as pages beside the rules."""

from referee.cards.box.box import Box
from referee.cards.card import Card
from referee.cards.search import starts, words_in
from referee.rulebook.book import BOX, Rule

_MOST = 5
_SHORTEST = 3  # letters


def cards_in(question: str, box: Box) -> list[Card]:
    """Those that it names in full, the longest name first; else those whose names it begins."""
    words = words_in(question)
    spaced, cards = f" {' '.join(words)} ", list(box.cards.values())
    named = [card for card in cards if (name := words_in(card.name)) and f" {' '.join(name)} " in spaced]
    if named or len("".join(words)) < _SHORTEST:
        return sorted(named, key=lambda card: -len(card.name))[:_MOST]
    return sorted((card for card in cards if starts(words, card.name)), key=lambda card: -card.played)[:_MOST]


def page_of(card: Card, box: Box) -> Rule:
    lines = [f"{title[:1].upper()}{title[1:]}: {value}" for title, value in box.deck.explained(card)]
    kind = box.deck.kinds[card.kind].title
    text = "\n".join([f"Kind: {kind}", *lines])
    return Rule(f"card: {kind}", card.name, text, "Your cards", BOX, related=box.deck.rules_of(card))

"""A rules question at the table: the book, the table's own rulings and its cards, searched together."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from referee.cards.box.box import Box
from referee.cards.box.rule_pages import cards_in, page_of
from referee.common.errors import RefereeError
from referee.rulebook.book import GUIDE, HOUSE, Rule, Rulebook, rulebook
from referee.rulebook.search import Index

UNSURE = "No rule surely answers that. This is only the closest."
UNANSWERED = "No rule answers that."


class Reply(NamedTuple):
    cards: list[Rule]  # those that the question names
    rules: list[Rule]  # the closest, and last those that the cards' details call on
    is_sure: bool
    problem: str = ""  # why there is no search


def ask(question: str, book: Rulebook, options: Sequence[str], box: Box | None) -> Reply:
    """`book` is that of a ruleset with these options, and may have the table's rulings in it."""
    try:
        found = index_of(book, options).search(question)
    except RefereeError as error:
        return Reply([], [], False, str(error))
    closest = [match.rule for match in found.closest]
    cards = [page_of(card, box) for card in cards_in(question, box)] if box else []
    called_on = rules_called(book, [rule for card in cards for rule in card.related])
    return Reply(cards, [*closest, *(rule for rule in called_on if rule not in closest)], found.is_sure)


def rules_called(book: Rulebook, ids: Sequence[str]) -> list[Rule]:
    known = book.rules | ({GUIDE: book.guide} if book.guide else {})
    return [known[rule] for rule in dict.fromkeys(ids) if rule in known]


def index_of(book: Rulebook, options: Sequence[str]) -> Index:
    """It is built once."""
    rulings = tuple(rule for rule in book.rules.values() if rule.source == HOUSE)
    return _index(book.ruleset, tuple(options), rulings)


@lru_cache(maxsize=4)
def _index(ruleset: str, options: tuple[str, ...], rulings: tuple[Rule, ...]) -> Index:
    book = rulebook(ruleset, options)
    return Index(book._replace(rules=book.rules | {rule.id: rule for rule in rulings}))

"""`card NAME [ARGUMENTS]`, written out as the move that it stands for."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from heapq import nsmallest
from typing import Any

from referee.cards.box.box import Box
from referee.cards.card import Card, key_of
from referee.cards.deck import Deck
from referee.cards.kinds import after_the_name, entered_for, words_of
from referee.cards.search import matching, pick
from referee.common.errors import Invalid
from referee.common.progress import Progress
from referee.engine.table import Seat, Table
from referee.language import arguments as arg
from referee.language.picks import Pick
from referee.language.reader import Head
from referee.language.verbs import Signature
from referee.language.words import Word, split

_FEW = 6


def move_with(deck: Deck[Any], card: Card, given: Sequence[Word], table: Table[Any], player: Seat) -> str:
    """With no player. The `given` words beat the card's own. Raises `Invalid`."""
    if move := deck.written_out(card, given, table):
        return move
    signature, played = deck.as_played(deck.for_player(card, player), table)
    removable = [replace(a, removable=True) if isinstance(a, arg.Flag) and a.optional else a for a in signature.args]
    bound = after_the_name(replace(signature, args=tuple(removable)), given, arg.Scope(table, player))
    kind = deck.kinds[card.kind]
    printed = (a for a in signature.args if not isinstance(a, Pick) and (not a.many or a in kind.args))
    beaten = kind._replace(args=tuple(printed)).details_in(bound)
    kept = played._replace(details={key: word for key, word in played.details.items() if key not in beaten})
    taken_off = [f"-{a.notation}" for a in removable if isinstance(a, arg.Flag)]
    return " ".join([signature.verb, *words_of(kept, signature), *(w.raw for w in given if w.key not in taken_off)])


def in_full(box: Box, head: Head, table: Table[Any], progress: Progress) -> Head:
    if not head.words:
        raise Invalid("Missing: the card's name. It goes: [PLAYER] card NAME [ARGUMENTS]")
    box.refresh(progress)
    if box.problem:
        raise Invalid(box.problem)
    try:
        return _with_a_name_of(1, box, head, table)
    except Invalid:
        for length in range(len(head.words), 1, -1):  # a name of several words, with no quotes
            with suppress(Invalid):
                return _with_a_name_of(length, box, head, table)
        raise


def _with_a_name_of(length: int, box: Box, head: Head, table: Table[Any]) -> Head:
    name, known = " ".join(word.text for word in head.words[:length]), box.deck.known_cards()
    is_built_in = key_of(name) not in box.cards and (key_of(name) in known or not matching(name, box.cards.values()))
    card = pick(name, known if is_built_in and matching(name, known.values()) else box.cards)
    player = table.actor if head.player is None else table.seat(head.player)
    move = move_with(box.deck, card, head.words[length:], table, player)
    verb, *words = split(move)
    return replace(head, verb=verb.text, words=words, length=len(move))


class KnownCards:
    """Those of the box that a form of this signature could play."""

    def __init__(self, box: Box, signature: Signature, ruleset: str) -> None:
        self._box, self._signature, self._ruleset = box, signature, ruleset
        self.kinds = box.deck.kinds_by_verb.get(signature.verb, ())

    def names(self, typed: str) -> list[str]:
        """Played lately first. Those of another ruleset show only once a letter is typed."""
        cards = (card for card in self._box.cards.values() if card.kind in self.kinds)
        found = matching(
            typed, (card for card in cards if typed or self._ruleset in (card.rulesets or [self._ruleset]))
        )
        return [card.name for card in nsmallest(_FEW, found, key=lambda card: (-card.played, card.name))]

    def entered(self, name: str, table: Table[Any]) -> Mapping[str, Any]:
        if not (card := self._box.called(name, self.kinds)):
            return {}
        signature, played = self._box.deck.as_played(card, table)
        return entered_for(played if signature.verb == self._signature.verb else card, self._signature)

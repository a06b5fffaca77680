"""Finding the box's cards by a few letters, the likeliest at this moment first."""

from collections import defaultdict
from itertools import chain, islice
from typing import NamedTuple

from referee.cards.card import Card, key_of
from referee.cards.search import starts, words_in
from referee.language.names import fold, near
from referee.live.game import LiveGame
from referee.live.offers.model import Show

_MOST = 60  # cards; more letters narrow them
_PART_OF_A_WORD = 3  # letters, at least


class _Listed(NamedTuple):
    key: str
    words: str  # each after a space, for a quick first look
    card: Card


class BoxSearch:
    def __init__(self, live: LiveGame, show: Show) -> None:
        assert live.box
        self._live, self._box, self._deck = live, live.box, live.box.deck
        self._wanted, self._is_drawn = show.kinds, show.is_drawn
        self._sorted: tuple[object, list[list[_Listed]]] | None = None

    @property
    def kinds(self) -> list[str]:
        """Those that can be played, the likeliest first."""
        playable = self._wanted if self._is_drawn else self._deck.order_now(self._live.table)
        return sorted(playable, key=lambda kind: kind not in self._wanted)

    def by_its_starts(self, typed: str) -> list[Card]:
        """Of equally likely cards, those whose name begins so come first."""
        key, wanted = key_of(typed), words_in(typed)
        exact, longest = self._box.cards.get(key), f" {max(wanted, key=len)}" if wanted else key
        found = [exact] if exact and exact.kind in self.kinds else []
        for tier in self._tiers():
            possible = [listed for listed in tier if longest in listed.words and listed.card is not exact]
            leading = (listed.card for listed in possible if listed.key.startswith(key))
            others = (s.card for s in possible if not s.key.startswith(key) and starts(wanted, s.card.name))
            found += islice(chain(leading, others), _MOST - len(found))
        return found

    def within_a_word(self, key: str) -> list[Card]:
        """As “robe” is in Bathrobe."""
        possible = chain.from_iterable(self._tiers()) if len(key) >= _PART_OF_A_WORD else ()
        return list(islice((listed.card for listed in possible if key in listed.key), _MOST))

    def by_likeness(self, name: str, likeness: int) -> list[Card]:
        cards = self._box.cards
        all_words = () if " " in name else {word for card in cards.values() for word in words_in(card.name)}
        words = set(near(name, all_words, likeness))
        by_word = [card for card in cards.values() if not words.isdisjoint(words_in(card.name))] if words else []
        return by_word[:_MOST] or [cards[key] for key in near(name, cards, likeness)]

    def finds_a_wanted_card(self, typed: str) -> bool:
        name = self._deck.name_and_details(typed)[0]
        return bool(name) and any(not self._wanted or card.kind in self._wanted for card in self.by_its_starts(name))

    def has_the_word(self, word: str) -> bool:
        return any(fold(word) in words_in(card.name) for card in self.by_its_starts(word))

    def _tiers(self) -> list[list[_Listed]]:
        """The cards that can be played, sorted once for each table, since a box may hold thousands."""
        table = self._live.table
        if not self._sorted or self._sorted[0] is not table:
            order, in_play = {kind: n for n, kind in enumerate(self.kinds)}, self._deck.names_in_play(table)
            lying, tiers = set(map(key_of, in_play)), defaultdict[tuple[bool, ...], list[_Listed]](list)
            playable = (pair for pair in self._box.cards.items() if pair[1].kind in order)
            for key, card in sorted(playable, key=lambda pair: (order[pair[1].kind], -pair[1].played, pair[0])):
                is_unwanted = bool(self._wanted) and card.kind not in self._wanted
                of_another_ruleset = bool(card.rulesets) and table.ruleset not in card.rulesets
                words = f" {' '.join(words_in(card.name))} {key}"
                tiers[is_unwanted, of_another_ruleset, key in lying].append(_Listed(key, words, card))
            self._sorted = table, [tiers[tier] for tier in sorted(tiers)]
        return self._sorted[1]

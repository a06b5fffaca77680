"""The card line: a few letters find a card in the box, and a new one is typed as it is read out."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from referee.cards.card import Card, key_of
from referee.cards.deck import Way
from referee.cards.finding import starts, words_in
from referee.cards.playing import move_with
from referee.cards.reading import as_a_title
from referee.common.errors import Invalid
from referee.engine.ruling import table_after, verbs_at
from referee.engine.table import Seat
from referee.language import arguments as arg
from referee.language.names import fold, matches, near
from referee.language.verbs import Who
from referee.language.words import split
from referee.live.forms import NAME
from referee.live.game import LiveGame
from referee.live.offers import ANY_CARD, Fill, Play, Show, move, play

_MOST = 60  # rows; more letters narrow them
_A_SLIP, _ALIKE = 75, 60  # percent of likeness: “trlol” is a slip for Troll, and “rat” is only like Hat
_PART_OF_A_WORD = 3  # letters, at least
_STRAY_KEY = re.compile(r"^[a-z](?=[A-Z][a-z])")  # meant to open the line, which had opened by itself


class Row(NamedTuple):
    """A card of the box, a new one, or one that the game knows by itself."""

    name: str
    kind: str  # in words
    card: Card | None = None
    given: str = ""  # words that beat the card's own
    built_in: Play | None = None
    is_new: bool = False
    replaces: str = ""  # the box's details that it changes, in brief
    seat: int | None = None  # the player whose name was typed before it


NO_CARD = Row("Which card?", "")


class Playing(NamedTuple):
    """One way to play a row now. With no action, the label says why there is none."""

    label: str
    action: Play | Fill | None


class _Listed(NamedTuple):
    key: str
    words: str  # each after a space, for a quick first look
    card: Card


class CardLine:
    """The box has to be up to date. A card that is drawn from a deck could be any, so none is under the cursor until
    the player looks for it."""

    def __init__(self, live: LiveGame, show: Show = ANY_CARD) -> None:
        assert live.box
        self.title, self._is_drawn, self._then = show.title, show.is_drawn, show.then
        self._live, self._box, self._deck, self._wanted = live, live.box, live.box.deck, show.kinds
        self.problem = ""  # why what was last typed is no new card
        self.spent_choice: int | None = None  # a seat that is only still chosen, and so gets no card of the turn's
        self._sorted: tuple[object, list[list[_Listed]]] | None = None

    @property
    def guidance(self) -> str:
        """For a line with nothing on it."""
        new = f"a new card as it is read out: {', or '.join(self._examples)}"
        if self._box.problem:
            return f"{self._box.problem} Type {new}."
        return f"Type a few letters of a card, or {new}." if self._box.cards else f"Type {new}. The box remembers it."

    @property
    def how_to_go_on(self) -> str:
        """For a name that the box doesn't know."""
        return f"Go on with its numbers, or a colon and its words, as in “{self._examples[0]}”."

    @property
    def _examples(self) -> list[str]:
        examples = self._deck.examples
        return [examples[kind] for kind in self._wanted if kind in examples] or list(examples.values())

    @property
    def _order(self) -> list[str]:
        playable = self._wanted if self._is_drawn else self._deck.order_now(self._live.table)
        return sorted(playable, key=lambda kind: kind not in self._wanted)

    def _player(self, seat: int | None) -> Seat:
        player: Seat = self._live.table.actor if seat is None else self._live.table.seat(seat)
        return player

    def rows(self, typed: str, seat: int | None) -> list[Row]:
        """The likeliest first."""
        self.problem, typed = "", _STRAY_KEY.sub("", typed) if self._is_drawn else typed
        name, details = self._deck.name_and_details(typed)
        whole = [self._known(card) for card in self._found(typed.strip() if details else name)]
        whole = [row for row in whole if ":" in row.name or ":" not in typed]
        whole = whole if details else [*self._drafts(name), *whole]
        exact = self._box.cards.get(key := key_of(name))
        if not name and details:  # an unnamed card
            return [
                row._replace(name="", card=row.card and row.card._replace(name="")) for row in self._new("-", details)
            ]
        if not name:
            wanted = [row for row in whole if not self._wanted or (row.card and row.card.kind in self._wanted)]
            return [NO_CARD, *wanted] if self._is_drawn else wanted
        if not details:
            rows = sorted([*whole, *self._built_in(name, typed, seat)], key=lambda row: key_of(row.name) != key)
            is_known = exact or any(key_of(row.name) == key for row in rows)
            blank = [] if is_known else [Row(as_a_title(name), "new card", is_new=True)]
            rows = rows or self._after_a_stray_key(name) or self._after_a_player(name) or self._within_a_word(key)
            rows = rows or [*self._built_in(name, typed, seat, slips=True), *self._near(name, _A_SLIP)]
            return [*rows, *blank] if rows else [*blank, *self._near(name, _ALIKE)]
        new = self._new(exact.name if exact else as_a_title(name), details)
        if exact:
            same = next((row.card for row in new if row.card and row.card.kind == exact.kind), None)
            merged = same and self._corrected(exact, same)
            return [*whole, merged or self._known(exact, details), *(row for row in new if row.card is not same)]
        return [*whole, *new, *(self._known(card, details) for card in self._found(name))]

    def _found(self, typed: str) -> list[Card]:
        """Of equally likely cards, those whose name begins so come first."""
        key, wanted = key_of(typed), words_in(typed)
        exact, longest = self._box.cards.get(key), f" {max(wanted, key=len)}" if wanted else key
        found = [exact] if exact and exact.kind in self._order else []
        for tier in self._tiers():
            possible = [listed for listed in tier if longest in listed.words and listed.card is not exact]
            leading = (listed.card for listed in possible if listed.key.startswith(key))
            others = (s.card for s in possible if not s.key.startswith(key) and starts(wanted, s.card.name))
            found += islice(chain(leading, others), _MOST - len(found))
        return found

    def finds_a_card(self, typed: str) -> bool:
        """One of those that are wanted, by the starts of its words."""
        name = self._deck.name_and_details(typed)[0]
        return bool(name) and any(not self._wanted or card.kind in self._wanted for card in self._found(name))

    def has_the_word(self, word: str) -> bool:
        return any(fold(word) in words_in(card.name) for card in self._found(word))

    def _after_a_stray_key(self, typed: str) -> list[Row]:
        return [self._known(card) for card in self._found(typed[1:])] if self._is_drawn and typed[2:] else []

    def _after_a_player(self, typed: str) -> list[Row]:
        """As in “Bob boots”."""
        first, _, rest = typed.partition(" ")
        named = matches(first, self._live.table.called(), exact=True) if rest else []
        seat = named[0][1].id if named else None
        found = [*map(self._known, self._found(rest)), *self._built_in(rest, rest, seat)] if named else []
        return [row._replace(seat=seat) for row in found]

    def _within_a_word(self, key: str) -> list[Row]:
        """As “robe” is in Bathrobe."""
        possible = chain.from_iterable(self._tiers()) if len(key) >= _PART_OF_A_WORD else ()
        return [self._known(card) for card in islice((s.card for s in possible if key in s.key), _MOST)]

    def _drafts(self, typed: str) -> list[Row]:
        """The latest first."""
        unlearned = (card for key, card in reversed(self._box.drafts.items()) if key not in self._box.cards)
        found = (card for card in unlearned if card.kind in self._order and starts(words_in(typed), card.name))
        return [self._known(card)._replace(is_new=True) for card in found]

    def playing(self, row: Row | None) -> None:
        """So that a new card need not be typed again, should this be refused or undone."""
        if row and row.is_new and row.card and row.name:
            self._box.drafts[row.card.key] = row.card

    def _tiers(self) -> list[list[_Listed]]:
        """The cards that can be played, sorted once for each table, since a box may hold thousands."""
        table = self._live.table
        if not self._sorted or self._sorted[0] is not table:
            order, in_play = {kind: n for n, kind in enumerate(self._order)}, self._deck.names_in_play(table)
            lying, tiers = set(map(key_of, in_play)), defaultdict[tuple[bool, ...], list[_Listed]](list)
            playable = (pair for pair in self._box.cards.items() if pair[1].kind in order)
            for key, card in sorted(playable, key=lambda pair: (order[pair[1].kind], -pair[1].played, pair[0])):
                is_unwanted = bool(self._wanted) and card.kind not in self._wanted
                of_another_ruleset = bool(card.rulesets) and table.ruleset not in card.rulesets
                words = f" {' '.join(words_in(card.name))} {key}"
                tiers[is_unwanted, of_another_ruleset, key in lying].append(_Listed(key, words, card))
            self._sorted = table, [tiers[tier] for tier in sorted(tiers)]
        return self._sorted[1]

    def _near(self, name: str, likeness: int) -> list[Row]:
        cards = self._box.cards
        all_words = () if " " in name else {word for card in cards.values() for word in words_in(card.name)}
        words = set(near(name, all_words, likeness))
        by_word = [card for card in cards.values() if not words.isdisjoint(words_in(card.name))] if words else []
        return [self._known(card) for card in by_word[:_MOST] or [cards[key] for key in near(name, cards, likeness)]]

    def _known(self, card: Card, given: str = "") -> Row:
        return Row(card.name, self._deck.kinds[card.kind].title, card, given)

    def _corrected(self, known: Card, typed: Card) -> Row:
        changed = {key: old for key, old in known.details.items() if old and typed.details.get(key, old) != old}
        row = self._known(known._replace(details={**known.details, **typed.details}))
        return row._replace(replaces=self._deck.in_brief(known._replace(details=changed)))

    def may_be_for_another(self, row: Row) -> bool:
        return bool(row.card and row.card.kind in self._deck.played_on_others)

    def details(self, row: Row) -> str:
        changes = f"changes the box's {row.replaces} →" if row.replaces else row.given
        return f"{changes} {self._deck.in_brief(row.card)}".strip() if row.card else ""

    def _new(self, name: str, details: str) -> list[Row]:
        try:
            cards = [*map(self._whole, self._deck.new_cards(arg.checked_name(name), details, self._live.table))]
        except Invalid as error:
            self.problem = str(error)
            return []
        cards.sort(key=lambda card: self._wanted.index(card.kind) if card.kind in self._wanted else len(self._wanted))
        return [self._known(card)._replace(is_new=True) for card in cards]

    def _whole(self, card: Card) -> Card:
        """Every card on the line fits in a move, so whatever reads it back can. Raises `Invalid`."""
        card = self._deck.fitted(card)
        split(self._deck.summary(card))
        return card

    def _built_in(self, name: str, typed: str, seat: int | None, *, slips: bool = False) -> Iterator[Row]:
        for offer in self._live.presenter.built_in(self._live.table, self._player(seat), typed):
            label = f"{offer.label} {offer.help}" if " " in name else offer.label  # as in “Elf Race”
            fits = near(name, words_in(offer.label), _A_SLIP) if slips else starts(words_in(name), label)
            if isinstance(offer.action, Play) and words_in(name) and fits:
                yield Row(offer.label, offer.help, built_in=offer.action)

    def ways(self, row: Row, seat: int | None) -> list[Playing]:
        """The likeliest first. A card of which only the name is known gets a form for each kind."""
        if row is NO_CARD:
            return []
        seat = seat if row.seat is None else row.seat
        if row.built_in:
            return [Playing("", row.built_in)]
        if not row.card:
            return list(self._forms(row.name, seat))
        try:
            if self._deck.too_late_after.get(row.card.kind) == self._live.entries[-1].verb:
                return self._instead_of_the_last_entry(row.card, row.given)
            ways = self._deck.ways(row.card, self._live.table, self._player(seat), is_new=row.is_new)
            return [
                Playing(way.label, play(*self._moves(way, row.given, seat), then=way.then or self._then))
                for way in ways
            ]
        except Invalid as error:
            return [Playing(self.problem or str(error), None)]

    def _instead_of_the_last_entry(self, card: Card, given: str) -> list[Playing]:
        """Such as an enhancer that is played as the kill is claimed."""
        entries = self._live.entries
        table, amend = table_after(entries[-2]), f"amend {len(entries)}"
        playing = []
        for way in self._deck.ways(card, table, table.actor, is_new=False):
            words = move_with(self._deck, card, split(f"{way.words} {given}"), table, table.actor)
            playing.append(Playing(way.label, play(f"{amend} {words}")))
        return playing

    def player_of(self, row: Row | None, seat: int | None) -> Seat:
        """Whom this row would be played for."""
        if row and row.seat is not None:
            return self._player(row.seat)
        return self._player_of(row.card, seat) if row and row.card else self._player(seat)

    def _player_of(self, card: Card, seat: int | None) -> Seat:
        is_open = seat is None or (seat == self.spent_choice and card.kind in self._deck.played_in_turn)
        return self._deck.player_of(card, self._live.table) if is_open else self._player(seat)

    def _moves(self, way: Way, given: str, seat: int | None) -> list[str]:
        """A move that needs no player is given one only if a seat was chosen."""
        table, player = self._live.table, self._player_of(way.card, seat)
        if way.moves:
            return [move(way.player or player, words.strip()) for words in way.moves]
        words = move_with(self._deck, way.card, split(f"{way.words} {given}"), table, player)
        who = self._deck.as_played(way.card, table)[0].who
        return [move(player, words) if who is Who.PLAYER or (who is Who.OPTIONAL and seat is not None) else words]

    def _forms(self, name: str, seat: int | None) -> Iterator[Playing]:
        for kind in self._order:
            with suppress(Invalid):
                signature, _ = self._deck.as_played(Card(name, kind), self._live.table)
                index = [own.usage for own in verbs_at(self._live.table)[signature.verb]].index(signature.usage)
                yield Playing(self._deck.kinds[kind].title, Fill(signature.verb, seat, {NAME: name}, index))

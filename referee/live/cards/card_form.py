"""The form that corrects a card in the box, with no game in mind."""

from typing import Any

from referee.cards.card import Card
from referee.cards.deck import Deck
from referee.cards.kinds import entered_for
from referee.common.errors import Invalid
from referee.language import arguments as arg
from referee.language.words import split
from referee.live.forms.form import NAME, Form


class CardForm(Form):
    keeps_given = True

    def __init__(self, deck: Deck[Any], card: Card) -> None:
        self._deck, self._kind = deck, deck.kinds[card.kind]
        self._is_new = not card.name
        flags = {argument.key: False for argument in self._kind.args if argument.input == "flag"}  # of any ruleset
        signature = self._kind.signature
        super().__init__(deck.blank_table(), signature, None, flags | entered_for(card, signature))
        self.fields.sort(key=lambda field: field.key != NAME)

    @property
    def title(self) -> str:
        return f"In the box: {self._kind.title}"

    @property
    def first_key(self) -> str:
        return super().first_key if self.text(NAME) else NAME

    def card(self) -> Card:
        """Raises `Invalid`."""
        if not self.text(NAME):
            raise Invalid("A card in the box needs a name.")
        if self._is_new and not self.words(but=NAME) and (read_out := self._read_out()):
            return read_out
        details = self._kind.read(split(" ".join(self.words(but=NAME))), self.table)
        given = {key: word for key, word in details.items() if word}
        return self._deck.fitted(Card(arg.checked_name(self.text(NAME)), self._kind.id, given))

    def _read_out(self) -> Card | None:
        """A whole card that was typed as its name, as it would be at the table."""
        _, details = self._deck.name_and_details(self.text(NAME))
        cards = self._deck.new_cards(self.text(NAME), self.table) if details else []
        return next((card for card in cards if card.kind == self._kind.id and card.name), None)

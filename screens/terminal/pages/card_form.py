"""Correcting a card in the box, or adding one."""

from collections.abc import Callable

from textual.content import Content

from referee.cards.box.box import Box
from referee.cards.card import Card
from referee.common.errors import Invalid
from referee.language.reader import without_usage
from referee.live.cards.card_form import CardForm
from screens.terminal.play.form_editor import PREVIEW_ROWS, FormEditor
from screens.terminal.text import GOOD, MUTED, hanging, styled


class CardFormScreen(FormEditor):
    def __init__(self, box: Box, old: Card | None, card: Card, keep: Callable[[Card], object]) -> None:
        """`card` is filled in, to take the place of `old`. If `keep` raises, the form stays open to be mended."""
        self._card_form = CardForm(box.deck, card)
        super().__init__(self._card_form)
        self._box, self._old, self._keep = box, old, keep

    def what_enter_does(self, width: int) -> list[Content]:
        try:
            card = self._card_form.card()
            self._box.require_room(self._old, card)
        except Invalid as error:
            return hanging(styled("… ", MUTED), styled(without_usage(str(error)), MUTED), width, PREVIEW_ROWS)
        words = f"{card.name}: {self._box.deck.in_brief(card) or 'no details'}"
        return hanging(styled("→ ", GOOD), f"{words}. Entries in games stay as they are.", width, PREVIEW_ROWS)

    def submit(self) -> None:
        self.text.read()
        self._keep(self._card_form.card())
        self.close()

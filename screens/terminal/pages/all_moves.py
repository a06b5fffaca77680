"""Every move of this game in Textual's command palette, for whatever has no key of its own."""

from collections.abc import Callable
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.command import CommandInput, CommandList, CommandPalette, Hit, Hits, Provider

from referee.live.offers.every_move import every_move, matching
from referee.live.offers.model import Fill, Offer, Play
from screens.terminal.actions import Sense
from screens.terminal.play.offer_screen import OfferScreen
from screens.terminal.styles import STYLES
from screens.terminal.text import ACCENT, fit, row, styled


class _Moves(Provider):
    async def search(self, query: str) -> Hits:
        palette = self.app.screen
        if isinstance(palette, AllMovesPage):
            for rank, offer in enumerate(matching(palette.offers, query)):
                line = row(fit(styled(offer.label, ACCENT), 10), offer.help)
                yield Hit(-rank, line, palette.command_for(offer), offer.id)

    async def discover(self) -> Hits:
        async for hit in self.search(""):
            yield hit


class _MoveList(CommandList):
    def on_click(self, event: events.Click) -> None:
        """A row can be gone before its click arrives, and Textual would look it up all the same."""
        if event.style.meta.get("option", 0) >= self.option_count:
            event.prevent_default().stop()


class AllMovesPage(CommandPalette):
    CSS_PATH = STYLES / "pages.tcss"

    def __init__(self, table: OfferScreen) -> None:
        super().__init__([_Moves], placeholder="Type to find a move. Esc, or a click outside, goes back.")
        self._table = table
        self.offers = list(every_move(table.live.table, table.seat))

    def compose(self) -> ComposeResult:
        for widget in super().compose():
            yield _MoveList() if isinstance(widget, CommandList) else widget

    def on_mount(self) -> None:
        field = self.query_one(CommandInput)
        field.cursor_blink = False
        self.set_focus(field)

    def on_input_changed(self, event: CommandInput.Changed) -> None:
        """A search that began after the palette closed would fill a list that is no longer there."""
        if self not in self.app.screen_stack:
            event.prevent_default()

    def command_for(self, offer: Offer) -> Callable[[], None]:
        return partial(self._table.shell.next_in_line, partial(self._make, offer))

    def _make(self, offer: Offer) -> None:
        if isinstance(offer.action, Play):
            self._table.play(*offer.action.moves)
        elif isinstance(offer.action, Fill):
            self._table.open_form(self._table.live.form(offer.action))

    def sense_of(self, key: str, printable: bool) -> Sense:
        return Sense.COMMAND if key in ("enter", "escape") else Sense.TEXT

    def press(self, key: str) -> None:
        """The palette fills its list a moment after each key, so an Enter that was typed ahead can't go by it."""
        found, shown = matching(self.offers, self.query_one(CommandInput).value), self.query_one(CommandList)
        if key == "enter" and not found:
            return
        self.app.pop_screen()
        if key == "enter":
            is_current = shown.option_count == len(found)
            self._make(found[(shown.highlighted or 0) if is_current else 0])

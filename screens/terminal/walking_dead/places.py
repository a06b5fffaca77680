"""One place of the map: its walkers and its deck, big, with its heroes and the damage coming."""

from functools import partial

from textual.app import ComposeResult
from textual.content import Content

from referee.games.walking_dead.views.table import PlaceView
from screens.terminal.links import Link, to_offer, to_seat
from screens.terminal.text import ACCENT, MUTED, drawn, flow, join, row, stepper, styled
from screens.terminal.themes import seat_colour
from screens.terminal.widgets.cached import Group, retitle
from screens.terminal.widgets.lines import Lines
from screens.terminal.widgets.numeral import Numeral


class PlaceCard(Group):
    def __init__(self) -> None:
        super().__init__()
        self._walkers, self._deck = Numeral(classes="walkers"), Numeral()
        self._damage, self._heroes = Lines(classes="damage"), Lines(classes="heroes")
        self._place: PlaceView | None = None

    def compose(self) -> ComposeResult:
        yield Group(self._walkers, self._deck, self._damage, classes="across")
        yield self._heroes

    def show(self, place: PlaceView, chosen: bool) -> None:
        if self.is_showing(place, chosen):
            return
        self._place, self.link = place, Link("place", place.name)
        self.set_class(chosen, "chosen")
        self._walkers.link = self._deck.link = (
            to_offer("places", f"place:{place.name}", "type") if chosen else self.link
        )
        self._deck.set_class(place.deck_is_low, "low")
        self._walkers.show(place.walkers)
        self._deck.show(place.deck)
        self._damage.show([drawn(line) for line in place.damage])
        self._heroes.show_fitted(partial(_heroes, place))
        self._show_titles()

    def on_resize(self) -> None:
        self._show_titles()

    def _show_titles(self) -> None:
        """Each pair of buttons lies under its number."""
        if not (place := self._place):
            return
        title = row(styled(place.name[0], ACCENT), styled(f" {place.name.title()}", "bold $foreground"))
        buttons = [stepper(count, count, "places", f"place:{place.name}") for count in ("walkers", "deck")]
        gap = " " * max(1, self.outer_size.width // 2 - 15)
        retitle(self, join([title, styled(place.resource, MUTED)], " "), styled(join(buttons, gap), MUTED))


def _heroes(place: PlaceView, width: int, height: int) -> list[Content]:
    """While damage waits here, a click on a hero takes one of it."""
    longest = max(1, (width + 1) * height // max(len(place.heroes), 1) - 3)
    names = []
    for hero in place.heroes:
        link = to_offer("share", f"seat:{hero.seat}") if place.is_sharing else to_seat(hero.seat)
        names.append(styled(f"{hero.name[:longest]}♥{hero.life}", f"bold {seat_colour(hero.seat)}", link))
    return flow(names, width, " ")

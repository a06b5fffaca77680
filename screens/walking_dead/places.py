"""One place of the map: its walkers and its deck, big, with its heroes and the damage coming."""

from textual.app import ComposeResult
from textual.content import Content

from referee.language.words import quoted
from referee.walking_dead.state import PRISON_WALLS, Place, WalkingDeadTable
from referee.walking_dead.walkers import coming, deck_runs_out
from screens.frame.ink import ACCENT, BAD, MUTED, WARN, flow, ink, join, row, stepper
from screens.frame.numeral import Numeral
from screens.frame.pane import Box, Pane, retitle
from screens.themes import seat_colour

_LOW_DECK = 5


def _damage(table: WalkingDeadTable, place: Place) -> list[Content]:
    damage = coming(table, place)
    if place.waiting:
        return [ink(f"{place.waiting} to", BAD), ink("share!", BAD)]
    if deck_runs_out(table, place):
        return [ink(f"{damage} dmg", BAD), ink("! deck", BAD), ink("runs out", BAD)]
    lines = [ink(f"{damage} dmg", WARN)] if damage else [ink("no dmg", MUTED)]
    if place.ranged and not table.swarmed:
        lines.append(ink(f"{place.ranged} shot", MUTED))
    if place.risen:
        lines.append(ink(f"{place.risen} rising", MUTED))
    if place.ammo:
        lines.append(ink(f"ammo {place.ammo}", MUTED))
    return lines + ([ink(f"{PRISON_WALLS} held", MUTED)] if place.name == "prison" else [])


class PlaceCard(Box):
    DEFAULT_CSS = """
    PlaceCard { border: round $line; border-subtitle-align: left; }
    PlaceCard.chosen { border: heavy $primary; }
    PlaceCard Box { height: 3; }
    PlaceCard Numeral { width: 1fr; }
    PlaceCard.roomy Box { height: 7; padding: 1 0; }
    PlaceCard .walkers { color: $primary; }
    PlaceCard .low { color: $error; }
    PlaceCard .damage { width: 8; height: 3; }
    PlaceCard .heroes { height: 1fr; padding-left: 1; }
    """

    def __init__(self) -> None:
        super().__init__()
        self._walkers, self._deck = Numeral(classes="walkers"), Numeral()
        self._damage, self._heroes = Pane(classes="damage"), Pane(classes="heroes")

    def compose(self) -> ComposeResult:
        yield Box(self._walkers, self._deck, self._damage, classes="across")
        yield self._heroes

    def show(self, table: WalkingDeadTable, place: Place, chosen: bool, size: tuple[int, int]) -> None:
        here = [seat for seat in table.players if seat.hero and seat.hero.place == place.name]
        standing = [(seat.id, seat.name, seat.away, seat.hero.name, seat.hero.life) for seat in here if seat.hero]
        if self.is_showing(place.model_dump_json(), standing, table.swarmed, chosen, size):
            return
        self.clicks = (select := f"place:{place.name}",)
        self.set_class(chosen, "chosen")
        self.set_class(huge := size[1] >= 10 and size[0] >= 40, "roomy")
        self._deck.set_class(place.deck <= _LOW_DECK, "low")
        for digits, number in ((self._walkers, place.walkers), (self._deck, place.deck)):
            digits.show(number, huge)
        title = row(ink(place.name[0], ACCENT), ink(f" {place.name.title()}", "bold $foreground"))
        buttons = [stepper("walkers", select, "down", "up"), stepper("deck", select, "left", "right")]
        retitle(
            self,
            join([title, ink(place.resource or "", MUTED)], " "),
            ink(join(buttons, " " * max(1, (size[0] - 10) // 2 - 10)), MUTED),
        )
        self._damage.show(_damage(table, place)[:3])
        longest = max(1, (size[0] - 2) // max(len(here), 1) * (1 + (size[1] == 7)) - 3)
        heroes = [
            ink(
                row(seat.hero.name[:longest], f"♥{seat.hero.life}"),
                f"bold {seat_colour(seat.id)}",
                f"play:{quoted(seat.name)} wound 1" if place.waiting else f"seat:{seat.id}",
            )
            for seat in here
            if seat.hero
        ]
        self._heroes.show(flow(heroes, size[0] - 3, " "))

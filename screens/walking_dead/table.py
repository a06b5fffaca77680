"""The Walking Dead's table: the round track, the map, the heroes, and what to do now."""

from collections.abc import Iterator
from functools import partial

from textual.app import ComposeResult

from referee.walking_dead.combat import attackers
from referee.walking_dead.state import FULL_LIFE, PLACES, Place, Survivor, WalkingDeadTable
from screens.frame.desk import Desk
from screens.frame.ink import Ink
from screens.frame.keys import Act, Prompt
from screens.frame.pane import Box, Pane, retitle
from screens.frame.play import move
from screens.frame.table import TableScreen
from screens.walking_dead import panels, turns
from screens.walking_dead.combat import calculate, hero_attacks
from screens.walking_dead.heroes import HeroList
from screens.walking_dead.places import PlaceCard
from screens.walking_dead.set_up import SetUp

_HERO_KEYS = {"life": ("down", "up"), "food": ("left", "right"), "allies": ("[", "]"), "ammo": (",", ".")}
_NEXT = {"turns": "next turn", "combat": "walkers attack", "walkers": "end round", "rest": "end round"}


class Screen(TableScreen[WalkingDeadTable, Survivor]):
    DEFAULT_CSS = """
    #track { height: 1; padding: 0 1; }
    #map { layout: grid; grid-size: 2 2; width: 1fr; }
    #heroes { height: 1fr; }
    #now { height: 1fr; }
    #recent { height: auto; padding: 0 1; }
    """
    smallest = (76, 22)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._cards = [PlaceCard() for _ in PLACES]
        self._track, self._recent = Pane(id="track"), Pane(id="recent")
        self._heroes, self._now = HeroList(), Pane(id="now", classes="boxed")
        self._middle = Box(Box(*self._cards, id="map"), self._heroes, classes="across")
        self._place: str | None = None  # when a place is chosen, the arrows are its own

    def body(self) -> ComposeResult:
        yield from (self._track, self._middle, self._now, self._recent)

    def heading(self) -> Ink:
        return super().heading() if self.table.over or self.table.phase == "turns" else self.table.phase

    def choose(self, seat: Survivor) -> None:
        super().choose(seat)
        self._place = None

    def _choose_place(self, name: str) -> None:
        self._place = name

    def draw_body(self) -> None:
        table = self.table
        tall, beside = (6 if self.height < 30 else 7 if self.height < 36 else 10), max(28, min(40, self.width // 3))
        self._middle.styles.height, self._heroes.styles.width = 2 * tall, beside
        self._track.show(panels.track(table.round, table.phase, self.width - 2))
        for card, place in zip(self._cards, table.places, strict=True):
            card.show(table, place, place.name == self._place, ((self.width - beside) // 2, tall))
        self._heroes.show_heroes(table, None if self._place else self.seat, beside - 2, 2 * tall - 2)
        retitle(self._now, "Now", panels.leadership(table))
        self._now.show(panels.guidance(table, self.width - 4))
        self._recent.show(self.recent(self.height - 2 * tall - 14, self.width - 2))

    def game_acts(self) -> Iterator[Act]:
        table, seat = self.table, self.seat
        full = int(table.tracked)
        yield from self._count_acts()
        for name in PLACES:
            label = "place" if name == PLACES[0] else ""
            yield Act(name[0], label, partial(self._choose_place, name), 1 - full, "p c h f", "choose a place")
        yield from (act.at_row(0) for act in self.seat_acts())
        yield Act("n", _NEXT[table.phase], partial(self.play, "next"), full, help="go on to whatever comes next")
        heroless = table.tracked and not all(other.hero for other in table.present)
        in_turns = int(full and table.phase == "turns")
        yield Act("m", "move", partial(turns.ask_move, self, seat), in_turns, help="move or place the chosen hero")
        yield Act(
            "d", "draw", partial(turns.draw, self, seat), in_turns, help="a card from the deck where the hero stands"
        )
        yield Act(
            "t",
            "stash" if table.solo else "trade",
            partial(turns.ask_trade, self, seat),
            in_turns,
            help="give something to another hero",
        )
        yield Act("a", "attack", self._attack, int(not table.swarmed), help="a hero's attack, or the sum at a place")
        yield Act(
            "w", "walkers attack", self._swarm, int(not full and not table.swarmed), help="their damage, in one go"
        )
        hurt = [other for other in (seat, *table.present) if other.hero and other.hero.life < FULL_LIFE]
        hungry = [other for other in hurt if other.hero and other.hero.food and not other.hero.healed]
        patient = seat if self.has_choice and seat in hurt else (hungry or [seat])[0]
        heal = partial(self.play, move(patient, "heal"))
        yield Act(
            "k",
            f"heal {patient.hero or ''}".strip(),
            heal,
            int(bool(hungry) and table.phase == "rest"),
            help="for a food",
        )
        yield Act("z", "end round", partial(self.play, "round"), 1 - full, help="from any phase")
        yield Act("i", "equipment", partial(turns.ask_equipment, self, seat), 0, help="enter or lose a weapon or item")
        yield Act(
            "s",
            "set up",
            lambda: self.keep_asking(SetUp(self)),
            int(heroless),
            help="the map, heroes, weapons and walkers",
        )
        yield Act("L", "lead", partial(self.play, move(seat, "lead")), 0, help="make the chosen player the leader")

    def _count_acts(self) -> Iterator[Act]:
        seat, place = self.seat, self._place
        keys: dict[str, tuple[str, str]] = {}
        if place:
            keys = {f"walkers {place}": ("down", "up"), f"deck {place}": ("left", "right")}
        elif seat.hero:
            keys = {move(seat, what): pair for what, pair in _HERO_KEYS.items()}
        whose = f"of the chosen {'place' if place else 'hero'}"
        for words, (less, more) in keys.items():
            shown = {"up": "↑↓", "right": "←→"}.get(more, f"{less} {more}")
            label = words.split()[0] if place else words.split()[-1]
            yield Act(more, label, partial(self.play, f"{words} +1"), shown=shown, help=whose)
            yield Act(less, "", partial(self.play, f"{words} -1"))

    def _swarm(self) -> None:
        """With no heroes tracked the referee can't know who defends, so it asks before any deck is eaten."""
        if self.play("swarm").ok and not self.table.tracked:
            self._ask_decks([place for place in self.table.places if place.threat])

    def _ask_decks(self, places: list[Place]) -> None:
        def eat(place: Place) -> None:
            self.play(f"deck {place.name} -{place.threat}")
            self._ask_decks([other for other in places if other is not place])

        if places and not self.table.over:
            acts = [Act(place.name[0], f"{place.name} −{place.threat}", partial(eat, place)) for place in places]
            self.ask("Was nobody there? Then its deck loses cards:", acts)

    def _attack(self) -> None:
        """The chosen hero if they can, else the first who can, else the calculator."""
        able = [seat for seat, _ in attackers(self.table)]
        seat = self.seat if self.seat in able or not able or self.has_choice else able[0]
        if not self._place and seat.hero and seat.hero.place and seat.hero.weapons:
            self._chosen = (-1, None)
            hero_attacks(self, seat)
        elif self._place and (there := [other for other in able if other.hero and other.hero.place == self._place]):
            hero_attacks(self, there[0])
        else:
            calculate(self, self._place)

    def game_prompt(self) -> Prompt | None:
        table = self.table
        if not (waiting := [place for place in table.places if place.waiting]):
            return None
        defenders = [seat for place in waiting for seat in table.defenders(place)]
        acts = self.player_acts(defenders, lambda seat: self.play(move(seat, "wound 1")), lambda s: f" ({s.hero})")
        acts.append(Act("x", "a card cancels 1", partial(self.play, f"prevent {waiting[0].name} 1")))
        return Prompt(f"Who takes the next 1 of {' and '.join(f'{p.waiting} at {p}' for p in waiting)}?", acts)

    def follow_link(self, kind: str, value: str) -> None:
        if kind == "place":
            self._choose_place(value)
        elif kind == "supply" and not self.desk.past:
            self.form(value, self.seat)
        else:
            super().follow_link(kind, value)

    def moment(self) -> list[str]:
        table = self.table
        solo = ["solo.move", "solo.events"] if table.solo else []
        return {
            "turns": [*solo, "turn.order", "move.leader", "move.food", "draw.one", "events.play", "round.order"],
            "combat": ["combat.weapon", "combat.kill", "combat.ranged", "combat.melee", "combat.allies"],
            "walkers": ["walkers.attack", "walkers.prison", "walkers.deck", "death.hero"],
            "rest": ["rest.heal", "death.replace", "round.next"],
        }[table.phase]
